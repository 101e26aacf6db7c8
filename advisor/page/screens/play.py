"""Play: a match against three computer players."""

from random import SystemRandom

from starlette.responses import Response

from advisor.errors import InputError
from advisor.game.cards import DECK, HAND_SIZE, Hand
from advisor.game.deal import View
from advisor.game.game import NEW_MATCH, Game
from advisor.game.moves import Action, Dealt, MatchScore, Seated
from advisor.game.seats import SEATS
from advisor.language import _
from advisor.logs.rows import COMPUTER
from advisor.page.advice import Shown
from advisor.page.forms import action_in, legal_action
from advisor.page.scene import Scene
from advisor.page.site import Visit
from advisor.players.advised import forced_action
from advisor.players.strengths import STRENGTHS
from advisor.saved.games import SavedGame
from advisor.wording.score_sheet import ScoreSheet

_dice = SystemRandom()


def shuffled() -> Dealt:
    deck = _dice.sample(DECK, len(DECK))
    return Dealt(tuple(Hand.of(deck[first : first + HAND_SIZE]) for first in range(0, len(DECK), HAND_SIZE)))


def new(visit: Visit) -> Response:
    return visit.draw("new_match", rules=visit.house.rules)


def start(visit: Visit) -> Response:
    preferences = visit.preferences.changed(visit.given)
    game = Game(visit.house.rules).after(Seated(_dice.randrange(SEATS)), MatchScore(NEW_MATCH), shuffled())
    return visit.keeping(preferences, visit.start(game, COMPUTER, preferences.strength))


def _blunder(visit: Visit, view: View, action: Action | None) -> Shown | None:
    """What the tutor has to say of a move, if it is a blunder."""
    if action is None or not view.has_choice:
        return None
    advice = Shown(visit.answer(view, action), view)
    return advice if advice.question and advice.question.grade == "blunder" else None


def show(visit: Visit, saved: SavedGame) -> Response:
    view = saved.game.view()
    is_ours = view.on_turn == view.seat
    stopped = legal_action(visit.given.get("stopped", ""), view) if is_ours else None
    is_forced = is_ours and not view.has_choice and visit.preferences.forced == "auto"
    return visit.draw(
        "play",
        saved=saved,
        scene=Scene(view),
        sheet=ScoreSheet(saved.game),
        forced=forced_action(view) if is_forced else None,
        stopped=stopped,
        tutor=_blunder(visit, view, stopped),
        hint=is_ours and "hint" in visit.given,
    )


def moved(visit: Visit, saved: SavedGame) -> Game | Response:
    game = saved.game
    if (seat := game.on_turn) is None:
        if "deal" in visit.given:
            return game.after(shuffled())
    elif seat == game.deals[-1].seat:
        action = action_in(visit.given.get("action") or visit.given.get("anyway", ""), view := game.view())
        if visit.preferences.tutor == "on" and "anyway" not in visit.given and _blunder(visit, view, action):
            return visit.go_to(f"/games/{saved.id}", stopped=action)
        return game.after(action)
    elif "computer" in visit.given:
        player = STRENGTHS[saved.strength or "club"](saved.id)
        with visit.site.questions.turn():
            return game.after(player.choose(game.view(seat)))
    raise InputError(_("That move is not possible now."))
