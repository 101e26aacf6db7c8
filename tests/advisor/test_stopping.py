"""A stop is set from within a step, and the work that is done after it is counted. Nothing here is timed."""

import pkgutil
import threading
from concurrent.futures import ThreadPoolExecutor
from itertools import count

import pytest

import advisor
from advisor.analysis.encoding import match_chances_of
from advisor.analysis.guide.sources import _census
from advisor.analysis.hands.hidden import _dealer, _pattern
from advisor.cli import interrupts
from advisor.stopping import Stop, Stopped, check_stop
from advisor.study.drill import Drill
from tests.advisor.play.deal import AUCTION, HANDS, first
from tests.helpers import HAND

ROWS = [{"hand": HAND, "seat": 2, "auction": "8S 9H 10S pass pass pass"}] * 6
HARD = {"auction": "8S", "partner": "no terz", "match_score": "5:9", "deals": 300}

QUESTIONS = {
    "hard": lambda threads: advisor.advise(HAND, **HARD, threads=threads),
    "race": lambda threads: advisor.advise(HAND, auction="20H 21S", deals=50_000, threads=threads),
    "uniform": lambda threads: advisor.advise(HAND, no_auction=True, deals=100_000, threads=threads),
    "card": lambda threads: advisor.play(HANDS[1], auction=AUCTION, played=first(16), threads=threads),
    "review": lambda threads: advisor.review(HANDS[1], seat=2, auction=AUCTION, played=first(32), threads=threads),
    "ending": lambda threads: advisor.api.review_cards(HANDS[1], seat=2, auction=AUCTION, played=first(32), deals=2),
    "guide": lambda threads: advisor.guide(deals=64, threads=threads),
    "learn": lambda threads: advisor.learn(ROWS, deals=4096, threads=threads),
    "report": lambda threads: advisor.report(ROWS, threads=threads),
    "drill": lambda threads: Drill(advisor.Rules(), 1, "surcoinche").next_turn(),
}
STEPS = [
    ("hard", "advisor.analysis.hands.matching.marks_of"),
    ("hard", "kernels.deals.dealer._by_kind"),
    ("hard", "kernels.rollouts.self_play.play_on"),
    ("hard", "kernels.results.match._solve"),
    ("race", "kernels.sampling.adaptation.read"),
    ("race", "kernels.sampling.position.read"),
    ("race", "kernels.rollouts.sample.play_on"),
    ("uniform", "advisor.analysis.calls.run.play"),
    ("card", "advisor.analysis.cards.run.contract_scores"),
    ("review", "advisor.analysis.cards.run.contract_scores"),
    ("ending", "kernels.deals.dealer.Dealer.every_deal"),
    ("guide", "advisor.analysis.guide.trial.roll_dice"),
    ("guide", "advisor.analysis.guide.making.shapes_of"),
    ("guide", "advisor.analysis.guide.trial.final_outcomes"),
    ("learn", "kernels.sampling.likelihood._by_kind"),
    ("report", "kernels.rollouts.sample.play_on"),
    ("drill", "advisor.batch.random_hands.any_hand"),
]


def forget():
    for cached in (match_chances_of, _census, _dealer, _pattern):
        cached.cache_clear()


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize(("question", "step"), STEPS)
def test_no_thread_starts_a_step_again_after_a_stop(monkeypatch, question, step, threads):
    work, stop, workers = pkgutil.resolve_name(step), Stop(), []

    def work_and_stop(*arguments, **options):
        workers.append(threading.get_ident())
        stop.set()
        return work(*arguments, **options)

    forget()
    monkeypatch.setattr(step, work_and_stop)
    with pytest.raises(Stopped), stop:
        QUESTIONS[question](threads)
    assert len(workers) == len(set(workers)) > 0


class StopAtCheck(Stop):
    def __init__(self, number):
        super().__init__()
        self._left = count(number, -1)

    def is_set(self):
        return next(self._left) <= 0


def test_stops_at_any_point_leave_the_next_answer_as_it_would_be():
    forget()
    expected = QUESTIONS["hard"](1).to_dict()
    forget()
    answer, stops = None, 0
    while answer is None:
        try:
            with StopAtCheck(3 * stops):
                answer = QUESTIONS["hard"](1)
        except Stopped:
            stops += 1
    assert stops > 10
    assert answer.to_dict() == expected


def test_a_stop_holds_only_in_its_own_block_and_thread():
    with ThreadPoolExecutor(1) as elsewhere, Stop() as outer:
        outer.set()
        assert elsewhere.submit(advisor.advise, HAND, deals=200).result().deals == 200
        with pytest.raises(Stopped), Stop():
            check_stop()
    check_stop()


def test_ctrl_c_stops_work_that_never_reports_progress():
    outcomes, has_ended = [], threading.Event()

    def job(progress):
        interrupts._listeners[-1].set()
        try:
            outcomes.append(advisor.advise(HAND, deals=200))
        finally:
            has_ended.set()

    with pytest.raises(Stopped):
        interrupts.stoppable(job)
    assert has_ended.wait(300)
    assert outcomes == []


@pytest.mark.parametrize("threads", [1, 2])
def test_progress_that_raises_still_ends_a_question(threads):
    def give_up(_share):
        raise TimeoutError

    with pytest.raises(TimeoutError):
        advisor.advise(HAND, deals=100_000, threads=threads, progress=give_up)
