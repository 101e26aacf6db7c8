"""Answers are for the table that is given."""

import io
import json

import numpy as np
import pytest

import advisor
from advisor import Habits, Rules, Table
from advisor.analysis.encoding import model_of, player_of
from advisor.notation import parse_auction, parse_call
from benchmarks.arena.bidding.replays import replays
from kernels.auction.calls import level_of
from kernels.auction.state import fields_of
from kernels.bidders.continuation import play_on
from kernels.deals.random import stream_key
from kernels.deals.viewpoint import Viewpoint
from kernels.rollouts.self_play import new_auctions, uniform_deals
from kernels.simd.arrays import words
from tests.helpers import HAND, MIDDLING

WEAK = "87.Q7.Q8.K7"
KNOWN = {"sound": 0, "spread": 0}


def opening_levels(**habits):
    key = stream_key(1, 0)
    auctions = new_auctions(uniform_deals(key, 4000), key, 4000, [player_of(Habits(**KNOWN, **habits))] * 4)
    return level_of(play_on(model_of(Rules()), auctions, one_call=True))


def test_the_range_holds_a_player_who_overbids_by_two_levels():
    plain, bold = opening_levels(jump=1), opening_levels(jump=1, boldness=2)
    both = (plain >= 9) & (plain <= 11) & (bold > 0)
    assert (bold - plain)[both].mean() == pytest.approx(2, abs=0.3)


def test_the_range_holds_a_player_who_stops_at_eleven():
    plain, restrained = (opening_levels(jump=1, boldness=2, restraint=share) for share in (0, 1))
    assert (restrained[(plain == 12) | (plain == 13)] <= 11).mean() > 0.7
    assert (restrained > 0).mean() == pytest.approx((plain > 0).mean(), abs=0.02)


def test_the_range_holds_a_player_who_bids_once():
    def bids_again(persistence):
        key, player = stream_key(1, 0), player_of(Habits(**KNOWN, jump=0, persistence=persistence))
        play_on(model_of(Rules()), auctions := new_auctions(uniform_deals(key, 4000), key, 4000, [player] * 4))
        return np.mean([seat.manner >> 8 & 0xFF > 1 for seat in fields_of(auctions).seats])

    assert bids_again(0) < 0.02 < 0.08 < bids_again(1)


def test_a_bid_says_less_at_a_bold_table_and_an_auction_dies_sooner_at_a_quiet_one():
    tables = ("quiet", "mixed", "bold")
    made = [advisor.advise(MIDDLING, auction="11H", table=name, deals=2000).standing_make_chance for name in tables]
    stands = [advisor.ask("10H", HAND, table=name, deals=2000).sequels["10H"].stands for name in tables]
    assert made[0] > made[1] > made[2] + 0.03
    assert stands[0] > stands[1] + 0.1 > stands[2] + 0.2


@pytest.mark.parametrize(
    ("bidder", "auction"), [("right", "11S"), ("partner", "pass 11S pass"), ("left", "11S pass pass")]
)
def test_habits_belong_to_their_own_player(bidder, auction):
    def has_jack(bold):
        table = Table(**{bold: Habits(boldness=3, opening=2, jump=1, **KNOWN)})
        return advisor.advise(WEAK, auction=auction, table=table, deals=2000).inferred[bidder]["JS"]

    assert all(has_jack(bidder) < has_jack(other) - 0.08 for other in {"left", "right", "partner"} - {bidder})


def test_nets_are_what_calls_bring_when_that_table_really_bids_so():
    hand, table = advisor.parse_hand(HAND), Table(Habits(support=2), Habits(sound=1), Habits(boldness=1.5, **KNOWN))
    viewpoint, auction = Viewpoint(1, words([0, hand.bits, 0, 0])), parse_auction("10S", Rules())
    found = replays(viewpoint, auction, table, seed=3, wanted=3000, most_deals=300_000)
    for row in advisor.advise(hand, auction="10S", table=table, deals=4000).calls[:3]:
        nets = found.nets(parse_call(row.call, Rules()))
        assert abs(row.net - nets.mean()) < 3.5 * np.hypot(row.net_error, nets.std() / len(nets) ** 0.5)


def test_the_table_reaches_every_command(blot, tmp_path, monkeypatch):
    (table := tmp_path / "ours.toml").write_text("format = 1\n[right]\nboldness = 2\n")
    (hands := tmp_path / "hands.csv").write_text(f"hand,auction,call\n{HAND},10S,pass\n")
    options = ["--table", table, "--deals", 200]
    answer = blot("ask", "pass", HAND, "--auction", "10S", "--json", *options).json
    assert answer["table"]["right"]["boldness"] == 2
    assert answer["calls"] != blot("ask", "pass", HAND, "--auction", "10S", "--json", "--deals", 200).json["calls"]
    assert advisor.ask("pass", HAND, auction="10S", table=answer["table"], deals=200, explain=True).to_dict() == answer
    assert blot("review", HAND, "--seat", 2, "--auction", "10S pass", "--json", *options).json == [answer]
    assert json.loads(blot("batch", hands, "--format", "jsonl", *options).out)["calls"] == answer["calls"]
    report = blot("report", hands, "--json", *options).json
    assert (report["table"], report["players"][0]["mean_cost"]) == (answer["table"], answer["question"]["cost"])
    assert f"--table {table}" in report["players"][0]["worst"][0]["command"].replace("'", "")
    monkeypatch.setattr("sys.stdin", io.StringIO(f"{HAND}\n10S\n"))
    assert blot("live", "--seat", 2, "--json", *options).json["table"] == answer["table"]
    monkeypatch.setattr("sys.stdin", io.StringIO("pass\n"))
    assert blot("drill", "--rounds", 1, "--json", *options).json["table"] == answer["table"]
    assert "table: quiet" in blot("advise", HAND, "--table", "quiet", "--deals", 200).out
    assert blot("batch", hands, "-o", table, "--format", "csv", "--force", *options).refused("also an input")


def test_a_run_is_not_resumed_at_another_table(blot, tmp_path):
    run = ["batch", "--random", 1, "--deals", 2, "-o", tmp_path / "out.csv"]
    assert blot(*run, "--table", "quiet").status == 0
    assert blot(*run, "--table", "bold", "--resume").refused("changed: table")
