"""Saves the picture of an answer or a report. Matplotlib is loaded only then."""

import os
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from advisor.answer.advice import Advice
from advisor.errors import InputError, wrong_value
from advisor.extras import require
from advisor.language import _, quoted
from kernels.forking import no_fork

if TYPE_CHECKING:
    from advisor.study.leaks import Report


def check_plot_path(path: Path) -> None:
    """Refuse now what would fail after the simulation."""
    if path.suffix.lower() not in (".png", ".svg", ".pdf"):
        raise wrong_value("plot", path, _("a file name that ends in .png, .svg or .pdf"))
    require("matplotlib", "plot")
    try:
        existed = path.exists()
        path.open("ab").close()
        if not existed:
            os.remove(path)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", error)
        raise InputError(
            _("Cannot write {name}: {cause}. Choose another path.", name=quoted(path), cause=cause)
        ) from None


@contextmanager
def _drawing() -> Iterator[None]:
    with no_fork:
        from matplotlib import rc_context

    # Matplotlib's own font, which has the suits and all three scripts.
    with rc_context({"font.family": "DejaVu Sans", "savefig.dpi": 110}):
        yield


def save_plot(advice: Advice, path: Path, every_level: bool) -> None:
    with no_fork:
        from advisor.render.pictures.advice import figure_of

    with _drawing():
        figure_of(advice, every_level).savefig(path)


def save_report_plot(report: "Report", path: Path) -> None:
    with no_fork:
        from advisor.render.pictures.report import report_figure

    with _drawing(), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph")  # a player's name may be in a script that the font lacks
        report_figure(report).savefig(path)
