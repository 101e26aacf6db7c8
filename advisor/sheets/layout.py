"""Decides which columns hold what, by the rules of docs/batch.md, and refuses a sheet that reads in two ways."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import dropwhile

from advisor.errors import InputError
from advisor.game.cards import HAND_SIZE
from advisor.language import Message, _, quoted
from advisor.sheets.cells import count_calls, has_cards, is_blank, is_card_and_bid
from advisor.sheets.columns import PASS, Taken, Wanted, chosen, option_for
from advisor.sheets.headings import (
    CARD_TURN,
    OUR_PLAYED,
    OWN_NAMES,
    REVERSED_SCORE,
    first_side,
    meaning,
    names_the_match,
    own_name,
    suit_places,
    unrepeated,
)
from advisor.sheets.rows import Row
from advisor.sheets.samples import Samples, are_deals_scores, card_or_bid, fits, has_hands, same_hands, sample_text
from advisor.sheets.spread import calls_from, calls_without_auction, cards_from

_BIDDERS = ("left", "partner", "right")  # in the order in which they speak


def _bidders(samples: Samples) -> dict[str | None, str]:
    return {meaning(name).role: name for name in samples if meaning(name).is_word_for(*_BIDDERS)}


def _spoken(samples: Samples) -> list[str]:
    """The auction's columns, if those under the other players hold their bids."""
    bids = _bidders(samples)
    spoken = (bids[role] if role in bids and fits("call", samples[bids[role]]) else PASS for role in _BIDDERS)
    return list(dropwhile(lambda name: name == PASS, spoken))


