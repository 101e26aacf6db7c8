"""A batch on a terminal: its rows as they finish, and its summary."""

from collections.abc import Iterator, Sequence

from advisor.batch.records import Record
from advisor.batch.summary import Summary
from advisor.language import Phrase, counted, printable, say
from advisor.notation import parse_cards
from advisor.render.signs import on_screen
from advisor.render.terminal import coloured, console
from advisor.sheets.rows import Row
from advisor.wording.figures import decimals_for, signed
from advisor.wording.grades import grade_word
from advisor.wording.spelling import HandText, Percent, call_text, card_text, strain_text

_HAND_WIDTH = 30


class Screen:
    """Columns have fixed widths, so that a row can be shown before the next is known."""

    def __init__(self, by: str) -> None:
        self._by = by
        self._console = console()
        headings = {
            "strain": [say("Strain"), say("Points"), say("Bonus"), say("capot").capitalize()],
            "contract": [say("Contract"), say("Makes"), say("Net")],
            "card": [say("Best"), say("Net"), say("Card"), say("Cost"), say("Grade")],
        }.get(by, [say("Best"), say("Net"), say("Call"), say("Cost"), say("Grade")])
        self._print("#", say("Hand"), headings, "dim")

    def _print(self, line: str, hand: Phrase | str, cells: Sequence[Phrase | str], style: str = "") -> None:
        text = f"{line:>3} {on_screen(hand):<{_HAND_WIDTH}}" + "".join(f" {on_screen(cell):>7}" for cell in cells)
        self._console.print(coloured(text.rstrip(), style))

    def _cells(self, record: Record) -> list[Phrase | str]:
        if self._by == "strain":
            points = [f"{record[name]:.0f}" for name in ("card_points", "bonus")]
            return [strain_text(record["strain"]), *points, Percent(record["capot_chance"])]
        if self._by == "contract":
            net = signed(record["net"], decimals_for(record["net_error"]))
            return [call_text(record["contract"]), Percent(record["make_chance"]), net]
        if "best" not in record:
            return []
        decimals = decimals_for(record["best_net_error"])
        chosen, text = ("card", card_text) if self._by == "card" else ("call", call_text)
        cells: list[Phrase | str] = [text(record["best"]), signed(record["best_net"], decimals)]
        if "verdict" in record:
            cells += [text(record[chosen]), f"{record['cost']:.{decimals}f}", grade_word(record["grade"])]
        return cells

    def write(self, row: Row, records: Sequence[Record]) -> None:
        for record in records:
            if "problem" in record:
                self._print(str(row.line), printable(record["problem"].partition(": ")[2]), [], "yellow")
            else:
                self._print(str(row.line), HandText(parse_cards(record["cards"])), self._cells(record))

    def close(self) -> None:
        self._console.print()


def summary_lines(summary: Summary, by: str) -> Iterator[str]:
    done = counted("{n} row", "{n} rows", summary.rows - summary.failed)
    yield say("{rows} done, {failed} failed.", rows=done, failed=summary.failed)
    yield from (f"  {printable(problem)}" for problem in summary.problems)
    if by == "card" and not (summary.calls or summary.failed):
        yield say('No card was graded. Give the cards of each deal, in order, in a column named "played".')
    if summary.calls:
        cards = counted("{n} card", "{n} cards", summary.calls)
        calls = cards if by == "card" else counted("{n} call", "{n} calls", summary.calls)
        yield say("Total cost of {calls}: {cost}.", calls=calls, cost=round(summary.cost, 1))
    for cost, line, call, best in summary.costliest:
        terms = {"line": line, "call": printable(call), "cost": f"{cost:.1f}", "best": best}
        yield "  " + say("line {line}: {call} cost {cost}; {best} was best", **terms)
