"""The list of saved games."""

from collections.abc import Sequence

from advisor.language import say
from advisor.logs.rows import COMPUTER
from advisor.render.columns import new_table
from advisor.render.terminal import show
from advisor.saved.games import SavedGame


def show_games(games: Sequence[SavedGame]) -> None:
    table = new_table("ID", say("Last played"), say("Against"), say("Deals"), say("Score"), say("Outcome"))
    table.add_column(say("Rules"), overflow="fold")
    outcomes = {True: say("won"), False: say("lost"), None: say("unfinished")}
    for saved in games:
        game = saved.game
        table.add_row(
            str(saved.id),
            f"{saved.updated.astimezone():%Y-%m-%d %H:%M}",
            say("computer") if saved.source == COMPUTER else say("people"),
            str(len(game.deals)),
            ":".join(map(str, game.score or ())),
            outcomes[game.won],
            game.rules.to_line(),
        )
    show([table])
