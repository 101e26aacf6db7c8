"""The one check that every request passes: a known host, the token, and no change from another origin."""

import hashlib
import os
import secrets
from collections.abc import Collection
from pathlib import Path
from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from advisor.files import locked
from advisor.language import _

COOKIE_SECONDS = 400 * 24 * 3600  # the longest that browsers keep one

_TOKEN_BYTES = 24
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def token_in(folder: Path, renew: bool = False) -> str:
    """The secret in the page's link. It is kept, for its owner's eyes alone, so that a restart shuts nobody out."""
    path = folder / "token"
    with locked(path, timeout=5):
        kept = "" if renew or not path.exists() else path.read_text("ascii", "replace").strip()
        if len(kept) == 2 * _TOKEN_BYTES and kept.isalnum():
            return kept
        path.unlink(missing_ok=True)
        with open(path, "x", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            file.write(token := secrets.token_hex(_TOKEN_BYTES))
    return token


class Guard:
    def __init__(self, app: ASGIApp, token: str, hosts: Collection[str], language: str) -> None:
        self._app = app
        self._token = token
        self._hosts = {host.lower() for host in hosts}
        self._language = language
        # Ports share their cookies, so a server with other games must not overwrite ours.
        self._cookie = "blot-" + hashlib.sha256(token.encode()).hexdigest()[:8]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                headers.setdefault("Cache-Control", "no-cache" if "etag" in headers else "no-store")
            await send(message)

        if scope["type"] == "http":
            await (self._in_place_of_the_page(Request(scope)) or self._app)(scope, receive, send_guarded)

    def _is_token(self, text: str) -> bool:
        return secrets.compare_digest(text.encode(errors="replace"), self._token.encode())

    def _in_place_of_the_page(self, request: Request) -> Response | None:
        """None lets the request through."""
        host = request.headers.get("host", "").lower()
        if _parts(f"//{host}")[0] not in self._hosts:
            return self._refusal()
        if request.method == "GET" and self._is_token(request.query_params.get("token", "")):
            welcome = RedirectResponse("/", 303)
            welcome.set_cookie(self._cookie, self._token, COOKIE_SECONDS, httponly=True, samesite="lax")
            return welcome
        is_ours = self._is_token(request.cookies.get(self._cookie, ""))
        return None if is_ours and (request.method in ("GET", "HEAD") or _is_from(host, request)) else self._refusal()

    def _refusal(self) -> Response:
        text = _('Open the link that "blot serve" printed when it started.')
        return PlainTextResponse(text.translated(self._language), 403)


def _parts(url: str) -> tuple[str | None, str]:
    """The host's name, and that with its port."""
    try:
        parts = urlsplit(url)
        return parts.hostname, parts.netloc
    except ValueError:
        return None, ""


def _is_from(host: str, request: Request) -> bool:
    """A browser always says where a change comes from. Any other program has no cookie but its own."""
    origin = request.headers.get("origin")
    is_same_site = request.headers.get("sec-fetch-site", "same-origin") == "same-origin"
    return is_same_site and (origin is None or _parts(origin.lower())[1] == host)
