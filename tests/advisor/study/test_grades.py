import csv
import io

import pytest

import advisor
from advisor.answer.grades import grade_of, kind_of
from advisor.answer.rows import CallRow
from advisor.notation import parse_auction, parse_call
from tests.helpers import HAND, RUBBISH

RULES = advisor.Rules()
QUICK = ("--deals", 300)


@pytest.mark.parametrize(
    ("auction", "call", "best", "kind"),
    [
        ("", "8H", "8H", "opening"),
        ("pass pass", "pass", "8H", "opening"),
        ("8S", "9H", "pass", "overcall"),
        ("8S pass 9S", "pass", "10H", "overcall"),
        ("8H pass", "10H", "10H", "raise"),
        ("8H pass", "pass", "10H", "raise"),
        ("8H pass", "pass", "21S", "switch"),
        ("8H pass", "9NT", "10H", "switch"),
        ("8H 9S", "10H", "pass", "compete"),
        ("8H 12S", "coinche", "pass", "coinche"),
        ("8H 12S", "pass", "coinche", "coinche"),
        ("8H coinche", "pass", "pass", "surcoinche"),
        ("8H coinche pass", "pass", "pass", "forced"),
        ("capot-H pass", "pass", "pass", "forced"),
    ],
)
def test_kinds(auction, call, best, kind):
    assert kind_of(parse_auction(auction, RULES), parse_call(call, RULES), best) == kind


@pytest.mark.parametrize(
    ("cost", "error", "grade"),
    [
        (0, 0, "good"),
        (0.49, 3, "good"),
        (0.5, 0.1, "doubtful"),
        (2, 0.1, "mistake"),
        (5, 2, "blunder"),
        (9, 4.5, "doubtful"),
    ],
)
def test_grades_go_by_the_cost_and_its_error(cost, error, grade):
    assert grade_of(CallRow("pass", 0, 0, cost, error)) == grade
    # In a match the points count for nothing.
    assert grade_of(CallRow("pass", 0, 0, 50, 0, 0.5, 0, cost / 100, error / 100)) == grade


def test_ask_review_and_batch_all_grade(blot, tmp_path):
    asked = blot("ask", "20S", RUBBISH, "--json", *QUICK).json["question"]
    assert (asked["kind"], asked["grade"]) == ("opening", "blunder")
    assert "Grade: blunder. Kind of call: opening." in blot("ask", "20S", RUBBISH, "--no-auction", *QUICK).out
    review = blot("review", HAND, "--seat", 2, "--auction", "8S 20D pass pass pass", *QUICK).out
    assert ["2", "20♦", "overcall", "no", "blunder"] in [line.split()[:5] for line in review.splitlines()]

    (tmp_path / "in.csv").write_text(f"hand,call\n{RUBBISH},20S\n{RUBBISH},\n")
    header, graded, plain = csv.reader(io.StringIO(blot("batch", tmp_path / "in.csv", *QUICK).out))
    assert header[-3:] == ["problem", "kind", "grade"]
    assert (graded[-2:], plain[-2:]) == (["opening", "blunder"], ["", ""])


def test_a_users_own_grade_column_is_kept_and_ours_is_replaced(blot, tmp_path):
    (tmp_path / "in.csv").write_text(f"hand,call,Grade\n{RUBBISH},20S,mine\n")
    first = blot("batch", tmp_path / "in.csv", "--features", *QUICK)
    (row,) = csv.DictReader(io.StringIO(first.out))
    assert (row["input_Grade"], row["grade"], "input_Grade" in first.err) == ("mine", "blunder", True)
    (tmp_path / "out.csv").write_text(first.out)
    assert blot("batch", tmp_path / "out.csv", "--features", *QUICK).out == first.out
