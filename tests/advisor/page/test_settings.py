import html
import re
from collections.abc import Mapping

import pytest
from playwright.sync_api import expect

import advisor
from advisor.game.cards import DECK
from advisor.game.rules import Rules
from advisor.game.settings import MAX_TARGET, PRESETS, VALUES
from advisor.game.table import TABLES, Table
from advisor.language import LANGUAGES
from advisor.page.house import House, HouseFile
from advisor.page.rule_form import SECTIONS, Number, Numbers
from advisor.page.screens.settings import FEWEST_AUCTIONS
from tests.advisor.page.conftest import assert_usable

FIELDS = [field for section in SECTIONS for field in section.fields]
USUAL = House(Rules(), Table.load("mixed"))
ALL_CHANGED = Rules.from_line(
    "club; target = 151; min_bid = 9; max_bid = 30; max_capot = 40; jumps = false; passes_to_end = 4; no_trump = false;"
    "undertrump = true; beat_trump_lead = false; made_on = 'rounded'; needs_a_trick = true; rounding = 'defenders';"
    "belote = 30; belote_always = false; belote_stays = true; eight_card_run = 0; eights_cancel = true;"
    "carre_cards_in_sequences = true; both_reach_target = 'contract'; sequences = [30, 60, 110];"
    "carres = {J = 210, 10 = 90}; no_trump_carres = {9 = 100}; multipliers = [1, 3, 5];"
    "no_trump_multipliers = [1, 2, 3]"
)


def form_of(rules):
    form = {"base": rules.base}
    for key in VALUES:
        value = getattr(rules, key)
        if isinstance(value, Mapping | tuple):
            parts = value.items() if isinstance(value, Mapping) else enumerate(value)
            form |= {f"{key}-{part}": number for part, number in parts}
        elif value is not False:
            form[key] = "on" if value is True else "" if value is None else value
    return form


def checked(response):
    return set(re.findall(r'id="([^"]+)"[^>]* checked', response.text))


def problem(response):
    assert response.status_code == 422
    return html.unescape(re.search('id="problem"[^>]*>(.*?)</p>', response.text)[1])


def follow(client, first_card, *moves):
    """A deal in which we speak last. Each `first_card` gives another hand."""
    hand = [str(card) for card in DECK[first_card::2][:8]]
    path = client.post("/follow", data={"card": hand, "seat": 4}).url.path
    for revision, move in enumerate(moves, 1):
        client.post(path, data={"revision": revision} | move).raise_for_status()


def follow_auctions(client, count):
    for number in range(count):
        follow(client, number, *({"action": call} for call in ("12H", "pass", "14H", "pass")))


def test_every_setting_has_one_field():
    assert sorted(field.key for field in FIELDS) == sorted(VALUES)


@pytest.mark.parametrize("field", [each for each in FIELDS if isinstance(each, Number | Numbers)], ids=lambda f: f.key)
def test_a_field_takes_the_numbers_that_the_rules_do(field):
    def setting(number):
        if isinstance(field, Number):
            return number
        return dict.fromkeys(field.parts, number) if "carres" in field.key else [number] * len(field.parts)

    assert [n for n in range(-1, 2 * MAX_TARGET) if VALUES[field.key].allow(setting(n))] == list(field.allowed)


@pytest.mark.parametrize("name", PRESETS)
def test_a_preset_holds_for_new_games_only(client, site, name):
    client.post("/settings", data={"rules": "club; target = 51"})
    client.post("/play")
    assert f"rules-{name}" in checked(client.post("/settings", data={"rules": name}))
    client.post("/play")
    assert [site.game(number).game.rules for number in (1, 2)] == [Rules(target=51), Rules(name)]


@pytest.mark.parametrize("name", TABLES)
def test_a_table_outlives_a_restart(client, server, name):
    client.post("/settings", data={"table": name})
    server.restart()
    assert server.site.house.chosen.table == Table.load(name)
    assert f"table-{name}" in checked(client.get("/settings"))


def test_own_rules_are_kept_while_a_preset_is_tried(client, server):
    assert ALL_CHANGED.to_dict().keys() == {"base", *VALUES}
    assert "rules-own" in checked(client.post("/settings/rules", data=form_of(ALL_CHANGED)))
    assert server.site.house.chosen.rules == ALL_CHANGED
    client.post("/settings", data={"rules": "traditional"})
    server.restart()
    line = re.search('id="rules-own" name="rules" value="(.*?)"', client.get("/settings").text)[1]
    client.post("/settings", data={"rules": html.unescape(line)})
    assert server.site.house.chosen.rules == ALL_CHANGED


def test_the_files_that_serve_was_given_can_be_chosen_again(tmp_path):
    given = House(Rules(target=151), Table.load({"left": {"boldness": 1.0}}))
    HouseFile(tmp_path, given).choose(USUAL)
    house = HouseFile(tmp_path, given)
    assert house.chosen == USUAL
    assert House(house.own_rules, house.tables["given"]) == given


