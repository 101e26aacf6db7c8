"""Many hands at once, for programs."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, closing, nullcontext
from functools import partial
from typing import Any, Unpack

from advisor.answer.advice import Advice
from advisor.api import Options
from advisor.batch.analyse import answer
from advisor.batch.cells import is_blank
from advisor.batch.headings import column_name
from advisor.batch.layout import Layout
from advisor.errors import wrong_value
from advisor.game.rules import Rules
from advisor.language import _
from advisor.parallel import Mapper, threaded_map
from advisor.question.sampling import Sampling


def workers(threads: int, scheduler: str | None) -> AbstractContextManager[Mapper]:
    if scheduler is None:
        return nullcontext(partial(threaded_map, threads=threads))
    from advisor.batch.cluster import cluster_map

    return cluster_map(scheduler)


def _answer(options: Mapping[str, Any], hand: object) -> Advice:
    if not isinstance(hand, Mapping):
        return answer({} if is_blank(hand) else {"hand": hand}, options)
    cells = {column_name(str(name)): cell for name, cell in hand.items()}
    return answer(Layout.of(list(cells), [cells], bool(options.get("no_auction"))).given(cells), options)


def advise_many(
    hands: Iterable[object], *, scheduler: str | None = None, **options: Unpack[Options]
) -> Iterator[Advice]:
    """What `advise` says of each hand, lazily and in order, using all cores or a Dask `scheduler`.

    An item may also be a mapping with a batch file's columns, which override the options; with a `call`
    it is answered as by `ask`. A bad item raises `InputError` when its turn comes.
    """
    if isinstance(hands, str):
        raise wrong_value("hands", hands, _("a list of hands"))
    sampling = Sampling.read(*map(options.get, ("deals", "error", "seed", "threads")))
    given = {**options, "rules": Rules.load(options.get("rules")), "progress": None}

    def answers() -> Iterator[Advice]:
        with workers(sampling.threads, scheduler) as run, closing(run(partial(_answer, given), hands)) as results:
            yield from results

    return answers()
