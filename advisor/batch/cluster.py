"""Runs the same work on a Dask cluster."""

import time
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, Generic, TypeVar

from advisor.errors import InputError
from advisor.extras import require
from advisor.language import _, quoted
from advisor.parallel import Mapper, in_order
from advisor.stopping import Stopped, check_stop
from advisor.version import build_name
from kernels.forking import no_fork

Item = TypeVar("Item")
Result = TypeVar("Result")

PATIENCE = 10.0  # seconds, for a scheduler to answer and for a first worker to join
PATIENCE_MIDWAY = 30.0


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
        self._cluster = cluster
        self._future = future

    def result(self) -> Result:
        while True:
            try:
                result: Result = self._future.result(timeout=1)
            except TimeoutError:
                check_stop()
                self._cluster.wait_for_workers(PATIENCE_MIDWAY)
            else:
                return result

    def cancel(self) -> None:
        self._future.release()


class _Cluster:
    def __init__(self, client: Any, address: str) -> None:
        self._client = client
        self._address = quoted(address)

    @contextmanager
    def _failing_in_one_line(self) -> Iterator[None]:
        try:
            yield
        except (InputError, Stopped):
            raise
        except TimeoutError as error:
            raise InputError(
                _("The cluster at {address} has stopped answering. Mend it, and use --resume.", address=self._address)
            ) from error
        except Exception as error:  # Dask has many ways to say that the cluster is gone
            terms = {"address": self._address, "cause": quoted(repr(error))}
            raise InputError(
                _("The cluster at {address} failed: {cause}. Mend it, and use --resume.", **terms)
            ) from error

    def wait_for_workers(self, seconds: float) -> int:
        """How many threads they have."""
        deadline = time.monotonic() + seconds
        while not (threads := sum(self._client.nthreads(callback_timeout=seconds).values())):
            if time.monotonic() > deadline:
                raise InputError(
                    _('The scheduler {address} has no workers. Start one with "dask worker".', address=self._address)
                )
            time.sleep(0.2)
        return int(threads)

    def check_workers(self) -> None:
        with self._failing_in_one_line():
            self.wait_for_workers(PATIENCE)
            builds = self._client.run(build_name, on_error="return", callback_timeout=PATIENCE_MIDWAY)
        for build in builds.values():
            if build != build_name() and not isinstance(build, OSError):
                raise _other_build(build if isinstance(build, str) else quoted(build), build_name())

    def map(self, function: Callable[[Item], Result], items: Iterable[Item]) -> Generator[Result, None, None]:
        def submit(item: Item) -> _Task[Result]:
            return _Task(self, self._client.submit(_run_on_worker, build_name(), function, item, pure=False))

        with self._failing_in_one_line():
            yield from in_order(submit, items, 4 * self.wait_for_workers(PATIENCE))


@contextmanager
def cluster_map(address: str) -> Iterator[Mapper]:
    require("distributed", "cluster")
    with no_fork:
        from distributed import Client

    try:
        client = Client(address, timeout=PATIENCE, set_as_default=False)
    except (OSError, ValueError, TypeError):
        raise InputError(
            _('No scheduler answers at {address}. Start one with "dask scheduler".', address=quoted(address))
        ) from None
    try:
        cluster = _Cluster(client, address)
        cluster.check_workers()
        yield cluster.map
    finally:
        with suppress(Exception):  # closing fails too once the scheduler is lost, and must not hide why
            client.close(timeout=PATIENCE)