def test_preferences_belong_to_one_device(client, server):
    chosen = {"language": "ru", "theme": "dark", "colours": "four", "tutor": "on", "forced": "tap"}
    for name, value in chosen.items():
        client.post("/settings", data={name: value})
    assert checked(client.get("/settings")) >= {f"{name}-{value}" for name, value in chosen.items()}
    with server.client() as other:
        other.get("/", params={"token": server.token})
        assert checked(other.get("/settings")) >= {"language-en", "theme-auto", "colours-two", "tutor-off"}


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        ({"theme": "pink"}, "auto, light or dark"),
        ({"table": "learned"}, "mixed, quiet or bold"),
        ({"rules": "clab"}, 'Did you mean "club"'),
        ({"rules": "club; target = 0"}, "from 1 to 1001"),
        ({"rules": "club; <b>"}, "a preset and settings"),
    ],
)
def test_a_bad_choice_changes_nothing(client, bad, cause):
    before = checked(client.get("/settings"))
    response = client.post("/settings", data={"rules": "traditional", "table": "bold", "colours": "four"} | bad)
    assert cause in problem(response)
    assert checked(client.get("/settings")) == before


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        ({"target": ""}, "Score that wins the match cannot be"),
        ({"target": "9" * 5000}, "from 1 to 1001"),
        ({"sequences-1": "55"}, 'Sequences (fifty) cannot be "55". Use a multiple of 10'),
        ({"min_bid": 20, "max_bid": 10}, "The lowest bid is above the highest"),
        ({"rounding": "up"}, "each, remainder or defenders"),
        ({"jumps": "false"}, "on or off"),
        ({"base": "ours"}, "There is no preset"),
    ],
)
def test_a_bad_rule_changes_nothing(client, site, bad, cause):
    assert cause in problem(client.post("/settings/rules", data=form_of(ALL_CHANGED) | bad))
    assert site.house.chosen == USUAL


def test_no_request_names_a_file(client, site, tmp_path):
    rules, table = tmp_path / "rules.toml", tmp_path / "table.toml"
    rules.write_text("target = 151")
    table.write_text(Table.load("bold").to_toml())
    assert House(Rules.load(rules), Table.load(table)) != USUAL
    for line in (str(rules), f"{rules}; jumps = false"):
        assert "There is no preset" in problem(client.post("/settings", data={"rules": line}))
    client.post("/settings", data={"rules": f"club; base = '{rules}'"})
    assert "There is no preset" in problem(client.post("/settings/rules", data=form_of(Rules()) | {"base": str(rules)}))
    assert "mixed, quiet or bold" in problem(client.post("/settings", data={"table": str(table)}))
    assert site.house.chosen == USUAL


def test_a_choice_that_cannot_be_saved_is_refused(client, site):
    (site.games.database.folder / "page.json").mkdir()
    assert "Cannot write" in problem(client.post("/settings", data={"table": "bold"}))
    assert site.house.chosen == USUAL


def test_only_auctions_at_a_real_table_count_towards_learning(client, site):
    follow_auctions(client, 2)
    follow(client, 3, {"level": 10, "strain": "H", "by": "left"})
    client.post("/play")
    assert f"2 of {FEWEST_AUCTIONS}" in problem(client.post("/settings", data={"learn": 1}))
    assert site.house.chosen == USUAL


def test_a_table_is_learned_and_kept(client, server):
    follow_auctions(client, FEWEST_AUCTIONS)
    response = client.post("/settings", data={"learn": 1})
    assert "table-learned" in checked(response)
    assert f"Learned from {FEWEST_AUCTIONS} auctions." in response.text
    learned = server.site.house.chosen.table
    assert learned == advisor.learn(games=True, seed=learned.seed)
    assert learned.left.boldness > Table().left.boldness
    client.post("/settings", data={"table": "quiet"})
    server.restart()
    assert client.post("/settings", data={"table": "learned"}).text == response.text


def test_settings_by_keyboard(page, site, browser_errors):
    page.goto("/settings")
    page.focus("#theme-auto")
    for theme in ("light", "dark"):
        page.keyboard.press("ArrowRight")
        expect(page.locator("html")).to_have_attribute("data-theme", theme)
        expect(page.locator(f"#theme-{theme}")).to_be_focused()
    page.keyboard.press("Tab")
    page.keyboard.press("ArrowRight")
    expect(page.locator("html")).to_have_attribute("data-colours", "four")
    colours = page.locator(".sample .card").evaluate_all("cards => cards.map((card) => getComputedStyle(card).color)")
    assert len(set(colours)) == 4
    page.press("#learn", "Enter")
    expect(page.locator("#notice")).to_contain_text("Too few auctions")

    page.press("#change-rules", "Enter")
    page.press("#undertrump", "Space")
    page.fill("#min_bid", "12")
    page.fill("#max_bid", "11")
    page.keyboard.press("Enter")
    expect(page.locator("#notice")).to_contain_text("The lowest bid is above the highest")
    page.fill("#max_bid", "24")
    page.keyboard.press("Enter")
    expect(page.locator("#rules-own")).to_be_checked()
    assert site.house.chosen.rules == Rules(min_bid=12, undertrump=True)
    browser_errors[:] = [error for error in browser_errors if "422" not in error]


def test_the_form_of_rules_sends_back_what_it_shows(page, site):
    site.house.choose(USUAL._replace(rules=ALL_CHANGED))
    page.goto("/settings/rules")
    site.house.choose(USUAL)
    page.click("#save")
    expect(page.locator("#rules-own")).to_be_checked()
    assert site.house.chosen.rules == ALL_CHANGED


@pytest.mark.parametrize("language", LANGUAGES)
def test_both_screens_are_usable(page, language):
    page.goto("/settings")
    page.check(f"#language-{language}")
    expect(page.locator("html")).to_have_attribute("lang", language)
    assert_usable(page)
    page.click("#change-rules")
    expect(page.locator("#save")).to_be_visible()
    assert_usable(page)
