"""The kernels in order, from a key to the sums of one chunk of deals."""

from typing import NamedTuple

from kernels.deals.cards import STRAINS
from kernels.deals.declarations import declare
from kernels.deals.viewpoint import Viewpoint
from kernels.play.capot_defence import defend_capots
from kernels.play.playout import play_out
from kernels.results.settlement import Played
from kernels.results.tally import Rival, Tally, Terms, tally
from kernels.simd.arrays import Sums, Words, columns


class Game(NamedTuple):
    """The rules in force. They are data, so no house rule recompiles anything."""

    bonuses: Words
    scores: Words
    undertrump: int
    top_level: int


def play(game: Game, deals: Words, sides: tuple[int, ...], count: int) -> Played[Words]:
    """Count the bonuses, and play each deal in every strain for each of the sides."""
    played = Played(columns(2, STRAINS, deals=count), columns(STRAINS, deals=count), game.scores)
    declare(deals, game.bonuses, played.bonuses, count)
    for side in sides:
        play_out(deals, side, game.undertrump, played.results, count)
        defend_capots(deals, side, game.undertrump, played.results, count)
    return played


def play_uniform(game: Game, viewpoint: Viewpoint, rival: Rival[int], key: Words, count: int) -> Tally[Sums]:
    side, deals = viewpoint.seat % 2, viewpoint.deals(key, 0, count)
    return tally(deals, play(game, deals, (side,), count), Terms(side, game.top_level, count), rival)
