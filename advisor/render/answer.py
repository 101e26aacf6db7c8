"""A whole answer: the verdict first, then what it rests on."""

from collections.abc import Iterator

from rich.console import RenderableType

from advisor.advice import Advice
from advisor.language import counted, say
from advisor.render.grid import grid, legend
from advisor.render.sentences import headline, reasons
from advisor.render.spelling import coloured, count_text, hand_text
from advisor.render.tables import contracts_table
from advisor.render.terminal import console, sign
from advisor.situation import Situation

_VERDICT_STYLES = {
    None: "bold",
    "yes": "bold green",
    "close": "bold yellow",
    "unsure": "bold yellow",
    "no": "bold red",
}


def player_name(other: str) -> str:
    return {"partner": say("Partner"), "left": say("Left"), "right": say("Right")}[other]


def situation_lines(situation: Situation) -> Iterator[RenderableType]:
    """The input as it was understood."""
    rules = situation.rules.to_dict()
    name = rules.pop("base") + (f" + {', '.join(rules)}" if rules else "")
    parts = [
        hand_text(situation.hand),
        say("seat {seat}", seat=situation.seat),
        say("rules: {name}", name=name),
    ]
    yield coloured(f"{say('Hand')}: " + f" {sign('·')} ".join(parts))
    for other, cards in situation.known.items():
        yield coloured(f"{player_name(other)}: {hand_text(cards)}")


def _parts(advice: Advice, every_level: bool) -> Iterator[RenderableType]:
    yield coloured(headline(advice), _VERDICT_STYLES[advice.verdict])
    yield from map(coloured, reasons(advice))
    for caveat in advice.warnings:
        yield coloured(say("Warning: {text}", text=caveat.text), "yellow")
    yield ""
    yield from situation_lines(advice.situation)
    yield ""
    yield contracts_table(advice, every_level)
    yield ""
    yield grid(advice, every_level)
    yield coloured(legend(), "dim")
    yield ""
    deals = counted("{count} deal", "{count} deals", advice.deals, count=count_text(advice.deals))
    method = say("{deals}, seed {seed}. {sign} is one standard error.", deals=deals, seed=advice.seed, sign=sign("±"))
    yield coloured(f"{method} {say('The auction is left out, and a pass counts as 0.')}", "dim")


def show_answer(advice: Advice, every_level: bool) -> None:
    screen = console()
    for part in _parts(advice, every_level):
        screen.print(part)
