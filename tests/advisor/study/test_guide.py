import itertools
import re
from dataclasses import replace

import numpy as np
import pytest

import advisor
from advisor.analysis.encoding import call_word
from advisor.analysis.guide.following import Follower, View
from advisor.analysis.guide.shapes import shapes_of
from advisor.analysis.guide.trial import House, Sittings, Trial, Worth
from advisor.answer.guide import CoincheLine, calls_by_count
from advisor.batch.features import features
from advisor.game.cards import Strain
from advisor.game.holdings import HONOURS
from advisor.language import speaking
from advisor.notation import parse_call, parse_hand
from advisor.render.study.guide import guide_markdown, show_guide
from benchmarks.arena.board import Board
from benchmarks.study.coinches import coinches_of
from benchmarks.study.pupils import pupils
from kernels.auction.calls import PASS, strain_of
from kernels.deals.random import stream_key
from kernels.simd.arrays import words
from tests.helpers import HAND

RULES = advisor.Rules()


@pytest.fixture(scope="module")
def guide():
    return advisor.guide(deals=256, threads=1)


def test_deals_around_given_hands_are_whole_and_fair():
    hands = words(hand.bits for hand in advisor.random_hands(3000))
    dealt = Sittings.around(hands, stream_key(1, 0), 0).deals[:4].view(np.uint32)
    assert (dealt[0] == hands.view(np.uint32)).all()
    assert (np.bitwise_count(dealt) == 8).all()
    assert (np.bitwise_or.reduce(dealt) == 2**32 - 1).all()
    shares = (dealt[:, :, None] >> np.arange(32) & 1).mean(axis=1)
    assert abs(shares - 1 / 4).max() < 0.035


def test_a_trial_prices_a_call_as_an_answer_does():
    count, hand = 8000, advisor.parse_hand(HAND)
    trial = Trial(Sittings.around(words([hand.bits] * count), stream_key(1, 0), 0), House(RULES, advisor.Table()))
    worth = trial.worth(words([call_word(parse_call("14H", RULES))] * count))
    advice = advisor.ask("14H", HAND, deals=count)
    merit = Worth(*np.sum(worth, axis=1)).merit(count)
    assert merit == pytest.approx(advice.question.merit, abs=6 * advice.question.net_error)
    assert worth.from_coinches.mean() == pytest.approx(advice.question.net_from_coinches, abs=0.5)
    made = trial.levels_made(np.ones(count, int)).usual >= 14
    assert made.mean() == pytest.approx(advice.contract("14H").make_chance, abs=0.03)


def test_hands_are_counted_in_bulk_as_one_by_one():
    rules, hands = advisor.Rules(no_trump=False), [*advisor.random_hands(300), *advisor.random_hands(30, where="carre")]
    shapes = shapes_of(words(hand.bits for hand in hands), rules)
    for place, hand in enumerate(hands):
        held = features(hand, rules)
        assert ("SHDC"[shapes.suit[place]], HONOURS[shapes.honours[place]], shapes.trumps[place]) == tuple(
            held[name] for name in ("best_suit", "best_suit_honours", "best_suit_length")
        )
        assert shapes.bonuses[place, :4].tolist() == [
            held[name] for name in ("terzes", "fifties", "hundreds", "carres")
        ]


def test_a_better_hand_never_opens_lower(guide):
    def level(line):
        return int({"pass": 0, "capot": 99}.get(line.call, line.call))

    lines = {(HONOURS.index(line.honours), line.trumps, line.side_aces): line for line in guide.openings}
    for weak, strong in itertools.permutations(lines, 2):
        assert not np.less_equal(weak, strong).all() or level(lines[weak]) <= level(lines[strong])
    assert (lines[0, 3, 0].safe_level, lines[3, 4, 2].safe_level >= 12, level(lines[3, 4, 2]) >= 8) == (
        None,
        True,
        True,
    )


def test_merit_takes_off_a_gain_from_coinches_but_not_a_loss():
    gain, nothing, loss = Worth(np.array([100] * 3), np.array([50, 0, -50])).merit(10)
    assert gain < nothing == loss == 10


def test_every_line_says_what_the_page_says_for_its_count(guide):
    for lines in (guide.openings, guide.raises, guide.coinches):
        page = calls_by_count(lines)
        assert all(page[line.trumps + HONOURS.index(line.honours)][line.side_aces] == line.call for line in lines)


def test_a_gap_takes_the_boldest_call_of_the_weaker_hands():
    page = calls_by_count([CoincheLine("8", 0, 0, 2, "J", 3, 2), CoincheLine("11", 0, 0, 2, "J9", 3, 0)])
    assert page[4:7] == [["pass"] * 4, ["pass", "pass", "8", "8"], ["11", "11", "8", "8"]]


