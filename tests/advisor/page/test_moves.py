"""The server holds the game, and a move counts once."""

from concurrent.futures import ThreadPoolExecutor

from advisor.game.calls import Word
from tests.advisor.page.visitor import dealt, elements, enter, follow, game_of, seated, send
from tests.advisor.play.deal import AUCTION, first


def test_a_move_sent_twice_counts_once(client, site):
    screen = follow(client)
    once, twice = (send(client, screen, action="pass") for _time in range(2))
    assert twice.text == once.text
    assert game_of(site, screen).deal.turn == 1


def test_a_move_sent_many_times_at_once_counts_once(client, site):
    played = client.get(seated(site, dealt(seat=3)))
    for screen, fields in ((follow(client), {"action": "pass"}), (played, {"computer": 1})):
        with ThreadPoolExecutor(8) as pool:
            sent = [pool.submit(send, client, screen, **fields) for _time in range(8)]
        assert {each.result().status_code for each in sent} == {200}
        assert game_of(site, screen).deal.turn == 1


def test_a_move_that_was_undone_does_not_come_back_when_it_is_sent_again(client, site):
    screen = follow(client)
    send(client, send(client, screen, action="pass"), undo=1)
    assert game_of(site, send(client, screen, action="pass")).deal.turn == 0


def test_a_stale_tab_makes_no_move_and_is_shown_the_present_place(client, site):
    stale = follow(client)
    present = enter(client, stale, "10H pass")
    assert send(client, stale, action="11S").text == present.text
    assert client.get("/games/1/advice?revision=1").status_code == 204


def test_a_restart_goes_on_from_the_same_place(server, client):
    followed = enter(client, follow(client), f"{AUCTION} {first(6)}")
    played = send(client, client.get(seated(server.site, dealt(seat=3))), computer=1)
    server.restart()
    for screen in (followed, played):
        assert elements(client.get("/"), href=screen.url.path)
        assert client.get(screen.url).text == screen.text
    assert game_of(server.site, send(client, followed, undo=1)).deal.turn == 9
    assert game_of(server.site, send(client, played, computer=1)).deal.turn == 2


def test_a_move_by_another_program_is_seen(client, site):
    screen = follow(client)
    saved = site.games.open(1)
    site.games.update(saved, saved.game.after(Word.PASS))
    assert game_of(site, enter(client, client.get(screen.url), "8S")).deal.turn == 2