class _Reading:
    """The plainest reading of a sheet, and each doubt with what it would change."""

    def __init__(self, samples: Samples, wanted: Wanted, named: Taken | None = None) -> None:
        self.taken: dict[str, Sequence[str]] = {}
        self.doubts: list[tuple[Message, Taken]] = []
        self._free = dict(samples)
        self._wanted = wanted
        self._guesses = named is None
        for role, names in (named or {}).items():
            self._take(role, names)
        if "played" not in self.taken:
            self._take("played", self._played())
        if self._guesses:
            self._take("hand", self._hand())
        if self._guesses and not wanted.no_auction:
            self._take("auction", self._auction())
        for role in OWN_NAMES:
            if role not in self.taken and not (role == "match_score" and self.taken.get(REVERSED_SCORE)):
                self._take(role, self._named(role))
        for name in self.taken.get("match_score", ()):
            self._order_score(name)
            self._doubt_score(name, samples[name])
        if self._guesses and not any(samples[name] for name in self.taken["auction"]):
            self._doubt_cards(samples)

    def _take(self, role: str, names: Sequence[str]) -> None:
        self.taken[role] = names
        for name in names:
            self._free.pop(name, None)

    def _named(self, role: str) -> list[str]:
        """The column under our own name for the role, or else under another word for it, if the cells fit."""
        names = [name for name in self._free if own_name(name) == role]
        if not names and self._guesses and not (self._wanted.no_auction and role in ("auction", "match_score")):
            worded = (name for name in self._free if meaning(unrepeated(name)).is_word_for(role))
            names = [name for name in worded if fits(role, self._free[name])]
            names = [name for name in names if not meaning(name).vague] or names
        if names and self._guesses and role in ("hand", "auction"):
            run = cards_from(names[0], self._free) if role == "hand" else calls_from(names[0], self._free).sure
            names = [names[0], *(name for name in names if name not in run)]
        if len(names) > 1 and (role != "player" or self._wanted.names_player):
            terms = {"role": role, "first": quoted(names[0]), "second": quoted(names[1])}
            why = _("There are two columns for {role}: {first} and {second}.", **terms)
            self.doubts.append((why, {role: [names[1]]}))
        return names[:1]

    def _played(self) -> list[str]:
        """Even our own names must head cards, and not the contracts that were played. An old log may have both."""
        ours = []
        others = []
        for name, sample in self._free.items():
            if CARD_TURN not in self._free and all(count_calls(cell) == 1 for cell in sample):
                continue
            if unrepeated(name).casefold() in OUR_PLAYED:
                if fits("played", sample) or any(map(has_cards, sample)):
                    ours.append(name)
            elif self._guesses and meaning(name).is_word_for("played") and fits("played", sample):
                others.append(name)
        return ours or others[-1:]

    def _hand(self) -> list[str]:
        names = list(self._free)
        if not self._free.get("hand") and (places := suit_places(names)):
            return [names[place] for place in places]
        worded = [name for name in names if meaning(name).role == "hand"]
        cards = [name for name in names if meaning(name).numbered and fits("hand", self._free[name])]
        counted = [name for name in cards if name in worded] or cards * (len(cards) >= HAND_SIZE)
        found = self._named("hand") or counted or worded * self._wanted.needs_hand
        run = cards_from(found[0], self._free) if found else []
        if len(run) > HAND_SIZE and not meaning(run[HAND_SIZE]).numbered:
            why = _(
                "The columns {first} to {last} hold more cards than a hand.", first=quoted(run[0]), last=quoted(run[-1])
            )
            fullest = sorted(run[:0:-1], key=lambda name: -len(self._free[name]))[: HAND_SIZE - 1]
            self.doubts.append((why, {"hand": [run[0], *sorted(fullest, key=run.index)]}))
        return run[:HAND_SIZE]

    def _auction(self) -> Sequence[str]:
        named = self._named("auction")
        sure, possible = calls_from(named[0], self._free) if named else calls_without_auction(self._free)
        if unsure := [name for name in possible if name not in sure and self._free[name]]:
            terms = {"name": quoted(unsure[-1]), "cell": quoted(min(self._free[unsure[-1]], key=count_calls))}
            why = _("The column {name}, with cells such as {cell}, may be a note or a part of the auction.", **terms)
            self.doubts.append((why, {"auction": possible}))
        return sure

    def _order_score(self, name: str) -> None:
        if (side := first_side(name)) == "them":
            self.taken |= {"match_score": [], REVERSED_SCORE: [name]}
        elif side is None and self._guesses:
            why = _("Under the heading {name}, the first score may be yours or theirs.", name=quoted(name))
            self.doubts.append((why, {REVERSED_SCORE: [name]}))

    def _doubt_score(self, name: str, sample: Sequence[str]) -> None:
        if self._guesses and not names_the_match(name) and are_deals_scores(sample):
            why = _("The column {name} may hold the match score, or the score of each deal.", name=quoted(name))
            self.doubts.append((why, {"match_score": [], REVERSED_SCORE: []}))

    def _doubt_cards(self, samples: Samples) -> None:
        """Where no auction is kept, a column for each player may hold their bids."""
        bids = _bidders(samples)
        spoken = _spoken(samples)
        for name in filter(None, spoken):
            if not own_name(name) and (cell := card_or_bid(samples[name])):
                why = _("{cell} in the column {name} may be a card or a bid.", cell=quoted(cell), name=quoted(name))
                unread: Taken = {role: [] for role in _BIDDERS if bids.get(role) in spoken}
                self.doubts.append((why, unread if self._wanted.no_auction else {"auction": spoken}))


def _second_hand(samples: Samples, hand: Sequence[str]) -> str | None:
    """The column that another block's hands start in."""
    for name in (name for name in samples if hand and name not in hand):
        holds_hands = (meaning(name).role == "hand" or meaning(name).unnamed) and has_hands(samples[name])
        is_our_answer = name == "cards" and same_hands(samples[name], samples[hand[0]])
        repeats = unrepeated(name) == hand[0] and (suit_places(hand) or fits("hand", samples[name]))
        if (holds_hands and not is_our_answer) or repeats:
            return name
    return None


