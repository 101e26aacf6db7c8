"""How to play a suit contract."""

from kernels.cards import SIDE_SUITS, TRUMPS
from kernels.tricks import Trick
from kernels.view import Maxim, Policy, View, high, low


def _lead(view: View) -> list[Maxim]:
    draw_trumps = view.masters & TRUMPS & view.declaring & view.trumps_are_out
    return [high(draw_trumps), high(view.masters & SIDE_SUITS), low(view.hand & SIDE_SUITS)]


def _follow(view: View, trick: Trick) -> list[Maxim]:
    side_cards = view.hand & SIDE_SUITS
    sure_winners = trick.beating if trick.position == 3 else trick.beating & view.masters
    return [high(side_cards & ~view.masters & trick.partner_winning), low(sure_winners), low(side_cards)]


SUIT_POLICY = Policy(False, _lead, _follow)
