"""Reads cards."""

import re
from collections.abc import Sequence
from itertools import chain, pairwise
from typing import TypeAlias

from advisor.errors import InputError
from advisor.game.cards import DECK, HAND_SIZE, SUITS, Card, Hand, Strain
from advisor.game.spelling import named
from advisor.language import _, counted, quoted
from advisor.notation import words
from advisor.notation.tokens import Token, Vocabulary, as_text, as_typed, folded

# A token is a suit or a rank. A void stands where a rank would, and gives no card.
_Tokens: TypeAlias = Sequence[Token[Strain | str]]
_VOID = "-"
_FILLER = ""

_SUITS = (words.SUIT_LETTERS, words.SUIT_WORDS, words.LATIN_ARMENIAN_SUITS)
_VOCABULARY = Vocabulary[Strain | str](
    [{_FILLER: words.FILLERS, _VOID: words.VOIDS + " -"}, *_SUITS, words.RANK_WORDS, words.LATIN_ARMENIAN_RANKS]
)
_LATIN_ARMENIAN = set(" ".join([*words.LATIN_ARMENIAN_SUITS.values(), *words.LATIN_ARMENIAN_RANKS.values()]).split())
_CANONICAL = {str(card): card for card in DECK}

_BETWEEN_GROUPS = re.compile(r"[,;/|\n\r]")
_RUN = re.compile(r"""[^\s.:_+*·•、()\[\]{}"'«»“”]+""")


def parse_hand(text: object) -> Hand:
    """Eight cards, in any notation that `docs/notation.md` lists. Raises `InputError` for anything else."""
    hand = parse_cards(text)
    if len(hand) != HAND_SIZE:
        problem = counted("{text} has {n} card.", "{text} has {n} cards.", len(hand), text=quoted(as_text(text)))
        raise InputError(_("{problem} {hint}", problem=problem, hint=_("A hand has 8.")))
    return hand


def parse_cards(given: object) -> Hand:
    text = as_text(given)
    cards = cards_in_order(text)
    for place, card in enumerate(cards):
        if card in cards[:place]:
            raise InputError(_("{card} is in {text} twice. Replace one of them.", card=named(card), text=quoted(text)))
    return Hand.of(cards)


def cards_in_order(text: str) -> list[Card]:
    """The cards in the order in which they are written, with any repeats."""
    canonical = [_CANONICAL.get(word) for word in text.split()]
    return list(filter(None, canonical)) if all(canonical) else _read(text)


def names_an_honour(word: str) -> bool:
    """Whether a folded word is made of ranks and suits, with an ace, a king, a queen or a jack among them."""
    return any(token.meaning in ("A", "K", "Q", "J") for token in _VOCABULARY.cut(word) or ())


def _read(text: str) -> list[Card]:
    plain = _clubs_spelled_out(folded(text))
    runs = set(_RUN.findall(_BETWEEN_GROUPS.sub(" ", plain)))
    rank_words = words.RANKS_OR_CARDS if runs & _LATIN_ARMENIAN else {}

    def runs_in(part: str) -> list[_Tokens]:
        found = _RUN.findall(_BETWEEN_GROUPS.sub(" ", part))
        return [[Token(rank_words[run], run)] if run in rank_words else _cut(run, text) for run in found]

    groups = [runs_in(group) for group in _BETWEEN_GROUPS.split(plain)]
    every_run = list(chain.from_iterable(groups))
    tokens = list(chain.from_iterable(every_run))
    _check_letter_t(tokens, text)
    _check_initials(tokens, text)
    holdings = re.split(r"[./|]", plain)
    if len(holdings) == len(SUITS) and not any(isinstance(token.meaning, Strain) for token in tokens):
        ranks = [chain.from_iterable(runs_in(holding)) for holding in holdings]
        return [
            Card(str(rank), suit)
            for suit, held in zip(SUITS, ranks, strict=True)
            for rank, _word in held
            if rank != _VOID
        ]
    by_group = [_readings(group) for group in groups]
    if all(len(readings) == 1 for readings in by_group):
        return [card for (cards,) in by_group for card in cards]
    readings = _readings(every_run)
    if len(readings) == 1:
        return readings[0]
    if readings:
        first, second = (quoted(" ".join(map(str, cards))) for cards in readings)
        raise InputError(_("{text} could be {a} or {b}. Write the one you mean.", text=quoted(text), a=first, b=second))
    raise InputError(
        _("Cannot tell the suit of every card in {text}. Write them as JH 9H, ♥J9 or AT.AJ97.K.8.", text=quoted(text))
    )


