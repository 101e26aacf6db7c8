"""Sentences are data until they are shown."""

import pytest

import advisor
from advisor.game.calls import Bid, Word
from advisor.game.cards import DECK, Strain
from advisor.language import speaking
from advisor.wording.calls.sentences import headline
from advisor.wording.calls.summary import reasons
from advisor.wording.spelling import CallText, CardText, call_text, calls_text, card_text
from tests.helpers import HAND, python


def test_a_sentence_has_the_language_of_its_showing_and_not_of_its_making():
    advice = advisor.advise(HAND, auction="8S", match_score="5:9", deals=200, explain=True)
    with speaking("hy"):
        made_in_armenian = list(reasons(advice))
    with speaking("ru"):
        expected = [line.translated() for line in reasons(advice)]
    assert [line.translated("ru") for line in made_in_armenian] == expected


def test_programs_get_english_with_canonical_spelling():
    advice = advisor.advise(HAND, deals=200)
    advice.best = "capot-H"
    sentence = headline(advice)
    with speaking("ru"):
        assert str(sentence) == "Your best call is capot-H."
    assert sentence.translated("en") == "Your best call is capot ♥."
    assert sentence.values == {"best": CallText(Bid(25, Strain.H, capot=True))}
    assert str(calls_text([Bid(9, Strain.NT), Word.PASS])) == "9NT, pass"


def test_every_call_and_card_is_found_from_its_canonical_spelling():
    calls = [*Word, *advisor.Rules("traditional").bids, Bid(30, Strain.NT, capot=True)]
    assert [call_text(str(call)) for call in calls] == list(map(CallText, calls))
    assert [card_text(str(card)) for card in DECK] == list(map(CardText, DECK))


def test_an_f_string_cannot_silently_lose_the_language():
    with pytest.raises(TypeError, match="language"):
        f"{call_text('10H')}"


def test_only_the_terminal_gets_stand_ins():
    program = (
        "from advisor.render.signs import on_screen; from advisor.wording.spelling import call_text;"
        "print(on_screen(call_text('10H')), ascii(call_text('10H').translated()))"
    )
    assert python("-c", program, PYTHONIOENCODING="ascii").out.split() == ["10H", ascii("10♥")]
