"""What was learned of a table."""

from advisor.answer.learned import Learned
from advisor.render.terminal import coloured, show
from advisor.wording.learned import learned_from, player_lines


def show_learned(learned: Learned, stderr: bool) -> None:
    show([coloured(learned_from(learned), "bold"), *map(coloured, player_lines(learned))], stderr)
