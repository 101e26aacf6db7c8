"""The short answer fits a screen and agrees with its verdict, and programs get the same reasons."""

import random
import re
import textwrap

import pytest

import advisor
from advisor.game.auction import Auction
from advisor.game.calls import Word
from advisor.language import LANGUAGES, speaking
from advisor.render.calls.answer import show_answer
from tests.helpers import HAND

BIG_HANDS = ["J8.J7.J8.J7", "AKQJT.A.87.-", "JA.J9.JT.JA", "J9.J9.J9.J9"]
LONGEST_AUCTION = " ".join(f"{level}S pass pass" for level in range(8, 24))
PLAY = {"auction": "10H pass pass pass", "deals": 200}


def position(seed):
    dice = random.Random(seed)
    rules = advisor.Rules(dice.choice(["club", "traditional"]))
    hand = dice.choice(BIG_HANDS) if seed % 2 else str(next(iter(advisor.random_hands(1, seed=seed))))
    auction = Auction(rules)
    for _turn in range(dice.choice([0, 0, 1, 2, 3, 5, 12])):
        after = auction.after(dice.choice([Word.PASS] * 9 + auction.legal_words() + auction.legal_bids()[:15]))
        auction = auction if after.over else after
    asked = dice.choice([None, "pass", str(dice.choice([*auction.legal_words(), *auction.legal_bids()]))])
    options = {"rules": rules, "auction": list(map(str, auction.calls)), "bluffs": seed % 7 == 0}
    return hand, asked, options | {"match_score": dice.choice([None, None, "40:75"])}


CROWDED = (
    "AKQJT.A.87.-",
    "pass",
    {
        "auction": LONGEST_AUCTION,
        "match_score": "10:20",
        "rules": advisor.Rules("traditional", sequences=[200, 300, 400], belote=90),
        "partner": "KH QH JH 10H 9H 8H, no AD, no KD, no QD, no JD, no 10D, no 9D, no AC, no KC, no QC, no JC",
        "left": "AD KD QD JD 10D 9D, no carre",
        "right": "AC KC QC JC 10C, no carre",
    },
)


@pytest.mark.parametrize(
    ("hand", "asked", "options"),
    [*map(position, range(40)), CROWDED, *((hand, None, {"no_auction": True}) for hand in BIG_HANDS)],
)
def test_it_fits_a_screen_and_its_costs_rise_from_the_best_call(capsys, hand, asked, options):
    given = options | {"deals": 300, "threads": 1, "explain": True}
    advice = advisor.ask(asked, hand, **given) if asked else advisor.advise(hand, **given)
    for language in reversed(LANGUAGES):
        with speaking(language):
            show_answer(advice)
        out = capsys.readouterr().out
        assert sum(len(textwrap.wrap(line, 80, break_on_hyphens=False)) or 1 for line in out.splitlines()) <= 36
    if advice.calls:
        best, *others = out.partition("What each call loses")[2].partition("\n\n")[0].splitlines()[3:]
        costs = [float(cost) for row in others for cost in re.findall(r"\d+\.\d", row)]
        assert ("best" in best, costs) == (True, sorted(costs))
    if options.get("no_auction") or advice.situation.auction.lowest_bids():
        assert "Net if your side plays" in out
    if not asked and not advice.bluffs:
        assert not re.search("trap|bluff", out)


@pytest.mark.parametrize("command", [["advise"], ["ask", "pass"], ["review", "--seat", 1]])
def test_the_plain_means_are_for_details(blot, command):
    question = [*command, HAND, "--auction", "8H 9S pass pass", "--deals", 200]
    assert not re.search("Worth|Merit", blot(*question).out)
    assert "Merit ranks the calls" in blot(*question, "--details").out


def test_all_implies_details(blot):
    assert "Merit ranks the calls" in blot("advise", HAND, "--all", "--deals", 200).out


@pytest.mark.parametrize(("name", "options"), [("advise", {"auction": "8S", "deals": 200}), ("play", PLAY)])
def test_reasons_are_english_in_json_and_in_the_language_asked_for_in_python(blot, name, options):
    question = getattr(advisor, name)
    plain = question(HAND, **options)
    english, russian = (question(HAND, explain=True, lang=lang, **options) for lang in (None, "ru"))
    assert (plain.reasons, "reasons" in plain.to_dict()) == (None, False)
    printed = blot(name, HAND, "--auction", options["auction"], "--deals", 200, "--json", "--lang", "ru").json
    assert printed["reasons"] == [{"code": each.code, "message": each.message} for each in english.reasons]
    assert all(each.message.isascii() for each in english.reasons)
    assert [each.code for each in russian.reasons] == [each.code for each in english.reasons] != []
    assert all(re.search("[а-я]", each["message"]) for each in russian.to_dict()["reasons"])
    with pytest.raises(advisor.InputError, match="lang"):
        question(HAND, explain=True, lang="fr", **options)
