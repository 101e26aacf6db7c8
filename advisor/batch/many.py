"""Many hands at once, for programs."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, closing
from functools import partial
from typing import Any, Unpack

from advisor.answer.advice import Advice
from advisor.api import Options
from advisor.batch.analyse import answer
from advisor.batch.random_hands import random_hands
from advisor.errors import InputError, wrong_value
from advisor.game.rules import Rules
from advisor.game.table import Table
from advisor.language import _
from advisor.parallel import Mapper
from advisor.question.sampling import Sampling
from advisor.sheets.columns import read_columns
from advisor.sheets.given import given_in
from kernels.forking import no_fork


def workers(threads: int, scheduler: str | None) -> AbstractContextManager[Mapper]:
    if scheduler is None:
        with no_fork:
            from advisor.analysis.workers import on_all_cores

        return on_all_cores(threads)
    with no_fork:
        from advisor.batch.cluster import cluster_map

    return cluster_map(scheduler)


def _answer(options: Mapping[str, Any], columns: object, hand: object) -> Advice:
    return answer(given_in(hand, bool(options.get("no_auction")), columns=columns), options)


def advise_many(
    hands: Iterable[object] | int | None = None,
    *,
    random: int | str | None = None,
    where: str | None = None,
    scheduler: str | None = None,
    columns: str | Mapping[str, str] | None = None,
    **options: Unpack[Options],
) -> Iterator[Advice]:
    """What `advise` says of each hand, lazily and in order, using all cores or a Dask `scheduler`.

    An item may also be a mapping with a batch file's columns, which override the options; with a `call`
    it is answered as by `ask`. A bad item raises `InputError` when its turn comes. In place of the hands,
    a number, or `random`, asks for that many random ones, and `where` describes them. `columns` says which of
    a mapping's keys holds what, as `--columns` does.
    """
    if isinstance(hands, int) and random is None:
        hands, random = None, hands
    if (hands is None) == (random is None) or (where is not None and random is None):
        raise InputError(_("Give either hands, or a number of random ones. Only those can take where."))
    if random is not None:
        hands = random_hands(random, where=where, seed=options.get("seed"), rules=options.get("rules"))
    if isinstance(hands, str | int | None):
        raise wrong_value("hands", hands, _("a list of hands"))
    sampling = Sampling.read(*map(options.get, ("deals", "error", "seed", "threads")))
    house = {"rules": Rules.load(options.get("rules")), "table": Table.load(options.get("table"))}
    given = {**options, **house, "progress": None}
    answer_to = partial(_answer, given, read_columns(columns))

    def answers() -> Iterator[Advice]:
        with workers(sampling.threads, scheduler) as run, closing(run(answer_to, hands)) as results:
            yield from results

    return answers()
