"""A player's situation as kernels take it: their cards, the calls that they have heard and the match score."""

from functools import partial

from advisor.analysis.encoding import call_word, match_chances_of, model_of, players_at
from advisor.analysis.hands.hidden import dealer_of, known_cards, needs_dealer
from advisor.parallel import threaded_map
from advisor.question.situation import Situation
from kernels.deals.viewpoint import Viewpoint
from kernels.network.model import shipped
from kernels.results.match import MatchState
from kernels.sampling.adaptation import Evidence
from kernels.sampling.position import Hearing, Position
from kernels.simd.arrays import words


def viewpoint_of(situation: Situation) -> Viewpoint:
    dealer = dealer_of(situation) if needs_dealer(situation) else None
    return Viewpoint(situation.seat, words(known_cards(situation)), dealer)


def hearing_of(situation: Situation) -> Hearing:
    assert situation.auction
    rules = situation.rules
    needs = [max(situation.rules.target - score, 1) for score in situation.match_score or ()]
    return Hearing(
        model_of(rules),
        shipped(),
        viewpoint_of(situation),
        [call_word(call) for call in situation.auction.calls],
        needs[::-1] if situation.seat % 2 else needs,
        players_at(situation.table, situation.seat),
    )


def position_of(situation: Situation, threads: int = 1, evidence: Evidence | None = None) -> Position:
    return Position(hearing_of(situation), partial(threaded_map, threads=threads), evidence)


def match_of(situation: Situation) -> MatchState | None:
    if situation.match_score is None:
        return None
    rules = situation.rules
    we_speak_first = situation.seat % 2 == 0
    by_contract = rules.both_reach_target == "contract"
    ours, theirs = situation.match_score
    return MatchState(match_chances_of(rules), (ours, theirs), we_speak_first, by_contract)
