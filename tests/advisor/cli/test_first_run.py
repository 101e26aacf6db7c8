"""The notice, the progress and the second compiler of a run that has to compile."""

from unittest.mock import Mock

import pytest

from advisor.cli import first_run
from kernels.bidders.continuation import _play_on
from kernels.play.capot_playout import _play_for_capots
from kernels.play.playout import play_out

LOADED, COMPILED = False, True


@pytest.fixture
def watch(monkeypatch):
    """Tells a watcher of some kernels, and returns what it said, the shares that it showed and the helpers started."""

    def run(kernels, cores=2):
        told, shown, started = Mock(), Mock(), Mock()
        for name, stand_in in (("tell", told), ("show_progress", shown), ("in_background", started)):
            monkeypatch.setattr(first_run, name, stand_in)
        monkeypatch.setattr(first_run, "available_cores", lambda: cores)
        watcher = first_run.FirstRun()
        for must_compile in kernels:
            watcher.count_kernel(must_compile)
        return told.call_count, [call.args[1] for call in shown.call_args_list], started.call_count

    return run


def test_a_run_that_only_loads_is_silent(watch):
    assert watch([LOADED] * 20) == (0, [], 0)


def test_progress_rises_with_the_helpers_kernels_too_and_never_says_done(watch):
    notices, shares, helpers = watch([COMPILED, LOADED] * 15)
    assert (notices, helpers) == (1, 1)
    assert (shares[:3], shares == sorted(shares), shares[-1]) == ([0, 1 / 20, 2 / 20], True, 19 / 20)


@pytest.mark.parametrize(("kernels", "cores"), [([COMPILED] * 3, 1), ([LOADED] * 10 + [COMPILED], 2)])
def test_no_helper_on_one_core_or_for_a_few_late_kernels(watch, kernels, cores):
    notices, _shares, helpers = watch(kernels, cores)
    assert (notices, helpers) == (1, 0)


def test_the_helper_still_fits_the_kernels_that_it_calls():
    first_run._compile_ahead()
    assert all(kernel._by_signature for kernel in (_play_on, _play_for_capots, play_out))
