"""What `blot live` shows: its prompt, answers of at most four lines, and its help."""

from collections.abc import Iterator

from rich.table import Table
from rich.text import Text

from advisor.answer.advice import Advice
from advisor.answer.cards import CardAdvice
from advisor.answer.prospects import Prospects
from advisor.game.game import Game
from advisor.game.seats import name_of
from advisor.game.table import Table as Players
from advisor.language import say
from advisor.question.card_play import CardPlay
from advisor.question.situation import Situation
from advisor.render.calls.answer import show_answer
from advisor.render.play.answer import show_card_answer
from advisor.render.signs import on_screen
from advisor.render.terminal import VERDICT_STYLES, coloured, show
from advisor.wording.calls.reasons import declarations_at_stake
from advisor.wording.calls.sentences import warning_lines
from advisor.wording.calls.summary import summary
from advisor.wording.cards import sentences as cards
from advisor.wording.cards.position import contract_line, trick_lines
from advisor.wording.prospects import prospect_lines
from advisor.wording.ranking import call_ranking, card_ranking
from advisor.wording.situation import known_lines, situation_lines
from advisor.wording.spelling import PlayerName, calls_text, cards_text

_CALLS_IN_LABEL = 4
_MOST_LINES = 4


def label(game: Game) -> str:
    """The last calls or the trick so far, as they were understood, and whose turn it is."""
    if game.on_turn is None:
        return say("Hand") + "> "
    deal = game.deals[-1]
    player = on_screen(PlayerName(name_of(game.on_turn, deal.seat)))
    if tricks := deal.tricks:
        if not tricks.cards:
            return say("[Lead: {player}] Card or Hand", player=player) + "> "
        so_far = on_screen(cards_text(tricks.trick.cards)) or say("Trick") + f" {len(tricks.tricks) + 1}"
        return f"[{so_far}] {player}> "
    calls = deal.auction.calls
    last = on_screen(calls_text(calls[-_CALLS_IN_LABEL:]))
    heard = f"[{'... ' * (len(calls) > _CALLS_IN_LABEL)}{last}] " if calls else ""
    return f"{heard}{player}> "


def _known(game: Game) -> list[str]:
    return list(map(on_screen, known_lines(Situation.of(game.view(), Players.load("mixed"))))) if game.deals else []


def show_changes(before: Game, after: Game, stderr: bool) -> None:
    """Repeat a hand, a seat, a score or a condition as it was understood."""
    old = _known(before) if len(before.deals) == len(after.deals) else []
    show((coloured(line, "dim") for line in _known(after) if line not in old), stderr)


def show_resumed(game: Game, stderr: bool) -> None:
    """All that has happened in the deal, for a player who comes back to it."""
    view = game.view()
    table = Players.load("mixed")
    lines = [*situation_lines(Situation.of(view, table)), *(trick_lines(CardPlay(view, table)) if view.tricks else ())]
    show((coloured(line, "dim") for line in lines), stderr)


def _brief_on_card(advice: CardAdvice) -> Iterator[Text]:
    yield coloured(card_ranking(advice), VERDICT_STYLES[advice.verdict])
    yield from map(coloured, cards.reasons(advice))


def _brief(advice: Advice) -> list[Text]:
    """The reason is given for a call that was asked about and is not the best, and for a trap that is."""
    short = summary(advice)
    needs_reason = advice.verdict not in (None, "yes") or short.reason.code == "deceptive"
    lines = [short.chance, short.reason if needs_reason else None, short.plan, declarations_at_stake(advice)]
    said = [coloured(call_ranking(advice), VERDICT_STYLES[advice.verdict]), *map(coloured, filter(None, lines))]
    if not advice.warnings:
        return said[:_MOST_LINES]
    warning = coloured(say('This answer is a rough guess. Type "why" to see the reason.'), "yellow")
    return [*said[: _MOST_LINES - 1], warning]


def show_answer_at_table(advice: Advice | CardAdvice, in_full: bool) -> None:
    if not in_full:
        show(_brief(advice) if isinstance(advice, Advice) else _brief_on_card(advice))
    elif isinstance(advice, Advice):
        show_answer(advice, details=True)
    else:
        show_card_answer(advice)


def _contract(final: Prospects) -> Iterator[Text]:
    yield coloured(contract_line(final.bid, final.doubling, final.ours), "bold")
    yield from map(coloured, prospect_lines(final))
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
        ("AC 8C", say("Once the auction is over, the cards as they are played.")),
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
