"""A crib sheet for the rules in force."""

from collections.abc import Callable

from advisor.answer.guide import Guide
from advisor.game.rules import Rules, RulesLike
from advisor.game.table import Table, TableLike
from advisor.question.sampling import Sampling
from kernels.forking import no_fork

DEALS_A_LINE = 8192


def guide(
    *,
    rules: RulesLike = None,
    table: TableLike = None,
    deals: int | str | None = None,
    error: float | str | None = None,
    seed: int | str | None = None,
    threads: int | str | None = None,
    lang: str | None = None,
    progress: Callable[[float], None] | None = None,
) -> Guide:
    """What to open, how far to raise and when to coinche, by simulation. `deals` and `error` are for each line.

    The same options and version give the same guide on any number of threads, and `lang` changes nothing.
    Raises `InputError`, before anything is simulated, for an option that cannot be used.
    """
    house = Rules.load(rules)
    players = Table.load(table)
    sampling = Sampling.read(DEALS_A_LINE if deals is None and error is None else deals, error, seed, threads)
    with no_fork:
        from advisor.analysis.guide.making import make_guide

    return make_guide(house, players, sampling, progress or (lambda _share: None))
