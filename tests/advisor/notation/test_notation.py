import contextlib
import csv

import pytest
from hypothesis import given
from hypothesis import strategies as st

from advisor import InputError, Rules, parse_hand
from advisor.game.auction import Auction
from advisor.game.calls import Bid
from advisor.game.cards import DECK, SUITS, Hand, Strain
from advisor.language import speaking
from advisor.notation import parse_auction, parse_call, words
from advisor.wording.spelling import call_text

CLUB, LONG = Rules(), Rules("traditional")
RANKS = [
    "7 8 9 10 J Q K A",
    "7 8 9 T J Q K A",
    "7 8 9 10 В Д К Т",
    "seven eight nine ten jack queen king ace",
    "7 8 9 10 валет дама король туз",
    "յոթ ութ ինը 10 վալետ տիկին արքա աս",
    "7 8 9 10 valet dama tagavor tuz",
]
SUIT_NAMES = [
    "S H D C",
    "♠ ♥ ♦ ♣",
    "♤ ♡ ♢ ♧",
    "♠️ ♥️ ♦️ ♣️",
    "пики черви бубны трефы",
    "ղառ սիրտ քյափ խաչ",
    "ghar sirt qyap xach",
]
hands = st.lists(st.sampled_from(DECK), min_size=8, max_size=8, unique=True)
ranks = st.sampled_from(RANKS).map(lambda names: dict(zip(RANKS[0].split(), names.split(), strict=True)))


@given(hands, ranks, st.sampled_from(SUIT_NAMES), st.data())
def test_a_hand_reads_back_from_any_notation(cards, rank_names, suit_names, data):
    inside = data.draw(st.sampled_from(["", " ", "\u00a0"] if len(rank_names["A"]) == 1 else [" "]))
    between = data.draw(st.sampled_from([inside, " ", ",", ", ", "; ", " / ", "\t", " - "]))
    if data.draw(st.booleans()):
        groups = [([card for card in cards if card.suit == suit], suit) for suit in data.draw(st.permutations(SUITS))]
    else:
        groups = [([card], card.suit) for card in cards]
    order = data.draw(st.sampled_from([1, -1]))
    text = between.join(
        inside.join([suit_names.split()[suit], *(rank_names[card.rank] for card in held)][::order])
        for held, suit in groups
        if held
    )
    assert parse_hand(data.draw(st.sampled_from([str, str.upper, str.lower]))(text)) == Hand.of(cards)


@given(hands, st.sampled_from(["", "-", "—"]))
def test_a_dotted_hand_reads_back(cards, void):
    text = ".".join("".join(card.rank for card in cards if card.suit == suit) or void for suit in SUITS)
    assert parse_hand(text) == Hand.of(cards)


@pytest.mark.parametrize(
    "text",
    [
        "♥J 9♥ AH 7♥ ♠A 10♠ K♦ ♣8",
        "ghar as 10, sirt as valet 9 7, qyap tagavor, xach 8",
        "Тп 10п Тч Вч 9ч 7ч Кб 8т",
        "п: Т 10, ч: Т В 9 7, б: К, к: 8",
        "♥ valet 9 7 as, ♠ tas as, ♦ karol, ♣ ut",
        "JН 9Н АН 7Н АS 10S КD 8С",
        "ace of spades, ten of spades, hearts A J 9 7, king of diamonds and 8 of clubs",
        ["JH", "9H", "AH", "7H", "AS", "10S", "KD", "8C"],
    ],
)
def test_mixed_ways(text):
    assert str(parse_hand(text)) == "AS 10S AH JH 9H 7H KD 8C"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("T♠ 9♦ Т♥ В♥ 9♥ 7♥ К♦ 8♣", "ten .* ace"),
        ("Т♠ Q♦ A♥ J♥ 9♥ 7♥ K♦ 8♣", "ten .* ace"),
        ("♠ A K ♥ Q J 9 ♦ 8 7 10 ♣", "could be .*AS.* or .*AH"),
        ("♠ ♥ ♦ ♣", "has 0 cards"),
        ("♥ J 9 7 8 10 ♦, ♠ A 10 9", "Cannot tell"),
        ("п: 10 9, ч: В 9 7, б: 9, т: 8", "7 cards"),
        ("п 10 9, ч В 9 7, б 9, т 8", "rank or clubs"),
        ("♥J 9♠ 10 ♦A K Q J 9", "Cannot tell"),
        ("hearst A K Q J 10 9 8 7", 'mean "heart'),
        ("JH 9H AH 6H AS 10S KD 8C", "6H.*no 2 to 6"),
        ("AT.AJ97.K8", "Cannot tell"),
    ],
)
def test_what_is_unclear_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_hand(text)


