"""The end of a deal at the table: its score, and the match."""

from collections.abc import Iterator

from rich.text import Text

from advisor.game.deal import Deal
from advisor.game.game import Game
from advisor.game.reckoning import Declared
from advisor.game.rules import Rules
from advisor.game.seats import name_of
from advisor.language import say
from advisor.render.signs import on_screen
from advisor.render.terminal import coloured, show
from advisor.wording.calls.declarations import declaration_text
from advisor.wording.spelling import PlayerName, labelled


def _declared_text(declared: Declared, deal: Deal) -> str:
    return on_screen(labelled(PlayerName(name_of(declared.seat, deal.seat)), declaration_text(declared.declaration)))


def _workings(deal: Deal) -> Iterator[str]:
    if not (deal.reckoning and deal.tricks):
        return
    us = deal.tricks.card_points(deal.seat % 2)
    them = deal.tricks.card_points(1 - deal.seat % 2)
    outcome = say("The contract is made.") if deal.made else say("The contract fails.")
    yield outcome + " " + say("You have taken {us} card points and they have {them}.", us=us, them=them)
    if counted := [_declared_text(each, deal) for each in deal.reckoning.declared]:
        yield say("These count. {declarations}.", declarations="; ".join(counted))


def _match_line(totals: tuple[int, int], won: bool | None, rules: Rules) -> Text:
    terms = {"ours": totals[0], "theirs": totals[1], "target": rules.target}
    if won is None:
        return Text(say("The match stands at {ours}:{theirs}.", **terms))
    if won:
        return Text(
            say("You have won the match to {target}, {ours}:{theirs}. The next starts at 0:0.", **terms), "bold"
        )
    return Text(say("They have won the match to {target}, {ours}:{theirs}. The next starts at 0:0.", **terms), "bold")


def _score(game: Game) -> Iterator[Text]:
    deal = game.deals[-1]
    assert deal.result
    yield from map(coloured, _workings(deal))
    us, them = deal.result
    yield Text(say("The deal scores {us} for you and {them} for them.", us=us, them=them), "bold")
    if unconfirmed := deal.reckoning and deal.reckoning.unconfirmed:
        declared = _declared_text(unconfirmed, deal)
        yield coloured(say("Was this announced? {declared}. Type no if not, or else yes.", declared=declared), "yellow")
    if game.score:
        line = _match_line(game.score, game.won, game.rules)
        yield Text.assemble(say("If it was:"), " ", line) if unconfirmed else line


def show_score(game: Game, stderr: bool) -> None:
    show(_score(game), stderr)


def show_final_score(totals: tuple[int, int], rules: Rules, stderr: bool) -> None:
    show([_match_line(totals, totals[0] > totals[1], rules)], stderr)
