"""Ask: a position that is all in its link, and the advice on it."""

from starlette.responses import RedirectResponse, Response

from advisor.engine import check_facts
from advisor.game.deal import View
from advisor.game.moves import Action
from advisor.notation import parse_hand
from advisor.page.advice import Shown
from advisor.page.forms import action_in, match_score_in, move_in
from advisor.page.positions import fields_of, query_of, view_in
from advisor.page.scene import Scene
from advisor.page.site import Visit
from advisor.question.sampling import Sampling
from advisor.study.decisions import Commands


def _asked(visit: Visit, view: View) -> Action | None:
    return action_in(visit.given["asked"], view) if visit.given.get("asked") else None


def ask(visit: Visit) -> Response:
    given = visit.given
    rules = visit.house.rules
    if "card" in given:
        score = ":".join(map(str, match_score_in(given, rules) or ()))
        hand = parse_hand(given.getlist("card"))
        return visit.go_to("/ask", hand=hand, seat=given.get("seat"), match_score=score, rules=rules.to_line())
    if "hand" not in given:
        return visit.draw("new_hand", title="ask", seat=0, score=None, rules=rules, saved=None)
    view = view_in(given, rules)
    if move := move_in(given, view):
        check_facts(view := view.after(move))
        return RedirectResponse(f"/ask?{query_of(view)}", 303)
    asked = _asked(visit, view)
    return visit.draw(
        "ask",
        scene=Scene(view),
        fields=fields_of(view),
        query=query_of(view, asked=asked),
        back=f"/ask?{query_of(view.view(turn=view.turn - 1))}" if view.turn else "/ask",
    )


def advice(visit: Visit) -> Response:
    check_facts(view := view_in(visit.given, visit.house.rules))
    if view.on_turn != view.seat:
        return Response(status_code=204)
    answer = visit.answer(view, asked := _asked(visit, view))
    # A friend has no file of ours, so only a preset table can be named.
    table = visit.house.table.name
    command = Commands({"rules": view.rules, "table": None if table == "mixed" else table}, Sampling.read()).of(answer)
    links = {"position": query_of(view), "network_address": visit.site.network_address, "command": command}
    return visit.draw("parts/asked", advice=Shown(answer, view), asked=asked, **links)
