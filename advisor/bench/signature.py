"""A digest of the integer results of fixed questions. It changes when behaviour does, and only then."""

import hashlib
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from advisor.analysis.calls.run import AuctionRun, UniformRun
from advisor.game.calls import Bid, Call
from advisor.game.cards import Strain
from advisor.game.rules import Rules
from advisor.game.table import Table
from advisor.parallel import threaded_map
from advisor.question.reading import Told
from advisor.question.sampling import Chunk, Sampling
from advisor.question.situation import Situation

_HOUSE = Rules("traditional", target=61, undertrump=True, belote_stays=True, belote_always=False, made_on="rounded")
_QUESTIONS: tuple[dict[str, Any], ...] = (
    {"hand": "JH 9H AH 7H AS 10S KD 8C", "no_auction": True, "rules": "club"},
    {"hand": "AS AH AD 10D KD 7C 8C 9S", "no_auction": True, "seat": 2, "partner": "KH QH", "rules": _HOUSE},
    {"hand": "KS QS 7S 10H AD JD 9D AC", "rules": "club"},
    {"hand": "9H 8H AS 10S AD 7D QC 8C", "auction": "8NT 9H 10S", "match_score": "88:95", "rules": "club"},
    {"hand": "JC 9C 8C 7C AS KH QH JH", "auction": "pass 8D 10C coinche pass pass", "rules": _HOUSE, "table": "bold"},
)


def _leaves(totals: object) -> Iterator[NDArray[np.float64]]:
    if isinstance(totals, tuple):
        for part in totals:
            yield from _leaves(part)
    elif totals is not None:
        yield np.asarray(totals)


def _results(situation: Situation, sampling: Sampling) -> Iterator[object]:
    if auction := situation.auction:
        run = AuctionRun(situation, auction, sampling)
        calls: list[Call] = [*auction.legal_words(), *auction.lowest_bids()[:2], *auction.legal_bids()[-1:]]

        def play(chunk: Chunk) -> object:
            sample = run.sample(chunk)
            sequels = tuple(run.sequel_totals(sample, call) for call in calls)
            return run.deal_totals(sample), run.choice_totals(sample, calls), sequels

        return threaded_map(play, sampling.chunks(), sampling.threads)
    uniform = UniformRun(situation, sampling.seed, Bid(10, Strain.H))
    return threaded_map(uniform.play, sampling.chunks(), sampling.threads)


def signature(threads: int) -> str:
    digest = hashlib.sha256()
    for question in _QUESTIONS:
        told = Told.of(question["hand"], question)
        situation = Situation.of(told.turn_to_call(), Table.load(question.get("table", "mixed")))
        situation = replace(situation, auction=None) if told.no_auction else situation
        for sums in _leaves(tuple(_results(situation, Sampling(5003, None, 2026, threads)))):
            digest.update(sums.astype("<i8").tobytes())
    return digest.hexdigest()[:16]
