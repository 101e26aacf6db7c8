"""Ask, Follow and Play from end to end, on a phone's screen."""

import pytest
from playwright.sync_api import expect

from advisor import parse_hand
from advisor.game.game import NEW_MATCH, Game
from advisor.game.moves import Dealt, MatchScore
from advisor.game.rules import Rules
from advisor.language import LANGUAGES
from advisor.logs.rows import LIVE
from advisor.page.house import House
from advisor.page.screens import play
from tests.advisor.page.conftest import assert_usable
from tests.advisor.page.visitor import TEN_HEARTS, dealt, seated
from tests.advisor.play.deal import first
from tests.helpers import HAND, cards

# The page pauses so that a person can follow it.
HURRY = "{ const wait = setTimeout; setTimeout = (then, delay) => wait(then, delay < 2000 ? delay / 20 : delay); }"

WAY_FROM_THE_FOCUS = """(control) => control === document.activeElement ? 0
  : control.compareDocumentPosition(document.activeElement) & Node.DOCUMENT_POSITION_FOLLOWING ? -1 : 1"""

OUT_OF_SIGHT = """(selector) => [...document.querySelectorAll(selector)].filter((part) => {
  const { top, left, bottom, right } = part.getBoundingClientRect();
  const corners = [top + 4, bottom - 4].map((y) => document.elementFromPoint((left + right) / 2, y));
  return top < 0 || left < 0 || bottom > innerHeight + 0.5 || right > innerWidth + 0.5 || !corners.every(Boolean)
    || (part.matches(".headline") && !corners.every((shown) => part.contains(shown)));
}).map((part) => part.outerHTML.slice(0, 120))"""


class Taps:
    def __init__(self, page):
        self.page = page

    def press(self, selector):
        control = self.page.locator(selector).first
        (control.locator("..") if selector.startswith("input") else control).tap()

    def go(self, selector):
        """Presses a control, and waits for the next screen."""
        before = self.page.query_selector("main")
        self.press(selector)
        before.wait_for_element_state("hidden")

    def pick(self, hand):
        *others, last = (f"input[name=card][value='{card}']" for card in hand.split())
        for box in others:
            self.press(box)
        self.go(last)

    def enter(self, actions, name="action"):
        for action in actions.split():
            if self.page.locator("#call-pass").count() and action[0].isdigit():
                self.press(f"#bid-in-{action.lstrip('0123456789')}")
            self.go(f"button[name={name}][value='{action}']:not(#take)")


class Keys(Taps):
    def press(self, selector):
        control = self.page.wait_for_selector(selector)
        for _key in range(100):
            way = control.evaluate(WAY_FROM_THE_FOCUS)
            if not way:
                return self.page.keyboard.press("Space" if selector.startswith("input") else "Enter")
            self.page.keyboard.press("Tab" if way > 0 else "Shift+Tab")
        pytest.fail(f"Tab does not reach {selector}")


@pytest.fixture(params=[Taps, Keys], ids=["taps", "keys"])
def player(request, page):
    page.add_init_script(HURRY)
    page.reload()
    return request.param(page)


def looked_over(player):
    """A screen is the same whichever way it was reached, so it is checked once."""
    if type(player) is Taps:
        assert_usable(player.page)


def followed(site, *moves):
    game = Game(Rules()).after(MatchScore(NEW_MATCH), Dealt((parse_hand(HAND),)), *moves)
    return f"/games/{site.games.add(game, LIVE).id}"


def test_ask(page, player):
    player.go("main a[href='/ask']")
    looked_over(player)
    player.pick(HAND)
    expect(page.locator("#take")).to_be_visible()
    looked_over(player)
    player.enter("10H", "asked")
    expect(page.locator("#take")).to_have_attribute("value", "10H")
    player.go("#take")
    player.enter("pass pass pass")
    player.go("#card-JH")
    expect(page.locator("#take")).to_have_attribute("value", "JH")
    link = page.locator("[data-link]").input_value()
    player.go("#take")
    assert "played=JH" in page.url
    player.go("#undo")
    assert page.url == link


def test_follow(page, player, site):
    player.go("main a[href='/follow']")
    player.pick(HAND)
    player.enter("10H pass pass pass JH")
    looked_over(player)
    player.press("#open-announcements")
    looked_over(player)
    player.go("[name=heard][value='left terz']")
    player.enter("KH")
    player.go("#undo")
    player.enter("8H QH 10H")
    advised = page.locator("#take").get_attribute("value")
    player.go("#take")
    assert site.game(1).game.deal.played == tuple(cards(f"{first(4)} {advised}"))
    player.press("#open-result")
    looked_over(player)
    player.go("[name=claim]")
    expect(page.locator("#open-scores")).to_contain_text("35 : 2")
    player.go("#next")
    expect(page.locator("input[name=seat]:checked")).to_have_value("4")


