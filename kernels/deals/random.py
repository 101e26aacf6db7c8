"""Counter-based random words: Threefry-4x32 with 13 rounds (Salmon, Moraes, Dror and Shaw, 2011).

A deal's words depend on its seed, stream and number alone, so any thread can make any deal. The seed is
the key and the rest is the counter, so no two seeds or streams share a sequence.
"""

from collections.abc import Sequence

from kernels.simd.arrays import Words, words
from kernels.simd.lanes import Lanes, lanes, rotate_left
from kernels.simd.tracing import Array

_ROUNDS = 13
_ROTATIONS = ((10, 26), (11, 21), (13, 27), (23, 5), (6, 20), (17, 11), (25, 10), (18, 20))
_KEY_PARITY = 0x1BD11BDA

# A fraction has 27 bits, so that its product with a count of up to 32 fits a word.
_FRACTION_BITS = 27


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
