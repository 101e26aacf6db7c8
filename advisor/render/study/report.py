"""A report of where players lose points."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from advisor.answer.grades import GRADES
from advisor.language import Message, Phrase, counted, joined, printable, say
from advisor.notation import parse_hand
from advisor.render.columns import new_table
from advisor.render.signs import on_screen
from advisor.render.terminal import coloured, show
from advisor.study.decisions import CardDecision, Decision
from advisor.study.leaks import FEWEST_CALLS, Costs, Player, Report, told_apart
from advisor.wording.calls.deception import amount_text
from advisor.wording.figures import with_error
from advisor.wording.grades import grade_word, kind_word
from advisor.wording.spelling import HandText, call_text, card_text

_LONGEST_NAME = 40


def name_of(player: Player) -> str:
    name = printable(player.player) or say("No name")
    return name if len(name) <= _LONGEST_NAME else name[: _LONGEST_NAME - 3] + "..."


def _mean(costs: Costs) -> str:
    return f"{costs.mean:.1f}" if costs.error is None else on_screen(with_error(costs.mean, costs.error, 1, plus=False))


def _ranking(players: Sequence[Player]) -> Iterator[RenderableType]:
    table = new_table(say("Player"), say("Calls"), say("Cost a call"))
    for player in players:
        table.add_row(Text(name_of(player)), str(player.calls), _mean(player.costs))
    yield table
    for first, second in pairwise(players):
        if not told_apart(first, second):
            yield Text(say("These calls do not tell {a} and {b} apart.", a=name_of(first), b=name_of(second)))
    yield ""


def _kinds(player: Player) -> Table:
    table = new_table(say("Kind"), say("Calls"), say("Cost a call"), say("In all"))
    for kind, costs in sorted(player.kinds.items(), key=lambda pair: -pair[1].total):
        table.add_row(kind_word(kind), str(costs.calls), _mean(costs), f"{costs.total:.1f}")
    return table


def _habits(player: Player) -> Iterator[Text]:
    if player.worst:
        totals = {direction: f"{costs.total:.1f}" for direction, costs in player.directions.items()}
        yield Text(
            say("Bidding too much cost {too_much}, too little {too_little}, and other faults {other}.", **totals)
        )
    if player.too_few:
        yield Text(say("Too few calls to tell a habit from luck: that takes {n} or more.", n=FEWEST_CALLS), "yellow")
    elif player.worst:
        leanings = {
            "too_much": say("The habit to mend is bidding too much."),
            "too_little": say("The habit to mend is bidding too little."),
            None: say("There is no clear leaning either way."),
        }
        yield Text(leanings[player.leaning], "bold")


def _fault(decision: Decision | CardDecision) -> Iterator[RenderableType]:
    if isinstance(decision, Decision):
        terms: dict[str, Phrase] = {"call": call_text(decision.call), "best": call_text(decision.best)}
    else:
        terms = {"call": card_text(decision.card), "best": card_text(decision.best)}
    cost = amount_text(decision.severity, decision.win_cost is not None)
    grade = grade_word(decision.grade)
    yield coloured("  " + say("{call} in place of {best} cost {cost} ({grade}).", cost=cost, grade=grade, **terms))
    hand = HandText(parse_hand(decision.hand))
    heard = joined(", ", map(call_text, decision.auction))
    yield coloured("    " + on_screen(joined(" · ", [hand, heard]) if decision.auction else hand))
    yield Text(
        "    " + printable(decision.command), "dim", no_wrap=True
    )  # a line break would cut it in two when pasted


def _summary(player: Player, is_alone: bool, count: Message, costs: Costs) -> Text:
    summary = say("{calls}, at a mean cost of {cost} points.", calls=count, cost=_mean(costs))
    return Text(summary if is_alone and not player.player else f"{name_of(player)}: {summary}", "bold")


def _grades(counts: Mapping[str, int]) -> Text:
    return coloured(joined(" · ", (joined(" ", [grade_word(grade), str(counts[grade])]) for grade in GRADES)))


def _cards(player: Player, is_alone: bool) -> Iterator[RenderableType]:
    cards = player.cards
    yield _summary(player, is_alone, counted("{n} card", "{n} cards", cards.costs.calls), cards.costs)
    yield _grades(cards.grades)
    if (leads := cards.kinds["lead"]).calls:
        yield Text(say("Opening leads: {n}, at a mean cost of {cost} points.", n=leads.calls, cost=_mean(leads)))
    yield ""
    if cards.worst:
        yield Text(say("The worst cards, each with the command that explains it:"))
        yield from (*(line for decision in cards.worst for line in _fault(decision)), "")


def _calls(player: Player, is_alone: bool) -> Iterator[RenderableType]:
    yield _summary(player, is_alone, counted("{n} call", "{n} calls", player.calls), player.costs)
    if player.mean_win_cost is not None:
        terms = {"n": player.win_costs.calls, "figure": f"{100 * player.mean_win_cost:.1f}"}
        yield Text(say("Calls with a match score: {n}, at a mean cost of {figure} wins in 100.", **terms))
    yield _grades(player.grades)
    yield from _habits(player)
    yield from ("", _kinds(player), "")
    if player.worst:
        yield Text(say("The worst calls, each with the command that explains it:"))
        for decision in player.worst:
            yield from _fault(decision)
        yield ""


def _parts(players: Sequence[Player]) -> Iterator[RenderableType]:
    if len(bidders := [player for player in players if player.calls]) > 1:
        yield from _ranking(bidders)
    for player in players:
        yield from _calls(player, len(players) == 1) if player.calls else ()
        yield from _cards(player, len(players) == 1) if player.cards.costs.calls else ()
    yield Text(say("Cost is what a choice loses against the best one."), "dim")


def show_report(report: Report) -> None:
    show(_parts(report.players) if report.players else [Text(say("No call or card was graded."))])
