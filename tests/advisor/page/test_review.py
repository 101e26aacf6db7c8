import html
import re
from random import Random

import pytest
from playwright.sync_api import expect

from advisor import api
from advisor.game.cards import DECK, Hand
from advisor.game.game import Game
from advisor.game.moves import Dealt, Result, Scores
from advisor.game.rules import Rules
from advisor.notation import parse_call, parse_hand
from advisor.page.screens.review import GAMES_ON_A_PAGE
from tests.advisor.page.conftest import assert_usable

RULES = Rules.load(None)
STRONG, WEAK = parse_hand("AT.AJ9T.A.A"), parse_hand("87.87.87.87")
STEP = "/games/1/review"


def dealt(hand, seat=0, seed=1):
    rest = Random(seed).sample([card for card in DECK if card not in hand], 24)
    others = [Hand.of(rest[first : first + 8]) for first in (0, 8, 16)]
    return Dealt((*others[:seat], hand, *others[seat:]))


def calls(text):
    return [parse_call(call, RULES) for call in text.split()]


def played(cards=32, seed=1):
    """Our strong hand plays 8 hearts, and everybody plays the first card that is allowed."""
    game = Game(RULES).after(dealt(STRONG, seed=seed), *calls("8H pass pass pass"))
    for _card in range(cards):
        game = game.after(game.legal[0])
    return game


def followed(game):
    return Game(RULES).after(Dealt((STRONG,)), *game.moves[1:])


def with_a_late_blunder():
    """We rightly pass the first deal. In the second we bid 16 on nothing, at turn 4."""
    first = Game(RULES).after(dealt(WEAK), *calls("pass pass pass pass"))
    return first.after(dealt(WEAK, seat=3), *calls("pass pass pass 16S"))


def words(response):
    assert response.status_code == 200
    text = html.unescape(re.sub("<[^>]*>", "", response.text))
    return " ".join(text.replace("\N{VARIATION SELECTOR-15}", "").split())


def loads(response):
    return [html.unescape(link) for link in re.findall('data-load="(/games[^"]*)"', response.text)]


def with_all_it_loads(client, link):
    response = client.get(link)
    return [response, *(each for more in loads(response) for each in with_all_it_loads(client, more))]


def test_games_are_listed_by_pages_and_an_unfinished_one_can_go_on(client, site):
    assert "No game has been saved yet" in words(client.get("/review"))
    site.games.add(followed(played(5)), "live")
    for _game in range(GAMES_ON_A_PAGE):
        site.games.add(played(0), "computer")
    first, second = client.get("/review"), client.get("/review?page=2")
    assert words(first).count("Against the computer") == GAMES_ON_A_PAGE
    assert "At a real table" not in words(first)
    assert "At a real table" in words(second)
    assert f'href="{STEP}"' in second.text
    assert 'href="/games/1"' in second.text


def test_an_empty_or_damaged_game_leaves_the_others_listed(client, site):
    for game in (Game(RULES), played(0), played(0)):
        site.games.add(game, "live")
    with site.games.database.transaction(writing=True) as sql:
        sql.execute("UPDATE moves SET move = 'nonsense' WHERE game = 2")
    listed = words(client.get("/review"))
    assert listed.count("no deal that can be read") == 2
    assert listed.count("At a real table") == 1
    assert client.get(STEP).status_code == 404


def test_no_step_runs_a_simulation(client, site, monkeypatch):
    site.games.add(played(), "computer")
    monkeypatch.setattr(site.questions, "turn", None)
    for turn in (0, 1, 2, 4, 5, 36):
        for more in ("", "&open=1", "&again=1", "&seek=1"):
            assert client.get(f"{STEP}?turn={turn}{more}").status_code == 200


def test_a_grade_is_that_of_the_api_and_is_kept(client, site):
    site.games.add(with_a_late_blunder(), "computer")
    link = f"{STEP}?deal=2&turn=4"
    asked = api.ask("16S", str(WEAK), auction="pass pass pass").question
    verdict = f"blunder −{asked.cost:.1f}"
    step, loaded = with_all_it_loads(client, link)
    assert verdict not in words(step)
    assert verdict in words(loaded)
    again = client.get(link)
    assert verdict in words(again)
    assert loads(again) == []


@pytest.mark.parametrize("cards", [0, 6])
def test_nothing_depends_on_the_hidden_cards_of_a_deal_in_progress(client, site, cards):
    game = played(cards)
    hands = list(game.deal.hands)
    # Two hidden cards of one suit change hands, so that every card played stays legal.
    swap = next(
        Hand.of([one, other])
        for one in hands[1] - Hand.of(game.deal.played)
        for other in hands[3] - Hand.of(game.deal.played)
        if one.suit is other.suit and one.suit.name != "H"
    )
    hands[1], hands[3] = ((hand | swap) - (hand & swap) for hand in (hands[1], hands[3]))
    twin = Game(RULES).after(Dealt(tuple(hands)), *game.moves[1:])
    assert twin.view() == game.view()
    for each in (game, twin):
        site.games.add(each, "computer")
    with_all_it_loads(client, STEP)
    for turn in range(game.deal.turn + 2):
        for part in ("?", "?open=1&", "?again=1&", "/verdict?open=1&", "/marks?open=1&", "/hindsight?open=1&"):
            one, other = (client.get(f"/games/{number}/review{part}turn={turn}").text for number in (1, 2))
            assert one == other.replace("/games/2", "/games/1")
    assert client.get(f"{STEP}/hindsight").status_code == 404


