"""The kernels in order, from a chunk of deals to their results."""

from typing import NamedTuple

from kernels.deals.cards import STRAINS
from kernels.deals.declarations import declare
from kernels.play.capot_playout import play_for_capots
from kernels.play.playout import play_out
from kernels.play.tricks import Duties
from kernels.results.settlement import Played
from kernels.simd.arrays import Words, columns, words


class Game(NamedTuple):
    """The rules in force. They are data, so no house rule recompiles anything."""

    bonuses: Words
    scores: Words
    duties: Duties[int]
    top_level: int


def play(game: Game, deals: Words, sides: tuple[int, ...], count: int) -> Played[Words]:
    """Count the bonuses, and play each deal in every strain for each of the sides."""
    played = Played(columns(2, STRAINS, deals=count), columns(STRAINS, deals=count), game.scores)
    declare(deals, game.bonuses, played.bonuses, count)
    declaring = words(sides)
    play_out(deals, declaring, game.duties, played.results, count)
    play_for_capots(deals, declaring, game.duties, played.results, count)
    return played
