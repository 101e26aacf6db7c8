"""A crib sheet, for a terminal or as Markdown."""

import textwrap
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from statistics import median
from typing import NamedTuple

from rich.console import RenderableType
from rich.text import Text

from advisor.answer.guide import (
    BONUSES,
    HIGHEST_COINCHE,
    MOST_TENS,
    MOST_TRUMPS,
    CoincheLine,
    Guide,
    Line,
    RaiseLine,
    SuitLine,
    calls_by_count,
)
from advisor.game.cards import SUITS
from advisor.game.holdings import HONOURS
from advisor.language import counted, joined, say
from advisor.render.columns import new_table
from advisor.render.signs import on_screen
from advisor.render.terminal import show
from advisor.wording.situation import rules_name, table_name
from advisor.wording.spelling import RankText, call_text

_PAGE_WIDTH = 120


class _Section(NamedTuple):
    title: str
    text: str
    rows: Sequence[Sequence[str]]  # the headings first


def _cell(line: Line | None, in_full: bool, safe: int | None = None, is_added: bool = False) -> str:
    if line is None:
        return ""
    words = {"pass": say("pass"), "capot": say("capot"), "suit": say("suit")}
    call = call_text(line.call).translated() if line.call.endswith("NT") else words.get(line.call, line.call)
    return f"{call} ({'-' if safe is None else format(safe, '+' * is_added)}) {line.loss:.1f}" if in_full else call


def _amount(number: int, most: int) -> str:
    return f"{number}{'+' * (number == most)}"


def _by_holding(lines: Sequence[SuitLine | CoincheLine]) -> dict[tuple[int, int, int], SuitLine | CoincheLine]:
    return {(HONOURS.index(line.honours), line.trumps, line.side_aces): line for line in lines}


def _holdings(cells: Iterable[tuple[int, int, int]]) -> list[tuple[int, int]]:
    return sorted({key[:2] for key in cells}, key=lambda key: (-key[0], key[1]))


def _honours_text(honours: int) -> str:
    return joined(" ", map(RankText, HONOURS[honours])).translated() if honours else say("neither")


def _aces_text(aces: int) -> str:
    return counted("{n} ace", "{n} aces", aces).translated()


def _suit_rows(lines: Sequence[SuitLine | CoincheLine]) -> Iterator[list[str]]:
    def cell(line: SuitLine | CoincheLine | None) -> str:
        if isinstance(line, CoincheLine):
            return f"{_cell(line, False)} {line.loss:.1f}"
        if isinstance(line, RaiseLine):
            return _cell(line, True, line.safe_raise, is_added=True)
        return _cell(line, True, line.safe_level if line else None)

    cells = _by_holding(lines)
    columns = sorted({line.side_aces for line in lines})
    yield [say("Honours"), say("Trumps"), *map(_aces_text, columns)]
    for honours, trumps in _holdings(cells):
        row = (cell(cells.get((honours, trumps, aces))) for aces in columns)
        yield [_honours_text(honours), _amount(trumps, MOST_TRUMPS), *row]


def _count_rows(lines: Sequence[SuitLine | CoincheLine]) -> Iterator[list[str]]:
    """Counts with the same calls share a row, and those that only pass have none."""
    table = calls_by_count(lines)
    yield [say("Count"), *map(_aces_text, range(len(SUITS)))]
    for calls, alike in groupby(range(len(table)), table.__getitem__):
        counts = list(alike)
        span = "–".join(map(str, sorted({counts[0], counts[-1]})))
        if set(calls) != {"pass"}:
            cells = ({"pass": "–", "capot": say("capot")}.get(call, call) for call in calls)
            yield [f"{counts[0]}+" if counts[-1] == len(table) - 1 else span, *cells]


def _no_trump_rows(guide: Guide, in_full: bool) -> Iterator[list[str]]:
    cells = {(line.aces, line.jack, line.tens): _cell(line, in_full, line.safe_level) for line in guide.no_trump}
    columns = range(MOST_TENS + 1)
    yield [say("Aces"), say("Best suit"), *(say("tens: {n}", n=_amount(tens, MOST_TENS)) for tens in columns)]
    for aces, jack in sorted({key[:2] for key in cells}):
        suit = say("with the jack") if jack else say("no jack")
        yield [str(aces), suit, *(cells.get((aces, jack, tens), "") for tens in columns)]


def _bonus_rows(guide: Guide, in_full: bool) -> Iterator[list[str]]:
    names = (say("terz"), say("fifty"), say("hundred"), say("carré"), say("belote"))
    cells = {(line.bonus, line.kind): _cell(line, in_full, line.safe_raise, is_added=True) for line in guide.bonuses}
    held = {bonus: name for bonus, name in zip(BONUSES, names, strict=True) if any(key[0] == bonus for key in cells)}
    yield [say("Bonus"), *held.values()]
    for kind, name in (("opening", say("To an opening")), ("raise", say("To a raise"))) if held else ():
        yield [name, *(cells.get((bonus, kind), "") for bonus in held)]