def test_a_followed_deal_opens_only_if_every_card_was_played(client, site):
    site.games.add(followed(played()), "live")
    site.games.add(followed(played(8)).after(Result(Scores(24, 0))), "live")
    assert 'id="open-hands"' in client.get(STEP).text
    assert "With all hands open" in words(client.get(f"{STEP}/hindsight?turn=9"))
    assert 'id="open-hands"' not in client.get("/games/2/review").text
    assert client.get("/games/2/review/hindsight").status_code == 404


def test_the_best_line_and_the_losses_are_the_solvers(client, site):
    game = site.games.add(played(seed=5), "computer").game
    response = client.get(f"{STEP}/hindsight?turn=8&open=1")
    line = re.search('<table class="best-line">.*</table>', response.text, re.DOTALL)[0]
    rows = [re.findall(r'(\w+)<span class="suit-(.)"', row) for row in line.split("<tr>")[2:]]
    best = api.solve_deal(game.deal, 8).perfect.to_the_end.tricks[1:]
    assert [set(map("".join, row)) for row in rows] == [set(map(str, trick.cards)) for trick in best]
    losses = [card.loss for card in api.solve_deal(game.deal).played if card.loss]
    assert losses
    assert list(map(int, re.findall(r"lost (\d+) against", words(response)))) == losses


def test_a_passed_deal_opens_with_nothing_to_solve(client, site):
    site.games.add(with_a_late_blunder(), "computer")
    responses = with_all_it_loads(client, f"{STEP}?open=1")
    assert responses[0].text.count('class="fact"') >= 3
    assert {response.status_code for response in responses} == {200}


def test_a_wrong_try_does_not_give_the_answer_away(client, site):
    site.games.add(with_a_late_blunder(), "computer")
    link = f"{STEP}?deal=2&turn=4&again=1"
    for _graded in (False, True):
        responses = with_all_it_loads(client, f"{link}&tried=15H")
        assert "There is better than 15♥" in " ".join(map(words, responses))
        assert not any("pass is better" in words(each) or "choices" in each.text for each in responses)
    assert "pass is better" in words(client.get(f"{STEP}/verdict?deal=2&turn=4"))
    assert "Well found" in words(client.get(f"{STEP}/verdict?deal=2&turn=4&tried=pass"))


@pytest.mark.parametrize("query", ["deal=x", "deal=0", "turn=-1", "turn=1&again=1&tried=AS"])
def test_a_bad_link_is_refused(client, site, query):
    site.games.add(played(0), "computer")
    assert client.get(f"{STEP}?{query}").status_code == 422


def test_a_link_past_the_end_shows_the_last_move(client, site):
    site.games.add(played(1), "computer")
    assert client.get(f"{STEP}?deal=9&turn=99").text == client.get(f"{STEP}?deal=1&turn=5").text


def test_the_next_mistake_is_found_in_a_later_deal_and_put_right(page, site):
    site.games.add(with_a_late_blunder(), "computer")
    page.goto("/review")
    assert_usable(page)
    page.get_by_text("Against the computer").tap()
    page.tap("#next-mistake")
    comment = page.locator("#comment")
    expect(comment).to_contain_text("Here you chose 16♠")
    expect(page.locator("#open-deals")).to_have_text("Deal 2 of 2")
    assert_usable(page)
    page.tap("#call-pass")
    expect(comment).to_contain_text("Well found.")
    page.tap("#answer")
    expect(comment).to_contain_text("is better than 16♠")
    page.tap("#next-mistake")
    expect(comment).to_contain_text("no more mistakes")


def test_a_deal_is_stepped_through_and_opened_by_keyboard(page, site):
    site.games.add(played(), "computer")
    page.goto(STEP)
    for turn in range(1, 7):
        page.keyboard.press("ArrowRight")
        expect(page).to_have_url(re.compile(f"turn={turn}$"))
    page.keyboard.press("ArrowLeft")
    expect(page.locator("#comment .grade")).to_be_visible()
    expect(page.locator(".laid .card")).to_have_count(1)
    expect(page.locator(".mark.pending")).to_have_count(0)
    for part in (".felt", "#comment", ".hand", ".strip", ".steps"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    assert_usable(page)
    page.press("#open-hands", "Enter")
    expect(page.locator(".best-line")).to_be_visible()
    expect(page.locator("#open-hands")).to_be_focused()
    assert_usable(page)
