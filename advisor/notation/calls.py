"""Reads one call."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import TypeAlias

from advisor.errors import InputError
from advisor.game.calls import CAPOT_LEVEL, Bid, Call, Word
from advisor.game.cards import Strain
from advisor.game.rules import Rules
from advisor.language import _, quoted
from advisor.notation import words
from advisor.notation.tokens import Token, Vocabulary, as_text, as_typed, folded

# A level is kept as its digits, since a strain is an integer too.
Meaning: TypeAlias = Strain | Word | str
Tokens: TypeAlias = Sequence[Token[Meaning]]
CAPOT = "capot"
_FILLER = ""

VOCABULARY = Vocabulary[Meaning](
    [
        *(words.SUIT_LETTERS, words.SUIT_WORDS, words.LATIN_ARMENIAN_SUITS, words.CALL_WORDS),
        {Strain.NT: words.NO_TRUMP_WORDS, Strain.C: "т", CAPOT: words.CAPOT_WORDS, _FILLER: words.FILLERS},
        {str(level): spellings for level, spellings in words.LEVEL_WORDS.items()},
    ]
)
_PHRASE = re.compile("|".join(r"(?<![^\W\d])" + phrase.replace(" ", r"[\s/.-]+") for phrase in words.PHRASES))
_RUN = re.compile(r"""[^\s.,;:/|_>→!?()\[\]"'«»“”]+""")

# French tables bid in points, from 80.
_LEAST_POINTS = 80


@lru_cache(maxsize=16)
def canonical_calls(rules: Rules) -> dict[str, Call]:
    return {str(call): call for call in (*Word, *rules.bids)}


def parse_call(given: object, rules: Rules) -> Call:
    """One call that the rules know. Whether it is legal at some point of an auction is not checked."""
    text = as_text(given)
    if text in canonical_calls(rules):
        return canonical_calls(rules)[text]
    tokens = [token for run in runs_in(text) for token in cut_run(run, text)]
    if not is_call(tokens):
        raise no_call(tokens, text)
    return call_of(tokens, text, rules)


def runs_in(text: str) -> list[str]:
    """What is written without a space, where a phrase counts as one word."""
    return _RUN.findall(_PHRASE.sub(lambda phrase: re.sub(r"[\s/.-]", "", phrase[0]), folded(text)))


def cut_run(run: str, text: str) -> list[Token[Meaning]]:
    tokens: list[Token[Meaning]] = []
    for part in re.findall(r"[0-9]{1,4}|[^0-9-]+", run):
        found = [Token[Meaning](part, part)] if part[0] in "0123456789" else VOCABULARY.cut(part)
        if found is None:
            problem = _("{word} is no call.", word=as_typed(run, text))
            raise VOCABULARY.unknown(part, problem, _("Write calls as 10H, 9NT, capot-S, pass or coinche."))
        tokens += [token for token in found if token.meaning != _FILLER]
    return tokens


def _parts(tokens: Tokens) -> tuple[list[int], list[Strain], int]:
    meanings = [token.meaning for token in tokens]
    levels = [int(meaning) for meaning in meanings if isinstance(meaning, str) and meaning.isdigit()]
    return levels, [meaning for meaning in meanings if isinstance(meaning, Strain)], meanings.count(CAPOT)


def is_call(tokens: Tokens) -> bool:
    if any(isinstance(token.meaning, Word) for token in tokens):
        return len(tokens) == 1
    levels, strains, capots = _parts(tokens)
    if len(strains) != 1 or len(levels) > 1 or capots > 1:
        return False
    return all(level >= CAPOT_LEVEL for level in levels) if capots else bool(levels)


def no_call(tokens: Tokens, text: str) -> InputError:
    levels, strains, capots = _parts(tokens)
    if (levels or capots) and not strains:
        return InputError(_("{text} has no strain. Add a suit or NT, as in 10H.", text=quoted(text)))
    hint = _("Write calls as 10H, 9NT, capot-S, pass or coinche.")
    return InputError(_("{problem} {hint}", problem=_("{word} is no call.", word=quoted(text)), hint=hint))


def spelled(tokens: Tokens) -> str:
    return " ".join(token.text for token in tokens)


def call_of(tokens: Tokens, text: str, rules: Rules) -> Call:
    if isinstance(tokens[0].meaning, Word):
        return tokens[0].meaning
    levels, (strain,), capot = _parts(tokens)
    if strain not in rules.strains:
        raise InputError(_("{text} is not allowed: these rules have no no-trump. Name a suit.", text=quoted(text)))
    number = levels[0] if levels else CAPOT_LEVEL
    meant = [number // 10, number] if number >= _LEAST_POINTS and number % 10 == 0 else [number]
    bids = [Bid(level, strain, bool(capot) or level > rules.max_bid) for level in meant]
    allowed = [bid for bid in bids if str(bid) in canonical_calls(rules)]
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
