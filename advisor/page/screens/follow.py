"""Follow: a real game, of which only our own hand is known."""

from starlette.responses import Response

from advisor.engine import check_facts
from advisor.errors import InputError
from advisor.game.claims import claimed_results
from advisor.game.game import NEW_MATCH, Game
from advisor.game.moves import Announced, Dealt, MatchScore, Move, Result, Seated
from advisor.language import _
from advisor.logs.rows import LIVE
from advisor.notation import parse_hand
from advisor.page.forms import match_score_in, move_in, scores_in
from advisor.page.scene import Scene
from advisor.page.site import Visit
from advisor.question.reading import read_scores, read_seat
from advisor.saved.games import SavedGame
from advisor.wording.score_sheet import ScoreSheet


def new(visit: Visit) -> Response:
    return visit.draw("new_hand", title="follow", seat=0, score=NEW_MATCH, rules=visit.house.rules, saved=None)


def _new_deal(visit: Visit, game: Game) -> Game:
    given = visit.given
    hand = parse_hand(given.getlist("card"))
    seat = read_seat(given.get("seat", 1))
    return game.after(Seated(seat), MatchScore(match_score_in(given, game.rules)), Dealt((hand,)))


def start(visit: Visit) -> Response:
    return visit.start(_new_deal(visit, Game(visit.house.rules)), LIVE)


def show(visit: Visit, saved: SavedGame) -> Response:
    game = saved.game
    deal = saved.game.deals[-1]
    if deal.over and game.won is None and ("next" in visit.given or deal.is_passed_out):
        seat = game.next_seat
        score = game.next_score
        return visit.draw("new_hand", title="follow", seat=seat, score=score, rules=game.rules, saved=saved)
    view = game.view()
    claims = {ours: claimed_results(view, ours) for ours in (True, False) if view.played and not deal.over}
    return visit.draw("follow", saved=saved, scene=Scene(view), sheet=ScoreSheet(game), claims=claims)


def moved(visit: Visit, saved: SavedGame) -> Game:
    given = visit.given
    game = saved.game
    deal = game.deals[-1]
    if "undo" in given:
        if len(saved.steps) < 2 or not (before := game.at(saved.steps[-2])).deals:
            raise InputError(_("There is nothing to undo."))
        return before
    if "card" in given and deal.over:
        return _new_deal(visit, game)
    move: Move | None
    if "claim" in given:
        move = Result(read_scores("result", given["claim"]))
    elif "result" in given:
        move = Result(scores_in(given))
    elif "announced" in given and deal.reckoning and deal.reckoning.unconfirmed:
        move = Announced(deal.reckoning.unconfirmed.declaration, given["announced"] == "yes")
    elif (move := move_in(given, deal)) is None:
        raise InputError(_("That move is not possible now."))
    check_facts((game := game.after(move)).view())
    return game
