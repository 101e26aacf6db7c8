"""What `blot live` shows: its prompt, answers of at most four lines, and its help."""

from collections.abc import Iterator, Sequence

from rich.table import Table
from rich.text import Text

from advisor.answer.advice import Advice
from advisor.answer.cards import CardAdvice, CardRow
from advisor.answer.prospects import Prospects
from advisor.answer.rows import CallRow
from advisor.language import say
from advisor.live.state import State
from advisor.notation import parse_call
from advisor.render.calls.answer import show_answer
from advisor.render.calls.deception import deception
from advisor.render.calls.later import later_line
from advisor.render.calls.listings import useful_calls
from advisor.render.calls.reasons import chance_line, contract_at_stake, declarations_at_stake, sacrifice
from advisor.render.calls.sentences import VERDICT_STYLES, cost_of, costs_nothing, headline, warning_lines
from advisor.render.play import answer as cards
from advisor.render.play.position import cards_text, choice_text, contract_line
from advisor.render.situation import known_lines
from advisor.render.spelling import call_text, calls_text, coloured, percent, player_name, signed
from advisor.render.terminal import show

_CALLS_IN_LABEL, _RUNNERS_UP = 4, 2


def label(state: State) -> str:
    """The last calls or the trick so far, as they were understood, and whose turn it is."""
    if play := state.play:
        trick, player = play.tricks.trick.cards, player_name(play.situation.name_of(play.tricks.turn))
        if not play.played:
            return say("[Lead: {player}] Card or Hand", player=player) + "> "
        so_far = cards_text(trick) or say("Trick") + f" {len(play.tricks.tricks) + 1}"
        return f"[{so_far}] {player}> "
    if (speaker := state.speaker) is None:
        return say("Hand") + "> "
    calls = state.auction.calls
    heard = f"[{'... ' * (len(calls) > _CALLS_IN_LABEL)}{calls_text(calls[-_CALLS_IN_LABEL:])}] " if calls else ""
    return heard + player_name(speaker) + "> "


def _known(state: State) -> list[str]:
    return list(known_lines(state.situation())) if state.hand else []


def show_changes(before: State, after: State, stderr: bool) -> None:
    """Repeat a hand, a seat, a score or a condition as it was understood."""
    old, new = _known(before), _known(after)
    show((coloured(line, "dim") for line in new if line not in old or before.earlier != after.earlier), stderr)


def _ranking_line(named: Sequence[tuple[str, CallRow | CardRow]]) -> str:
    """The best few calls in one line, from the best."""
    (name, best), *others = named
    if best.win_chance is None:
        text = say("Best: {call}, worth {net}.", call=name, net=signed(best.net, 1))
    else:
        text = say("Best: {call}, match won {chance}.", call=name, chance=percent(best.win_chance))
    unit = "" if best.win_chance is None else "%"
    runners_up = [
        say("{call} (as good)", call=name)
        if costs_nothing(row)
        else say("{call} (loses {cost})", call=name, cost=f"{cost_of(row):.1f}{unit}")
        for name, row in others[:_RUNNERS_UP]
    ]
    return text + " " + say("Next: {calls}.", calls=", ".join(runners_up)) if others else text


def _opening_line(advice: Advice) -> str:
    if advice.question:
        return headline(advice)
    best, *others = useful_calls(advice)
    return _ranking_line(
        [(call_text(row.call), row) for row in (best, *others) if row is best or not deception(advice, row)]
    )


def _brief_on_card(advice: CardAdvice) -> Iterator[Text]:
    ranking = _ranking_line([(choice_text(row), row) for row in cards.choices(advice)])
    yield coloured(cards.headline(advice) if advice.question else ranking, VERDICT_STYLES[advice.verdict])
    yield from map(coloured, cards.reasons(advice))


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


def show_answer_at_table(advice: Advice | CardAdvice, in_full: bool) -> None:
    if not in_full:
        show(_brief(advice) if isinstance(advice, Advice) else _brief_on_card(advice))
    elif isinstance(advice, Advice):
        show_answer(advice, every_level=False)
    else:
        cards.show_card_answer(advice)


def _contract(final: Prospects) -> Iterator[Text]:
    yield coloured(contract_line(final.bid, final.doubling, final.ours), "bold")
    yield coloured(chance_line(final.bid, final.make_chance, "", final.key, final.ours))
    scores = say("Expected score: {us} for you and {them} for them.", us=f"{final.us:.1f}", them=f"{final.them:.1f}")
    if final.win_chance is not None:
        scores += " " + say("You win {chance} of matches.", chance=percent(final.win_chance))
    yield coloured(scores)
    yield from (coloured(line, "yellow") for line in warning_lines(final.warnings[:1]))


def show_contract(final: Prospects | None, stderr: bool) -> None:
    show(_contract(final) if final else [coloured(say("All passed, so nobody scores. Type your next hand."))], stderr)


def show_help(stderr: bool) -> None:
    columns = Table.grid(padding=(0, 2))
    for line, meaning in (
        ("AT.AJ97.K.8", say("Your hand, in any notation. Each new hand moves the dealer on.")),
        (say("8S pass 10H"), say("Calls as they are made, your own too.")),
        ("10", say("That level, in the suit that the speaker's side last bid.")),
        ("+2", say("Two above the last bid by the speaker's side.")),
        ("AC 8C", say("Once the auction is over, up to four cards as they are played.")),
        ("? 11H", say("The verdict on a call or a card, without making it.")),
        (say("lead"), say("The best card, when it is your turn to play.")),
        (say("result 26:3"), say("The score of the deal, yours first, if you do not type its cards.")),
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
