import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from advisor import InputError, Rules, parse_hand
from advisor.notation import parse_call, parse_cards, parse_description

SPELLINGS = {
    "2 aces": ["2aces", "two aces", "aces 2", "2 туза", "два туза", "2 աս", "երկու տուզ", "erku tuz"],
    "2+ aces": ["2-4 aces", "at least 2 aces", "не меньше двух тузов", "առնվազն 2 աս"],
    "1 jack": ["1 jacks", "1 В", "one J"],
    "0-1 hearts": ["0–1 ♥", "at most one heart", "0-1 черви", "0-1 սիրտ"],
    "4+ spades": ["4+♠", "4 + S", "4+ пик", "4+ պիկ"],
    "7+ hearts": ["7 or more hearts"],
    "7-7 hearts": [],
    "8+ hearts": ["8-8 hearts"],
    "no aces": ["0 aces", "нет тузов", "без тузов", "աս չկա"],
    "no hearts": ["void in hearts", "черви нет"],
    "no JH": ["not ♥J", "no jack of hearts", "нет В черви", "нет валета червей", "սիրտ վալետ չկա"],
    "no AS": ["no as"],
    "no JH, no 9H": ["no JH 9H", "no ♥J9", "нет В 9 черви"],
    "terz": ["a terz", "терц", "թերզ"],
    "terz hearts": ["терц в червях"],
    "fifty": ["50", "полтинник", "հիսուն"],
    "hundred": ["100", "сотня", "квинта", "հարյուր"],
    "carre": ["Carré", "каре", "рамки", "կարե"],
    "no carre": ["нет рамок"],
    "AS, no hearts": ["S A, H none", "пики Т, черви нет"],
    "belote hearts": ["belote in ♥", "белот черви", "բլոտ սիրտ"],
    "no declarations": ["нет объявлений", "հայտարարություն չկա"],
    "JH 9H, 4+ hearts, no aces": ["4+ hearts, jh; no aces, 9 hearts, 4+ hearts"],
}


@pytest.mark.parametrize("canonical", SPELLINGS)
def test_conditions(canonical):
    assert {str(parse_description(text)) for text in (canonical, *SPELLINGS[canonical])} == {canonical}


@pytest.mark.parametrize(
    "text",
    ["7 hearts", "8 hearts", "7-8 hearts", "J, 9 hearts", "JH+9H", "-.AJ.-.7", "void.AJ.void.7", "♠ A K ♥ void"],
)
def test_cards_stay_cards(text):
    assert parse_description(text) == (parse_cards(text), ())


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("aces", "2 aces"),
        ("2 acse", "2 aces"),
        ("3-1 aces", "Cannot read"),
        ("2 aces 4+ spades", "commas"),
        ("JH no 9H", "commas"),
        ("carre hearts", "Cannot read"),
        ("5 aces", "only 4"),
        ("belote", "needs a suit"),
        ("2 aces, JZ", "no card"),
        (", ".join(f"0-{n} {suit}" for n in range(1, 4) for suit in "SHDCAKQJ") + ", no ♥AKQJT987 ♠A", "over 32"),
    ],
)
def test_refusals(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_description(text)


WORDS = "0 1 2 7 8 10 2+ 7+ 0-1 7-8 no нет չկա aces hearts ♠ J JH a terz belote carre at least most , , - + ."


@given(st.lists(st.sampled_from(WORDS.split()) | st.text(max_size=3), max_size=5).map(" ".join))
def test_any_text_is_refused_or_reads_back_from_its_spelling(text):
    with contextlib.suppress(InputError):
        description = parse_description(text)
        text = None
    assert text is not None or parse_description(str(description)) == description


def test_more_armenian_words():
    assert [str(parse_call(text, Rules())) for text in ("կապույտ պիկ", "kapuyt sirt")] == ["capot-S", "capot-H"]
    assert parse_hand("պիկ A K Q J 10 9 8 7") == parse_hand("AKQJT987.-.-.-")
