"""How many deals to play, from which seed, and on how many threads."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

from advisor.numbers import positive_number, whole_number
from advisor.parallel import available_cores

DEFAULT_DEALS = 100_000
DEFAULT_ERROR = 0.25
QUICK_DEALS = 20_000
QUICK_ERROR = 0.4
DEALS_FOR_ERROR = 10_000_000
MAX_DEALS = 1_000_000_000
MAX_SEED = 2**64 - 1
MAX_THREADS = 256

_LARGEST_CHUNK = 8192

# The sizes of the first legs. A race starts small, so that a hopeless call costs little.
_RACE_LEGS = (256, 512, 768, 1024)
_PLAIN_LEGS = (2048,)

# A later leg is about this share of all before it, so that there are few.
_LEGS_BEFORE = 8


class Chunk(NamedTuple):
    """A run of deals with a random stream of its own."""

    stream: int
    deals: int


class Leg(NamedTuple):
    """A stretch of the deals, after which a call may leave the race."""

    stream: int  # that of its first chunk
    start: int
    end: int

    def chunks(self) -> list[Chunk]:
        starts = range(self.start, self.end, _LARGEST_CHUNK)
        return [
            Chunk(stream, min(self.end - start, _LARGEST_CHUNK)) for stream, start in enumerate(starts, self.stream)
        ]


@dataclass(frozen=True)
class Sampling:
    deals: int
    error: float | None
    seed: int
    threads: int
    is_default: bool = False  # whether no size was asked for, so that `deals` is only a limit

    @classmethod
    def read(
        cls, deals: object = None, error: object = None, seed: object = 0, threads: object = None, quick: object = False
    ) -> Self:
        """Check the options, and fill in those that are None."""
        if is_default := deals is None and error is None:
            deals, error = (QUICK_DEALS, QUICK_ERROR) if quick else (DEFAULT_DEALS, DEFAULT_ERROR)
        return cls(
            DEALS_FOR_ERROR if deals is None else whole_number("deals", deals, 2, MAX_DEALS),
            None if error is None else positive_number("error", error),
            0 if seed is None else whole_number("seed", seed, 0, MAX_SEED),
            min(available_cores(), MAX_THREADS)
            if threads is None
            else whole_number("threads", threads, 1, MAX_THREADS),
            is_default,
        )

    def options(self) -> dict[str, Any]:
        """The options of `advise` that give the same figures."""
        if self.is_default:
            return {"quick": self.error == QUICK_ERROR, "seed": self.seed}
        return {"deals": self.deals, "error": self.error, "seed": self.seed}

    def legs(self, deals: float, first_sizes: Sequence[int] = _RACE_LEGS) -> Iterator[Leg]:
        """As many legs as it takes to have that many deals. No thread count changes them."""
        stream = start = 0
        unit = first_sizes[-1]
        sizes = iter(first_sizes)
        while start < min(deals, self.deals):
            size = next(sizes, max(start // (_LEGS_BEFORE * unit), 1) * unit)
            yield (leg := Leg(stream, start, min(start + size, self.deals)))
            stream = stream + len(leg.chunks())
            start = leg.end

    def chunks(self, first_sizes: Sequence[int] = _PLAIN_LEGS) -> Iterator[Chunk]:
        """The chunks of every leg, for work that has no race."""
        return (chunk for leg in self.legs(self.deals, first_sizes) for chunk in leg.chunks())
