import html
import re
from datetime import UTC, datetime, timedelta
from random import Random

import pytest
from playwright.sync_api import expect

from advisor.answer.grades import deciding_cost
from advisor.game.calls import Bid, Word
from advisor.game.cards import DECK, Hand, Strain
from advisor.game.game import NEW_MATCH, Game
from advisor.game.moves import Dealt, MatchScore, Result, Scores, Seated
from advisor.game.rules import Rules
from advisor.logs.rows import COMPUTER, LIVE
from advisor.notation import parse_hand
from advisor.page import preferences
from advisor.page.costs import costs_by_unit
from advisor.page.positions import fields_of, view_in
from advisor.saved import decisions
from advisor.saved.decisions import RETRY_AFTER, Decisions, FinishedDeal, Graded, Spent
from advisor.study.grading import finished_deals
from tests.advisor.page.conftest import assert_usable

RULES = Rules.load("club")
STRONG = Dealt((parse_hand("AS 10S AH JH 9H 10H AD 8C"),))
ALL_PASS = (Word.PASS,) * 4


def passed_out(*first):
    """We speak last, and throw in a hand that could hardly fail."""
    return Game(RULES).after(Seated(3), *first, STRONG, *ALL_PASS)


def played_at_random():
    random = Random(1)
    deck = random.sample(DECK, len(DECK))
    game = Game(RULES).after(Dealt(tuple(Hand.of(deck[first : first + 8]) for first in range(0, 32, 8))))
    game = game.after(Bid(8, Strain.H), *ALL_PASS[1:])
    while game.legal:
        game = game.after(random.choice(game.legal))
    return game


@pytest.fixture
def store(site):
    return Decisions(site.games.database)


def grade_all(client):
    """As the script does. Returns the progress that was shown on the way."""
    text = client.get("/practise").text
    shown = []
    while more := re.search(r'data-load="(/practise/[^"]+)".*?<progress value="([^"]+)"', text, re.DOTALL):
        shown.append(float(more[2]))
        text = client.get(html.unescape(more[1])).raise_for_status().text
    return shown


def stored(site, columns):
    with site.games.database.transaction() as sql:
        return sql.execute(f"SELECT {columns} FROM decisions ORDER BY id").fetchall()


@pytest.fixture
def mistake(site, client):
    """The path of the only one."""
    site.games.add(passed_out(), LIVE)
    grade_all(client)
    return client.get("/practise/next").url.path


def best_call(site):
    return site.questions.answer(passed_out().deal.view(turn=3), None, site.house.chosen.table).best


def test_with_no_games_it_offers_drills_and_stores_nothing(site, client):
    text = client.get("/practise").text
    assert "Learn from your own games" in text
    assert "/practise/drill?kind=lead" in text
    assert client.get("/practise/next").url.path == "/practise/drill"
    assert not site.games.database.path.exists()


def test_the_screen_opens_before_any_grading_and_the_newest_deal_is_first(site, client):
    site.games.add(passed_out(), LIVE)
    site.games.add(passed_out().after(Seated(3), STRONG, *ALL_PASS), LIVE)
    client.get("/practise")
    assert stored(site, "id") == []
    assert grade_all(client) == [0, 0.25, 0.5]
    assert stored(site, "game, deal") == [(2, 2), (2, 1), (1, 1)]
    assert grade_all(client) == []


def test_calls_and_cards_get_the_grades_that_the_advice_gives(site, client):
    game = played_at_random()
    site.games.add(game, COMPUTER)
    grade_all(client)
    table = site.house.chosen.table
    asked = [site.questions.answer(view, chosen, table).question for view, chosen in game.deal.decisions()]
    assert stored(site, "kind, grade, cost") == [(each.kind, each.grade, deciding_cost(each)[0]) for each in asked]
    assert {each.kind for each in asked} == {"opening", "lead", "card"}


def test_a_deal_is_finished_by_its_last_move_or_else_by_the_next_deal():
    game = Game(RULES).after(STRONG, Word.PASS)
    assert list(finished_deals(game)) == []
    game = game.after(STRONG, Bid(8, Strain.H), *ALL_PASS[1:], Result(Scores(20, 4)), Seated(1), STRONG)
    assert list(finished_deals(game)) == [(1, 2), (2, 7)]