def _alone(names: Sequence[str], hand: str, samples: Samples, wanted: Wanted) -> Taken:
    """The reading of one of two blocks side by side, without the number that tells their headings apart."""
    words = Counter(meaning(name).word for name in names)
    plain = dict[str, str]()
    for name in names:
        heading = "hand" if name == hand and has_hands(samples[hand]) else unrepeated(name)
        if meaning(name).role and words[meaning(name).word] == 1:
            heading = re.sub(r"\W*\d+$", "", heading)
        plain[name if heading in plain else heading] = name
    taken = _Reading({heading: samples[name] for heading, name in plain.items()}, wanted).taken
    return {role: [plain[heading] for heading in headings] for role, headings in taken.items()}


def _two_blocks(samples: Samples, hands: Sequence[str], wanted: Wanted) -> tuple[Taken, Taken]:
    names = list(samples)
    (first, left), (split, right) = sorted((names.index(name), name) for name in hands)
    while split - 1 > first and meaning(names[split - 1]).word in {meaning(name).word for name in names[:first]}:
        split -= 1  # both blocks have this column before their hands
    words = {meaning(name).role for name in names[:split]}
    shared = [name for name in names[split:] if meaning(name).role not in {*words, None}]
    return _alone([*names[:split], *shared], left, samples, wanted), _alone(names[split:], right, samples, wanted)


def _two_readings(why: Message, taken: Taken, other: Taken, places: Sequence[str], wanted: Wanted) -> InputError:
    options = {"first": option_for(taken, places, wanted), "second": option_for(other, places, wanted)}
    return InputError(
        _("{problem} Give {first} for the first reading, or {second} for the other.", problem=why, **options)
    )


def _changed(taken: Taken, change: Taken) -> Taken:
    moved = {name for names in change.values() for name in names}
    return {role: names for role, names in taken.items() if moved.isdisjoint(names)} | dict(change)


def _lone_card(taken: Taken, samples: Samples, rows: Iterable[Row]) -> tuple[Row, str] | None:
    """The first row with no auction and a card that could be a bid, and its column. A log says what it means."""
    names = [name for role in _BIDDERS for name in taken.get(role, ()) if samples[name]]
    for row in rows if names else ():
        if all(is_blank(row.cells.get(name)) for name in (*taken.get("auction", ()), "blot_source")):
            for name in names:
                if is_card_and_bid(sample_text(row.cells.get(name, ""))):
                    return row, name
    return None


def check_lone_cards(
    taken: Taken, samples: Samples, places: Sequence[str], wanted: Wanted, rows: Iterable[Row]
) -> None:
    """Refuse a sheet in which any row may have a bid under a player."""
    if wanted.columns is not None or wanted.no_auction or not (found := _lone_card(taken, samples, rows)):
        return
    row, name = found
    cell = sample_text(row.cells[name])
    why = _("{cell} in the column {name} may be a card or a bid.", cell=quoted(cell), name=quoted(name))
    if name in _spoken(samples) and not any(samples[each] for each in taken.get("auction", ())):
        raise _two_readings(why, taken, _changed(taken, {"auction": _spoken(samples)}), places, wanted)
    raise InputError(
        _(
            'Line {line}: {problem} For a card, give {option}. For a bid, move it under "auction".',
            line=row.line,
            problem=why,
            option=option_for(taken, places, wanted),
        )
    )


def layout_of(samples: Samples, places: Sequence[str], wanted: Wanted) -> Taken:
    """The columns of each role that has any. `places` names the sheet's columns from A, the empty ones too."""
    reading = _Reading(samples, wanted, None if wanted.columns is None else chosen(wanted.columns, places))
    taken: Taken = reading.taken
    if wanted.columns is None and (second := _second_hand(samples, taken["hand"])):
        terms = {"first": quoted(taken["hand"][0]), "second": quoted(second)}
        why = _("There are two columns of hands, {first} and {second}, as in two tables side by side.", **terms)
        raise _two_readings(why, *_two_blocks(samples, [taken["hand"][0], second], wanted), places, wanted)
    if reading.doubts:
        why, change = reading.doubts[0]
        raise _two_readings(why, taken, _changed(taken, change), places, wanted)
    if wanted.columns is not None and wanted.needs_hand and not taken["hand"]:
        raise InputError(_("--columns does not say where the hand is. Add it, as in hand=A."))
    return {role: names for role, names in taken.items() if names}
