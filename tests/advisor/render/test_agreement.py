"""No answer seems to contradict itself or its tables. The checks read the printed text, as a player does."""

import random
import re

import pytest

import advisor
from advisor.game.auction import Auction
from advisor.game.calls import Bid, Word
from advisor.game.cards import DECK, SUITS, Hand
from advisor.render.calls.answer import show_answer
from advisor.render.live.session import show_answer_at_table
from advisor.wording.spelling import call_text

REPORTED = [
    ("J9A8.A7.A.8", "12S", None),
    ("J8.JT.J7.J9", "10S pass 12S", None),
    ("Q8.K7.Q9.87", "10S pass pass", "60:95"),
    ("J9T.A87.A.8", "8S pass 10S", None),
]
LATER = re.compile(r"^If they later bid over (\d+\S+?)[:,] (.*)\.$", re.MULTILINE)


def dealt(seed):
    """A hand, an auction that the opponents have bid in, and for one in three a match score."""
    dice = random.Random(seed)
    while True:
        auction, strains = Auction(advisor.Rules()), dice.sample(SUITS, 2)
        for turn in range(dice.randint(1, 6)):
            level = (auction.bid.level if auction.bid else 7) + dice.choice((1, 1, 2, 4))
            if not auction.over and level <= 24:
                auction = auction.after(Word.PASS if dice.random() < 0.4 else Bid(level, strains[turn % 2]))
        if not auction.over and any(isinstance(call, Bid) for call in auction.calls[-1::-2]):
            score = f"{dice.randrange(100)}:{dice.randrange(100)}" if seed % 3 == 0 else None
            return str(Hand.of(dice.sample(DECK, 8))), " ".join(map(str, auction.calls)), score


def spelled(call):
    return call_text(call).translated()


def level(bid):
    return int(re.match(r"\d+", bid)[0])


def table(text, title):
    """The figures of each row, without their errors, by its first cell."""
    lines = text.partition(title)[2].partition("\n\n")[0].splitlines()[3:]
    rows = (re.sub(r" ± [\d.]+|[%<>]| \((trap|bluff)\)", "", line).replace("capot ", "capot").split() for line in lines)
    return {name: list(map(float, figures)) for name, *figures in rows}


def plain_means(calls):
    """The rows of the table of calls, without the merit that comes first."""
    return {name: figures[1:] for name, figures in calls.items()}


def check_the_plan(advice, text, theirs):
    auction, best = advice.situation.auction, advice.best
    if (later := LATER.search(text)) is None:
        return
    over, steps = later.groups()
    assert best != "coinche"
    assert best != "pass" or not auction.after(Word.PASS).over
    assert over == spelled(str(auction.bid) if best == "pass" else best)
    assert ("on points alone" in steps) == bool(advice.situation.match_score)
    compete, coinche = (re.search(rf"{words} (\d+[♠♥♦♣N]T?)", steps) for words in ("compete up to", "coinche"))
    if compete:
        assert level(compete[1]) > level(over) + 1
        assert best != "pass" or auction.ours
    if coinche:
        assert level(coinche[1]) >= (level(compete[1]) if compete else level(over) + 1)
        assert coinche[1] in theirs
        assert all(row[2] >= row[1] for bid, row in theirs.items() if level(bid) >= level(coinche[1]))
    if "let them play" in steps:
        assert not coinche or level(coinche[1]) > level(over) + 1
        left_alone = (
            row for bid, row in theirs.items() if level(over) < level(bid) < level(coinche[1] if coinche else "99")
        )
        assert all(row[2] <= row[1] + 1 for row in left_alone)


def check_the_best_call(advice, reasons, calls, theirs):
    best, standing = spelled(advice.best), spelled(str(advice.situation.auction.bid))
    assert next(iter(calls)) == best.replace("capot ", "capot")
    in_match, first = bool(advice.situation.match_score), next(iter(calls.values()))
    for name, row in calls.items():
        if in_match and row[0] < first[0] and row[1] > first[1] + 2:
            assert re.search("wins the match more often|[Tt]he coinche gains|A coinche would pay", reasons), name
    if best in ("pass", "coinche") and standing in theirs:
        _makes, plain, coinched = theirs[standing]
        if (coinched - plain) * (1 if best == "pass" else -1) > 2:
            assert re.search("The coinche gains|A coinche would pay|wins the match more often|usual", reasons)
    if "The coinche gains" in reasons:
        assert best == "coinche"
    if "A coinche would pay" in reasons:
        assert best == "pass"


def check_the_chances(reasons, calls, theirs):
    for owner, bid, chance, rest in re.findall(r"^(Their )?(\d+\S+) makes [<>]?(\d+)%(.*)", reasons, re.MULTILINE):
        assert float(chance) == (theirs[bid][0] if owner else calls[bid][-1])
        if split := [int(each) for each in re.findall(r"(\d+)% when", rest)]:
            assert min(split) <= int(chance) <= max(split)
            assert "only with declarations" not in rest or split[1] <= 15


@pytest.mark.parametrize(("hand", "auction", "score"), [*REPORTED, *map(dealt, range(60))])
def test_an_answer_agrees_with_itself(capsys, hand, auction, score):
    advice = advisor.advise(hand, auction=auction, match_score=score, deals=600, threads=1, explain=True)
    show_answer(advice, details=True)
    text = capsys.readouterr().out
    show_answer_at_table(advice, in_full=False)
    brief, reasons = capsys.readouterr().out, text.partition("\n\n")[0]
    calls, theirs = plain_means(table(text, "What each call is worth")), table(text, "If they play the contract:")
    check_the_plan(advice, reasons, theirs)
    check_the_best_call(advice, reasons, calls, theirs)
    check_the_chances(reasons, calls, theirs)
    assert LATER.findall(brief) == LATER.findall(reasons)
    assert len(brief.splitlines()) <= 4


def test_there_is_no_plan_on_points_when_the_deal_may_end_the_match(blot):
    question = ("advise", "AT.AJ97.K.8", "--auction", "8S", "--deals", 600, "--match-score")
    assert [bool(LATER.search(blot(*question, score).out)) for score in ("10:20", "10:95", "95:10")] == [
        True,
        False,
        False,
    ]
