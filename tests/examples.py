"""The answers that the pages show. After figures or wording change, run `python -m tests.examples` to renew them.

An example is a `console` block whose first line is `$ blot ...`. For `blot live` it holds the whole exchange, and
for any other command the first paragraph of the answer.
"""

import io
import re
import shlex
from contextlib import nullcontext, redirect_stderr, redirect_stdout
from tempfile import TemporaryDirectory
from unittest import mock

from advisor.cli.process import run
from advisor.cli.prompt import Prompt
from tests.helpers import ROOT

PAGES = ["README.md", *(f"docs/{name}.md" for name in ("usage", "play", "live", "quick-start.hy", "quick-start.ru"))]
EXAMPLE = re.compile(r"(?<=```console\n)(\$ (?:uv run )?blot ([^\n]*)\n)(.*?)(?=```)", re.DOTALL)


def real_output(command, shown):
    """What the command prints now. The lines typed at its prompts are taken from what was `shown`."""
    typed = iter(re.findall(r"^(?:\[.*\] )?\w+(?: \w+ \w+)?> (.*)", shown, re.MULTILINE))

    def read(label):
        line = next(typed, None)
        print("" if line is None else f"{label}{line}\n", end="")
        return line

    screen = io.StringIO()
    with (
        mock.patch("advisor.cli.commands.live.open_prompt", return_value=nullcontext(Prompt(read, True))),
        mock.patch("advisor.cli.commands.live.warm_up"),
        TemporaryDirectory() as games,
        mock.patch.dict("os.environ", BLOT_LANG="en", BLOT_RULES="club", BLOT_TABLE="mixed", BLOT_DATA_DIR=games),
        redirect_stdout(screen),
        redirect_stderr(screen),
    ):
        status = run(shlex.split(command))
    assert status == 0, screen.getvalue()
    return screen.getvalue().partition("\n\n")[0].rstrip() + "\n"


if __name__ == "__main__":
    for path in (ROOT / page for page in PAGES):
        renewed = EXAMPLE.sub(lambda found: found[1] + real_output(found[2], found[3]), path.read_text("utf-8"))
        path.write_text(renewed, "utf-8", newline="\n")
