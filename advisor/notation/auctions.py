"""Reads calls, alone or in a row."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import TypeAlias

from advisor.errors import InputError, located
from advisor.game.auction import Auction
from advisor.game.calls import CAPOT_LEVEL, Bid, Call, Word
from advisor.game.cards import Strain
from advisor.game.rules import Rules
from advisor.language import _, quoted
from advisor.notation import words
from advisor.notation.tokens import Token, Vocabulary, as_text, as_typed, folded

# A level is kept as its digits, since a strain is an integer too.
_Meaning: TypeAlias = Strain | Word | str
_Tokens: TypeAlias = Sequence[Token[_Meaning]]
_CAPOT, _FILLER = "capot", ""

_VOCABULARY = Vocabulary[_Meaning](
    [
        *(words.SUIT_LETTERS, words.SUIT_WORDS, words.LATIN_ARMENIAN_SUITS, words.CALL_WORDS),
        {Strain.NT: words.NO_TRUMP_WORDS, Strain.C: "т", _CAPOT: words.CAPOT_WORDS, _FILLER: words.FILLERS},
        {str(level): spellings for level, spellings in words.LEVEL_WORDS.items()},
    ]
)
_PHRASE = re.compile("|".join(r"(?<![^\W\d])" + phrase.replace(" ", r"[\s/.-]+") for phrase in words.PHRASES))
_RUN = re.compile(r"""[^\s.,;:/|_>→!?()\[\]"'«»“”]+""")

_GAP = re.compile(r"^\s*[-,;]|[-,;]\s*[-,;]")
_MOST_LOOSE = 100

# French tables bid in points, from 80.
_LEAST_POINTS = 80


@lru_cache(maxsize=16)
def _canonical(rules: Rules) -> dict[str, Call]:
    return {str(call): call for call in (*Word, *rules.bids)}


def parse_call(given: object, rules: Rules) -> Call:
    """One call that the rules know. Whether it is legal at some point of an auction is not checked."""
    text = as_text(given)
    if text in _canonical(rules):
        return _canonical(rules)[text]
    tokens = [token for run in _RUN.findall(_plain(text)) for token in _cut(run, text)]
    if not _is_call(tokens):
        raise _no_call(tokens, text)
    return _call(tokens, text, rules)


def parse_auction(given: object, rules: Rules) -> Auction:
    """Legal calls from seat 1, perhaps none. Errors name the call, its place and the reason."""
    text = as_text(given)
    # Some write a pass as a dash or a gap, and to skip one would hand every later call to the wrong seat.
    if _GAP.search(folded(text)) and text.strip(" -"):
        raise InputError(
            _("{text} has a gap or a dash where a call should be. Write pass for a pass.", text=quoted(text))
        )
    auction, calls = Auction(rules), _calls_in(text, rules)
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


def _calls_in(text: str, rules: Rules) -> Iterator[Call]:
    for group in re.split(r"[,;\n]", text):
        loose: list[Token[_Meaning]] = []
        runs = _RUN.findall(_plain(group))
        # A capot on its own may belong to the bid before it or the one after.
        runs_stand_alone = all(_VOCABULARY.meanings.get(run) != _CAPOT for run in runs)
        for run in runs:
            try:
                tokens = _cut(run, group)
            except InputError:
                yield from _leading_calls(loose, rules)[0]  # so that the error has its right place
                raise
            # A run that is a call by itself is one, unless the words before it still lack something.
            if runs_stand_alone and _is_call(tokens) and (len(loose) > _MOST_LOOSE or _splits(loose)[-1]):
                yield from _loose_calls(loose, rules)
                loose, typed = [], as_typed(run, group)[1:-1]
                yield _canonical(rules).get(typed) or _call(tokens, typed, rules)
            else:
                loose += tokens
        yield from _loose_calls(loose, rules)


def _plain(text: str) -> str:
    return _PHRASE.sub(lambda phrase: re.sub(r"[\s/.-]", "", phrase[0]), folded(text))


def _cut(run: str, text: str) -> list[Token[_Meaning]]:
    tokens: list[Token[_Meaning]] = []
    for part in re.findall(r"[0-9]{1,4}|[^0-9-]+", run):
        found = [Token[_Meaning](part, part)] if part[0] in "0123456789" else _VOCABULARY.cut(part)
        if found is None:
            problem = _("{word} is no call.", word=as_typed(run, text))
            raise _VOCABULARY.unknown(part, problem, _("Write calls as 10H, 9NT, capot-S, pass or coinche."))
        tokens += [token for token in found if token.meaning != _FILLER]
    return tokens


