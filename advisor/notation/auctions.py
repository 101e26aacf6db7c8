"""Reads calls in a row."""

import re
from collections.abc import Iterator

from advisor.errors import InputError, located
from advisor.game.auction import Auction
from advisor.game.calls import Call
from advisor.game.rules import Rules
from advisor.language import _, quoted
from advisor.notation.calls import (
    CAPOT,
    VOCABULARY,
    Meaning,
    Tokens,
    call_of,
    canonical_calls,
    cut_run,
    is_call,
    no_call,
    runs_in,
    spelled,
)
from advisor.notation.tokens import Token, as_text, as_typed, folded

_GAP = re.compile(r"^\s*[-,;]|[-,;]\s*[-,;]")
_MOST_LOOSE = 100


def parse_auction(given: object, rules: Rules) -> Auction:
    """Legal calls from seat 1, perhaps none. Errors name the call, its place and the reason."""
    text = as_text(given)
    check_no_gap(text)
    auction = Auction(rules)
    calls = _calls_in(text, rules)
    while True:
        try:
            call = next(calls, None)
        except InputError as error:
            raise located(_("Call {number}", number=len(auction.calls) + 1), error) from None
        if call is None:
            return auction
        auction = auction.after(call)


def parse_calls(given: object, rules: Rules) -> list[Call]:
    """Calls in a row, from anywhere in an auction. Whether they are legal is not checked."""
    return list(_calls_in(as_text(given), rules))


def check_no_gap(text: str) -> None:
    """Some write a pass as a dash or a gap, and to skip one would hand every later call to the wrong seat."""
    if _GAP.search(folded(text)) and text.strip(" -"):
        raise InputError(
            _("{text} has a gap or a dash where a call should be. Write pass for a pass.", text=quoted(text))
        )


def _calls_in(text: str, rules: Rules) -> Iterator[Call]:
    for group in re.split(r"[,;\n]", text):
        loose: list[Token[Meaning]] = []
        runs = runs_in(group)
        # A capot on its own may belong to the bid before it or the one after.
        runs_stand_alone = all(VOCABULARY.meanings.get(run) != CAPOT for run in runs)
        for run in runs:
            try:
                tokens = cut_run(run, group)
            except InputError:
                yield from _leading_calls(loose, rules)[0]  # so that the error has its right place
                raise
            # A run that is a call by itself is one, unless the words before it still lack something.
            if runs_stand_alone and is_call(tokens) and (len(loose) > _MOST_LOOSE or _splits(loose)[-1]):
                yield from _loose_calls(loose, rules)
                loose = []
                typed = as_typed(run, group)[1:-1]
                yield canonical_calls(rules).get(typed) or call_of(tokens, typed, rules)
            else:
                loose += tokens
        yield from _loose_calls(loose, rules)


def _splits(tokens: Tokens) -> list[list[tuple[Tokens, ...]]]:
    """For each count of leading tokens, up to two ways to share them among calls."""
    ways: list[list[tuple[Tokens, ...]]] = [[()]]
    for end in range(1, len(tokens) + 1):
        starts = [start for start in range(max(end - 3, 0), end) if ways[start] and is_call(tokens[start:end])]
        ways.append([(*way, tokens[start:end]) for start in starts for way in ways[start]][:2])
    return ways


def _leading_calls(tokens: Tokens, rules: Rules) -> tuple[Iterator[Call], Tokens]:
    """As many calls as the tokens start with, and the tokens left."""
    used, splits = [(count, ways) for count, ways in enumerate(_splits(tokens)) if ways][-1]
    if len(splits) > 1:
        first, second = (quoted(", ".join(map(spelled, split))) for split in splits)
        text = quoted(spelled(tokens))
        raise InputError(_("{text} could be {a} or {b}. Write the one you mean.", text=text, a=first, b=second))
    return (call_of(call, spelled(call), rules) for call in splits[0]), tokens[used:]


def _loose_calls(tokens: Tokens, rules: Rules) -> Iterator[Call]:
    calls, left = _leading_calls(tokens, rules)
    yield from calls
    if left:
        raise no_call(left[:1], spelled(left))
