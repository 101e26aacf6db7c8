"""Draws the README's picture: `python -m benchmarks.pictures`."""

from pathlib import Path

import advisor
from advisor.render.pictures.plot import save_plot

if __name__ == "__main__":
    save_plot(advisor.advise("JH 9H AH 7H AS 10S KD 8C"), Path(__file__).parents[1] / "docs/advice.png", False)
