"""Whatever a field holds, the answer is a screen, in which the value is only text."""

import pytest

from tests.advisor.page.visitor import TEN_HEARTS, dealt, elements, enter, follow, seated
from tests.advisor.play.deal import AUCTION, PLAYED, first
from tests.helpers import HAND

MARKUP = '"><marquee id="typed">{{ 7*191 }}{x}%s'
ODD = ["", MARKUP, "-1", "9" * 5000, "²", "\0", "left", "left 9 aces", "AS", "capot", "1:"]
POSITION = {"hand": "AT.AJ97.K.8", "seat": "1", "auction": AUCTION, "played": "JH"}
CONTRACT = {"level": "10", "strain": "H", "by": "left", "doubled": "1"}
NEW_HAND = {"card": HAND.split(), "seat": "1", "ours": "0", "theirs": "0"}


def varied(fields, *more):
    return [fields | {name: value} for name in (*fields, *more) for value in ODD]


def assert_answered(response, fields):
    assert response.status_code in (200, 204, 422), fields
    assert response.status_code != 422 or 'id="problem"' in response.text
    assert "<marquee" not in response.text, fields
    assert "1337{x}" not in response.text, fields


@pytest.mark.parametrize(
    "forms",
    [
        varied(POSITION, "rules", "match_score", "left", "unheard", "action", "heard", "asked"),
        varied({"hand": "AT.AJ97.K.8", "contract": "10H", "declarer": "left", "doubling": "1"}),
        varied(CONTRACT | {"hand": "AT.AJ97.K.8"}, "heard") + varied(NEW_HAND),
    ],
    ids=["position", "contract", "forms"],
)
def test_odd_values_in_ask(client, forms):
    for fields in forms:
        assert_answered(client.get("/ask", params=fields), fields)


def test_odd_values_in_a_question(client):
    for fields in varied(POSITION, "left", "asked"):
        assert_answered(client.get("/ask/advice", params=fields), fields)


def test_odd_values_in_a_new_game(client):
    for path, forms in (("/follow", varied(NEW_HAND, "key")), ("/play", varied({}, "strength", "tutor"))):
        for fields in forms:
            assert_answered(client.post(path, data=fields), fields)


@pytest.mark.parametrize("actions", ["", f"{AUCTION} {first(5)}", f"{AUCTION} {PLAYED}"], ids=["calls", "cards", "end"])
def test_odd_values_in_a_followed_game_change_nothing_if_refused(client, site, actions):
    enter(client, follow(client), actions)
    start = site.games.open(1)
    result = {"result": "1", "ours": "5"}
    for fields in varied({}, "action", "heard", "claim", "announced", "card") + varied(CONTRACT) + varied(result):
        before = site.game(1)
        response = client.post("/games/1", data=fields | {"revision": before.revision})
        assert_answered(response, fields)
        if site.game(1) != before:
            assert response.status_code == 200
            site.remember(site.games.update(site.game(1), start.game))


def test_odd_values_in_a_played_game_change_nothing(client, site):
    path = seated(site, dealt(*TEN_HEARTS))
    for value in set(ODD) - {"AS"}:
        for name in ("action", "anyway", "computer", "deal", "undo", "result", "revision"):
            assert_answered(client.post(path, data={"revision": 1, name: value}), {name: value})
        assert_answered(client.get(path, params={"stopped": value, "hint": 1}), value)
    assert site.games.revision(1) == 1


def test_a_refusal_quotes_what_was_typed_as_text(client):
    response = client.get("/ask", params=POSITION | {"left": "<i>x"})
    assert response.status_code == 422
    assert "&lt;i&gt;" in response.text


def test_bytes_that_are_not_text_are_refused(client):
    for body in (b"card=\xff\xfe", b"card=%ff%", b"card=%ed%a0%80"):
        assert client.post("/follow", content=body).status_code == 422


def test_a_damaged_cookie_gives_the_usual_preferences(client):
    client.cookies.set("blot-preferences", "language=xx&theme=%22%3E&strength&&=")
    (root,) = elements(client.get("/play"), tag="html")
    assert (root["lang"], root["data-theme"]) == ("en", "auto")


def test_a_game_that_is_not_there_is_not_found(client, site):
    follow(client)
    site.games.delete([1])
    for number in ("1", "0", "-1", "x", "9" * 18, "9" * 19, "9" * 5000):
        assert client.get(f"/games/{number}").status_code == 404
        assert client.post(f"/games/{number}", data={"revision": 1, "action": "pass"}).status_code == 404


def test_a_damaged_game_is_said_to_be_so_and_keeps_nobody_from_the_others(client, site):
    for _game in range(2):
        seated(site, dealt())
    with site.games.database.transaction(writing=True) as sql:
        sql.execute("UPDATE moves SET move = 'nonsense' WHERE game = 1")
    assert "is damaged" in client.get("/games/1").text
    assert client.get("/games/2").status_code == 200


def test_a_link_cannot_name_a_file_of_rules(client, tmp_path):
    (path := tmp_path / "rules.toml").write_text("target = 151")
    there = client.get("/ask", params=POSITION | {"rules": str(path)})
    path.unlink()
    assert there.status_code == 422
    assert there.text == client.get("/ask", params=POSITION | {"rules": str(path)}).text