@pytest.mark.parametrize("language", ["en", "hy", "ru"])
@given(st.randoms(), st.sampled_from([" ", ", ", " - "]))
def test_an_auction_reads_back_as_it_is_shown(language, random, between):
    auction = Auction(CLUB)
    while not auction.over and random.random() < 0.9:
        bids = auction.legal_bids()
        auction = auction.after(random.choice([*auction.legal_words(), *bids[:1], *random.sample(bids, bool(bids))]))
    with speaking(language):
        shown = [call_text(str(call)).translated() for call in auction.calls]
    assert parse_auction(between.join(shown), CLUB) == parse_auction(auction.calls, CLUB) == auction


def test_every_word_for_a_strain_or_a_call():
    for strain, names in [*words.SUIT_WORDS.items(), (Strain.NT, words.NO_TRUMP_WORDS)]:
        for name in names.split():
            assert parse_auction(f"{name} 9 10 {name}", CLUB).calls == (Bid(9, strain), Bid(10, strain))
    for call, names in words.CALL_WORDS.items():
        assert {parse_call(name.upper(), CLUB) for name in names.split()} == {call}


@pytest.mark.parametrize("text", ["8S,,9H", "8S, -, 9H", "- 8S", "8S 26H capot 27S"])
def test_unclear_auctions_are_refused(text):
    with pytest.raises(InputError, match=r"gap|could be"):
        parse_auction(text, LONG)


def test_levels_above_25():
    assert parse_auction("8S 26H capot pass", LONG).bid == Bid(26, Strain.H, capot=True)
    assert [str(parse_call(text, LONG)) for text in ("25H", "80H", "25capot-H", "hearts capot 27", "90 hearts")] == [
        *("25H", "80H", "capot-H", "27capot-H", "9H")
    ]
    with pytest.raises(InputError, match="could be 8H or 80H"):
        parse_call("80 hearts", LONG)


@given(st.text() | st.text("♠♥AKTТ10987shdc.,-: capotx²٣\x1b[", max_size=40))
def test_any_text_gives_a_result_or_one_clean_line(text):
    for read in (parse_hand, lambda text: parse_call(text, LONG), lambda text: parse_auction(text, CLUB)):
        with contextlib.suppress(InputError):
            try:
                read(text)
            except InputError as error:
                assert str(error).isprintable()  # noqa: PT017
                raise


def test_forms_that_people_type(shared):
    with open(shared / "data/notation.tsv", encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    assert rows
    for row in rows:
        read = parse_hand if row["kind"] == "hand" else lambda text: parse_call(text, CLUB)
        if row["means"].startswith("error"):
            with pytest.raises(InputError):
                read(row["typed"])
        else:
            assert str(read(row["typed"])) == row["means"]


@pytest.mark.parametrize(
    ("text", "call"),
    [("9 առանց կոզրի", "9NT"), ("9 aranc kozri", "9NT"), ("8 буба", "8D"), ("քոնտրա", "coinche")],
)
def test_words_as_they_are_spoken(text, call):
    assert str(parse_call(text, Rules())) == call
