from advisor.analysis.encoding import call_word, model_of
from kernels.auction.state import NO_MATCH, PLACES
from kernels.bidders.players import STRANGERS
from kernels.bidders.turn import hear
from kernels.deals.random import stream_key
from kernels.rollouts.self_play import new_auctions
from kernels.simd.arrays import words


def state_of(board, auction, needs=(NO_MATCH, NO_MATCH), players=STRANGERS):
    """The auction as kernels keep it, with all four of the board's hands. Side 0's need is first."""
    state = new_auctions(board.deals, stream_key(board.seed, 0), 1, players)
    state[0, [PLACES.our_need, PLACES.their_need]] = needs
    for call in auction.calls:
        state = hear(model_of(board.rules), state, words([call_word(call)]))
    return state
