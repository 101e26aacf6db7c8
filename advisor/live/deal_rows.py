"""The row that each deal at the table gets in a log."""

from advisor.game.conditions import Declares, Description
from advisor.game.seats import OTHERS
from advisor.live.log import LaterColumns, Row
from advisor.live.state import State
from advisor.notation.played import played_text
from advisor.sheets.cells import is_play, is_score, may_have_been_a_score

DEAL_COLUMNS = ("hand", "seat", "auction", "match_score", *OTHERS)
PLAY_COLUMNS: LaterColumns = {"played": is_play, "result": lambda cell: is_score(cell) or may_have_been_a_score(cell)}


def _score_text(scores: tuple[int, int] | None) -> str:
    return ":".join(map(str, scores or ()))


def _described(deal: State) -> dict[str, str]:
    """A row does not say when a thing was learned, so it holds only what a review can date."""
    if not (deal.played or deal.result):
        return deal.described
    known = dict(deal.others_when_bid)
    for other, (cards, conditions) in deal.others.items() if deal.played else ():
        earlier = known.get(other, Description()).conditions
        known[other] = Description(
            cards, tuple(each for each in conditions if isinstance(each, Declares) or each in earlier)
        )
    return {other: str(each) for other, each in known.items() if other in deal.others}


def _deal_row(deal: State) -> list[Row]:
    """No row unless the player has made a call, or the deal has gone on past its auction."""
    score, play = (
        _score_text(deal.match_score),
        {"played": played_text(deal.played), "result": _score_text(deal.result)},
    )
    play = {name: cell for name, cell in play.items() if cell}
    row = {"hand": str(deal.hand), "seat": str(deal.seat), "auction": deal.options["auction"], "match_score": score}
    return [row | _described(deal) | play] if play or len(deal.auction.calls) >= deal.seat else []


class DealRows:
    """The rows of an evening's deals. That of a deal that is over is made only once."""

    def __init__(self) -> None:
        self._made: list[tuple[State, int]] = []  # each earlier deal, and how many rows came before it
        self._rows: list[Row] = []

    def of(self, state: State) -> list[Row]:
        made, earlier = self._made, state.earlier
        while made and (len(made) > len(earlier) or made[-1][0] is not earlier[len(made) - 1]):
            del self._rows[made.pop()[1] :]
        for deal in earlier[len(made) :]:
            made.append((deal, len(self._rows)))
            self._rows += _deal_row(deal)
        return self._rows + _deal_row(state)