def test_a_wrong_answer_comes_back_later_until_it_is_right(site, client, store, mistake, monkeypatch):
    assert "What do you call?" in client.get(mistake).text
    assert "come back later" in client.post(mistake, data={"tries": 0, "action": "pass"}).text
    assert store.standing() == (0, 1, 0)
    assert client.get("/practise/next").url.path == "/practise/drill"

    monkeypatch.setattr(decisions, "_now", lambda: datetime.now(UTC) + RETRY_AFTER)
    assert client.get("/practise/next").url.path == mistake
    assert "Well done!" in client.post(mistake, data={"tries": 1, "action": best_call(site)}).text

    monkeypatch.setattr(decisions, "_now", lambda: datetime.now(UTC) + timedelta(days=999))
    assert store.standing() == (0, 0, 1)
    assert store.next_mistake() is None


def test_a_move_that_is_nearly_as_good_is_accepted(site, client):
    for view, _chosen in played_at_random().deal.decisions():
        advice = site.questions.answer(view, None, site.house.chosen.table)
        rows = advice.cards if view.contract else []
        if close := [row.card for row in rows if row.card != advice.best and 0 < row.cost < 0.3]:
            reply = client.get("/practise/drill", params=fields_of(view) | {"action": close[0]})
            assert "Well done!" in reply.text
            return
    pytest.fail("the deal has no close card")


def test_a_verdict_links_to_its_place_in_the_review(client, mistake):
    text = client.post(mistake, data={"tries": 0, "action": "pass"}).text
    link = html.unescape(re.search(r'href="(/games/[^"]+)"', text)[1])
    assert link == "/games/1/review?deal=1&turn=3"
    assert client.get(link).status_code == 200


def test_an_answer_counts_once(site, client, mistake, monkeypatch):
    for action in ("pass", "pass", best_call(site)):
        assert "come back later" in client.post(mistake, data={"tries": 0, "action": action}).text
    monkeypatch.setattr(decisions, "_now", lambda: datetime.now(UTC) + RETRY_AFTER)
    client.post(mistake, data={"tries": 0, "action": "pass"})
    assert stored(site, "tries, answer") == [(1, "pass")]


def test_of_two_answers_at_once_the_first_counts(site, store, mistake):
    found = store.mistake(store.next_mistake())
    store.record(found, "pass", False)
    store.record(found, "8H", True)
    assert stored(site, "tries, answer") == [(1, "pass")]


def test_practice_outlives_a_restart_and_later_deals(server, client, mistake):
    client.post(mistake, data={"tries": 0, "action": "pass"})
    saved = server.site.games.open(1)
    further = server.site.games.update(saved, saved.game.after(STRONG))
    server.site.games.update(further, saved.game)
    server.restart()
    grade_all(client)
    assert stored(server.site, "tries") == [(1,)]


def test_grades_go_with_an_undo(site, client):
    game = passed_out()
    saved = site.games.add(game.at(len(game.moves) - 1), LIVE)
    saved = site.games.update(saved, game)
    grade_all(client)
    path = client.get("/practise/next").url.path
    saved = site.games.update(saved, game.at(len(game.moves) - 1))
    assert stored(site, "id") == []

    site.games.update(saved, saved.game.after(Bid(9, Strain.H), *ALL_PASS[1:], Result(Scores(25, 0))))
    grade_all(client)
    assert len(stored(site, "id")) == 1
    assert client.get(path).status_code == 404


def test_grades_go_with_their_game(site, client, mistake):
    site.games.delete([1])
    assert stored(site, "id") == []
    assert client.post(mistake, data={"tries": 0, "action": "pass"}).status_code == 404


def test_grades_that_come_twice_or_after_an_undo_are_dropped(site, store):
    grades = [Graded(3, "opening", "blunder", 20, False)]
    saved = site.games.add(passed_out(), LIVE)
    for _time in range(2):
        store.add(saved, FinishedDeal(1, 5), grades)
    assert store.standing().due == 1

    site.games.update(saved, saved.game.at(5).after(Bid(9, Strain.H)))
    store.add(saved, FinishedDeal(1, 5), grades)
    assert store.standing().due == 0