def _contest_rows(guide: Guide, in_full: bool) -> Iterator[list[str]]:
    cases = {
        "overcall": say("Your own opening, over their bid"),
        "compete": say("A raise of partner, over their bid"),
        "switch": say("Your own opening, where you cannot raise partner"),
        "rebid": say("Your own suit again, over their bid"),
        "raised": say("The same, once partner has raised it"),
    }
    yield [say("Call"), say("Margin"), *[say("Loss")] * in_full]
    yield from ([cases[line.kind], line.call, *[f"{line.loss:.1f}"] * in_full] for line in guide.contests)


def _suit_sections(guide: Guide, in_full: bool) -> Iterator[_Section]:
    openings = say("Open the suit with the highest count, or the longer of two.")
    raises = say("Count your cards in partner's suit, and raise by this much.")
    coinches = say(
        "Count your cards in their suit, and coinche from this level up to {level}. You need its king or queen, "
        "or they are likely to have belote.",
        level=HIGHEST_COINCHE,
    )
    sections: tuple[tuple[str, str, Sequence[SuitLine | CoincheLine]], ...] = (
        (say("Opening in a suit"), openings, guide.openings),
        (say("Raising partner"), raises, guide.raises),
        (say("When to coinche"), coinches, guide.coinches),
    )
    for title, text, lines in sections:
        yield _Section(title, text, list(_count_rows(lines)))
        if in_full:
            yield _Section(say("{title}, by holding", title=title), "", list(_suit_rows(lines)))


def _sections(guide: Guide, in_full: bool) -> Iterator[_Section]:
    no_trump = say("These lines come before the suits. Four aces are counted here, and not again as a carré.")
    bonuses = say(
        "The lines above are for hands with no bonus. Add these levels, counting a pass as {level} in an opening "
        "and as +0 in a raise.",
        level=guide.rules.min_bid - 1,
    )
    contests = say(
        "Bid if your line's level plus the margin reaches the lowest legal bid. "
        "Then say your line's level, or that lowest bid if it is higher."
    )
    short = say("With under two of partner's suit and no jack, prefer your own suit, and never raise over their bid.")
    sections = (
        *_suit_sections(guide, in_full),
        _Section(say("Opening in no-trump"), no_trump, list(_no_trump_rows(guide, in_full))),
        _Section(say("What a bonus adds"), bonuses, list(_bonus_rows(guide, in_full))),
        _Section(say("Over another bid"), f"{contests} {short}", list(_contest_rows(guide, in_full))),
    )
    return (section for section in sections if len(section.rows) > 1)


def _title(guide: Guide) -> str:
    title = say("A bidding guide for the rules {name}", name=rules_name(guide.rules))
    return title if guide.table == "mixed" else f"{title} ({table_name(guide.table).translated()})"


def _preface(in_full: bool) -> list[str]:
    counting = say(
        "Count a suit: 1 for each card up to {most}, 2 more for the jack and 1 more for the nine. The aces are those "
        "outside the suit. A dash is a pass, and so is a lower count than a table shows.",
        most=MOST_TRUMPS,
    )
    legend = say(
        "A full cell gives the call, then in brackets the highest level that makes four times in five, and then the "
        "loss: the points of merit that the line gives up against the advisor's network, which sees all eight cards."
    )
    return [counting, legend] if in_full else [counting]


def _footnote(guide: Guide, in_full: bool) -> str:
    if not in_full:
        return say("Made by simulation, with seed {seed}.", seed=guide.seed)
    errors = [line.loss_error for lines in guide.tables.values() for line in lines]
    return say(
        "Made by simulation, with seed {seed}. The standard error of a loss is typically {usual}, and at most {most}.",
        seed=guide.seed,
        usual=f"{median(errors):.1f}",
        most=f"{max(errors):.1f}",
    )


def _parts(guide: Guide, in_full: bool) -> Iterator[RenderableType]:
    yield from (Text(_title(guide), "bold"), *map(Text, _preface(in_full)))
    for title, text, (headings, *rows) in _sections(guide, in_full):
        table = new_table(*headings)
        for row in rows:
            table.add_row(*row)
        yield from ("", Text.assemble((title, "bold"), on_screen(" · ") if text else "", text), table)
    yield from ("", Text(_footnote(guide, in_full), "dim"))


def show_guide(guide: Guide, in_full: bool = False) -> None:
    show(_parts(guide, in_full))


def _blocks(guide: Guide, in_full: bool) -> Iterator[str]:
    yield from (f"# {_title(guide)}", *(textwrap.fill(text, _PAGE_WIDTH) for text in _preface(in_full)))
    for title, text, (headings, *rows) in _sections(guide, in_full):
        ruler = ["---", *["--:"] * (len(headings) - 1)]
        yield from filter(None, (f"## {title}", textwrap.fill(text, _PAGE_WIDTH)))
        yield "\n".join(f"| {' | '.join(row)} |" for row in (headings, ruler, *rows))
    yield textwrap.fill(_footnote(guide, in_full), _PAGE_WIDTH)


def guide_markdown(guide: Guide, in_full: bool = False) -> str:
    return "\n\n".join(_blocks(guide, in_full)) + "\n"
