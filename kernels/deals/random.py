"""Counter-based random words: Threefry-4x32 with 13 rounds (Salmon, Moraes, Dror and Shaw, 2011).

A deal's words depend on its seed, stream and number alone, so any thread can make any deal. The seed is
the key and the rest is the counter, so no two seeds or streams share a sequence.
"""

from collections.abc import Sequence

from kernels.simd.arrays import Words, columns, words
from kernels.simd.compiled import kernel
from kernels.simd.cpu import WIDTH
from kernels.simd.lanes import Lanes, lanes, rotate_left
from kernels.simd.tracing import Array, Index, each, lane_code, lane_numbers

_ROUNDS = 13
_ROTATIONS = ((10, 26), (11, 21), (13, 27), (23, 5), (6, 20), (17, 11), (25, 10), (18, 20))
_KEY_PARITY = 0x1BD11BDA

# Steps of this size spread words evenly, which suits `scrambled`.
GOLDEN_RATIO = 0x9E3779B9

# A fraction has 27 bits, so that its product with a count of up to 32 fits a word.
_FRACTION_BITS = 27

# The draws before this one deal the cards.
_FIRST_SPARE_DRAW = 8
_WORDS_A_DRAW = 4


def stream_key(seed: int, stream: int) -> Words:
    """Names 2**32 deals, from a seed of 64 bits and a stream number of 32."""
    return words([seed, seed >> 32, stream])


def threefry(key: Sequence[Lanes], counter: Sequence[Lanes]) -> list[Lanes]:
    schedule = [*key, key[0] ^ key[1] ^ key[2] ^ key[3] ^ _KEY_PARITY]
    x = [word + part for word, part in zip(counter, key, strict=True)]
    for number in range(_ROUNDS):
        partners = (3, 1) if number % 2 else (1, 3)
        for a, b, rotation in zip((0, 2), partners, _ROTATIONS[number % 8], strict=True):
            x[a] += x[b]
            x[b] = rotate_left(x[b], rotation) ^ x[a]
        if number % 4 == 3:
            injection = number // 4 + 1
            x = [word + schedule[(injection + place) % 5] for place, word in enumerate(x)]
            x[3] += injection
    return x


def random_words(key: Array, deal_number: Lanes, draw: Lanes) -> list[Lanes]:
    """The four words of one of a deal's draws."""
    zero = lanes(0)
    return threefry([key[0], key[1], zero, zero], [deal_number, key[2], draw, zero])


def choices(word: Lanes, *counts: Lanes | int) -> list[Lanes]:
    """A number below each count, from one word. The bias is the counts' product in 2**27."""
    fraction = word >> 32 - _FRACTION_BITS
    chosen = []
    for count in counts:
        scaled = fraction * count
        chosen.append(scaled >> _FRACTION_BITS)
        fraction = scaled & (1 << _FRACTION_BITS) - 1
    return chosen


def scrambled(word: Lanes) -> Lanes:
    """A one-to-one mixing of the bits: MurmurHash3's finaliser. It stretches one random word into several."""
    word = (word ^ word >> 16) * 0x85EBCA6B
    word = (word ^ word >> 13) * 0xC2B2AE35
    return word ^ word >> 16


@lane_code
def _roll_block(key: Array, skipped: Index, draws: Index, dice: Array, first: Index) -> None:
    number = (first + skipped).spread() + lane_numbers()
    with each(draws) as draw:
        for place, word in enumerate(random_words(key, number, draw.spread() + _FIRST_SPARE_DRAW)):
            dice.block(first)[draw * _WORDS_A_DRAW + place] = word


@kernel
def _roll(key: Words, skipped: int, dice: Words, count: int) -> None:
    for first in range(0, count, WIDTH):
        _roll_block(key, skipped, len(dice) // _WORDS_A_DRAW, dice, first)


def roll_dice(key: Words, skipped: int, rows: int, count: int) -> Words:
    """Rows of random words, with a column for each deal of a stream after its first `skipped`."""
    dice = columns(rows + -rows % _WORDS_A_DRAW, deals=count)
    _roll(key, skipped, dice, count)
    return dice[:rows, :count]
