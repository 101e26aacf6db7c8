import numpy as np
import pytest

from advisor.game.cards import Hand
from kernels.deals.dealing import SUIT_PLACES, deal, new_deals
from kernels.deals.random import stream_key, threefry
from kernels.simd.arrays import columns, words
from kernels.simd.compiled import uncached_kernel
from kernels.simd.tracing import Index, lane_code
from tests.helpers import HAND, cards

COUNT = 100_000


def dealt(known=("", "", "", ""), seed=1, stream=0, count=COUNT):
    deals = new_deals(count)
    deal(words(Hand.of(cards(text)).bits for text in known), stream_key(seed, stream), 0, deals, count)
    return deals[:, :count].view(np.uint32)


def assert_near(share, chance):
    assert np.all(np.abs(share - chance) <= 4.5 * np.sqrt(chance * (1 - chance) / COUNT))


@pytest.mark.parametrize("known", [("", "", "", ""), (HAND, "", "", ""), ("KH QH 7S", HAND, "", "AC AD 10C 7D 8D 9D")])
def test_every_unseen_card_and_pair_falls_uniformly(known):
    hands = dealt(known)[:4]
    assert np.all(np.bitwise_count(hands) == 8)
    assert np.all(np.bitwise_or.reduce(hands) == 0xFFFFFFFF)
    fixed = [Hand.of(cards(text)).bits for text in known]
    unseen = [bit for bit in range(32) if not sum(fixed) >> bit & 1]
    for hand, own in zip(hands, fixed, strict=True):
        assert np.all(hand & own == own)
        held = np.array([hand >> bit & 1 for bit in unseen], np.float32)
        together, free, n = held @ held.T / COUNT, 8 - own.bit_count(), len(unseen)
        assert_near(together.diagonal(), free / n)
        assert_near(together[np.triu_indices(n, 1)], free * (free - 1) / n / (n - 1))


def test_every_order_of_suits_is_as_likely():
    _, counts = np.unique(dealt()[SUIT_PLACES], return_counts=True)
    assert len(counts) == 24
    assert_near(counts / COUNT, 1 / 24)


def test_seeds_and_streams_share_no_deals():
    keys = [(0, 0), (1, 0), (0, 1), (2**32, 0), (2**64 - 1, 0)]
    deals = np.hstack([dealt(seed=seed, stream=stream, count=5000)[:4] for seed, stream in keys])
    assert np.unique(deals, axis=1).shape == deals.shape


def test_threefry_gives_its_published_answer_for_zeros():
    @lane_code
    def encrypt(state):
        block = state.block(Index(0))
        for row, word in enumerate(threefry([block[0]] * 4, [block[0]] * 4)):
            block[row] = word

    state = columns(4, deals=1)
    uncached_kernel(lambda array: encrypt(array))(state)
    assert list(state[:, 0]) == list(words([0x531C7E4F, 0x39491EE5, 0x2C855A92, 0x3D6ABF9A]))
