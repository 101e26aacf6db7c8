"""Hands an open deal in progress to the kernels."""

from collections.abc import Sequence

from advisor.analysis.encoding import game_of
from advisor.analysis.model_cards import CardBits
from advisor.game.cards import Strain
from benchmarks.reference.open_deal import OpenDeal
from kernels.play.onward import Play, new_moments
from kernels.simd.arrays import Words


def moment_of(layout: CardBits, deal: OpenDeal) -> Words:
    return layout.moment(deal.seen, deal.hands, deal.lacks, deal.declarers)


def side_by_side(moments: Sequence[Words]) -> Words:
    array = new_moments(len(moments))
    array.T[: len(moments)] = moments
    return array


def play_of(deal: OpenDeal, every_trick: bool = False) -> Play:
    return Play(deal.trump is Strain.NT, every_trick, game_of(deal.rules).duties)
