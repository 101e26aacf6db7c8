"""Reads what is known of a hand: cards and conditions, parted by commas."""

import re

from advisor.errors import InputError
from advisor.game.calls import Bid
from advisor.game.cards import RANKS, Strain
from advisor.game.conditions import Combination, Condition, Count, Declares, Description, Lacks, cards_of
from advisor.language import _, quoted
from advisor.notation import words
from advisor.notation.hands import parse_cards
from advisor.notation.tokens import Vocabulary, as_text, folded

MOST_CONDITIONS = 32
SEPARATORS = re.compile(r"[,;\n՝]")

_SUITS = (words.SUIT_LETTERS, words.SUIT_WORDS, words.LATIN_ARMENIAN_SUITS)
_KINDS = Vocabulary[Strain | str](
    [*_SUITS, words.RANK_WORDS, words.LATIN_ARMENIAN_RANKS, words.COUNTED_RANKS, {"A": "as", "10": "tas"}]
)
_PLURALS = Vocabulary[str]([words.COUNTED_RANKS]).meanings
_COMBINATIONS = Vocabulary[str]([words.DECLARATION_WORDS]).meanings
_NUMBERS = Vocabulary[int]([words.COUNT_WORDS]).meanings
_NEGATIONS = set(words.NEGATIONS.split())
_FILLERS = {*words.FILLERS.split(), "an", "հատ"} - _KINDS.meanings.keys()
_BESIDE_A_COMBINATION = ("a", "в")  # "a terz" and "терц в червях", but elsewhere an ace and a jack

_WORD = re.compile(r"[0-9]{1,3}(?: ?- ?[0-9]{1,3}| ?\+|\b|(?=[^\W\d]{3}))|[^\s:]+")
_AMOUNT = re.compile(r"([0-9]{1,3}) ?(?:(\+)|- ?([0-9]{1,3}))?")
_DOTTED = re.compile(r"([./|].*){3}")
_AT_LEAST, _AT_MOST = (re.compile(rf"\b(?:{'|'.join(phrases)})\b") for phrases in (words.AT_LEAST, words.AT_MOST))


def parse_description(given: object, contract: Bid | None = None) -> Description:
    """Read a description in any notation of `docs/notation.md`. Whether some hand fits it is not checked.

    Once there is a contract, a belote that names no suit is in its trumps.
    """
    text = as_text(given)
    parts = [(part, _conditions_in(part.strip(), contract)) for part in SEPARATORS.split(text)]
    conditions = tuple(dict.fromkeys(condition for _part, found in parts for condition in found))
    if len(conditions) > MOST_CONDITIONS:
        raise InputError(_("{text} has over {limit} conditions. Shorten it.", text=quoted(text), limit=MOST_CONDITIONS))
    cards = ",".join(part for part, found in parts if not found) if conditions else text
    return Description(parse_cards(cards), conditions)


def _conditions_in(part: str, contract: Bid | None) -> list[Condition]:
    """Nothing, if the part is to be read as cards."""
    plain, at_least = _AT_LEAST.subn(" ", folded(part))
    plain, at_most = _AT_MOST.subn(" ", plain)
    every_word = [word for word in _WORD.findall(plain) if word not in _FILLERS]
    said = [word for word in every_word if word not in _NEGATIONS]
    denied = len(said) < len(every_word)
    if any(word in _COMBINATIONS for word in said) and not at_most:
        return [_declares(said, not denied, part, contract)]
    if denied:
        return _denials(said, every_word, part)
    if count := _count(said, at_least > 0, at_most > 0, part):
        return [count]
    # "aces" would be read as ace-s, the ace of spades.
    is_plural = any(word in _PLURALS for word in said)
    if at_least or at_most or is_plural or (any(map(_is_amount, said)) and not _is_cards(part)):
        raise _no_condition(part)
    return []


def _is_amount(word: str) -> bool:
    return word in _NUMBERS or (word not in RANKS and bool(_AMOUNT.fullmatch(word)))


def _is_cards(part: str) -> bool:
    try:
        return bool(parse_cards(part))
    except InputError:
        return False


def _no_condition(part: str) -> InputError:
    return InputError(
        _(
            'Cannot read {text}. Write conditions as "2 aces", "4+ spades", "no JH" or "terz", with commas between.',
            text=quoted(part),
        )
    )


def _denials(said: list[str], every_word: list[str], part: str) -> list[Condition]:
    if len(said) == 1 and said[0] in _KINDS.meanings and said[0] not in words.RANKS_OR_CARDS:
        return [Count(_KINDS.meanings[said[0]], 0, 0)]
    suits = [word for word in said if any(isinstance(token.meaning, Strain) for token in _KINDS.cut(word) or ())]
    has_empty_suit = len(suits) > 1 and any(word in _KINDS.meanings for word in suits)
    if (has_empty_suit or _DOTTED.search(part)) and _is_cards(part):
        return []  # the word marks an empty suit among cards, as in "♠ A K ♥ void"
    cards = " ".join(_PLURALS.get(word, word) for word in said)
    if not (_is_cards(cards) and _NEGATIONS & {every_word[0], every_word[-1]}):
        raise _no_condition(part)
    return [Lacks(card) for card in parse_cards(cards)]


def _count(said: list[str], at_least: bool, at_most: bool, part: str) -> Count | None:
    if len(said) != 2:
        return None
    for number, name in (said, said[::-1]):
        found = _AMOUNT.fullmatch(str(_NUMBERS.get(number, number)))
        kind = _KINDS.meanings.get(name)
        if not found or kind is None:
            continue
        is_open = bool(found[2]) or at_least
        if found[1] in RANKS and found[3] != found[1] and not (is_open or at_most or name in _PLURALS):
            return None  # as in "7 hearts" or "7-8 hearts"
        size = len(cards_of(kind))
        least = int(found[1])
        most = int(found[3] or found[1])
        if least > most or (is_open and at_most):
            raise _no_condition(part)
        if least > size and not at_most:
            raise InputError(
                _("No hand has {text}: the deck has only {size} such cards.", text=quoted(part), size=size)
            )
        return Count(kind, 0 if at_most else least, size if is_open else min(most, size))
    return None


def _declares(said: list[str], held: bool, part: str, contract: Bid | None) -> Declares:
    name = next(word for word in said if word in _COMBINATIONS)
    combination = Combination(_COMBINATIONS[name])
    rest = [_KINDS.meanings.get(word) for word in said if word not in (name, *_BESIDE_A_COMBINATION)]
    suits = [kind for kind in rest if isinstance(kind, Strain)]
    if len(rest) > 1 or rest != suits or (suits and combination in (Combination.CARRE, Combination.ANY)):
        raise _no_condition(part)
    if combination is Combination.BELOTE and not suits:
        if contract and contract.strain is Strain.NT:
            raise InputError(_("{call} has no trumps, so no belote. Leave it out.", call=quoted(contract)))
        if contract is None:
            raise InputError(_('{text} needs a suit, as in "belote hearts".', text=quoted(part)))
        suits = [contract.strain]
    return Declares(combination, suits[0] if suits else None, held)
