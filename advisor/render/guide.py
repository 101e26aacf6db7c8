"""A crib sheet, for a terminal or as Markdown."""

import textwrap
from collections.abc import Iterator, Sequence
from statistics import median
from typing import NamedTuple

from rich.console import RenderableType
from rich.text import Text

from advisor.answer.guide import BONUSES, MOST_SUPPORT, MOST_TENS, MOST_TRUMPS, Guide, Line, RaiseLine, SuitLine
from advisor.game.holdings import HONOURS
from advisor.language import counted, say
from advisor.render.situation import rules_name
from advisor.render.spelling import call_text, rank_text
from advisor.render.tables import new_table
from advisor.render.terminal import every_sign, show, sign

_PAGE_WIDTH = 120


class _Section(NamedTuple):
    title: str
    text: str
    rows: Sequence[Sequence[str]]  # the headings first


def _cell(line: Line | None, in_full: bool, safe: int | None = None, is_added: bool = False) -> str:
    if line is None:
        return ""
    words = {"pass": say("pass"), "capot": say("capot"), "suit": say("suit")}
    call = call_text(line.call) if line.call.endswith("NT") else words.get(line.call, line.call)
    return f"{call} ({'-' if safe is None else format(safe, '+' * is_added)}) {line.loss:.1f}" if in_full else call


def _amount(number: int, most: int) -> str:
    return f"{number}{'+' * (number == most)}"


def _suit_rows(lines: Sequence[SuitLine], most_trumps: int, in_full: bool) -> Iterator[list[str]]:
    def cell(line: SuitLine | None) -> str:
        if isinstance(line, RaiseLine):
            return _cell(line, in_full, line.safe_raise, is_added=True)
        return _cell(line, in_full, line.safe_level if line else None)

    cells = {(HONOURS.index(line.honours), line.trumps, line.side_aces): line for line in lines}
    columns = sorted({line.side_aces for line in lines})
    yield [say("Honours"), say("Trumps"), *(counted("{n} ace", "{n} aces", aces).translated() for aces in columns)]
    for honours, trumps in sorted({key[:2] for key in cells}, key=lambda key: (-key[0], key[1])):
        name = " ".join(map(rank_text, HONOURS[honours])) if honours else say("neither")
        yield [name, _amount(trumps, most_trumps), *(cell(cells.get((honours, trumps, aces))) for aces in columns)]


def _no_trump_rows(guide: Guide, in_full: bool) -> Iterator[list[str]]:
    cells = {(line.aces, line.jack, line.tens): _cell(line, in_full, line.safe_level) for line in guide.no_trump}
    columns = range(MOST_TENS + 1)
    yield [say("Aces"), say("Best suit"), *(say("tens: {n}", n=_amount(tens, MOST_TENS)) for tens in columns)]
    for aces, jack in sorted({key[:2] for key in cells}):
        suit = say("with the jack") if jack else say("no jack")
        yield [str(aces), suit, *(cells.get((aces, jack, tens), "") for tens in columns)]


def _bonus_rows(guide: Guide, in_full: bool) -> Iterator[list[str]]:
    names = (say("terz"), say("fifty"), say("hundred"), say("carre"), say("belote"))
    cells = {(line.bonus, line.kind): _cell(line, in_full, line.safe_raise, is_added=True) for line in guide.bonuses}
    yield [say("Bonus"), say("To an opening"), say("To a raise")]
    for bonus, name in zip(BONUSES, names, strict=True):
        if any(row := [cells.get((bonus, kind), "") for kind in ("opening", "raise")]):
            yield [name, *row]


def _contest_rows(guide: Guide, in_full: bool) -> Iterator[list[str]]:
    cases = {
        "overcall": say("Your own opening, over their bid"),
        "compete": say("A raise of partner, over their bid"),
        "switch": say("Your own opening, where you cannot raise partner"),
    }
    yield [say("Call"), say("Margin"), *[say("Loss")] * in_full]
    yield from ([cases[line.kind], line.call, *[f"{line.loss:.1f}"] * in_full] for line in guide.contests)


def _sections(guide: Guide, in_full: bool) -> Iterator[_Section]:
    openings = say(
        "Take your longest suit, counting its jack as two more cards and its nine as one more. "
        "Count only the aces outside it."
    )
    no_trump = say("These lines come before the suits. Four aces are counted here, and not again as a carre.")
    raises = say("Levels to add when partner has opened in a suit, by your cards in it and your aces outside it.")
    bonuses = say(
        "The lines above are for hands with no bonus. Add these levels, counting a pass as {level} in an opening "
        "and as +0 in a raise.",
        level=guide.rules.min_bid - 1,
    )
    contests = say(
        "Bid if your line's level plus the margin reaches the lowest legal bid. "
        "Then say your line's level, or that lowest bid if it is higher."
    )
    sections = (
        _Section(say("Opening in a suit"), openings, list(_suit_rows(guide.openings, MOST_TRUMPS, in_full))),
        _Section(say("Opening in no-trump"), no_trump, list(_no_trump_rows(guide, in_full))),
        _Section(say("Raising partner"), raises, list(_suit_rows(guide.raises, MOST_SUPPORT, in_full))),
        _Section(say("What a bonus adds"), bonuses, list(_bonus_rows(guide, in_full))),
        _Section(say("Over another bid"), contests, list(_contest_rows(guide, in_full))),
    )
    return (section for section in sections if len(section.rows) > 1)


def _title(guide: Guide) -> str:
    return say("A bidding guide for the rules {name}", name=rules_name(guide.rules))


def _legend(in_full: bool) -> str:
    if not in_full:
        return say("A cell gives the call. A hand with no cell takes the nearest weaker one.")
    return say(
        "A cell gives the call, then in brackets the highest level that makes four times in five, and then the loss: "
        "the points of score that the line gives up against the advisor's network, which sees all eight cards. "
        "A hand with no cell takes the nearest weaker one."
    )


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
    yield from (Text(_title(guide), "bold"), Text(_legend(in_full)))
    for title, text, (headings, *rows) in _sections(guide, in_full):
        table = new_table(*headings)
        for row in rows:
            table.add_row(*row)
        yield from ("", Text.assemble((title, "bold"), f" {sign('·')} ", text), table)
    yield from ("", Text(_footnote(guide, in_full), "dim"))


def show_guide(guide: Guide, in_full: bool = False) -> None:
    show(_parts(guide, in_full))


def _blocks(guide: Guide, in_full: bool) -> Iterator[str]:
    yield from (f"# {_title(guide)}", textwrap.fill(_legend(in_full), _PAGE_WIDTH))
    for title, text, (headings, *rows) in _sections(guide, in_full):
        ruler = ["---", *["--:"] * (len(headings) - 1)]
        yield from (f"## {title}", textwrap.fill(text, _PAGE_WIDTH))
        yield "\n".join(f"| {' | '.join(row)} |" for row in (headings, ruler, *rows))
    yield textwrap.fill(_footnote(guide, in_full), _PAGE_WIDTH)


def guide_markdown(guide: Guide, in_full: bool = False) -> str:
    with every_sign():
        return "\n\n".join(_blocks(guide, in_full)) + "\n"
