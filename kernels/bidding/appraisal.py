"""What each player makes of their own hand.

An array of appraisals has a column for each deal. For each seat and strain, a row has the hand's sure
bonus in tens in the low byte, and above that its value in points, which is 0 for an average hand.
"""

from kernels.bidding.model import COEFFICIENT_BITS, STYLES, VALUE_BITS, VALUE_ZERO, WEAK_DECLARATION, WEAK_SHARE, Model
from kernels.deals.cards import NO_TRUMP, SEATS, STRAINS, SUITS
from kernels.deals.dealing import TEMPERS
from kernels.deals.declarations import belote, declarations
from kernels.simd.arrays import Words, columns
from kernels.simd.cache import kernel
from kernels.simd.cpu import WIDTH
from kernels.simd.lanes import Lanes, lanes
from kernels.simd.lookup import gather
from kernels.simd.tracing import Array, Index, each, lane_code

# For each seat: its style, and the points by which it misjudges this hand.
STYLE = SEATS * STRAINS
MOOD = STYLE + SEATS
APPRAISAL_ROWS = MOOD + SEATS


def new_appraisals(count: int) -> Words:
    return columns(APPRAISAL_ROWS, deals=count)


def value_of(appraisal: Lanes) -> Lanes:
    return appraisal.signed_shift(8)


def bonus_of(appraisal: Lanes) -> Lanes:
    return appraisal & 0xFF


def _declared(hand: Lanes, model: Model[Array], bonuses: Array, no_trump: bool) -> Lanes:
    """The lowest sequence is often beaten, so it is no sure bonus: it adds its likely worth to the value."""
    held = declarations(hand, bonuses, no_trump)
    weak = held.best_value <= model.habits[WEAK_DECLARATION]
    return (10 * held.total * model.habits[WEAK_SHARE] >> COEFFICIENT_BITS & weak) << 8 | held.total & ~weak


@lane_code
def _appraise(model: Model[Array], bonuses: Array, deals: Array, appraisals: Array, first: Index) -> None:
    rows = appraisals.block(first)
    with each(SEATS) as seat:
        hand = deals.block(first)[seat]
        holdings = [gather(model.holdings, hand.byte(suit)) for suit in range(SUITS)]
        total = sum(holdings, lanes(0))

        def field(packed: Lanes, place: int) -> Lanes:
            return packed >> VALUE_BITS * place & (1 << VALUE_BITS) - 1

        declared = _declared(hand, model, bonuses, False)
        for suit, trumps in enumerate(holdings):
            value = field(trumps, 0) + field(total - trumps, 1) - SUITS * VALUE_ZERO
            rows[seat * STRAINS + suit] = (value << 8) + declared + belote(hand, bonuses, suit)
        value = field(total, 2) - SUITS * VALUE_ZERO
        rows[seat * STRAINS + NO_TRUMP] = (value << 8) + _declared(hand, model, bonuses, True)
        temper = deals.block(first)[TEMPERS].byte(seat.spread())
        rows[seat + STYLE] = temper * len(STYLES) >> 8
        rows[seat + MOOD] = (temper & 7) + (temper >> 3 & 7) - 7


@kernel
def appraise(model: Model[Words], bonuses: Words, deals: Words, appraisals: Words, count: int) -> None:
    for first in range(0, count, WIDTH):
        _appraise(model, bonuses, deals, appraisals, first)
