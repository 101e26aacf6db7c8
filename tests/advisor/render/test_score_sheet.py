from advisor import Rules, parse_hand
from advisor.game.calls import Doubling, Word
from advisor.game.game import NEW_MATCH, Game
from advisor.game.moves import Dealt, MatchScore, Result, Scores
from advisor.wording.score_sheet import ScoredDeal, ScoreSheet
from tests.advisor.game.test_claims import TEN_HEARTS, played_out
from tests.advisor.play.deal import HANDS, PLAYED
from tests.helpers import cards

DEALT = Dealt(tuple(map(parse_hand, HANDS)))


def added(lines):
    return sum(line.ours or 0 for line in lines), sum(line.theirs or 0 for line in lines)


def test_each_line_follows_from_those_above_it():
    kinds = set()
    for seed in range(300):
        deal = played_out(seed)
        *points, total, tens, stake, score = ScoredDeal(deal, 1).sums
        assert added(points) == added([total])
        assert added([tens, stake]) == added([score]) == deal.result
        assert sum(added(points[:1])) == 162
        bid, _declarer, doubling = deal.contract
        at_stake = deal.rules.stake(bid, doubling)
        assert added([stake]) == ((at_stake, 0) if deal.made == deal.we_declare else (0, at_stake))
        if deal.made and doubling is Doubling.PLAIN:
            # Where the defenders round 65 up, the declarers get 9 for their 97.
            assert all(abs(10 * few - many) <= 7 for few, many in zip(added([tens]), added([total]), strict=True)), seed
        else:
            assert sum(added([tens])) == sum(added([total])) // 10, seed
        kinds.add((deal.made, doubling is Doubling.PLAIN, len(points) > 1))
    assert len(kinds) == 8


def test_a_sheet_has_each_finished_deal_with_the_running_total():
    game = Game(Rules()).after(MatchScore(NEW_MATCH), DEALT, TEN_HEARTS, *[Word.PASS] * 3, *cards(PLAYED))
    game = game.after(DEALT, *[Word.PASS] * 4, DEALT, Result(Scores(3, 20)), DEALT)
    sheet = ScoreSheet(game)
    assert [(deal.number, deal.result, deal.totals, deal.went_our_way) for deal in sheet.deals] == [
        (1, (27, 3), (27, 3), True),
        (2, (0, 0), (27, 3), None),
        (3, (3, 20), (30, 23), None),
    ]
    assert [deal.outcome.translated("en") for deal in sheet.deals] == [
        "The contract is made.",
        "All passed",
        "No contract given",
    ]
    assert [[line[1:3] for line in deal.sums] for deal in sheet.deals] == [
        [(147, 15), (None, 20), (20, None), (167, 35), (17, 3), (10, None), (27, 3)],
        [],
        [],
    ]
    assert (sheet.score, sheet.won) == ((30, 23), None)
