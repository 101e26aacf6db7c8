"""What a call really brings at the model's table, found with no inference at all.

The other hands are dealt uniformly and the table bids them. Only the deals in which it happens to repeat the
auction are kept, so this is slow, and for long auctions hopeless; but it shares no arithmetic with the advisor's
weights, and so can check them.
"""

from typing import NamedTuple

import numpy as np

from advisor import Table
from advisor.analysis.encoding import call_word, game_of, model_of, players_at
from advisor.game.auction import Auction
from advisor.game.calls import Call
from advisor.game.seats import SEATS
from kernels.auction.state import PLACES
from kernels.bidders.continuation import play_on
from kernels.bidders.styles import BEST
from kernels.bidders.turn import hear
from kernels.deals.dealing import new_deals
from kernels.deals.random import stream_key
from kernels.deals.viewpoint import Viewpoint
from kernels.results.runs import play
from kernels.rollouts.outcomes import final_scores
from kernels.rollouts.self_play import new_auctions
from kernels.simd.arrays import Words

_BATCH = 20_000


class Replays(NamedTuple):
    auction: Auction
    deals: Words
    tables: Words  # one for each deal

    def nets(self, call: Call) -> Words:
        rules = self.auction.rules
        side = len(self.auction.calls) % 2
        tables = hear(model_of(rules), self.tables, np.full(len(self.tables), call_word(call), np.int32))
        play_on(model_of(rules), tables)
        scores = final_scores(model_of(rules), tables, play(game_of(rules), self.deals, (0, 1), len(tables)))
        nets: Words = scores[side] - scores[1 - side]
        return nets


def replays(viewpoint: Viewpoint, auction: Auction, table: Table, seed: int, wanted: int, most_deals: int) -> Replays:
    model = model_of(auction.rules)
    found_deals = []
    found = list[Words]()
    for stream in range(-(-most_deals // _BATCH)):
        key = stream_key(seed, stream)
        deals = viewpoint.deals(key, 0, _BATCH)
        tables = new_auctions(deals, key, _BATCH, players_at(table, viewpoint.seat))
        tables[:, PLACES.seats[viewpoint.seat].style] = BEST
        for turn, word in enumerate(map(call_word, auction.calls)):
            if turn % SEATS == viewpoint.seat:
                tables = hear(model, tables, np.full(len(tables), word, np.int32))
            else:
                tables = tables[play_on(model, tables, one_call=True) == word]
        found.append(tables)
        found_deals.append(deals[:, tables[:, PLACES.deal]])
        if sum(map(len, found)) >= wanted:
            break
    tables = np.vstack(found)
    deals = new_deals(len(tables))
    deals[:, : len(tables)] = np.hstack(found_deals)
    tables[:, PLACES.deal] = np.arange(len(tables))
    return Replays(auction, deals, tables)
