"""The end of a deal at the table: its score, and the match."""

from collections.abc import Iterator

from rich.text import Text

from advisor.game.rules import Rules
from advisor.language import say
from advisor.live.reckoning import Declared, Reckoning
from advisor.live.state import State
from advisor.render.signs import on_screen
from advisor.render.terminal import coloured, show
from advisor.wording.calls.declarations import declaration_text
from advisor.wording.spelling import PlayerName, labelled


def _declared_text(declared: Declared) -> str:
    return on_screen(labelled(PlayerName(declared.player), declaration_text(declared.declaration)))


def _workings(reckoning: Reckoning) -> Iterator[str]:
    us, them = reckoning.card_points
    outcome = say("The contract is made.") if reckoning.made else say("The contract fails.")
    yield outcome + " " + say("You have taken {us} card points and they have {them}.", us=us, them=them)
    if reckoning.declared:
        yield say("These count. {declarations}.", declarations="; ".join(map(_declared_text, reckoning.declared)))


def _match_line(totals: tuple[int, int], won: bool | None, rules: Rules) -> Text:
    terms = {"ours": totals[0], "theirs": totals[1], "target": rules.target}
    if won is None:
        return Text(say("The match stands at {ours}:{theirs}.", **terms))
    if won:
        return Text(
            say("You have won the match to {target}, {ours}:{theirs}. The next starts at 0:0.", **terms), "bold"
        )
    return Text(say("They have won the match to {target}, {ours}:{theirs}. The next starts at 0:0.", **terms), "bold")


def _score(state: State) -> Iterator[Text]:
    assert state.result
    yield from map(coloured, _workings(state.reckoning) if state.reckoning else ())
    yield Text(
        say("The deal scores {us} for you and {them} for them.", us=state.result[0], them=state.result[1]), "bold"
    )
    if doubt := state.reckoning and state.reckoning.doubt:
        question = say("Was this announced? {declared}. Type no if not, or else yes.", declared=_declared_text(doubt))
        yield coloured(question, "yellow")
    if state.totals:
        line = _match_line(state.totals, state.match_won, state.auction.rules)
        yield Text.assemble(say("If it was:"), " ", line) if doubt else line


def show_score(state: State, stderr: bool) -> None:
    show(_score(state), stderr)


def show_final_score(totals: tuple[int, int], rules: Rules, stderr: bool) -> None:
    show([_match_line(totals, totals[0] > totals[1], rules)], stderr)