def _parts(tokens: _Tokens) -> tuple[list[int], list[Strain], int]:
    meanings = [token.meaning for token in tokens]
    levels = [int(meaning) for meaning in meanings if isinstance(meaning, str) and meaning.isdigit()]
    return levels, [meaning for meaning in meanings if isinstance(meaning, Strain)], meanings.count(_CAPOT)


def _is_call(tokens: _Tokens) -> bool:
    if any(isinstance(token.meaning, Word) for token in tokens):
        return len(tokens) == 1
    levels, strains, capots = _parts(tokens)
    if len(strains) != 1 or len(levels) > 1 or capots > 1:
        return False
    return all(level >= CAPOT_LEVEL for level in levels) if capots else bool(levels)


def _no_call(tokens: _Tokens, text: str) -> InputError:
    levels, strains, capots = _parts(tokens)
    if (levels or capots) and not strains:
        return InputError(_("{text} has no strain. Add a suit or NT, as in 10H.", text=quoted(text)))
    hint = _("Write calls as 10H, 9NT, capot-S, pass or coinche.")
    return InputError(_("{problem} {hint}", problem=_("{word} is no call.", word=quoted(text)), hint=hint))


def _splits(tokens: _Tokens) -> list[list[tuple[_Tokens, ...]]]:
    """For each count of leading tokens, up to two ways to share them among calls."""
    ways: list[list[tuple[_Tokens, ...]]] = [[()]]
    for end in range(1, len(tokens) + 1):
        starts = [start for start in range(max(end - 3, 0), end) if ways[start] and _is_call(tokens[start:end])]
        ways.append([(*way, tokens[start:end]) for start in starts for way in ways[start]][:2])
    return ways


def _spelled(tokens: _Tokens) -> str:
    return " ".join(token.text for token in tokens)


def _leading_calls(tokens: _Tokens, rules: Rules) -> tuple[Iterator[Call], _Tokens]:
    """As many calls as the tokens start with, and the tokens left."""
    used, splits = [(count, ways) for count, ways in enumerate(_splits(tokens)) if ways][-1]
    if len(splits) > 1:
        first, second = (quoted(", ".join(map(_spelled, split))) for split in splits)
        text = quoted(_spelled(tokens))
        raise InputError(_("{text} could be {a} or {b}. Write the one you mean.", text=text, a=first, b=second))
    return (_call(call, _spelled(call), rules) for call in splits[0]), tokens[used:]


def _loose_calls(tokens: _Tokens, rules: Rules) -> Iterator[Call]:
    calls, left = _leading_calls(tokens, rules)
    yield from calls
    if left:
        raise _no_call(left[:1], _spelled(left))


def _call(tokens: _Tokens, text: str, rules: Rules) -> Call:
    if isinstance(tokens[0].meaning, Word):
        return tokens[0].meaning
    levels, (strain,), capot = _parts(tokens)
    if strain not in rules.strains:
        raise InputError(_("{text} is not allowed: these rules have no no-trump. Name a suit.", text=quoted(text)))
    number = levels[0] if levels else CAPOT_LEVEL
    meant = [number // 10, number] if number >= _LEAST_POINTS and number % 10 == 0 else [number]
    bids = [Bid(level, strain, bool(capot) or level > rules.max_bid) for level in meant]
    allowed = [bid for bid in bids if str(bid) in _canonical(rules)]
    if len(allowed) == 1:
        return allowed[0]
    if allowed:
        raise InputError(
            _("{text} could be {a} or {b}. Write the one you mean.", text=quoted(text), a=bids[0], b=bids[1])
        )
    capots = str(CAPOT_LEVEL) if rules.max_capot == CAPOT_LEVEL else f"{CAPOT_LEVEL}-{rules.max_capot}"
    limits = {"low": rules.min_bid, "high": rules.max_bid, "capots": capots}
    raise InputError(
        _(
            "{text} is no bid here. Bids start at {low} and end at {high}; a capot is {capots}.",
            text=quoted(text),
            **limits,
        )
    )
