import csv

import pytest

from advisor import Rules, Score, score_deal


@pytest.mark.parametrize(
    ("contract", "deal", "expected"),
    [
        ("10H", {"points": 116, "belote": "declarers"}, (True, 24, 5)),
        ("8H", {"points": 86}, (True, 17, 8)),
        ("8H", {"points": 86, "rules": "traditional"}, (True, 16, 8)),
        ("14H", {"points": 147, "rules": "traditional"}, (True, 29, 1)),
        ("14H", {"points": 147, "rules": Rules("traditional", rounding="defenders")}, (True, 28, 2)),
        ("14H", {"points": 148, "rules": Rules(rounding="defenders")}, (True, 29, 1)),
        ("15H", {"points": 147, "rules": Rules(rounding="defenders", made_on="rounded")}, (False, 0, 31)),
        ("13H", {"points": 129}, (False, 0, 29)),
        ("13H", {"points": 126, "rules": Rules(made_on="rounded")}, (True, 26, 4)),
        ("capot-H", {"points": 162}, (False, 0, 41)),
        ("capot-H", {"points": 162, "declarers_declarations": 100}, (False, 0, 51)),
        ("16H", {"points": 162}, (True, 32, 0)),
        ("16H", {"tricks": "all"}, (True, 41, 0)),
        ("capot-NT", {"tricks": "all"}, (True, 75, 0)),
        ("8H", {"tricks": "none", "declarers_declarations": 100}, (True, 18, 25)),
        ("8H", {"tricks": "none", "declarers_declarations": 100, "rules": "traditional"}, (False, 0, 43)),
        ("9NT", {"points": 100, "coinched": True}, (True, 52, 0)),
        ("9H", {"points": 80, "surcoinched": True}, (False, 0, 52)),
        ("12H", {"points": 80, "belote": "declarers", "rules": Rules(belote_stays=True)}, (False, 2, 28)),
        (
            "10H",
            {"points": 90, "belote": "declarers", "defenders_declarations": 20, "rules": Rules(belote_always=False)},
            (False, 0, 28),
        ),
    ],
)
def test_scores(contract, deal, expected):
    assert score_deal(contract, **deal) == Score(*expected)


def test_published_scores(shared):
    with open(shared / "data/scoring-examples.csv", newline="") as file:
        rows = list(csv.DictReader(file))
    assert rows
    for row in rows:
        taken = row["card_points_or_tricks"]
        score = score_deal(
            row["contract"],
            **{"points" if taken.isdigit() else "tricks": taken},
            declarers_declarations=row["declarers_declarations"],
            defenders_declarations=row["defenders_declarations"],
            belote=row["belote"] or None,
            coinched=row["state"] == "coinched",
            surcoinched=row["state"] == "surcoinched",
            rules=row["rules"],
        )
        assert (score.declarers, score.defenders) == (int(row["declarers"]), int(row["defenders"])), row


def test_command(blot):
    run = blot("score", "10H", "--points", 116, "--belote", "declarers", "--json")
    assert run.json == {"made": True, "declarers": 24, "defenders": 5}
    assert "--tricks all" in blot("score", "10H", "--points", 162).err


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("10H", "--points"),
        ("10H --points 163", "163"),
        ("10H --points 100 --tricks all", "either"),
        ("10H --tricks some", "some"),
        ("pass --points 100", "no contract"),
        ("9NT --points 100 --belote declarers", "no belote"),
        ("10H --points 100 --declarers-declarations 25", "25"),
        ("10H --points 100 --declarers-declarations 20 --defenders-declarations 20", "one side"),
    ],
)
def test_impossible_deals_are_refused(blot, arguments, cause):
    assert blot("score", *arguments.split()).refused(cause)


def test_the_bidders_count_on_the_same_pot():
    from advisor.game.scoring import POT
    from kernels.deals import cards

    assert cards.POT == POT == 16
