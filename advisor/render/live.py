"""What `blot live` shows: its prompt, answers of at most four lines, and its help."""

from collections.abc import Iterator

from rich.table import Table as Columns
from rich.text import Text

from advisor.answer.advice import Advice
from advisor.answer.prospects import Prospects
from advisor.game.calls import Doubling
from advisor.language import say
from advisor.live.table import Table
from advisor.notation import parse_call
from advisor.render.deception import deception
from advisor.render.later import later_line
from advisor.render.reasons import chance_line, contract_at_stake, declarations_at_stake, sacrifice
from advisor.render.sentences import VERDICT_STYLES, cost_of, costs_nothing, headline, warning_lines
from advisor.render.situation import known_lines
from advisor.render.spelling import call_text, calls_text, coloured, percent, player_name, signed
from advisor.render.tables import useful_calls
from advisor.render.terminal import show

_CALLS_IN_LABEL, _RUNNERS_UP = 4, 2


def label(table: Table) -> str:
    """The last calls as they were understood, and whose call comes next."""
    if (speaker := table.speaker) is None:
        return say("Hand") + "> "
    calls = table.auction.calls
    heard = f"[{'... ' * (len(calls) > _CALLS_IN_LABEL)}{calls_text(calls[-_CALLS_IN_LABEL:])}] " if calls else ""
    return heard + (say("You") if speaker == "you" else player_name(speaker)) + "> "


def _known(table: Table) -> list[str]:
    return list(known_lines(table.situation())) if table.hand else []


def show_changes(before: Table, after: Table, stderr: bool) -> None:
    """Repeat a hand, a seat, a score or a condition as it was understood."""
    old, new = _known(before), _known(after)
    show((coloured(line, "dim") for line in new if line not in old or before.earlier != after.earlier), stderr)


def _opening_line(advice: Advice) -> str:
    if advice.question:
        return headline(advice)
    best, *others = useful_calls(advice)
    others = [row for row in others if not deception(advice, row)]
    if best.win_chance is None:
        text = say("Best: {call}, worth {net}.", call=call_text(best.call), net=signed(best.net, 1))
    else:
        text = say("Best: {call}, match won {chance}.", call=call_text(best.call), chance=percent(best.win_chance))
    unit = "" if best.win_chance is None else "%"
    runners_up = [
        say("{call} (as good)", call=call_text(row.call))
        if costs_nothing(row)
        else say("{call} (loses {cost})", call=call_text(row.call), cost=f"{cost_of(row):.1f}{unit}")
        for row in others[:_RUNNERS_UP]
    ]
    return text + " " + say("Next: {calls}.", calls=", ".join(runners_up)) if others else text


def _brief(advice: Advice) -> Iterator[Text]:
    name = advice.question.call if advice.question else advice.best
    yield coloured(_opening_line(advice), VERDICT_STYLES[advice.verdict])
    reason = sacrifice(advice) if name == advice.best else None
    yield coloured(reason or contract_at_stake(advice, parse_call(name, advice.situation.rules)))
    if later := later_line(advice):
        yield coloured(later)
    if advice.warnings:
        yield coloured(say('This answer is a rough guess. Type "why" to see the reason.'), "yellow")
    elif held := declarations_at_stake(advice):
        yield coloured(held)


def show_brief(advice: Advice) -> None:
    show(_brief(advice))


def _result(final: Prospects) -> Iterator[Text]:
    name = call_text(str(final.bid))
    if final.doubling:
        name = (
            say("{bid} coinched", bid=name)
            if final.doubling is Doubling.COINCHED
            else say("{bid} surcoinched", bid=name)
        )
    yield coloured(say("Your side plays {bid}.", bid=name) if final.ours else say("They play {bid}.", bid=name), "bold")
    yield coloured(chance_line(final.bid, final.make_chance, "", final.key, final.ours))
    scores = say("Expected score: {us} for you and {them} for them.", us=f"{final.us:.1f}", them=f"{final.them:.1f}")
    if final.win_chance is not None:
        scores += " " + say("You win {chance} of matches.", chance=percent(final.win_chance))
    yield coloured(scores)
    yield from (coloured(line, "yellow") for line in warning_lines(final.warnings[:1]))


def show_result(final: Prospects | None, stderr: bool) -> None:
    show(_result(final) if final else [coloured(say("All passed, so nobody scores. Type your next hand."))], stderr)


def show_help(stderr: bool) -> None:
    columns = Columns.grid(padding=(0, 2))
    for line, meaning in (
        ("AT.AJ97.K.8", say("Your hand, in any notation. Each new hand moves the dealer on.")),
        (say("8S pass 10H"), say("Calls as they are made, your own too.")),
        ("10", say("That level, in the suit that the speaker's side last bid.")),
        ("+2", say("Two above the last bid by the speaker's side.")),
        ("? 11H", say("The verdict on a call, without making it.")),
        (say("why"), say("The last answer in full.")),
        (say("partner 2 aces"), say('What you know of a hand; also "left" and "right".')),
        (say("seat {seat}", seat=3), say("Your seat in this deal. Seat 1 speaks first.")),
        (say("score 45:60"), say("The match so far, yours first.")),
        (say("partner -"), say('Forget the conditions; "score -" forgets the score.')),
        (say("undo"), say("Take back the last line that changed anything.")),
        (say("quit"), say("Leave. Ctrl-C only stops an answer.")),
    ):
        columns.add_row(Text(line, "bold"), meaning)
    show([columns], stderr)
