"""How to play no-trump."""

from kernels.tricks import Trick
from kernels.view import Maxim, Policy, View, high, low


def _lead(view: View) -> list[Maxim]:
    return [high(view.masters)]


def _follow(view: View, trick: Trick) -> list[Maxim]:
    sure_winners = trick.beating if trick.position == 3 else trick.beating & view.masters
    return [high(~view.masters & trick.partner_winning), low(sure_winners), low(~view.masters)]


NO_TRUMP_POLICY = Policy(True, _lead, _follow)
