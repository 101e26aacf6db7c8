"""Draws the pictures of the README and the manual: `python -m benchmarks.pictures`."""

import io
import shutil
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

import advisor
from advisor.game.game import NEW_MATCH, Game
from advisor.game.moves import Dealt, MatchScore, Seated
from advisor.logs.rows import COMPUTER
from advisor.players.strengths import STRENGTHS
from advisor.render.pictures.plot import save_plot
from advisor.saved.games import Games
from benchmarks.served import served

_DOCS = Path(__file__).parents[1] / "docs"
_HANDS = (
    "JH 9H AH 7H AS 10S KD 8C",
    "KS QS 9S 10H AD 7D JC 7C",
    "8S KH 8H 10D 9D 8D AC KC",
    "JS 7S QH QD JD 10C QC 9C",
)
_GAP = 32


def _game(turns: int) -> Game:
    """A deal among beginners, after so many calls and cards."""
    game = Game(advisor.Rules()).after(Seated(0), MatchScore(NEW_MATCH), Dealt(tuple(map(advisor.parse_hand, _HANDS))))
    while (seat := game.on_turn) is not None and game.deals[-1].turn < turns:
        game = game.after(STRENGTHS["beginner"](seat).choose(game.view(seat)))
    return game


def _screens() -> list[Image.Image]:
    whole = _game(turns=100)
    ours = [view.turn for view, _move in whole.deals[-1].decisions() if view.played]
    with served() as server, sync_playwright() as playwright:
        games = Games(server.database)
        paths = (
            "ask?hand=AT.AJ97.K.8&seat=4&auction=8S+pass+9S",
            f"games/{games.add(_game(ours[1]), COMPUTER, 'club').id}?hint=1",
            f"games/{games.add(whole, COMPUTER, 'club').id}/review?turn={ours[1] + 1}&open=1",
        )
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 360, "height": 640}, device_scale_factor=1.5)
        page.goto(server.link)
        screens: list[Image.Image] = []
        for path in paths:
            page.goto(server.link.partition("?")[0] + path)
            page.locator("[data-load]").first.wait_for(state="detached", timeout=300_000)
            screens.append(Image.open(io.BytesIO(page.screenshot(animations="disabled"))))
        return screens


def _side_by_side(screens: list[Image.Image]) -> Image.Image:
    width, height = screens[0].size
    picture = Image.new("RGB", ((width + _GAP) * len(screens) - _GAP, height), "white")
    for place, screen in enumerate(screens):
        picture.paste(screen, ((width + _GAP) * place, 0))
    return picture


if __name__ == "__main__":
    save_plot(advisor.advise(_HANDS[0]), _DOCS / "advice.png", False)
    _side_by_side(_screens()).save(_DOCS / "page.png", optimize=True)
