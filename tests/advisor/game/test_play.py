import csv
import json

import pytest

from advisor import Rules, parse_hand
from advisor.game.cards import Hand, Strain
from advisor.game.play import Tricks, legal_cards, shown_missing, winner
from advisor.game.scoring import score
from advisor.notation import parse_auction
from benchmarks.reference.bonuses import counted_bonuses
from benchmarks.reference.open_deal import OpenDeal
from tests.helpers import cards

CLUB = Rules()
SUIT_EACH = [
    list(parse_hand(hand)) for hand in ("AKQJT987.-.-.-", "-.AKQJT987.-.-", "-.-.AKQJT987.-", "-.-.-.AKQJT987")
]


@pytest.mark.parametrize(
    ("trick", "trump", "position"),
    [
        ("10H 9H 8H 7H", Strain.NT, 0),
        ("9H 10H JH 7H", Strain.NT, 1),
        ("10H 9H 8H 7H", Strain.H, 1),
        ("7D AS AC 10S", Strain.NT, 0),
        ("7D AS AC 10S", Strain.H, 0),
        ("AD 7H 10D AC", Strain.H, 1),
    ],
)
def test_who_wins_a_trick(trick, trump, position):
    assert winner(cards(trick), trump) == position


@pytest.mark.parametrize(
    ("hand", "trick", "rules", "allowed"),
    [
        ("JH 7H AS", "9H 8H", CLUB, "JH"),
        ("JH 7H AS", "9H 8H", Rules(beat_trump_lead=False), "JH 7H"),
        ("JH 7H AS", "AD 7D", CLUB, "JH 7H AS"),
        ("JH 7H AS", "AD 9H", CLUB, "JH"),
        ("JH 7H AS", "AD 9H", Rules(beat_trump_lead=False), "JH"),
        ("8H 7H AS", "AD 9H", CLUB, "8H 7H AS"),
        ("8H 7H AS", "AD 9H", Rules(undertrump=True), "8H 7H"),
        ("AH 7H AS", "AD 8H KH", CLUB, "AH"),
        ("AH 7H AS", "AD KH 8H", Rules(undertrump=True), "AH 7H AS"),
    ],
)
def test_trump_duties(hand, trick, rules, allowed):
    assert legal_cards(cards(hand), cards(trick), Strain.H, rules) == cards(allowed)


@pytest.mark.parametrize(
    ("card", "trick", "rules", "missing"),
    [
        ("7D", "AD", CLUB, ""),
        ("7H", "AH", CLUB, "JH 9H"),
        ("7H", "AH", Rules(beat_trump_lead=False), ""),
        ("7S", "AD 7D", CLUB, "AD 10D KD QD JD 9D 8D 7D"),
        ("7S", "AD 9H", CLUB, "JH AD 10D KD QD JD 9D 8D 7D"),
    ],
)
def test_what_a_card_shows(card, trick, rules, missing):
    assert str(Hand.of(shown_missing(*cards(card), tuple(cards(trick)), Strain.H, rules))) == missing


def test_an_illegal_card_changes_nothing():
    deal = OpenDeal(SUIT_EACH, Strain.H, 0, CLUB).after(*cards("AS"))
    before = repr(deal)
    with pytest.raises(ValueError, match="AD is not legal"):
        deal.play(*cards("AD"))
    assert (repr(deal), deal.turn) == (before, 1)


@pytest.mark.parametrize(("trump", "taken"), [(Strain.S, "all"), (Strain.H, "none"), (Strain.NT, "all")])
def test_a_capot_is_told_by_tricks(trump, taken):
    deal = OpenDeal(SUIT_EACH, trump, 0, CLUB)
    while not deal.over:
        deal.play(deal.legal()[0])
    assert (deal.taken(), deal.card_points(0) + deal.card_points(1)) == (taken, 162)


def test_legal_choices_and_points_of_strong_play(shared):
    for one in map(json.loads, (shared / "data/strong-play.jsonl").read_text().splitlines()):
        hands = [cards(one["hands"][(one["leader"] + seat) % 4]) for seat in range(4)]
        deal = OpenDeal(hands, Strain[one["trump"]], one["leader"] % 2, CLUB)
        for card, legal in zip(cards(one["plays"]), one["legal"], strict=True):
            assert set(deal.legal()) == set(cards(legal))
            deal.play(card)
        assert deal.taken() == {0: "none", 8: "all"}.get(one["tricks"], one["card_points"])


def disagreements(path, rules):
    """How many of another program's deals have a card that we refuse, and how many a score that we do not reach."""
    illegal = misscored = 0
    with path.open(newline="") as file:
        rows = list(csv.DictReader(file))
    assert len(rows) == 500
    for row in rows:
        hands = [list(parse_hand(row[f"hand{seat}"])) for seat in range(1, 5)]
        auction = parse_auction(row["auction"], rules)
        if auction.bid is None:
            continue
        side, trump = auction.bidder % 2, auction.bid.strain
        deal = OpenDeal(hands, trump, side, rules)
        try:
            for card in cards(row["played"]):
                deal.play(card)
        except ValueError:
            illegal += 1
            continue
        bonuses = counted_bonuses(hands, trump, rules)[:: 1 - 2 * side]
        found = score(auction.bid, auction.doubling, deal.taken(), *bonuses, rules)
        ours = [found.made, *(found.declarers, found.defenders)[:: 1 - 2 * side]]
        misscored += ours != [int(row[column]) for column in ("made", "score13", "score24")]
    return illegal, misscored


def test_every_card_and_score_of_two_other_programs(shared):
    bold, rules = shared / "data/bold-table.csv", Rules.load(shared / "data/bold-table.toml")
    assert disagreements(shared / "data/timid-table.csv", CLUB) == (0, 0)
    assert disagreements(bold, rules) == (0, 0)
    assert disagreements(bold, Rules.load(rules.to_dict() | {"beat_trump_lead": True}))[0] > 0
    assert disagreements(bold, Rules.load(rules.to_dict() | {"carre_cards_in_sequences": False}))[1] > 0


@pytest.mark.parametrize(("trick", "groups"), [("AD 8D", ["7D 9D"]), ("8D 7C", ["7D 9D"]), ("8D", ["7D", "9D"])])
def test_only_the_winning_card_of_a_trick_parts_two_equals(trick, groups):
    assert Tricks.of(cards(trick), Strain.C, CLUB).equals(cards("9D 7D")) == list(map(cards, groups))