def _cut(run: str, text: str) -> _Tokens:
    # Between two words a dash only parts them.
    parts = [_VOCABULARY.cut(part) for part in re.split(r"(?<=[^-])-+(?=[^-])", run)]
    if None not in parts:
        return [token for tokens in parts for token in tokens or () if token.meaning != _FILLER]
    word = as_typed(run, text)
    if re.search(r"(?<!\d)[2-6](?!\d)", run):
        raise InputError(_("{word} is not in this game, which has no 2 to 6. Use 7 to ace.", word=word))
    raise _VOCABULARY.unknown(run, _("{word} is no card.", word=word), _("Write cards as JH, 10♠ or AT.AJ97.K.8."))


def _clubs_spelled_out(plain: str) -> str:
    """The Russian т and к are an ace and a king, but clubs before a colon, or where each card is a rank and a suit."""
    if re.fullmatch(r"[\s,;]*((10|[789твдк])[пчбтк]([\s,;]+|$))+", plain):
        return re.sub(r"[тк]\b", "♣", plain)
    return re.sub(r"\b[тк](?=\s*:)", "♣", plain)


def _check_initials(tokens: _Tokens, text: str) -> None:
    typed = {token.text for token in tokens}
    if typed & set("пчб") and typed & set("тк") and not any(token.meaning is Strain.C for token in tokens):
        raise InputError(
            _("In {text}, т or к could be a rank or clubs. Write clubs as тр, and a void as тр -.", text=quoted(text))
        )


def _check_letter_t(tokens: _Tokens, text: str) -> None:
    """The Latin T is the ten and the Cyrillic Т the ace, and they look the same."""
    ranks = {token.text for token in tokens if not isinstance(token.meaning, Strain)}
    russian = bool(ranks & {"т", "в", "b", "д", "туз", "валет", "дама", "король"})
    english = bool(ranks & {"j", "q", "a", "а"})
    if ("t" in ranks and (russian or ("к" in ranks and not english))) or ("т" in ranks and english):
        raise InputError(
            _("In {text}, T could be the ten (Latin) or the ace (Cyrillic). Write 10 or A.", text=quoted(text))
        )


def _suit_first(tokens: _Tokens) -> list[Card] | None:
    is_suit = [isinstance(token.meaning, Strain) for token in tokens]
    has_bare_suit = any(this and following for this, following in pairwise([*is_suit, True]))
    suits = sorted(token.meaning for token in tokens if isinstance(token.meaning, Strain))
    if has_bare_suit and suits != list(SUITS):
        return None  # only in a list of all four can a suit without ranks be taken for a void
    cards = []
    suit = None
    for meaning, _word in tokens:
        if isinstance(meaning, Strain):
            suit = meaning
        elif suit is None:
            return None
        elif meaning != _VOID:
            cards.append(Card(meaning, suit))
    return cards


def _either_way(tokens: _Tokens) -> list[list[Card]]:
    """The cards with each suit before its ranks, and with each after, where that leaves no rank without one."""
    if all(token.meaning == _VOID for token in tokens):
        return [[]]
    before = _suit_first(tokens)
    after = _suit_first(tokens[::-1])
    if before == after == []:
        return [[]]  # suits alone say the same from either end
    return [cards for cards in (before, after and after[::-1]) if cards is not None]


def _readings(runs: Sequence[_Tokens]) -> list[list[Card]]:
    """What is written without a space belongs together, so a reading of the whole must agree with it."""
    alone = [_either_way(run) for run in runs]
    fixed = [card for readings in alone if len(readings) == 1 for card in readings[0]]
    if all(len(readings) == 1 for readings in alone):
        return [fixed]
    return [cards for cards in _either_way(list(chain.from_iterable(runs))) if set(fixed) <= set(cards)]
