"""Says which column was taken for what and how to undo that, and warns of those that were not."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from advisor.game.seats import OTHERS
from advisor.language import Message, _, quoted
from advisor.sheets.columns import Taken, Wanted, option_for
from advisor.sheets.headings import COLUMNS, LOG_COLUMNS, REVERSED_SCORE, meaning, own_name
from advisor.sheets.samples import Samples, are_ticks, card_or_bid, fits, has_hands
from advisor.sheets.spread import calls_from


def _what_was_taken(role: str, names: Sequence[str]) -> Message:
    if len(names) > 1:
        span = {"first": quoted(names[0]), "last": quoted(names[-1])}
        return _("The columns {first} to {last} are read together as {role}.", role=role, **span)
    if role == REVERSED_SCORE:
        return _("The column {name} is read as match_score, with their score first.", name=quoted(names[0]))
    return _("The column {name} is read as {role}.", name=quoted(names[0]), role=role)


def _of_taken(taken: Taken, places: Sequence[str], wanted: Wanted) -> Iterator[Message]:
    for role, names in sorted(taken.items(), key=lambda pair: places.index(max(pair[1], key=bool))):
        if role == "player" and not wanted.names_player:
            continue
        is_own = own_name(names[0]) == role
        said = _what_was_taken(role, names)
        if wanted.columns is not None:
            if role == "player" or (role == REVERSED_SCORE and role not in wanted.columns):
                yield said
        elif role == "hand" and not (is_own and len(names) == 1):
            option = option_for(taken, places, wanted)
            yield _("{notice} To choose otherwise, change {option}.", notice=said, option=option)
        elif role == "player" or len(names) > 1 or not is_own:
            undone = {**taken, role: names[:1] if is_own and len(names) > 1 else []}
            yield _("{notice} To undo that, give {option}.", notice=said, option=option_for(undone, places, wanted))
    is_our_log = not set(LOG_COLUMNS).isdisjoint(places)  # which is of one player
    if wanted.names_player and "player" not in taken and not is_our_log:
        yield _('No column names the player, so the rows have no name. Head one "player", or name it in --columns.')


def _of_bids(taken: Taken, samples: Samples, places: Sequence[str], wanted: Wanted) -> Iterator[Message]:
    """Our own names stand, though a sheet without an auction may mean them otherwise."""
    for name in (name for role in OTHERS for name in taken.get(role, ())):
        if cell := card_or_bid(samples[name]):
            terms = {"cell": quoted(cell), "name": quoted(name)}
            yield _('{cell} in the column {name} is read as a card. Bids belong under "auction".', **terms)
    for name in taken.get("call", ()):
        run = calls_from(name, samples).possible
        if any(samples[each] and not are_ticks(samples[each]) for each in run[1:]):
            terms = {"name": quoted(name), "option": option_for({**taken, "call": [], "auction": run}, places, wanted)}
            yield _("The column {name} is the call to grade. If it starts the auction, give {option}.", **terms)


def _of_left_over(taken: Taken, samples: Samples) -> Iterator[Message]:
    used = {name for names in taken.values() for name in names}
    has_score = "match_score" in taken or REVERSED_SCORE in taken
    for before, name in pairwise(["", *samples]):
        if name in used or not (sample := samples[name]):
            continue
        ends_auction = meaning(name).unnamed and before in taken.get("auction", ())
        role = "auction" if ends_auction else meaning(name).role
        terms = {"name": quoted(name), "cell": quoted(sample[0])}
        if role != "hand" and not are_ticks(sample) and fits("auction", sample):
            yield _('The column {name} looks like calls, but is not read. Name it "auction" or "call".', **terms)
        elif role != "time" and not has_score and fits("match_score", sample):
            yield _('The column {name} looks like scores, but is not read. Name it "match_score".', **terms)
        elif role != "hand" and has_hands(sample):
            yield _("The column {name} looks like hands, but is not read. To read it, name it in --columns.", **terms)
        elif ends_auction or (role in COLUMNS and role not in taken and not (role == "match_score" and has_score)):
            yield _("The column {name} holds cells such as {cell}, so it is not read as {role}.", role=role, **terms)


def _of_unnamed(taken: Taken, samples: Samples, columns: Mapping[str, str]) -> Iterator[Message]:
    """Whoever mends one column with the option may not expect to lose the others."""
    settled = {*taken, *columns, *["match_score"] * (REVERSED_SCORE in taken)}
    for name in (name for name in samples if not any(name in names for names in taken.values())):
        if (role := meaning(name).role) in COLUMNS and role not in settled and fits(role, samples[name]):
            yield _("The column {name} is not read, since --columns does not name it.", name=quoted(name))


def notices(taken: Taken, samples: Samples, places: Sequence[str], wanted: Wanted) -> Iterator[Message]:
    yield from _of_taken(taken, places, wanted)
    if wanted.columns is not None:
        yield from _of_unnamed(taken, samples, wanted.columns)
    elif not wanted.no_auction:
        if not any(samples[name] for name in taken.get("auction", ())):
            yield from _of_bids(taken, samples, places, wanted)
        yield from _of_left_over(taken, samples)
