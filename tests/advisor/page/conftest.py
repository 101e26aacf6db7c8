"""A server for each test, with a client and a phone's browser that its link has let in."""

import os
import shutil
import threading
from pathlib import Path

import httpx
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

from advisor.game.rules import Rules
from advisor.game.table import Table
from advisor.page.guard import token_in
from advisor.page.house import House
from advisor.page.questions import WarmUp
from advisor.page.serving import LOOPBACK, Server, listening
from advisor.page.site import Site
from advisor.saved.games import Games
from advisor.stopping import Stop

# A browser trusts localhost with more than a phone is given over plain HTTP.
NAME = "blot.test"
PHONE = {"width": 360, "height": 640}
PATIENCE = 30  # seconds

_SMALL_TARGETS = """() => [...document.querySelectorAll("a[href], button, input, select, textarea, summary")]
  .filter((control) => !control.disabled && control.checkVisibility())
  .map((control) => [control, ...(control.labels ?? [])].map((part) => [control, part.getBoundingClientRect()]))
  .filter((parts) => parts.every(([, box]) => Math.round(Math.min(box.width, box.height)) < 44))
  .map((parts) => parts.at(-1))
  .map(([control, box]) => `${box.width} by ${box.height}: ${control.outerHTML.slice(0, 120)}`)"""

_STILL = """() => Promise.allSettled(document.getAnimations()
  .filter((animation) => animation.effect.getTiming().iterations !== Infinity)
  .map((animation) => animation.finished))"""


class Served:
    """The page on a thread of this process. Started again, it has the same port and only what was saved."""

    def __init__(self):
        self.port = 0

    def start(self):
        self.site = Site(Games(), House(Rules.load(None), Table.load(None)), "en", 1, Stop())
        self.site.games.database.folder.mkdir(parents=True, exist_ok=True)
        self.token = token_in(self.site.games.database.folder)
        sockets = listening([LOOPBACK], self.port)
        self.port = sockets[0].getsockname()[1]
        self.url = f"http://{LOOPBACK}:{self.port}"
        self._thread = threading.Thread(target=Server(self.site, self.token, [LOOPBACK, NAME]).run, args=[sockets])
        self._thread.start()

    def stop(self):
        self.site.closing.set()
        self._thread.join()

    def restart(self):
        self.stop()
        self.start()

    def client(self):
        """One that has no cookie yet."""
        # There is no TLS to verify, and loading certificates takes longer than most tests.
        return httpx.Client(base_url=self.url, follow_redirects=True, timeout=300, trust_env=False, verify=False)


@pytest.fixture
def server(data_folder):
    served = Served()
    served.start()
    yield served
    served.stop()


@pytest.fixture
def site(server):
    return server.site


@pytest.fixture
def client(server):
    with server.client() as client:
        client.get("/", params={"token": server.token}).raise_for_status()
        yield client


# Playwright keeps an event loop running on this thread, which other packages' tests must not find there.
@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        path = shutil.which("chromium") or playwright.chromium.executable_path
        if not Path(path).exists():
            refuse = pytest.fail if os.environ.get("BLOT_REQUIRE_BROWSER") else pytest.skip
            refuse('no browser: install chromium, or run "playwright install chromium"')
        WarmUp().run()  # so that no test waits for the compiler
        expect.set_options(timeout=PATIENCE * 1000)
        arguments = [f"--host-resolver-rules=MAP {NAME} {LOOPBACK}", "--no-proxy-server"]
        yield playwright.chromium.launch(executable_path=path, args=arguments)


@pytest.fixture
def browser_errors():
    """They fail the test. One that expects some, such as a refused request, takes them out."""
    errors = []
    yield errors
    assert errors == []


@pytest.fixture
def page(browser, server, browser_errors):
    """On the first screen. `goto` takes a path."""
    context = browser.new_context(base_url=f"http://{NAME}:{server.port}", viewport=PHONE, has_touch=True)
    context.set_default_timeout(PATIENCE * 1000)
    context.on("console", lambda message: message.type == "error" and browser_errors.append(message.text))
    context.on("weberror", lambda fault: browser_errors.append(str(fault.error)))
    page = context.new_page()
    page.goto(f"/?token={server.token}")
    yield page
    context.close()


def assert_usable(page):
    """Axe finds nothing serious, nothing scrolls sideways, and each target or its label is 44 pixels or more."""
    page.evaluate(_STILL)
    # Axe would fetch the style sheets again, which the content policy refuses.
    found = Axe().run(page, options={"resultTypes": ["violations"], "preload": False}).response["violations"]
    serious = [each for each in found if each["impact"] in ("serious", "critical")]
    faults = [f"{each['id']}: {node['html']} {node['failureSummary']}" for each in serious for node in each["nodes"]]
    if excess := page.evaluate("document.documentElement.scrollWidth - document.documentElement.clientWidth"):
        faults.append(f"It scrolls sideways by {excess} pixels.")
    faults += page.evaluate(_SMALL_TARGETS)
    assert not faults, "\n".join(faults)
