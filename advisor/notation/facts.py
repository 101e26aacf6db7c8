"""Reads and writes what is known of a hand, with the time when each thing was learned: "2 aces, hundred @7"."""

import re
from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from advisor.errors import InputError
from advisor.game.calls import Bid
from advisor.game.facts import Claim, claims_in, description_of
from advisor.language import _, quoted
from advisor.notation.descriptions import SEPARATORS, parse_description
from advisor.notation.tokens import as_text

_DATED = re.compile(r"([^@]*[^@\s])\s*@\s*([0-9]{1,3})\s*")


class Dated(NamedTuple):
    claim: Claim
    turn: int | None  # how many calls and cards came before it, if that is said


def parse_facts(given: object, contract: Bid | None = None) -> list[Dated]:
    """A date belongs to the one part, between commas, that it ends."""
    text = as_text(given)
    parts = SEPARATORS.split(text) if "@" in text else [text]
    undated = ",".join(part for part in parts if "@" not in part)
    facts = [Dated(claim, None) for claim in claims_in(parse_description(undated, contract))]
    for part in (part for part in parts if "@" in part):
        if not (found := _DATED.fullmatch(part)):
            problem = _(
                'Cannot read {text}. After @ comes a count of calls and cards, as in "terz @7".', text=quoted(part)
            )
            raise InputError(problem)
        facts += [Dated(claim, int(found[2])) for claim in claims_in(parse_description(found[1], contract))]
    return facts


def facts_text(facts: Iterable[Dated]) -> str:
    """The canonical spelling, with the earliest first."""
    parts = []
    ordered = sorted(facts, key=lambda fact: -1 if fact.turn is None else fact.turn)
    for turn, together in groupby(ordered, key=lambda fact: fact.turn):
        cards, conditions = description_of(fact.claim for fact in together)
        date = "" if turn is None else f" @{turn}"
        parts += [f"{each}{date}" for each in (cards, *conditions) if each]
    return ", ".join(parts)
