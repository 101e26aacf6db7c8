import re
from contextlib import suppress
from random import Random

import pytest

from advisor import Hand, InputError
from advisor.game.calls import Word
from advisor.game.cards import DECK
from advisor.game.game import Game
from advisor.game.moves import Dealt
from advisor.page.drawing import spoken
from advisor.page.screens import play
from advisor.players.strengths import STRENGTHS
from tests.advisor.page.visitor import TEN_HEARTS, dealt, elements, game_of, offered, seated, send
from tests.advisor.play.deal import PLAYED, first
from tests.helpers import cards

ACTIONS = (*TEN_HEARTS, *cards(PLAYED))


def twin_of(game, seat, random):
    """A game with other hidden cards, in which the seat has seen and heard just the same."""

    def heard(deal):
        return [fact for fact in deal.facts if fact.seat != seat]

    for _try in range(200):
        hands = list(game.deal.hands)
        pair = random.sample([other for other in range(4) if other != seat], 2)
        exchanged = Hand.of(random.choice(list(hands[other] - Hand.of(game.deal.played))) for other in pair)
        for other in pair:
            hands[other] = Hand(hands[other].bits ^ exchanged.bits)
        with suppress(InputError):
            twin = Game.of(
                (Dealt(tuple(hands)) if isinstance(move, Dealt) else move for move in game.moves), game.rules
            )
            if heard(twin.deal) == heard(game.deal):
                return twin
    raise AssertionError("no cards can be exchanged")


def put(site, game):
    """In place of the first game, since a game's number seeds its computer players."""
    return site.games.update(site.games.open(1), game).revision


def test_no_response_changes_when_hidden_cards_are_exchanged(client, site):
    path, random = seated(site, dealt()), Random(0)
    client.cookies.set("blot-preferences", "tutor=on")

    def responses(game):
        revision = put(site, game)
        doubted = game.legal[-1] if game.on_turn == game.deal.seat else "AS"
        found = [client.get(path + more) for more in ("", "?hint=1", f"?stopped={doubted}")]
        found += [client.get(f"{path}/advice?revision={revision}"), client.get("/")]
        found.append(client.post(path, data={"revision": revision, "action": "10D"}))
        clock_and_revision = r'\d\d\.\d\d \d\d:\d\d|revision(=|" value=")\d+'
        return [(each.status_code, re.sub(clock_and_revision, "", each.text)) for each in found]

    for turn in (0, 1, 5, 8, 15, 24):
        game = dealt(*ACTIONS[:turn])
        assert responses(twin_of(game, 0, random)) == responses(game), turn


def test_a_whole_match_draws_only_our_cards_and_those_played(client, site, monkeypatch):
    monkeypatch.setattr(play, "_dice", Random(1))
    names = {spoken(card).translated("en"): card for card in DECK}
    screen = client.get(seated(site, dealt(rules="club; target = 30"), "club"))
    while (game := site.game(1).game).won is None:
        drawn = {names[each["aria-label"]] for each in elements(screen) if each.get("aria-label") in names}
        assert drawn <= {*game.deal.hand, *game.deal.played}
        if game.on_turn is None:
            screen = send(client, screen, deal=1)
        elif offered(screen, "computer"):
            assert drawn >= set(game.deal.hand) - set(game.deal.played)
            screen = send(client, screen, computer=1)
        else:
            assert set(offered(screen, "action")) <= set(map(str, game.legal))
            screen = send(client, screen, action=offered(screen, "action")[0])
    assert len(game.deals) > 1
    assert "won the match" in screen.text
    assert send(client, screen, deal=1).status_code == 422
    assert not elements(client.get("/"), href="/games/1")


@pytest.mark.parametrize("strength", STRENGTHS)
def test_a_computer_players_choice_is_blind_to_cards_hidden_from_it(client, site, strength):
    path, random = seated(site, dealt(), strength), Random(0)

    def choice(game):
        client.post(path, data={"revision": put(site, game), "computer": 1}).raise_for_status()
        after = site.games.open(1).game
        assert after.moves[:-1] == game.moves
        return after.moves[-1]

    # We sit second, so that the computer has the declarer's cards.
    for turn in (0, 2, 4, 10, 16):
        game = dealt(*ACTIONS[:turn], seat=1)
        expected = STRENGTHS[strength](1).choose(game.view(game.on_turn))
        assert choice(twin_of(game, game.on_turn, random)) == expected


def test_we_cannot_move_for_the_computer_nor_it_for_us(client, site):
    for seat, fields in ((1, {"action": "pass"}), (0, {"computer": 1}), (0, {"deal": 1}), (0, {"undo": 1})):
        screen = client.get(seated(site, dealt(seat=seat)))
        assert send(client, screen, **fields).status_code == 422
        assert game_of(site, screen) == dealt(seat=seat)


def test_a_match_begins_once_at_the_chosen_strength_which_is_remembered(client, site):
    (key,) = offered(client.get("/play"), "key")
    for _time in range(2):
        assert client.post("/play", data={"key": key, "strength": "expert"}).url.path == "/games/1"
    assert [saved.strength for saved in site.games] == ["expert"]
    assert [each["value"] for each in elements(client.get("/play"), name="strength", checked=None)] == ["expert"]


def test_a_forced_move_makes_itself_unless_that_is_turned_off(client, site):
    path = seated(site, dealt(*TEN_HEARTS, *cards(first(14))))
    assert [each["value"] for each in elements(client.get(path), name="action", type="hidden")] == ["KD"]
    client.cookies.set("blot-preferences", "forced=tap")
    assert not elements(client.get(path), name="action", type="hidden")
    assert offered(client.get(path), "action") == ["KD"]


def test_the_tutor_stops_a_blunder_until_it_is_played_anyway(client, site):
    path = seated(site, dealt())
    client.cookies.set("blot-preferences", "tutor=on")
    stopped = send(client, client.get(path), action="20C")
    assert offered(stopped, "anyway") == ["20C"]
    assert game_of(site, stopped) == dealt()
    assert str(game_of(site, send(client, stopped, anyway="20C")).moves[-1]) == "20C"


def test_the_tutor_lets_the_hinted_move_pass_and_any_move_when_it_is_off(client, site):
    screen = client.get(seated(site, dealt()))
    assert game_of(site, send(client, screen, action="20C")).deal.turn == 1
    client.cookies.set("blot-preferences", "tutor=on")
    screen = client.get(seated(site, dealt()))
    (hint,) = elements(client.get(f"{screen.url.path}/advice?revision=1"), id="take")
    assert str(game_of(site, send(client, screen, action=hint["value"])).moves[-1]) == hint["value"]


def test_a_deal_that_all_pass_is_followed_by_another(client, site):
    screen = client.get(seated(site, dealt(*[Word.PASS] * 4)))
    game = game_of(site, send(client, screen, deal=offered(screen, "deal")[0]))
    assert (len(game.deals), game.score, game.deal.seat) == (2, (0, 0), 3)
