"""The command that serves the page."""

import logging
import sys
import threading
import webbrowser

import click

from advisor.cli import options
from advisor.cli.interrupts import caught, in_background
from advisor.cli.notices import tell
from advisor.cli.parsing import command, option
from advisor.game.rules import Rules
from advisor.game.table import Table
from advisor.language import _, current_language, say
from advisor.numbers import whole_number
from advisor.question.sampling import Sampling

_USUAL_PORT = 8162
_HIGHEST_PORT = 65535


def _show_on_the_network(link: str) -> None:
    import segno

    tell(say("On this network, open {link} or scan the code. The traffic is not encrypted.", link=link))
    segno.make(link).terminal(sys.stderr, compact=True)


@command(
    "serve",
    _("Open the advisor as a page, on this machine or on your phone."),
    "blot serve",
    "blot serve --lan --lang hy",
)
@option("--lan", None, _("Also listen on this machine's private address, for a phone on the same network."))
@option("--port", "N", _("Default: {port}. With 0, any free port.", port=_USUAL_PORT), default=str(_USUAL_PORT))
@option("--no-browser", None, _("Only print the link."))
@option("--allow-host", "NAME", _("Admit another name for this machine."), multiple=True)
@option("--new-token", None, _("Make a new link, and shut out every browser that had the old one."))
@options.rules
@options.table
@options.threads
def serve(
    lan: bool,
    port: str,
    no_browser: bool,
    allow_host: tuple[str, ...],
    new_token: bool,
    rules: str | None,
    table: str | None,
    threads: str | None,
) -> None:
    from advisor.page.guard import token_in
    from advisor.page.house import House
    from advisor.page.serving import LOOPBACK, Server, listening, private_address
    from advisor.page.site import Site
    from advisor.saved.games import Games

    defaults = House(Rules.load(rules), Table.load(table))
    games = Games()
    count = Sampling.read(threads=threads).threads
    addresses = [LOOPBACK, *([private_address()] if lan else [])]
    with games.database.transaction(writing=True):
        pass  # a file that cannot be used is refused before anyone is invited
    sockets = listening(addresses, whole_number("port", port, 0, _HIGHEST_PORT))
    token = token_in(games.database.folder, new_token)
    here, *elsewhere = (f"http://{address}:{sockets[0].getsockname()[1]}/?token={token}" for address in addresses)
    faults = logging.StreamHandler()
    faults.setLevel(logging.ERROR)
    logging.getLogger("uvicorn.error").addHandler(faults)
    with caught() as closing:
        site = Site(games, defaults, current_language(), count, closing)
        click.echo(here)
        for link in elsewhere:
            site.network_address = link.partition("/?")[0]
            _show_on_the_network(link)
        tell(say("The page is being served. Ctrl-C ends it."))
        in_background(site.warm_up.run)
        if not no_browser:
            threading.Thread(target=webbrowser.open, args=[here], daemon=True).start()  # it may never return
        Server(site, token, [*addresses, "localhost", *allow_host]).run(sockets)
