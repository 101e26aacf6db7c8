"""Each claim about a card is counted again from whole deals, by the rules of play alone."""

from itertools import islice

import pytest

import advisor
from advisor import Hand, Table
from advisor.analysis.cards import simulate
from advisor.analysis.cards.contrast import Comparison
from advisor.analysis.cards.courses import CARDS
from advisor.analysis.cards.ideas import Ideas
from advisor.answer.contrast import Claim
from advisor.engine import Engine
from advisor.game.cards import DECK
from advisor.game.play import Tricks, legal_cards, points, strength, winner
from advisor.game.seats import OTHERS
from advisor.question.sampling import Sampling
from advisor.wording.cards.claims import claim_text
from advisor.wording.cards.proof import proof
from benchmarks.study.reasons import positions

YOU, PARTNER, US, THEM = {0}, {2}, {0, 2}, {1, 3}

RARER = {"avoids-ruff", "draws-trumps", "stops-ruff", "cashes", "banks-points", "saves-card", "spares-partner"}
RARER |= {"leads-into", "stops-capot"}


class Rest:
    """One deal from the trick in progress on. Players count from us."""

    def __init__(self, play, numbers):
        self.trump, done = play.tricks.trump, len(play.tricks.tricks)
        whole = Tricks.of([*play.played[: 4 * done], *(CARDS[n] for n in numbers)], self.trump, play.tricks.rules)
        self.tricks = [trick.cards for trick in whole.tricks[done:]]
        self.takers = [(trick.winning_seat(self.trump) - play.seat) % 4 for trick in whole.tricks[done:]]
        self.holder = {card: (seat - play.seat) % 4 for seat, _trick, card in whole.plays()}
        self.card_points = whole.card_points(play.seat % 2)

    def top(self, at):
        return self.tricks[at][winner(self.tricks[at], self.trump)]

    def ruff(self, at, players, suit=None):
        led = self.tricks[at][0].suit
        return self.takers[at] in players and self.top(at).suit is not led and suit in (None, led)

    def any_ruff(self, players, suit=None):
        return any(self.ruff(at, players, suit) for at in range(len(self.tricks)))

    def when(self, card):
        return next(at for at, trick in enumerate(self.tricks) if card in trick)

    def wins(self, card):
        return self.top(self.when(card)) == card

    def goes_to(self, card, players):
        return self.takers[self.when(card)] in players

    def is_master(self, card):
        left = [each for trick in self.tricks[1:] for each in trick if each.suit is card.suit]
        return card == max(left, key=lambda each: strength(each, self.trump), default=None)


EVENTS = {
    "takes-trick needed-trick setting-trick": lambda rest, card, best: rest.takers[0] in US,
    "keeps-lead": lambda rest, card, best: rest.takers[0] in YOU,
    "cheap-loss": lambda rest, card, best: rest.takers[0] in THEM,
    "points-to-partner": lambda rest, card, best: rest.takers[0] in PARTNER,
    "partners-suit": lambda rest, card, best: rest.takers[0] in PARTNER and not rest.ruff(0, PARTNER),
    "partner-ruffs": lambda rest, card, best: rest.ruff(0, PARTNER),
    "avoids-ruff forces": lambda rest, card, best: rest.ruff(0, THEM),
    "wins-cheaply": lambda rest, card, best: rest.takers[0] in YOU and rest.when(card) > 0 and rest.wins(card),
    "leaves-to-partner": lambda rest, card, best: rest.takers[0] in PARTNER and rest.when(card) > 0 and rest.wins(card),
    "draws-trumps stops-ruff": lambda rest, card, best: rest.any_ruff(THEM),
    "keeps-trump ruff-later": lambda rest, card, best: rest.any_ruff(YOU),
    "ruff-for-partner": lambda rest, card, best: rest.any_ruff(PARTNER),
    "singleton shortens-suit": lambda rest, card, best: rest.any_ruff(YOU, best.suit),
    "cashes": lambda rest, card, best: rest.ruff(rest.when(card), THEM, card.suit),
    "wins-now keeps-winner keeps-guard leads-away sets-up later-trick": lambda rest, card, best: rest.wins(card),
    "banks-points saves-card": lambda rest, card, best: rest.goes_to(card, THEM),
    "spares-guard": lambda rest, card, best: (
        rest.wins(card) and any(trick[0].suit is card.suit for trick in rest.tricks[: rest.when(card)])
    ),
    "makes-master": lambda rest, card, best: rest.is_master(card),
    "catches-card draws-high-trump": lambda rest, card, best: rest.holder[card] in THEM and rest.goes_to(card, US),
    "spares-partner": lambda rest, card, best: rest.holder[card] in PARTNER and rest.goes_to(card, THEM),
    "leads-into": lambda rest, card, best: rest.holder[card] in THEM and rest.wins(card),
    "last-trick loses-early": lambda rest, card, best: rest.takers[-1] in US,
    "plays-for-capot": lambda rest, card, best: set(rest.takers) <= US,
    "stops-capot": lambda rest, card, best: set(rest.takers) <= THEM,
}
EVENT = {code: event for codes, event in EVENTS.items() for code in codes.split()}


@pytest.fixture
def compared(monkeypatch):
    """Each comparison that is made, after its run and its sample."""
    made = []

    def comparison(run, sample, advice):
        made.append((run, sample, Comparison(run, sample, advice)))
        return made[-1][-1]

    monkeypatch.setattr(simulate, "Comparison", comparison)
    return made


