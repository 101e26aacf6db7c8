"""Settings: the rules and the table of all devices, and the preferences of this one."""

from typing import Any

from starlette.responses import Response

from advisor.answer.learned import Learned
from advisor.errors import InputError
from advisor.game.rules import Rules
from advisor.game.settings import PRESET_NOTES
from advisor.game.table import TABLE_NOTES
from advisor.language import _
from advisor.logs.rows import LIVE
from advisor.page.preferences import CHOICES
from advisor.page.rule_form import SECTIONS, one_of, rules_in
from advisor.page.site import Visit
from advisor.study.learn import learn
from advisor.study.sources import saved_deals
from advisor.wording.learned import learned_from, player_lines

FEWEST_AUCTIONS = 10


def show(visit: Visit) -> Response:
    house = visit.site.house
    learned = house.learned
    return visit.draw(
        "settings",
        house=house,
        preset_notes=PRESET_NOTES,
        table_notes=TABLE_NOTES | ({"learned": learned_from(learned)} if learned else {}),
        habits=list(player_lines(learned)) if learned else [],
    )


def _learned(visit: Visit) -> Learned:
    with visit.site.questions.turn():
        count = sum(each.source == LIVE and bool(each.deal.auction.calls) for each in saved_deals())
        if count < FEWEST_AUCTIONS:
            problem = _(
                "Too few auctions to learn from: {count} of {needed}. Follow more deals at a real table.",
                count=count,
                needed=FEWEST_AUCTIONS,
            )
            raise InputError(problem)
        return learn(games=True, rules=visit.house.rules, threads=visit.site.questions.threads)


def change(visit: Visit) -> Response:
    """Whatever the form leaves out stays as it is, and after a bad value everything does."""
    given = visit.given
    for name in CHOICES.keys() & given.keys():
        one_of(name, given[name], dict.fromkeys(CHOICES[name]))
    changes: dict[str, Any] = {}
    if "rules" in given:
        changes["rules"] = Rules.from_line(given["rules"])
    if "learn" in given:
        changes["table"] = _learned(visit)
    elif "table" in given:
        changes["table"] = one_of("table", given["table"], visit.site.house.tables)
    if changes:
        visit.site.house.choose(visit.house._replace(**changes))
    return visit.keeping(visit.preferences.changed(given), visit.go_to("/settings"))


def show_rules(visit: Visit) -> Response:
    return visit.draw("rules", rules=visit.house.rules, sections=SECTIONS)


def change_rules(visit: Visit) -> Response:
    visit.site.house.choose(visit.house._replace(rules=rules_in(visit.given)))
    return visit.go_to("/settings")
