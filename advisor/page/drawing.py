"""The templates, and what they may call. Every value is escaped, and a phrase is put into the request's language."""

import re
import secrets

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from advisor.game.calls import Bid, Word
from advisor.game.cards import DECK, SUITS, Card, Strain
from advisor.game.spelling import SYMBOLS, CallText, CardText, RankText, StrainText
from advisor.language import Phrase, _, counted
from advisor.wording.calls.declarations import kind_text
from advisor.wording.figures import signed
from advisor.wording.grades import grade_word, kind_word
from advisor.wording.spelling import Percent, PlayerName

_SUIT_OF = {symbol: suit.name for suit, symbol in SYMBOLS.items()}
_SYMBOL = re.compile(f"[{''.join(_SUIT_OF)}]")


def phrase(value: object) -> object:
    """A card, a call or a strain as a player reads it."""
    if isinstance(value, Card):
        return CardText(value)
    if isinstance(value, Bid | Word):
        return CallText(value)
    return StrainText(value) if isinstance(value, Strain) else value


def text(value: object) -> object:
    value = phrase(value)
    return value.translated() if isinstance(value, Phrase) else value


def suited(value: object) -> Markup:
    """The text with each suit in its colour. The selector after a symbol keeps a phone from drawing an emoji."""

    def coloured(symbol: re.Match[str]) -> str:
        return f'<span class="suit-{_SUIT_OF[symbol[0]]}">{symbol[0]}\N{VARIATION SELECTOR-15}</span>'

    return Markup(_SYMBOL.sub(coloured, str(escape(text(value)))))


def strain_name(strain: Strain) -> Phrase:
    return (_("spades"), _("hearts"), _("diamonds"), _("clubs"), _("no trump"))[strain]


def spoken(card: Card) -> Phrase:
    """For a screen reader."""
    ranks = {"A": _("ace"), "K": _("king"), "Q": _("queen"), "J": _("jack")}
    return _("{rank} of {suit}", rank=ranks.get(card.rank, card.rank), suit=strain_name(card.suit))


TEMPLATES = Environment(
    loader=PackageLoader(__package__),
    autoescape=True,
    undefined=StrictUndefined,
    finalize=text,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
TEMPLATES.globals |= {"_": _, "counted": counted, "DECK": DECK, "SUITS": SUITS, "random_key": secrets.token_hex}
TEMPLATES.filters |= {
    "suited": suited,
    "spoken": spoken,
    "strain": strain_name,
    "phrase": phrase,
    "declaration": kind_text,
    "signed": signed,
    "rank": RankText,
    "player": PlayerName,
    "percent": Percent,
    "grade": grade_word,
    "kind": kind_word,
}
