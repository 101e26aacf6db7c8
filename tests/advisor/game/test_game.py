"""What holds of every game, checked over random ones under random rules."""

from dataclasses import replace
from random import Random

import pytest

from advisor import Hand, InputError, Rules, parse_hand
from advisor.game.auction import Contract
from advisor.game.calls import Bid, Word
from advisor.game.cards import DECK, Card, Strain
from advisor.game.facts import description_of
from advisor.game.game import NEW_MATCH, Game
from advisor.game.moves import Dealt, Learned, MatchScore, Result, Scores, Seated
from advisor.notation import parse_description
from advisor.saved.moves import move_text, read_move
from benchmarks.reference.bonuses import counted_bonuses
from tests.advisor.play.deal import HANDS, PLAYED
from tests.helpers import cards

SWITCHES = [
    "jumps",
    "no_trump",
    "undertrump",
    "beat_trump_lead",
    "needs_a_trick",
    "belote_always",
    "belote_stays",
    "eights_cancel",
]


def random_rules(random):
    return Rules(
        random.choice(["club", "coinche-bonuses", "traditional"]),
        target=random.choice([40, 101]),
        passes_to_end=random.choice([3, 4]),
        belote=random.choice([0, 20, 500]),
        rounding=random.choice(["each", "remainder", "defenders"]),
        both_reach_target=random.choice(["higher", "contract"]),
        **{switch: random.random() < 0.5 for switch in SWITCHES},
    )


def random_hands(random):
    deck = random.sample(DECK, len(DECK))
    deck[:14] = sorted(deck[:14], key=lambda card: card.bit)  # which makes declarations common
    return tuple(random.sample([Hand.of(deck[at : at + 8]) for at in range(0, 32, 8)], 4))


def random_match(seed):
    """The game after each of its moves."""
    random = Random(seed)
    games = [Game(random_rules(random)).after(Seated(random.randrange(4)), MatchScore(NEW_MATCH))]
    while (game := games[-1]).won is None:
        if game.on_turn is None:
            games.append(game.after(Dealt(random_hands(random))))
        else:
            passes = game.deal.is_bidding and random.random() < 0.7
            games.append(game.after(Word.PASS if passes else random.choice(game.legal[:12])))
    return games


@pytest.fixture(scope="module", params=range(12))
def games(request):
    return random_match(request.param)


def test_a_game_is_its_moves(games):
    last = games[-1]
    assert Game.of([read_move(move_text(move), last.rules) for move in last.moves], last.rules) == last
    for game in games[::17]:
        assert last.at(len(game.moves)) == game


def test_just_the_legal_moves_are_taken(games):
    for game in games[1::5]:
        for move in (*DECK, *Word, *game.rules.bids[::7]):
            if move in game.legal:
                assert game.after(move).deal.actions == (*game.deal.actions, move)
            else:
                with pytest.raises(InputError):
                    game.after(move)


def test_the_scores_add_up_and_the_dealer_moves_on(games):
    last = games[-1]
    assert last.score == tuple(map(sum, zip(*(deal.result for deal in last.deals), strict=True)))
    assert max(last.score) >= last.rules.target
    assert [deal.seat for deal in last.deals] == [(last.deals[0].seat - at) % 4 for at in range(len(last.deals))]
    for deal in (deal for deal in last.deals if deal.contract):
        assert deal.tricks.card_points(0) + deal.tricks.card_points(1) == 162
        bonuses = counted_bonuses(list(map(list, deal.hands)), deal.tricks.trump, deal.rules)
        assert sum(each.declaration.points for each in deal.reckoning.declared) == sum(map(sum, bonuses))
    with pytest.raises(InputError, match="match is over"):
        last.after(Dealt(last.deal.hands))


def test_a_view_has_no_hindsight_and_only_what_the_table_has_shown(games):
    for game in (game for game in games[::3] if game.deal):
        whole = games[-1].deals[len(game.deals) - 1]
        for seat in range(4):
            view = game.view(seat)
            assert view == whole.view(seat, game.deal.turn)
            assert view.hands == tuple(whole.hands[seat] if each == seat else Hand() for each in range(4))
            for other, claim, _turn in view.facts:
                assert view.tricks.played_by[other]
                if isinstance(claim, Card):
                    assert any(other == at and claim in each.cards for at, each in whole.reckoning.declared)


def test_one_who_follows_with_hidden_hands_may_enter_every_card_and_gets_the_same_score(games):
    for whole in games[-1].deals[:3]:
        followed = Game(whole.rules).after(Seated(whole.seat), Dealt((whole.hand,)))
        for turn, action in enumerate(whole.actions, 1):
            assert action in followed.legal
            followed = followed.after(action)
            for seat in {fact.seat for fact in whole.view().facts if fact.turn == turn}:
                heard = [fact.claim for fact in whole.facts if (fact.seat, fact.turn) == (seat, turn)]
                followed = followed.after(Learned(seat, description_of(heard)))
        assert followed.deal.result == whole.result
        assert set(followed.deal.facts) == set(whole.view().facts)


def test_a_hidden_hand_is_offered_only_what_it_may_hold():
    game = Game(Rules()).after(Dealt((parse_hand(HANDS[0]),)), Contract(Bid(10, Strain.H), 0), *cards("JH 7C 7D"))
    assert set(game.legal) == set(cards("KH QH 10H 8H"))  # the other two have shown that they have none


def test_a_fact_counts_from_its_own_time():
    start = Game(Rules()).after(Dealt((parse_hand(HANDS[0]),)), Bid(10, Strain.H))
    game = start.after(Learned(1, parse_description("terz")), *[Word.PASS] * 3, *cards(PLAYED)[:5])
    assert [bool(view.facts) for view, _action in game.deal.decisions()] == [False, True, True]
    assert game.view(at=len(start.moves)) == start.view()


@pytest.mark.parametrize("stays", [False, True])
@pytest.mark.parametrize(("result", "won"), [((24, 52), True), ((0, 76), False)])
def test_who_won_the_contract_does_not_hang_on_the_worth_of_belote(stays, result, won):
    rules = Rules(belote=500, belote_stays=stays, both_reach_target="contract")
    bid = Game(rules).after(
        MatchScore(Scores(101, 101)), Dealt((parse_hand(HANDS[0]),)), Contract(Bid(10, Strain.H), 0)
    )
    assert bid.after(Result(Scores(*result))).won is won


def test_declarers_who_keep_only_their_belote_have_failed():
    rules = Rules(belote=500, belote_stays=True, both_reach_target="contract")
    bid = Game(rules).after(MatchScore(Scores(99, 99)), Dealt((parse_hand(HANDS[0]),)))
    game = bid.after(Contract(Bid(25, Strain.H, capot=True), 0), Result(Scores(50, 41)))
    assert (game.score, game.won) == ((149, 140), False)
    assert replace(game.deal, told_result=Scores(100, 0)).made
