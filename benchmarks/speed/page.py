"""How fast and how steady the page is, beside the Python API: `python -m benchmarks.speed.page`."""

import itertools
import random
import re
import shutil
import statistics
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial

import click
import httpx
from playwright.sync_api import sync_playwright

import advisor
from advisor.saved.games import Games
from benchmarks.served import Served, served
from benchmarks.speed.timing import median_seconds

_PLAYERS = 8
_HAND = ["AS", "10S", "AH", "JH", "9H", "7H", "KD", "8C"]

# From the tap to the frame that shows the new screen.
_TIMED_TAP = """(button) => new Promise((resolve) => {
  const start = performance.now();
  const watcher = new MutationObserver(() => {
    watcher.disconnect();
    requestAnimationFrame(() => setTimeout(() => resolve((performance.now() - start) / 1000)));
  });
  watcher.observe(document.body, { childList: true });
  button.click();
})"""

_ACTION = re.compile(r'name="action" value="([^"]+)"(?![^>]*disabled)')
_REVISION = re.compile(r'name="revision" value="(\d+)"')


def _fresh_hands(seed: int) -> Iterator[str]:
    """The server keeps its latest answers, so no hand is asked twice."""
    return map(str, advisor.random_hands(2000, seed=seed))


def _ask_the_page(client: httpx.Client, hands: Iterator[str]) -> None:
    client.get("/ask/advice", params={"hand": next(hands), "seat": 2, "auction": "8S"}).raise_for_status()


def _ask_the_api(hands: Iterator[str]) -> None:
    advisor.advise(next(hands), seat=2, auction="8S", explain=True)


def _advice_seconds(server: Served) -> dict[str, float]:
    jobs = {
        "page": partial(_ask_the_page, server.client(), _fresh_hands(1)),
        "api": partial(_ask_the_api, _fresh_hands(1)),
    }
    return median_seconds(jobs, rounds=31)


@contextmanager
def _questions_running(server: Served) -> Iterator[None]:
    done = threading.Event()

    def ask_until_done() -> None:
        client = server.client()
        hands = _fresh_hands(2)
        while not done.is_set():
            _ask_the_page(client, hands)

    with ThreadPoolExecutor() as pool:
        asking = pool.submit(ask_until_done)
        try:
            yield
        finally:
            done.set()
        asking.result()


def _tap_seconds(server: Served) -> list[float]:
    """For each card of a followed deal."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 360, "height": 640})
        page.goto(server.link)
        client = server.client()
        game = client.post("/follow", data={"card": _HAND, "seat": 1})
        contract = {"level": 10, "strain": "H", "by": "you", "revision": _revision(game)}
        page.goto(str(client.post(game.url, data=contract).url))
        return [page.locator("button.card:enabled").first.evaluate(_TIMED_TAP) for _card in range(32)]


def _revision(screen: httpx.Response) -> int:
    return int(_REVISION.findall(screen.raise_for_status().text)[0])


def _next_move(screen: str, dice: random.Random) -> dict[str, str] | None:
    """We pass, and play any card. There is none once the match is over."""
    for name in ("computer", "deal"):
        if f'name="{name}"' in screen:
            return {name: "1"}
    actions = _ACTION.findall(screen)
    return {"action": "pass" if "pass" in actions else dice.choice(actions)} if actions else None


def _play_a_match(server: Served, strength: str, seed: int, sends: int = 2) -> int:
    """However often a move is sent, it must count once. Gives the number of deals."""
    client = server.client()
    dice = random.Random(seed)
    screen = client.post("/play", data={"strength": strength})
    while move := _next_move(screen.text, dice):
        before = _revision(screen)
        for _time in range(sends):
            screen = client.post(screen.url, data={**move, "revision": before})
        if _revision(screen) != before + 1:
            raise click.ClickException(f"{move} took {screen.url} from revision {before} to {_revision(screen)}")
    saved = Games(server.database).find(int(screen.url.path.rpartition("/")[2]))
    if saved is None or saved.game.won is None:
        raise click.ClickException(f"{screen.url} is not saved as a whole match")
    return len(saved.game.deals)


def _show_speed(server: Served) -> None:
    seconds = _advice_seconds(server)
    click.echo(f"A question through the API: {seconds['api']:.3f} s")
    click.echo(f"The same on the page: {seconds['page'] / seconds['api']:.2f} times that")
    quiet = _tap_seconds(server)
    with _questions_running(server):
        busy = _tap_seconds(server)
    for name, taps in (("A tap", quiet), ("A tap while questions run", busy)):
        median = statistics.median(taps) / seconds["api"]
        slowest = max(taps) / seconds["api"]
        click.echo(f"{name}: {median:.2f} times that, and the slowest {slowest:.2f}")


def _show_load(server: Served, deals: int) -> None:
    strengths = itertools.islice(itertools.cycle(("expert", "club", "beginner")), _PLAYERS)
    start = time.perf_counter()
    with ThreadPoolExecutor(_PLAYERS) as pool:
        played = sum(pool.map(partial(_play_a_match, server), strengths, range(_PLAYERS)))
    click.echo(f"{_PLAYERS} matches at once: {played} deals in {time.perf_counter() - start:.0f} s, and no move lost")
    before = server.megabytes()
    more = 0
    while more < deals:
        more += _play_a_match(server, "club", _PLAYERS + more, sends=1)
    click.echo(f"The server's memory: {before:.0f} MB, and {server.megabytes():.0f} MB after {more} more deals")


@click.command(help=__doc__)
@click.option("--deals", default=200, help="To play after the eight matches. With 0, only speed is measured.")
def main(deals: int) -> None:
    with served() as server:
        _show_speed(server)
        if deals:
            _show_load(server, deals)


if __name__ == "__main__":
    main()
