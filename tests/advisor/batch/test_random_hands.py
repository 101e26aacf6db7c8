import csv
import io
import json

import pytest

import advisor
from advisor.batch.features import features

QUICK = ("--no-auction", "--deals", 50)


def test_where_and_features(blot):
    run = blot("batch", "--random", 30, "--where", "JH, 4+ hearts, no aces", "--features", "--seed", 3, *QUICK)
    rows = list(csv.DictReader(io.StringIO(run.out)))
    assert all("JH" in row["hand"] and int(row["hearts_length"]) >= 4 and row["aces"] == "0" for row in rows)
    assert len({row["hand"] for row in rows}) == 30
    many = advisor.advise_many(random=30, where="JH, 4+ hearts, no aces", seed=3, no_auction=True, deals=50)
    assert [advice.hand for advice in many] == [row["hand"] for row in rows]
    document = json.loads(blot("batch", "--random", 1, "--features", "--format", "jsonl", *QUICK).out)
    assert document["features"] == features(advisor.parse_hand(document["hand"]), advisor.Rules())


def test_every_fitting_hand_is_as_likely():
    # Of the hands with three or four aces, 4 * C(28, 5) have three and C(28, 4) have four.
    fours = sum(str(hand).count("A") == 4 for hand in advisor.random_hands(5000, where="3+ aces"))
    assert fours / 5000 == pytest.approx(20475 / (20475 + 4 * 98280), abs=0.01)


@pytest.mark.parametrize(
    ("hand", "rules", "expected"),
    [
        ("AKQJ.987.7.-", {}, {"fifties": 1, "terzes": 1, "belotes": 1, "declarations": 70, "best_suit_honours": "J"}),
        ("KQJ.J.J.J97", {}, {"carres": 1, "terzes": 0, "declarations": 200, "jacks": 4, "best_suit": "C"}),
        ("987.87.8.A8", {}, {"carres": 0, "terzes": 1, "declarations": 20}),
        ("AKQJT987.-.-.-", {"eight_card_run": 120}, {"hundreds": 1, "declarations": 120, "spades_length": 8}),
    ],
)
def test_features(hand, rules, expected):
    assert features(advisor.parse_hand(hand), advisor.Rules(**rules)).items() >= expected.items()


def test_refusals_leave_the_output_alone(blot, tmp_path):
    output = ("-o", tmp_path / "out.csv", *QUICK)
    assert blot("batch", "--random", 2, "--where", "5+ hearts, 4+ spades", *output).refused("No hand")
    assert blot("batch", "hands.csv", "--where", "2 aces", *output).refused("--random")
    assert not list(tmp_path.iterdir())
    assert blot("batch", "--random", 2, "--where", "2 aces", *output).status == 0
    assert blot("batch", "--random", 2, "--where", "3 aces", "--resume", *output).refused("where")
    with pytest.raises(advisor.InputError, match="where"):
        advisor.advise_many(["AT.AJ97.K.8"], where="2 aces")
