"""The tree of commands."""

import click

from advisor.cli import completion
from advisor.cli.commands import batch, bench, drill, games, live, questions, scoring, serve, solve, study, tables
from advisor.cli.parsing import Group, Option
from advisor.language import _
from advisor.version import __version__


@click.group(
    cls=Group,
    commands=[
        serve.serve,
        questions.advise,
        questions.ask,
        questions.play,
        live.live,
        games.games,
        questions.review,
        solve.solve,
        batch.batch,
        drill.drill,
        study.report,
        study.guide,
        tables.learn,
        tables.table,
        scoring.score,
        scoring.rules,
        bench.bench,
        completion.completion,
    ],
    text=_("An advisor for Bazar Blot. It deals the unseen cards at random and plays them out."),
    examples=('blot ask "10 hearts" JH 9H AH 7H AS 10S KD 8C', "blot advise --help"),
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 80},
)
@click.version_option(__version__, message="blot-advisor %(version)s", cls=Option, text=_("Show the version and exit."))
def blot() -> None:
    pass
