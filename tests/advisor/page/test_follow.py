from advisor.game.calls import Doubling
from tests.advisor.page.visitor import elements, enter, follow, game_of, offered, send
from tests.advisor.play.deal import AUCTION, PLAYED, first
from tests.helpers import HAND, MIDDLING


def test_a_deal_is_followed_to_its_score_with_just_the_possible_moves_on_offer(client, site):
    screen = follow(client)
    for action in f"{AUCTION} {PLAYED}".split():
        assert sorted(offered(screen, "action")) == sorted(map(str, site.game(1).game.legal))
        screen = send(client, screen, action=action)
    for answer in ("yes", "no"):
        assert offered(screen, "announced") == ["yes", "no"]
        screen = send(client, screen, announced=answer)
    # They took 15 card points, and their terz counts but not our partner's belote.
    assert game_of(site, screen).score == (10 + 15, 1 + 2)
    (link,) = elements(screen, id="next")
    picker = client.get(link["href"])
    assert [each["value"] for each in elements(picker, name="seat", checked=None)] == ["4"]
    assert offered(picker, "ours") + offered(picker, "theirs") == ["25", "3"]
    game = game_of(site, send(client, picker, card=MIDDLING.split(), seat=4, ours=25, theirs=3))
    assert (len(game.deals), game.deal.seat, game.score) == (2, 3, (25, 3))


def test_the_advised_move_is_one_tap(client, site):
    screen = follow(client)
    (loaded,) = (each["data-load"] for each in elements(screen) if "data-load" in each)
    (button,) = elements(client.get(loaded), id="take")
    game = game_of(site, send(client, screen, **{button["name"]: button["value"]}))
    assert str(game.moves[-1]) == button["value"]


def test_a_move_that_cannot_be_made_is_refused(client, site):
    screen = enter(client, follow(client), f"{AUCTION} JH")
    for action in ("JH", "AS", "pass", "11H"):
        assert send(client, screen, action=action).status_code == 422
    assert game_of(site, screen).deal.turn == 5


def test_an_announcement_is_kept_until_it_is_cleared(client, site):
    screen = enter(client, follow(client), f"{AUCTION} JH")
    assert "left terz" in offered(screen, "heard")
    screen = send(client, screen, heard="left terz")
    assert [fact.seat for fact in game_of(site, screen).deal.facts] == [1]
    assert "left" in offered(screen, "heard")
    assert game_of(site, send(client, screen, heard="left")).deal.facts == ()


def test_an_announcement_that_cannot_be_true_is_refused(client, site):
    screen = send(client, enter(client, follow(client), f"{AUCTION} JH"), heard="left belote")
    assert send(client, screen, heard="right belote").status_code == 422
    assert [fact.seat for fact in game_of(site, screen).deal.facts] == [1]


def test_undo_takes_back_each_step_as_far_as_the_first_hand(client, site):
    screen, games = follow(client), []
    steps = [{"action": call} for call in AUCTION.split()]
    steps += [{"action": "JH"}, {"heard": "left terz"}, {"result": 1, "ours": 20, "theirs": 6}]
    for fields in [*steps, {"card": MIDDLING.split(), "seat": 4, "ours": 20, "theirs": 6}]:
        games.append(game_of(site, screen))
        screen = send(client, screen, **fields).raise_for_status()
    for game in reversed(games):
        screen = send(client, screen, undo=1)
        assert game_of(site, screen) == game
    assert not offered(screen, "undo")
    assert send(client, screen, undo=1).status_code == 422


def test_a_claim_ends_the_deal_with_its_score(client, site):
    screen = enter(client, follow(client), f"{AUCTION} {first(4)}")
    ours, theirs = offered(screen, "claim")
    assert (ours, theirs) == ("35:0", "0:26")
    game = game_of(site, send(client, screen, claim=theirs))
    assert (game.on_turn, game.score, game.deal.made) == (None, (0, 26), False)


def test_a_bare_result_can_end_the_match(client, site):
    screen = send(client, follow(client, ours=90, theirs=40), result=1, ours=22, theirs="")
    assert game_of(site, screen).score == (112, 40)
    assert "You have won the match." in screen.text
    assert send(client, screen, card=HAND.split(), seat=1, ours=112, theirs=40).status_code == 422


def test_a_deal_can_start_from_its_contract_alone(client, site):
    screen = send(client, follow(client, seat=2), level=11, strain="S", by="right", doubled=1)
    bid, declarer, doubling = game_of(site, screen).deal.contract
    assert (str(bid), declarer, doubling) == ("11S", 0, Doubling.COINCHED)
    assert len(offered(screen, "action")) == 24
    screen = send(client, screen, action="JS")
    assert sorted(offered(screen, "action")) == ["10S", "AS"]
    assert elements(client.get("/games/1/advice?revision=3"), id="take")


def test_after_four_passes_the_next_hand_is_asked_for(client):
    assert len(offered(enter(client, follow(client), "pass pass pass pass"), "card")) == 32


def test_a_game_of_blot_live_goes_on_in_the_page(client, site, live):
    assert live([HAND, "10H pass"]).status == 0
    screen = enter(client, client.get("/games/1"), "pass pass")
    assert str(game_of(site, screen).deal.contract.bid) == "10H"
