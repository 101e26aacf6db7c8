"""Answers questions about a view. The Python API, the commands and the computer players all ask here."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

from advisor.answer.advice import Advice
from advisor.answer.cards import CardAdvice
from advisor.answer.prospects import Prospects
from advisor.answer.rows import Reason
from advisor.game.calls import Call
from advisor.game.cards import Card
from advisor.game.deal import View
from advisor.game.moves import Action
from advisor.game.table import Table
from advisor.question.card_play import CardPlay
from advisor.question.sampling import Sampling
from advisor.question.situation import Situation
from advisor.wording.calls.summary import reasons as call_reasons
from advisor.wording.cards.sentences import reasons as card_reasons
from kernels.forking import no_fork


def check_facts(view: View) -> None:
    """Raises `InputError`, with the reason, if no deal fits what is said of the hidden hands."""
    if not (situation := Situation.of(view, Table())).conditions:
        return
    with no_fork:
        from advisor.analysis.cards.beliefs import refuse_impossible_play
        from advisor.analysis.hands.conflicts import refuse_impossible

    if view.played:
        refuse_impossible_play(CardPlay(view, situation.table))
    else:
        refuse_impossible(situation)


@dataclass(frozen=True)
class Engine:
    """How questions are to be answered. It holds no state, so threads may share one."""

    sampling: Sampling
    table: Table
    bluffs: bool = False  # a trap or a bluff may be the best call
    explain: bool = False  # also find what lies behind the figures, and give reasons
    progress: Callable[[float], None] | None = None
    language: str = "en"  # of the messages of reasons

    def answer(self, view: View, asked: Action | None = None) -> Advice | CardAdvice:
        """For the keeper of the view, who must be on turn. `asked` must be legal."""
        if isinstance(asked, Card):
            return self.on_card(view, asked)
        return self.on_card(view) if view.contract else self.on_call(view, asked)

    def on_call(self, view: View, asked: Call | None = None, with_auction: bool = True) -> Advice:
        with no_fork:
            from advisor.analysis.calls.simulate import Query, simulate

        situation = Situation.of(view, self.table)
        if not with_auction:
            situation = replace(situation, auction=None)
        advice = simulate(Query(situation, self.sampling, asked, self.progress, self.explain, self.bluffs))
        if self.explain:
            advice.reasons = self._spoken(call_reasons(advice))
        return advice

    def on_card(self, view: View, asked: Card | None = None) -> CardAdvice:
        with no_fork:
            from advisor.analysis.cards.simulate import advise_on_card

        advice = advise_on_card(CardPlay(view, self.table), self.sampling, asked, self.progress, explain=self.explain)
        if self.explain:
            advice.reasons = self._spoken(card_reasons(advice))
        return advice

    def _spoken(self, reasons: Iterable[Reason]) -> list[Reason]:
        return [replace(reason, language=self.language) for reason in reasons]

    def prospects(self, view: View) -> Prospects:
        """What the keeper can expect of the contract that the auction ended in."""
        with no_fork:
            from advisor.analysis.calls.prospects import final_prospects
            from advisor.analysis.calls.simulate import Query

        return final_prospects(Query(Situation.of(view, self.table), self.sampling, None, self.progress))