def check_claim(advice, comparison, rests):
    claim, best, other = advice.contrast.claim, comparison.best.card, comparison.other.card
    trump, tolerance = advice.play.tricks.trump, 1e-9 if claim.deals else 0.2
    for said, each in zip((claim.chance, claim.otherwise), rests, strict=True):
        counted = comparison.shares @ [EVENT[claim.code](rest, claim.card, best) for rest in each]
        assert said == pytest.approx(counted, abs=tolerance)
    if claim.code == "cheap-loss":
        assert (points(best, trump) < points(other, trump), claim.otherwise > 0.5) == (True, True)
    elif claim.code == "points-to-partner":
        assert (points(best, trump) > points(other, trump), claim.chance > 0.5) == (True, True)
    else:
        assert (claim.otherwise - claim.chance if claim.code in RARER else claim.chance - claim.otherwise) > 0.01


def check_proof(advice):
    hands, *sequels = advice.contrast.proof
    play = advice.play
    assert hands["you"] == Hand.of(play.hand)
    for sequel in sequels:
        left = {(play.seat + turns) % 4: set(hands[name]) for name, turns in {"you": 0, **OTHERS}.items()}
        assert sequel.tricks.cards[: len(play.played) + 1] == (*play.played, sequel.card)
        for seat, trick, card in islice(sequel.tricks.plays(), len(play.played), None):
            assert card in legal_cards(left[seat], trick, play.tricks.trump, play.tricks.rules)
            left[seat].remove(card)
        assert not any(left.values())
    assert sequels[0].tricks.cards != sequels[1].tricks.cards


@pytest.mark.parametrize("seed", range(8))
def test_every_claim_and_proof_is_borne_out(seed, compared):
    engine = Engine(Sampling.read(256, threads=1), Table(), explain=True)
    advices = [advice for view in positions(2, 100 + seed) if (advice := engine.on_card(view)).contrast]
    assert advices
    for advice, (run, sample, comparison) in zip(advices, compared, strict=True):
        courses = comparison.best, comparison.other
        rests = [[Rest(advice.play, numbers) for numbers in course.numbers] for course in courses]
        for course, each in zip(courses, rests, strict=True):
            results = run._tried(sample, course.card)[0].result[comparison.deals]
            declarers = [rest.card_points if advice.play.we_declare else 162 - rest.card_points for rest in each]
            assert declarers == (results - 1).clip(0, 162).tolist()
        for idea in Ideas(advice.play, *courses, decides=bool(seed % 2)):
            for course, each in zip(courses, rests, strict=True):
                expected = [EVENT[idea.code](rest, idea.card, courses[0].card) for rest in each[:32]]
                assert idea.event(course)[:32].tolist() == expected, idea.code
        if advice.contrast.claim:
            check_claim(advice, comparison, rests)
        if advice.contrast.proof:
            check_proof(advice)


def test_every_claim_has_its_own_words():
    best, other, card = DECK[:3]
    assert len({str(claim_text(Claim(code, card, 0.8, 0.3, None), best, other)) for code in EVENT}) == len(EVENT)


def test_a_part_of_the_deals_proves_no_certainty():
    text = str(claim_text(Claim("last-trick", None, 1, 0, 90), *DECK[:2]))
    assert ">95% of the time, against <5%" in text


def explained(hand, auction, played="", **options):
    return advisor.play(hand, auction=auction, played=played, explain=True, threads=1, **options)


@pytest.mark.parametrize(
    ("hand", "auction", "played", "card", "code"),
    [
        ("K8.9A.A87.7", "11H pass pass pass", "JH", "9H", "makes-master"),
        ("A8.KQJ7.8.7", "pass 10NT pass pass pass", "", "7C", "sets-up"),
        ("87.AT.AT.AT", "12NT pass pass pass", "", "AH", "loses-early"),
        ("T87.-.T7.K87", "capot-H pass pass pass", "JH 8H 7H", "7D", "keeps-guard"),
        ("AT.J9A7.K.8", "11H pass pass pass", "", "AS", "draws-trumps"),
    ],
)
def test_a_coachs_idea_is_named(hand, auction, played, card, code):
    assert explained(hand, auction, played, card=card).reasons[0].code == code


def test_the_contracts_need_comes_before_likely_declarations():
    line = explained("A87.97.7.K8", "pass pass 11H pass pass pass", deals=2000).reasons[-1].message
    assert line == "The contract needs 110 card points, or 70 if 40 in bonuses count."


def test_a_sure_bonus_is_counted_apart_from_the_likely_ones():
    played = "AC 10C 9C JC, 7C 8D 8C KC, 7H QH AH"
    line = explained("KQJ87.-.9.98", "pass 10H 11S pass pass pass", played, silent=False).reasons[-1].message
    assert line.endswith("needs 67 more card points beside 20 in bonuses, or 47 if 40 in bonuses count.")


def test_a_contract_that_a_sure_bonus_has_made_hangs_on_no_likely_one():
    played = "JH 7D 9H 7H, 8D 10D AD JD, AS 7S 10C 8S"
    advice = explained("AQ.A9.AQ.A8", "11H pass 12H pass pass pass", played, silent=False)
    assert advice.bonus > advice.sure_bonus
    assert advice.reasons[-1].message.endswith("The contract is made.")


def test_a_card_that_makes_no_difference_gets_one_line_and_no_proof():
    played = "AC QC 10C 8C, KC 9H 7C JC, 7H QH AH 10H, AD 9D 8D QD, 7D 10D KH JH, KS 7S AS"
    advice = explained("QJ.K987.8.Q", "8NT 9H pass 11NT pass 12H pass pass pass", played, silent=False)
    assert ([line.code for line in advice.reasons], proof(advice)) == (["no-difference"], None)
