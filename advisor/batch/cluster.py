"""Runs the same work on a Dask cluster."""

import logging
import time
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, Generic, TypeVar

from advisor.errors import InputError
from advisor.extras import require
from advisor.language import _, quoted
from advisor.parallel import Mapper, in_order
from advisor.version import build_name

Item = TypeVar("Item")
Result = TypeVar("Result")

PATIENCE = 10.0  # seconds, for a scheduler to answer and for a first worker to join
_PATIENCE_MIDWAY = 30.0


def _other_build(theirs: str, ours: str) -> InputError:
    return InputError(
        _("A worker has blot-advisor {theirs}, and this is {ours}. Install the same on all.", theirs=theirs, ours=ours)
    )


def _run_on_worker(build: str, function: Callable[[Item], Result], item: Item) -> Result:
    # Checked for each task, since a worker may join at any time.
    if build_name() != build:
        raise _other_build(build_name(), build)
    return function(item)


class _Task(Generic[Result]):
    def __init__(self, cluster: "_Cluster", future: Any) -> None:
        self._cluster, self._future = cluster, future

    def result(self) -> Result:
        while True:
            try:
                result: Result = self._future.result(timeout=1)
            except TimeoutError:
                self._cluster.wait_for_workers(_PATIENCE_MIDWAY)
            else:
                return result

    def cancel(self) -> None:
        self._future.release()


class _Cluster:
    def __init__(self, client: Any, address: str) -> None:
        self._client, self._address = client, quoted(address)

    def wait_for_workers(self, seconds: float) -> int:
        """How many threads they have."""
        deadline = time.monotonic() + seconds
        while not (threads := sum(self._client.nthreads().values())):
            if time.monotonic() > deadline:
                raise InputError(
                    _('The scheduler {address} has no workers. Start one with "dask worker".', address=self._address)
                )
            time.sleep(0.2)
        return int(threads)

    def check_workers(self) -> None:
        self.wait_for_workers(PATIENCE)
        for build in self._client.run(build_name, on_error="return").values():
            if build != build_name() and not isinstance(build, OSError):
                raise _other_build(build if isinstance(build, str) else quoted(build), build_name())

    def map(self, function: Callable[[Item], Result], items: Iterable[Item]) -> Generator[Result, None, None]:
        def submit(item: Item) -> _Task[Result]:
            return _Task(self, self._client.submit(_run_on_worker, build_name(), function, item, pure=False))

        try:
            yield from in_order(submit, items, 4 * self.wait_for_workers(PATIENCE))
        except InputError:
            raise
        except Exception as error:  # Dask has many ways to say that the cluster is gone
            terms = {"address": self._address, "cause": quoted(repr(error))}
            raise InputError(
                _("The cluster at {address} failed: {cause}. Mend it, and use --resume.", **terms)
            ) from error


@contextmanager
def cluster_map(address: str) -> Iterator[Mapper]:
    require("distributed", "cluster")
    from distributed import Client

    logging.getLogger("distributed").setLevel(logging.CRITICAL)
    try:
        client = Client(address, timeout=PATIENCE, set_as_default=False)
    except (OSError, ValueError, TypeError):
        raise InputError(
            _('No scheduler answers at {address}. Start one with "dask scheduler".', address=quoted(address))
        ) from None
    with client:
        cluster = _Cluster(client, address)
        cluster.check_workers()
        yield cluster.map
