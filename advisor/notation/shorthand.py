"""Reads calls as they are said at the table, where "10" and "+2" lean on what the speaker's side bid before."""

import contextlib
import re
from collections.abc import Iterator

from advisor.errors import InputError
from advisor.game.auction import Auction
from advisor.game.calls import Bid
from advisor.language import _, quoted
from advisor.notation import words
from advisor.notation.auctions import check_no_gap, parse_calls
from advisor.notation.calls import (
    CAPOT,
    Meaning,
    Tokens,
    call_of,
    cut_run,
    is_call,
    no_call,
    parse_call,
    runs_in,
    spelled,
)
from advisor.notation.tokens import Token, Vocabulary, as_text, folded

_STEPS = Vocabulary[int]([words.COUNT_WORDS]).meanings
_RAISE = re.compile(rf"(?:\+|\b(?:{'|'.join(words.PLUS_WORDS.split())}))\s*([0-9]{{1,3}}|(?:{'|'.join(_STEPS)})\b)")
_LONGEST_CALL = 3


def continued(auction: Auction, given: object) -> Auction:
    """The auction after one or more further calls. Raises `InputError` unless all are understood and legal."""
    text = as_text(given)
    before = auction
    check_no_gap(text)
    for place, part in enumerate(_RAISE.split(folded(text))):
        if place % 2:
            own = _own_bid(auction, f"+{part}")
            level = own.level + (_STEPS[part] if part in _STEPS else int(part))
            auction = auction.after(parse_call(str(Bid(level, own.strain, own.capot)), auction.rules))
        else:
            auction = _without_raises(auction, part)
    if auction is before:
        raise no_call([], text)
    return auction


def _own_bid(auction: Auction, said: str) -> Bid:
    if own := auction.last_bid(auction.seat):
        return own
    raise InputError(_("{text} needs an earlier bid by that side. Name the suit, as in 10H.", text=quoted(said)))


def _without_raises(auction: Auction, text: str) -> Auction:
    calls = None
    with contextlib.suppress(InputError):
        calls = parse_calls(text, auction.rules)
    if calls is not None:
        for call in calls:
            auction = auction.after(call)
        return auction
    for tokens in _utterances(text):
        said = spelled(tokens)
        strain = [] if is_call(tokens) else [Token[Meaning](_own_bid(auction, said).strain, "")]
        auction = auction.after(call_of([*tokens, *strain], said, auction.rules))
    return auction


def _utterances(text: str) -> Iterator[Tokens]:
    """Each is a call, or one that lacks only its strain. A level takes the strain that comes next to it."""
    for group in re.split(r"[,;\n]", text):
        loose: list[Token[Meaning]] = []
        for tokens in (cut_run(run, group) for run in runs_in(group)):
            if is_call(tokens):
                yield from (*_one_by_one(loose), tokens)
                loose = []
            else:
                loose += tokens
        yield from _one_by_one(loose)


def _one_by_one(tokens: Tokens) -> Iterator[Tokens]:
    while tokens:
        size = next((size for size in range(1, _LONGEST_CALL + 1) if is_call(tokens[:size])), 0)
        first = tokens[0].meaning
        if not size and not (isinstance(first, str) and (first.isdigit() or first == CAPOT)):
            raise no_call(tokens[:1], spelled(tokens))
        yield tokens[: size or 1]
        tokens = tokens[size or 1 :]
