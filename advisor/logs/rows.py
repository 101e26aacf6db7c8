"""The row that a deal, or a round of a drill, gets in a log."""

from collections.abc import Callable, Iterator

from advisor.game.cards import Card
from advisor.game.deal import Deal, View
from advisor.game.facts import NO_DECLARATIONS, Fact, cards_before_it_is_public
from advisor.game.game import Game
from advisor.game.moves import Action, Scores
from advisor.game.seats import OTHERS, seat_of
from advisor.logs.log import Columns
from advisor.logs.text import LogText, Row
from advisor.notation.facts import Dated, facts_text
from advisor.notation.played import played_text
from advisor.question.reading import usual_turn
from advisor.sheets.cells import is_holding, is_play, is_score, may_have_been_a_score
from advisor.sheets.headings import CARD_TURN

# Who the other three were.
LIVE = "live"
DRILL = "drill"
COMPUTER = "computer"


def _holding(fits: Callable[[str], bool]) -> Callable[[LogText, str], bool]:
    """A column is ours if it is empty or any cell fits, so that a user's note in it starts no second one."""

    def is_ours(log: LogText, name: str) -> bool:
        cells = [cell for row in log.rows if (cell := row.get(name))]
        return not cells or any(map(fits, cells))

    return is_ours


def _starts_with_cards(cell: str) -> bool:
    return is_play(cell) or is_play(" ".join(cell.split()[:2]))


def _is_our_result(log: LogText, name: str) -> bool:
    """Ours always came with a column of cards. A lone one may hold scores in another order."""
    holds_scores = _holding(lambda cell: is_score(cell.split()[0]) or may_have_been_a_score(cell))
    return bool({"played", "blot_played"} & set(log.names)) and holds_scores(log, name)


_PLAYED = {"played": _holding(_starts_with_cards)}
_ORIGIN = dict.fromkeys(("house_rules", "blot_source"), _holding(bool))

DEAL_COLUMNS = Columns(
    ("hand", "seat", "auction", "match_score", *OTHERS), _PLAYED | {"result": _is_our_result} | _ORIGIN
)
CALL_DRILL_COLUMNS = Columns(("player", "hand", "seat", "auction", "call"), _ORIGIN)
CARD_DRILL_COLUMNS = CALL_DRILL_COLUMNS._replace(
    later=_PLAYED | {CARD_TURN: _holding(str.isdigit)} | dict.fromkeys(OTHERS, _holding(is_holding)) | _ORIGIN
)


def _score_text(scores: Scores | None) -> str:
    return ":".join(map(str, scores or ()))


def _silences(view: View) -> Iterator[Fact]:
    for seat in view.without_declarations:
        cards = view.tricks and cards_before_it_is_public(seat, NO_DECLARATIONS, view.tricks)
        if cards and NO_DECLARATIONS not in view.described(seat).conditions:
            yield Fact(seat, NO_DECLARATIONS, len(view.auction.calls) + cards)


def _known(view: View) -> dict[str, str]:
    """A fact from before the first call needs no date, unless it would then be read as learned in the play."""
    facts = [*view.facts, *_silences(view)]
    return {
        other: facts_text(
            Dated(claim, turn if turn or usual_turn(view, seat, claim) else None)
            for seat, claim, turn in facts
            if seat == seat_of(other, view.seat)
        )
        for other in OTHERS
    }


def _position(view: View, source: str) -> dict[str, str]:
    return {
        "hand": str(view.hand),
        "seat": str(view.seat + 1),
        "auction": " ".join(map(str, view.auction.calls)),
        "house_rules": view.rules.to_line(),
        "blot_source": source,
    }


def deal_row(deal: Deal, source: str) -> Row | None:
    """None unless the keeper has made a call, or the deal has gone on past its auction."""
    view = deal.view()
    result = deal.told_result if deal.is_passed_out else deal.result
    if not (deal.played or result or len(deal.auction.calls) > deal.seat):
        return None
    scores = {"match_score": _score_text(deal.match_score), "result": _score_text(result)}
    return _position(view, source) | _known(view) | scores | {"played": played_text(deal.played)}


def game_rows(game: Game, source: str) -> list[Row]:
    return [row for deal in game.deals if (row := deal_row(deal, source))]


def round_row(view: View, chosen: Action, player: str) -> Row:
    row = {"player": player} | _position(view, DRILL)
    if not isinstance(chosen, Card):
        return row | {"call": str(chosen)}
    cards = (*view.played, chosen)
    return row | _known(view) | {"played": played_text(cards), CARD_TURN: str(len(cards))}
