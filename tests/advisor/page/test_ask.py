import shlex
from random import Random
from urllib.parse import parse_qsl

import pytest

from advisor import Rules
from advisor.page.positions import query_of, view_in
from tests.advisor.game.test_game import random_match
from tests.advisor.page.visitor import elements, offered
from tests.advisor.play.deal import AUCTION, first
from tests.helpers import HAND

OURS = {"hand": "AS 10S AH JH 9H 7H KD 8C"}
POSITIONS = {
    "opening": OURS,
    "asked": OURS | {"seat": "3", "auction": "8S pass", "asked": "11H", "match_score": "80:40"},
    "rules": OURS | {"seat": "2", "auction": "9D", "rules": "traditional; undertrump = true", "partner": "1 ace"},
    "card": OURS | {"auction": AUCTION, "played": first(8), "left": "terz", "asked": "9H"},
    "contract": OURS | {"seat": "2", "contract": "9S", "declarer": "right", "doubling": "1", "played": "7C"},
    "unheard": OURS | {"auction": AUCTION, "played": first(4), "unheard": "1"},
}


def tap(client, screen, **fields):
    hidden = {each["name"]: each["value"] for each in elements(screen, type="hidden")}
    return client.get("/ask", params=hidden | fields).raise_for_status()


def test_taps_build_a_position_and_undo_takes_one_back(client, site):
    screen = client.get("/ask", params={"card": HAND.split(), "seat": 2, "ours": 10, "theirs": 20})
    assert "pass" in offered(screen, "action")
    ours = tap(client, screen, action="8S")
    assert "coinche" in offered(ours, "asked")
    assert dict(ours.url.params) == OURS | {"seat": "2", "auction": "8S", "match_score": "10:20", "rules": "club"}
    (undo,) = elements(ours, id="undo")
    assert client.get(undo["href"]).text == screen.text
    assert site.games.ids() == []


@pytest.mark.parametrize("fields", POSITIONS.values(), ids=POSITIONS)
def test_the_link_and_the_command_give_the_same_advice(server, client, site, blot, fields):
    advice = client.get("/ask/advice", params=fields).raise_for_status()
    link, command = (each["value"] for each in elements(advice, tag="input", readonly=None))
    assert server.token not in advice.text
    view = view_in(fields, Rules())
    assert view_in(client.get(link).raise_for_status().url.params, Rules("coinche-bonuses")) == view

    asked = next((action for action in view.legal if str(action) == fields.get("asked")), None)
    shown = site.questions.answer(view, asked, site.house.chosen.table).to_dict()
    program, *words = shlex.split(command)
    again = blot(*words, "--json").json
    assert program == "blot"
    for part in ("best", "calls" if view.is_bidding else "cards", *(["question"] if asked else [])):
        assert again[part] == shown[part]


@pytest.mark.parametrize("seed", range(6))
def test_any_position_comes_back_from_its_link(seed):
    games = [game for game in random_match(seed) if game.on_turn is not None]
    for game in Random(seed).sample(games, 25):
        view = game.view()
        again = view_in(dict(parse_qsl(query_of(view))), Rules())
        assert (again.hand, again.seat, again.actions, again.rules) == (view.hand, view.seat, view.actions, view.rules)
        assert (again.match_score, set(again.facts)) == (view.match_score, set(view.facts))
        assert again.without_declarations - {view.seat} == view.without_declarations - {view.seat}


def test_every_call_of_the_heat_map_leads_to_its_verdict(client):
    links = [each["href"] for each in elements(client.get("/ask/advice", params=OURS), tag="a")]
    assert {f"{level}{strain}" for level in (8, 11) for strain in ("S", "NT")} <= {
        link.rpartition("=")[2] for link in links
    }
    (loaded,) = (each["data-load"] for each in elements(client.get(links[0])) if "data-load" in each)
    assert elements(client.get(loaded), id="take", value=links[0].rpartition("=")[2])


def test_there_is_no_advice_on_another_players_turn(client):
    assert client.get("/ask/advice", params=OURS | {"auction": "8H"}).status_code == 204
