"""Declarations in words: our own, and those that the other players probably hold."""

from advisor.answer.advice import Advice
from advisor.answer.declarations import DeclarationChances
from advisor.game.calls import Bid
from advisor.game.cards import SUITS, Strain
from advisor.game.declarations import BELOTE, CARRE, KINDS, Declaration, declarations
from advisor.game.rules import Rules
from advisor.language import Phrase, _, joined
from advisor.wording.spelling import HandText, Percent, RankText, StrainText, with_remark

_MOST_NAMED = 3
_WORTH_NAMING = 0.05


def kind_text(kind: str) -> Phrase:
    names = (_("terz"), _("fifty"), _("hundred"), _("carré"), _("belote"))
    return dict(zip((*KINDS, BELOTE), names, strict=True))[kind]


def declaration_text(own: Declaration) -> Phrase:
    cards = joined(" ", (RankText(card.rank) for card in own.cards)) if own.kind == CARRE else HandText(own.cards)
    return with_remark(joined(" ", [kind_text(own.kind), cards]), str(own.points))


def own_declarations(advice: Advice, strain: Strain) -> Phrase | None:
    """Names our declarations, with the chance that they count if the other side's may beat them."""
    held = declarations(advice.situation.hand, strain, advice.situation.rules)
    if not held:
        return None
    terms = {"strain": StrainText(strain), "held": joined(", ", map(declaration_text, held))}
    if advice.explanation is None or held[0].kind == BELOTE:
        return _("In {strain} you hold: {held}.", **terms)
    chance = Percent(advice.explanation.declarations_count(strain))
    return _(
        "In {strain} you hold: {held}. Your side's declarations count {chance} of the time.", chance=chance, **terms
    )


def chances_in(chances: DeclarationChances, strain: Strain) -> dict[str, float]:
    figures = chances["terz"], chances["fifty"], chances["hundred"], chances["carre"]
    belote = {BELOTE: chances["belote"][strain.name]} if strain in SUITS else {}
    return dict(zip(KINDS, figures, strict=True)) | belote


def _points(rules: Rules) -> dict[str, int]:
    carre = min(filter(None, rules.carres.values()), default=0)
    return dict(zip((*KINDS, BELOTE), (*rules.sequences, carre, rules.belote), strict=True))


def _placed(what: Phrase, other: str) -> Phrase:
    return {
        "partner": _("{what} with partner", what=what),
        "left": _("{what} on your left", what=what),
        "right": _("{what} on your right", what=what),
    }[other]


def likely_declarations(advice: Advice, bid: Bid, ours: bool) -> Phrase | None:
    """Names the declarations in the declarers' hidden hands that bring the most on average."""
    points = _points(advice.situation.rules)
    found = [
        (chance * points[kind], with_remark(_placed(kind_text(kind), other), Percent(chance)))
        for other, chances in advice.inferred_declarations.items()
        if (other == "partner") == ours
        for kind, chance in chances_in(chances, bid.strain).items()
        if chance >= _WORTH_NAMING
    ]
    named = [text for _worth, text in sorted(found, key=lambda each: -each[0])[:_MOST_NAMED]]
    return _("The declarations that matter most: {named}.", named=joined(", ", named)) if named else None
