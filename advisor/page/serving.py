"""Listens for the page's requests until it is told to stop."""

import errno
import ipaddress
import socket
from collections.abc import Collection, Sequence
from types import FrameType

import uvicorn

from advisor.errors import InputError
from advisor.language import _
from advisor.page.app import new_app
from advisor.page.guard import Guard
from advisor.page.site import Site

LOOPBACK = "127.0.0.1"

_MOST_CONNECTIONS = 256


def private_address() -> str:
    """This machine's address on its network. Connecting a datagram socket sends nothing, and only picks a route."""
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        try:
            probe.connect(("192.0.2.1", 9))  # an address that is kept for examples
            address = ipaddress.ip_address(probe.getsockname()[0])
        except OSError:
            address = ipaddress.ip_address(LOOPBACK)
    if address.is_global or address.is_loopback:
        raise InputError(_("This machine has no address on a private network. Join one, or leave out --lan."))
    return str(address)


def listening(addresses: Sequence[str], port: int) -> list[socket.socket]:
    """A socket for each address, all on one port. With 0 that is any free one."""
    sockets: list[socket.socket] = []
    try:
        for address in addresses:
            sockets.append(socket.create_server((address, port)))
            sockets[-1].setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            port = sockets[-1].getsockname()[1]
    except OSError as error:
        for each in sockets:
            each.close()
        if error.errno == errno.EADDRINUSE:
            problem = _(
                "Port {port} is in use. Is the page being served already? If not, give another --port.", port=port
            )
            raise InputError(problem) from None
        raise InputError(_("Cannot listen on port {port}: {cause}.", port=port, cause=error.strerror)) from None
    return sockets


class Server(uvicorn.Server):
    """A signal stops every question, or the server would wait for them. Setting `site.closing` ends it too."""

    def __init__(self, site: Site, token: str, hosts: Collection[str]) -> None:
        self._site = site
        config = uvicorn.Config(
            Guard(new_app(site), token, hosts, site.language),
            interface="asgi3",
            lifespan="off",
            ws="none",
            log_config=None,
            access_log=False,  # it would hold the token
            proxy_headers=False,
            server_header=False,
            limit_concurrency=_MOST_CONNECTIONS,
            timeout_graceful_shutdown=2,
        )
        super().__init__(config)

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        self._site.closing.set()
        super().handle_exit(sig, frame)

    async def on_tick(self, counter: int) -> bool:
        return await super().on_tick(counter) or self._site.closing.is_set()
