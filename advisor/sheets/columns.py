"""The option `--columns`, which says what is where: reads it, and writes it for a message."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import count, groupby, product
from string import ascii_uppercase
from typing import NamedTuple, TypeAlias

from advisor.errors import InputError, located, with_suggestion, wrong_value
from advisor.language import _, quoted
from advisor.notation.tokens import as_text, folded
from advisor.sheets.headings import OWN_NAMES, REVERSED_SCORE, column_name, meaning, own_name

# The names of the columns that hold each of `ROLES`.
Taken: TypeAlias = Mapping[str, Sequence[str]]
ROLES = (*OWN_NAMES, REVERSED_SCORE)

# Among an auction's columns, the pass of a player who has none. No column has this name.
PASS = ""

_NEXT_ENTRY = re.compile(r"[,;](?=[\w\s-]+=)")
_LETTER = re.compile("[A-Z]{1,3}")


class Wanted(NamedTuple):
    """What a command asks of a sheet."""

    columns: Mapping[str, str] | None = None  # from `read_columns`
    no_auction: bool = False
    needs_hand: bool = True
    names_player: bool = False

    def headings_in(self, cells: Sequence[str]) -> int:
        """How many of the headings that `columns` names are in this row."""
        texts = (self.columns or {}).values()
        named = {_key(part) for text in texts for part in (text, *re.split("[+:]", text))}
        return sum(not re.fullmatch("[a-z]{0,2}|-|pass", key) for key in named & set(map(_key, cells)))


def _key(heading: str) -> str:
    return " ".join(folded(column_name(heading.strip().strip("'\"«»"))).split())


def read_columns(given: object) -> dict[str, str] | None:
    """What is said of each role, from the option's text or from a mapping."""
    if given is None:
        return None
    if isinstance(given, Mapping):
        entries = [(str(word), str(text)) for word, text in given.items()]
    else:
        entries = [entry.partition("=")[::2] for entry in _NEXT_ENTRY.split(as_text(given).strip(" ,;"))]
    columns: dict[str, str] = {}
    for word, text in entries:
        role = re.sub(r"[\s-]+", "_", word.strip().casefold())
        role = role if role in ROLES else meaning(word).role or role
        if not text.strip() or role in columns:
            raise wrong_value("--columns", given, _('each name once, as in "hand=B, auction=C:F, call=My bid"'))
        if role not in ROLES:
            problem = _("--columns knows no name {name}.", name=quoted(word.strip()))
            raise with_suggestion(problem, role, ROLES, _("The names are {names}.", names=", ".join(ROLES)))
        columns[role] = text.strip()
    return columns


def _letters() -> Iterator[str]:
    return ("".join(letters) for length in count(1) for letters in product(ascii_uppercase, repeat=length))


def _place(text: str, places: Sequence[str]) -> int | None:
    """A capital letter comes first, so that an option that we print means the same under any headings."""
    letters = dict(zip(_letters(), range(len(places)), strict=False))
    keys = list(map(_key, places))
    text = text.strip()
    if text in letters or _key(text) not in keys:
        return letters.get(text.upper())
    if keys.count(_key(text)) > 1 or any(re.fullmatch(rf"{re.escape(_key(text))} \(\d+\)", key) for key in keys):
        raise InputError(_("Several columns are named {name}. Give a letter.", name=quoted(text)))
    return keys.index(_key(text))


def _span(text: str, places: Sequence[str]) -> Sequence[str]:
    if (place := _place(text, places)) is not None:
        return [places[place]]
    if "+" in text:
        return [name for part in text.split("+") for name in _span(part, places)]
    if text.strip() == "pass":
        return [PASS]
    start, _colon, end = text.partition(":")
    first = _place(start, places)
    last = _place(end, places)
    if last is None and _LETTER.fullmatch(end.strip()):
        last = len(places) - 1  # the rest are empty
    if first is None or last is None or last < first:
        known = ", ".join(f"{letter} {quoted(name)}" for letter, name in zip(_letters(), places[:30], strict=False))
        raise InputError(_("There is no column {name}. The columns are {names}.", name=quoted(text), names=known))
    return places[first : last + 1]


def chosen(columns: Mapping[str, str], places: Sequence[str]) -> dict[str, Sequence[str]]:
    """The columns that the option names, and none for a role that it leaves out with a dash."""
    taken: dict[str, Sequence[str]] = {}
    used: set[str] = set()
    for role, text in columns.items():
        try:
            names = taken[role] = [] if text == "-" else _span(text, places)
            if (role not in ("hand", "auction", "played") and len(names) > 1) or (role != "auction" and PASS in names):
                raise wrong_value(role, text, _("one column"))
            for name in filter(None, names):
                if name in used:
                    raise InputError(_("The column {name} is given twice.", name=quoted(name)))
                used.add(name)
        except InputError as error:
            raise located("--columns", error) from None
    if taken.get("match_score") and taken.get(REVERSED_SCORE):
        raise InputError(_("Give either match_score or reversed_score in --columns."))
    return taken


def option_for(taken: Taken, places: Sequence[str], wanted: Wanted) -> str:
    """The option that gives this reading."""
    numbers = {name: number for number, name in enumerate(places)}
    letters = dict(zip(places, _letters(), strict=False)) | {PASS: "pass"}

    def spans(names: Sequence[str]) -> Iterator[str]:
        for _shift, run in groupby(enumerate(names), lambda pair: numbers[pair[1]] - pair[0] if pair[1] else None):
            first, *rest = (letters[name] for _index, name in run)
            yield from [f"{first}:{rest[-1]}"] if rest and first != "pass" else [first, *rest]

    unread = set(map(own_name, set(places).difference(*taken.values())))
    roles = (
        role for role in ROLES if (taken.get(role) or role in unread) and (role != "player" or wanted.names_player)
    )
    entries = (f"{role}={'+'.join(spans(taken.get(role, ()))) or '-'}" for role in roles)
    return f'--columns "{", ".join(entries)}"'
