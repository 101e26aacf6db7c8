"""Declarations in words: our own, and those that the other players probably hold."""

from collections.abc import Iterator

from rich.table import Table

from advisor.answer.advice import Advice
from advisor.answer.declarations import DeclarationChances
from advisor.game.calls import Bid
from advisor.game.cards import SUITS, Strain
from advisor.game.declarations import BELOTE, CARRE, KINDS, Declaration, declarations
from advisor.game.rules import Rules
from advisor.game.seats import SEATS
from advisor.language import say
from advisor.render.columns import new_table
from advisor.render.spelling import coloured, hand_text, percent, player_name, rank_text, strain_text

_MOST_NAMED, _WORTH_NAMING = 3, 0.05


def kind_text(kind: str) -> str:
    names = (say("terz"), say("fifty"), say("hundred"), say("carré"), say("belote"))
    return dict(zip((*KINDS, BELOTE), names, strict=True))[kind]


def declaration_text(own: Declaration) -> str:
    cards = " ".join(rank_text(card.rank) for card in own.cards) if own.kind == CARRE else hand_text(own.cards)
    return f"{kind_text(own.kind)} {cards} ({own.points})"


def own_declarations(advice: Advice, strain: Strain) -> str | None:
    """Names our declarations, with the chance that they count if the other side's may beat them."""
    held = declarations(advice.situation.hand, strain, advice.situation.rules)
    if not held:
        return None
    terms = {"strain": strain_text(strain.name), "held": ", ".join(map(declaration_text, held))}
    if advice.explanation is None or held[0].kind == BELOTE:
        return say("In {strain} you hold: {held}.", **terms)
    chance = percent(advice.explanation.declarations_count(strain))
    return say(
        "In {strain} you hold: {held}. Your side's declarations count {chance} of the time.", chance=chance, **terms
    )


def _in_strain(chances: DeclarationChances, strain: Strain) -> dict[str, float]:
    figures = chances["terz"], chances["fifty"], chances["hundred"], chances["carre"]
    belote = {BELOTE: chances["belote"][strain.name]} if strain in SUITS else {}
    return dict(zip(KINDS, figures, strict=True)) | belote


def _points(rules: Rules) -> dict[str, int]:
    carre = min(filter(None, rules.carres.values()), default=0)
    return dict(zip((*KINDS, BELOTE), (*rules.sequences, carre, rules.belote), strict=True))


def _placed(what: str, other: str) -> str:
    return {
        "partner": say("{what} with partner", what=what),
        "left": say("{what} on your left", what=what),
        "right": say("{what} on your right", what=what),
    }[other]


def likely_declarations(advice: Advice, bid: Bid, ours: bool) -> str | None:
    """Names the declarations in the declarers' hidden hands that bring the most on average."""
    points = _points(advice.situation.rules)
    found = [
        (chance * points[kind], f"{_placed(kind_text(kind), other)} ({percent(chance)})")
        for other, chances in advice.inferred_declarations.items()
        if (other == "partner") == ours
        for kind, chance in _in_strain(chances, bid.strain).items()
        if chance >= _WORTH_NAMING
    ]
    named = [text for _worth, text in sorted(found, key=lambda each: -each[0])[:_MOST_NAMED]]
    return say("The declarations that matter most: {named}.", named=", ".join(named)) if named else None


def _bidders(advice: Advice) -> Iterator[tuple[str, Strain]]:
    """The other players who have bid, each with the strain that they last bid."""
    calls = advice.situation.auction.calls if advice.situation.auction else ()
    for other in advice.inferred_declarations:
        if bids := [call for call in calls[advice.situation.seat_of(other) :: SEATS] if isinstance(call, Bid)]:
            yield other, bids[-1].strain


def declarations_table(advice: Advice) -> Table | None:
    table = new_table(say("Player"), *(kind_text(kind).capitalize() for kind in (*KINDS, BELOTE)))
    for other, strain in _bidders(advice):
        cells = {
            kind: percent(chance) for kind, chance in _in_strain(advice.inferred_declarations[other], strain).items()
        }
        if BELOTE in cells:
            cells[BELOTE] = f"{strain_text(strain.name)} {cells[BELOTE]}"
        table.add_row(player_name(other), *map(coloured, cells.values()))
    return table if table.rows else None
