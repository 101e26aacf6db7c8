"""Chooses the positions of a drill."""

from collections.abc import Iterable
from random import Random
from typing import TYPE_CHECKING

from advisor.answer.grades import CARD_KINDS, KINDS, kind_of
from advisor.batch.random_hands import dealer_for, read_where
from advisor.engine import Engine
from advisor.errors import InputError, with_suggestion
from advisor.game.calls import Call, Word
from advisor.game.rules import Rules
from advisor.game.seats import SEATS
from advisor.game.table import Table, TableLike
from advisor.language import _, quoted
from advisor.question.sampling import Sampling
from advisor.stopping import check_stop
from kernels.forking import no_fork

if TYPE_CHECKING:
    from advisor.analysis.practice import Turn

DRILL_KINDS = (*(kind for kind in KINDS if kind != "forced"), *CARD_KINDS)

# A call is worth a thought if the network puts it within this many points of its first choice.
_TEMPTING = 2.0

# Some obvious passes stay in, or a player would learn that there is always something to say.
_OBVIOUS_KEPT = 0.1

_MOST_DEALS = 5000

# A card is worth a thought if, in a glance at so many deals, some legal one loses so many points.
_GLANCE = 256
_AT_STAKE = 1.0


def _read_kind(kind: str) -> str:
    if kind.lower() in DRILL_KINDS:
        return kind.lower()
    problem = _("There is no kind {kind} to drill.", kind=quoted(kind))
    raise with_suggestion(problem, kind.lower(), DRILL_KINDS, _("The kinds are {kinds}.", kinds=", ".join(DRILL_KINDS)))


class Drill:
    """The positions follow from the seed alone, whatever the player answers."""

    def __init__(
        self, rules: Rules, seed: int, kind: str | None = None, where: str | None = None, table: TableLike = None
    ) -> None:
        self._rules = rules
        self._table = Table.load(table)
        self._random = Random(seed)
        self._kind = None if kind is None else _read_kind(kind)
        self._draw = dealer_for(read_where(where), rules)

    @property
    def is_of_cards(self) -> bool:
        return self._kind in CARD_KINDS

    def _suits(self, turn: "Turn") -> bool:
        if not turn.deal.auction.has_choice:
            return False
        tempting: list[Call] = [
            call for call, loss in turn.losses.items() if loss <= _TEMPTING and call is not Word.PASS
        ]
        if not tempting and self._random.random() > _OBVIOUS_KEPT:
            return False
        return self._kind is None or any(
            kind_of(turn.deal.auction, call) == self._kind for call in tempting or [Word.PASS]
        )

    def _matters(self, turn: "Turn") -> bool:
        advice = Engine(Sampling.read(_GLANCE, threads=1), self._table).on_card(turn.deal.view())
        return max(row.cost for row in advice.cards) >= _AT_STAKE

    def _one_of(self, turns: Iterable["Turn"]) -> "Turn | None":
        suitable = list(filter(self._suits, turns))
        return suitable[self._below(len(suitable))] if suitable else None

    def _one_card_of(self, turns: Iterable["Turn"]) -> "Turn | None":
        suitable = [turn for turn in turns if bool(turn.deal.played) == (self._kind == "card")]
        return next(filter(self._matters, sorted(suitable, key=lambda _turn: self._random.random())), None)

    def next_turn(self) -> "Turn":
        """A position from a new deal. Raises `InputError` if the kind hardly ever goes with the hands."""
        with no_fork:
            from advisor.analysis.practice import card_turns, turns

        for _deal in range(_MOST_DEALS):
            check_stop()
            hand = self._draw(self._random)
            seat = self._below(SEATS)
            seed = self._below(1 << 53)
            deal = hand, 0 if self._kind == "lead" else seat, self._rules, self._table, seed
            if turn := self._one_card_of(card_turns(*deal)) if self.is_of_cards else self._one_of(turns(*deal)):
                return turn
        raise InputError(_("No such call came up in {deals} deals. Change --kind or --where.", deals=_MOST_DEALS))

    def _below(self, limit: int) -> int:
        return int(self._random.random() * limit)
