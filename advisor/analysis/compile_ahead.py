"""The kernels that an answer needs last, which a second compiler can start on while it waits for the first."""

from advisor.analysis.encoding import game_of, model_of
from advisor.analysis.hands.declared import mark_tables
from advisor.game.rules import Rules
from kernels.bidders.continuation import play_on
from kernels.deals.cards import STRAINS
from kernels.deals.random import stream_key
from kernels.play.capot_playout import play_for_capots
from kernels.play.playout import play_out
from kernels.results.census import moments, weight_by_marks
from kernels.results.match import OUTSIDE_A_MATCH
from kernels.results.settlement import Played
from kernels.rollouts.outcomes import padded_outcomes
from kernels.rollouts.self_play import new_auctions, uniform_deals
from kernels.rollouts.sequels import continuations_of
from kernels.simd.arrays import columns, words


def compile_later_kernels() -> None:
    """Compile each kernel by calling it for one deal. The slowest to compile come first."""
    key = stream_key(0, 0)
    game = game_of(Rules())
    model = model_of(Rules())
    deals = uniform_deals(key, 1)
    played = Played(columns(2, STRAINS, deals=1), columns(STRAINS, deals=1), game.scores)
    play_on(model, auctions := new_auctions(deals, key, 1))
    play_for_capots(deals, words([0]), game.duties, played.results, 1)
    play_out(deals, words([0]), game.duties, played.results, 1)
    ends = padded_outcomes(model, auctions, played, 0)
    weights = words([1])
    moments([weights], weights)
    continuations_of(1, ends, ends, weights, OUTSIDE_A_MATCH)
    weight_by_marks(deals, 1, mark_tables(Rules()))