def test_costs_in_a_match_are_kept_apart(site, client, store):
    site.games.add(passed_out(), LIVE)
    site.games.add(passed_out(MatchScore(NEW_MATCH)), LIVE)
    grade_all(client)
    means = [(costs.in_match, costs.weeks[0].calls.mean) for costs in costs_by_unit(store.spent())]
    assert means == stored(site, "in_match, cost")
    assert [in_match for in_match, _mean in means] == [True, False]


def test_weeks_begin_on_monday_and_kinds_are_ranked_by_their_whole_cost():
    def on(day, *rest):
        return Spent(datetime(2026, 3, day, 12).astimezone(), False, *rest)

    (costs,) = costs_by_unit(
        [on(9, "raise", 1, 5), on(8, "opening", 1, 4), on(2, "opening", 3, 2), on(2, "lead", 2, 1)]
    )
    assert [(week.monday.day, week.calls.mean, week.cards.mean) for week in costs.weeks] == [(2, 1.5, 0.5), (9, 5, 0)]
    assert [kind for kind, _tally in costs.kinds] == ["opening", "raise", "lead"]


@pytest.mark.parametrize(
    ("kind", "is_bidding", "has_cards"), [("call", True, False), ("lead", False, False), ("card", False, True)]
)
def test_a_drill_is_of_its_kind_and_so_is_the_next(client, kind, is_bidding, has_cards):
    url = client.get("/practise/drill", params={"kind": kind}).url
    view = view_in(url.params, RULES)
    assert (view.on_turn, view.is_bidding, bool(view.played)) == (view.seat, is_bidding, has_cards)
    verdict = client.get(url.copy_add_param("action", str(view.legal[0])))
    assert f'href="/practise/drill?kind={kind}">Next' in verdict.text


def test_bad_input_is_refused_and_is_no_try(site, client, mistake):
    assert client.post(mistake, data={"tries": 0, "action": "AS"}).status_code == 422
    assert stored(site, "tries") == [(0,)]
    assert client.get("/practise/mistakes/99").status_code == 404
    for query in ("drill?kind=nothing", "drill?hand=AT.AJ97.K.8&seat=1&auction=8H", "grading?games=x"):
        assert client.get(f"/practise/{query}").status_code == 422


def assert_fits(page):
    assert_usable(page)
    hand = page.locator(".hand").bounding_box()
    assert hand["y"] + hand["height"] <= page.viewport_size["height"]


@pytest.mark.parametrize(("language", "theme"), [("en", "light"), ("hy", "dark")])
def test_practising_by_keyboard_on_a_phone(page, site, store, language, theme):
    cookie = {"name": preferences.COOKIE, "value": f"language={language}&theme={theme}", "url": page.url}
    page.context.add_cookies([cookie])
    page.goto("/practise")
    assert_usable(page)

    site.games.add(passed_out(MatchScore(NEW_MATCH)), LIVE)
    page.reload()
    expect(page.locator("#standing dd")).to_have_text(["1", "0", "0"])
    expect(page.locator(".grading")).to_have_count(0)
    expect(page.locator(".weeks rect")).to_have_count(1)
    assert_usable(page)

    page.locator("#start").press("Enter")
    expect(page.locator("#call-pass")).to_be_focused()
    assert_fits(page)
    page.keyboard.press("Enter")
    expect(page.locator(".advice.is-wrong")).to_be_visible()
    assert_fits(page)
    assert store.standing() == (0, 1, 0)

    page.keyboard.press("Enter")
    expect(page).to_have_url(re.compile("/practise/drill"))
    page.locator("#leave").press("Enter")
    page.locator(".drills [href$=lead]").press("Enter")
    expect(page.locator(".hand :focus")).to_have_count(1)
    page.keyboard.press("Enter")
    expect(page.locator("#next")).to_be_focused()
    assert_fits(page)
