"""What a player learns of the other hands, and when."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, TypeAlias

from advisor.game.cards import Card, Hand, Strain
from advisor.game.conditions import Combination, Condition, Declares, Description
from advisor.game.declarations import BELOTE, Declaration, counted_declarations, declarations
from advisor.game.play import Tricks
from advisor.game.rules import Rules
from advisor.game.seats import SEATS

# A card that a hand holds, or a condition that it meets.
Claim: TypeAlias = Card | Condition

NO_DECLARATIONS = Declares(Combination.ANY, held=False)


class Fact(NamedTuple):
    seat: int
    claim: Claim
    turn: int = 0  # how many calls and cards came before it was learned


def claims_in(description: Description) -> list[Claim]:
    return [*description.cards, *description.conditions]


def description_of(claims: Iterable[Claim]) -> Description:
    distinct = dict.fromkeys(claims)
    return Description(
        Hand.of(claim for claim in distinct if isinstance(claim, Card)),
        tuple(claim for claim in distinct if not isinstance(claim, Card)),
    )


def announcement_of(declaration: Declaration, trump: Strain) -> Declares:
    """What its holder says: the kind, and not the cards."""
    return Declares(Combination(declaration.kind), trump if declaration.kind == BELOTE else None)


def names_a_declaration(description: Description, trump: Strain, rules: Rules) -> bool:
    """Whether it has a sequence or a carré, by name or by its cards."""
    named = {each.combination.value for each in description.conditions if isinstance(each, Declares) and each.held}
    shown = {each.kind for each in declarations(description.cards, trump, rules)}
    return bool((named | shown) - {BELOTE})


def cards_before_it_is_public(seat: int, claim: Claim, tricks: Tricks) -> int | None:
    """When the table learns of such a claim in the play, or None if that time has not come.

    A player announces with their first card, and belote with the king or the queen. Cards are shown after the first
    trick.
    """
    if isinstance(claim, Card):
        return SEATS if tricks.tricks else None
    own = ((count, card) for count, (player, _trick, card) in enumerate(tricks.plays(), 1) if player == seat)
    if isinstance(claim, Declares) and claim.combination is Combination.BELOTE:
        own = ((count, card) for count, card in own if card.suit is claim.suit and card.rank in ("K", "Q"))
    return next((count for count, _card in own), None)


def public_claims(hands: Sequence[Hand], trump: Strain, rules: Rules) -> Iterator[tuple[int, Claim]]:
    """All that is announced or shown in a deal in which everyone declares what they hold, each with its seat."""
    counted = counted_declarations(hands, trump, rules)
    for seat, hand in enumerate(hands):
        yield from ((seat, announcement_of(each, trump)) for each in declarations(hand, trump, rules))
        yield from ((seat, card) for each in counted[seat] if each.kind != BELOTE for card in each.cards)