def test_the_suit_tables_have_at_most_eighty_cells(guide):
    tables = guide_markdown(guide).split("## Opening in no-trump")[0]
    assert 20 < 4 * len(re.findall(r"^\| \d", tables, re.MULTILINE)) <= 80


@pytest.mark.parametrize(
    ("hand", "bid", "coinches"),
    [
        ("J97.A8.K8.7", "8S", False),
        ("JK9.A8.K8.7", "8S", True),
        ("JK9.A8.K8.7", "15S", False),
        ("JK.A8.K87.7", "8S", False),
    ],
)
def test_a_coinche_needs_strong_trumps_that_rule_out_belote(guide, hand, bid, coinches):
    view = View(words([parse_hand(hand).bits]), words([PASS]), words([call_word(parse_call(bid, RULES))]))
    assert Follower(guide).coinches(view)[0] == coinches


@pytest.mark.parametrize("of_openings", [True, False])
def test_the_advisor_seldom_calls_its_coinches_blunders(guide, of_openings):
    assert {line.call for line in guide.coinches} != {"pass"}
    turns = itertools.islice(coinches_of(guide, 1, of_openings), 12)
    grades = [advisor.ask("coinche", hand, auction=calls, deals=1024).question.grade for hand, calls in turns]
    assert grades.count("blunder") <= 2


def test_a_bonus_adds_about_what_it_is_worth(guide):
    adds = {line.bonus: int(line.call) for line in guide.bonuses if line.kind == "opening"}
    assert adds == pytest.approx({"terz": 2, "fifty": 5, "hundred": 10, "carre": 12, "belote": 2}, abs=2)


def test_json_is_the_same_on_any_threads(blot, guide):
    document = blot("guide", "--deals", 256, "--threads", 3, "--json").json
    assert document == guide.to_dict()
    assert {"honours", "trumps", "side_aces", "call", "safe_level", "loss"} <= document["raises"][0].keys()
    assert all(line["loss"] >= 0 for name in guide.tables for line in document[name])
    assert blot("guide", "--json", "--markdown").refused("--markdown")


@pytest.mark.parametrize("language", ["en", "hy", "ru"])
def test_pages(guide, language, capsys):
    with speaking(language):
        show_guide(guide, in_full=True)
        page, plain = guide_markdown(guide, in_full=True), guide_markdown(guide)
    assert max(len(line) for line in capsys.readouterr().out.splitlines() if "─" in line) <= 80
    assert len(re.findall(r"\) \d+\.\d", page)) == sum(
        map(len, replace(guide, contests=(), coinches=()).tables.values())
    )
    assert len(re.findall(r" \d+\.\d+ +\|", page)) == sum(map(len, guide.tables.values()))
    assert not re.search(r"\d\.\d", plain)
    assert bool(re.search("[a-z]{3}", page.replace("club", ""))) == (language == "en")


def test_the_rules_in_force_shape_the_guide_and_its_follower_keeps_them():
    rules = advisor.Rules(no_trump=False, jumps=False, min_bid=10, max_bid=12, belote=0)
    guide = advisor.guide(rules=rules, deals=2)
    assert guide.no_trump == ()
    assert {line.call for line in guide.openings} <= {"pass", "10", "capot"}
    assert "belote" not in {line.bonus for line in guide.bonuses}
    assert any(Board(rules, seed).bid([pupils(guide)["guide"]]).contract for seed in range(20))


@pytest.mark.parametrize(
    ("hand", "kind", "standing", "strain"),
    [
        ("7.JT98.K87.-", "switch", "9S", "H"),
        ("7.JT98.K87.-", "compete", "10D", "H"),
        ("A7.JT98.K8.-", "compete", "10D", "S"),
        ("J.QT98.K87.-", "compete", "10D", "S"),
    ],
)
def test_a_follower_who_is_short_of_partners_suit_bids_their_own(guide, hand, kind, standing, strain):
    bids = (words([call_word(parse_call(call, guide.rules))]) for call in ("9S", standing))
    (call,) = Follower(guide).calls(kind, View(words([parse_hand(hand).bits]), *bids))
    assert Strain(strain_of(call)).name == strain
    assert call != PASS


def test_a_follower_makes_only_legal_calls(guide):
    follower = pupils(guide)["guide"]
    assert sum(Board(RULES, seed).bid([follower]).contract is not None for seed in range(100)) > 50


@pytest.mark.parametrize("shared_cards", [False, True])
def test_a_run_through_a_carre_counts_only_where_the_rules_say_so(shared_cards):
    rules, hand = advisor.Rules(carre_cards_in_sequences=shared_cards), advisor.parse_hand("QJT.J7.J7.J")
    assert features(hand, rules)["declarations"] == 200 + 20 * shared_cards
    assert list(shapes_of(words([hand.bits]), rules).bonuses[0]) == [shared_cards, 0, 0, 1, 0]