def test_play(page, player, site, monkeypatch):
    monkeypatch.setattr(play, "shuffled", lambda: dealt().moves[-1])
    monkeypatch.setattr(play._dice, "randrange", lambda _seats: 0)
    site.house.choose(House(Rules(target=10), site.house.chosen.table))
    player.go("main a[href='/play']")
    looked_over(player)
    player.go("#start")
    player.go("#hint")
    player.go("#take")
    ours = "button:is(#call-pass, [id^=card-]):enabled"
    while page.wait_for_selector(f"{ours}, #next").get_attribute("id") != "next":
        player.go(ours)
    game = site.game(1).game
    assert len(game.deal.played) == 32
    assert game.won is not None
    player.press("#open-scores")
    player.press("#scores summary")
    expect(page.locator("#scores table")).to_contain_text(str(game.score.ours))
    looked_over(player)


def test_arrows_move_among_the_cards(page, site):
    page.goto(seated(site, dealt(*TEN_HEARTS)))
    first_card, second_card, *_others = page.locator("button[id^=card-]").all()
    first_card.focus()
    page.keyboard.press("ArrowRight")
    expect(second_card).to_be_focused()


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_hand_the_trick_and_the_advice_fit_the_screen(page, site, language):
    page.context.add_cookies([{"name": "blot-preferences", "value": f"language={language}", "url": page.url}])
    in_play = (*TEN_HEARTS, *cards(first(12)), *cards("7D 8D"))
    paths = [
        "/ask?hand=AT.AJ97.K.8&seat=4&auction=8S+pass+9S&match_score=80:60",
        f"/ask?hand=AT.AJ97.K.8&auction=10H+pass+pass+pass&played={first(4)}&asked=7H",
        followed(site),
        followed(site, *in_play),
        seated(site, dealt()) + "?hint=1",
        seated(site, dealt(*TEN_HEARTS, *cards(first(8)))) + "?hint=1",
    ]
    parts = ".hand .card, .laid, .headline, #take, .pad button"
    for path in paths:
        page.goto(path)
        page.wait_for_selector("#take")
        assert page.locator(".hand .card").count() >= 5
        assert page.evaluate(OUT_OF_SIGHT, parts) == [], path
    page.goto(followed(site, *TEN_HEARTS, *cards("JH 8H")))
    assert page.evaluate(OUT_OF_SIGHT, f"{parts}, .deck .card") == []
    assert page.locator("html").get_attribute("lang") == language


def forget_lost_connections(errors):
    assert errors
    errors[:] = [error for error in errors if "net::ERR_" not in error]


def test_a_server_that_has_gone_is_said_to_be_so_and_no_move_is_lost(page, server, browser_errors):
    page.goto(followed(server.site, TEN_HEARTS[0]))
    server.stop()
    page.tap("#call-pass")
    expect(page.get_by_role("alert")).to_contain_text("cannot be reached")
    server.start()
    expect(page.locator("#move [name=revision]")).to_have_value("2")
    expect(page.get_by_role("alert")).to_be_hidden()
    assert server.site.game(1).game.deal.actions == TEN_HEARTS[:2]
    forget_lost_connections(browser_errors)


def test_a_move_outlives_its_tab_while_the_server_is_away(page, server, browser_errors):
    page.goto(path := followed(server.site, TEN_HEARTS[0]))
    server.stop()
    page.tap("#call-pass")
    expect(page.get_by_role("alert")).to_be_visible()
    other = page.context.new_page()
    page.close()
    server.start()
    other.goto(path)
    expect(other.locator("#move [name=revision]")).to_have_value("2")
    assert server.site.game(1).game.deal.actions == TEN_HEARTS[:2]
    forget_lost_connections(browser_errors)


def test_a_tab_that_wakes_shows_the_moves_that_it_missed(page, site):
    page.goto(followed(site, TEN_HEARTS[0]))
    other = page.context.new_page()
    other.goto(page.url)
    Taps(other).enter("pass")
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(page.locator("#move [name=revision]")).to_have_value("2")


def test_the_page_shows_the_compilers_progress_until_it_ends(page, site, monkeypatch):
    monkeypatch.setattr(type(site.warm_up), "progress", 0.5)
    page.reload()
    expect(page.get_by_role("progressbar")).to_have_attribute("value", "0.5")
    monkeypatch.setattr(type(site.warm_up), "progress", None)
    expect(page.get_by_role("progressbar")).to_have_count(0)


def test_a_link_that_is_tapped_while_a_change_is_sent_is_followed_after_it(page):
    page.goto("/settings")
    held = []
    page.route("**/settings", lambda route: held.append(route), times=1)
    with page.expect_request("**/settings"):
        page.locator("input[name=theme][value=dark]").dispatch_event("click")
    page.locator('#menu a[href="/ask"]').dispatch_event("click")
    held[0].continue_()
    page.wait_for_url("**/ask")
    assert page.locator("html").get_attribute("data-theme") == "dark"
