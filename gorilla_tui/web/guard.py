"""Protects the page's server from other web sites, and from clients that would overload it."""

import asyncio
import re
from collections.abc import Callable
from contextlib import suppress
from html import escape
from socket import IPPROTO_TCP, TCP_NODELAY
from typing import ClassVar

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import HTMLResponse, PlainTextResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from uvicorn.protocols.http.h11_impl import H11Protocol

from gorilla_tui.text.language import _, first_known_language, in_language
from net.model.fields import Endpoint
from net.wire.clock import now

# These are the most bytes that a request's headers and its body may each have.
MAX_HEAD, MAX_BODY = 16 * 1024, 1024
# One address may make `RATE` requests a second on average, and `BURST` requests at once.
RATE, BURST = 100, 200
# The server keeps this many connections open at most: in all, and from any one address.
MAX_CONNECTIONS, MAX_FROM_ONE = 120, 48
IDLE = 5.0  # A connection is closed once the server has sent nothing on it for this many seconds.
POLICY = "default-src 'self'; base-uri 'none'; frame-ancestors 'none'"

_LANGUAGE_AND_WEIGHT = re.compile(r"([A-Za-z][A-Za-z\d-]*)(?:\s*;\s*q=(\d(?:\.\d*)?))?")
# Each answer gets these headers, unless its route has given one of them another value.
_SECURITY_HEADERS = {
    "content-security-policy": POLICY,
    "x-content-type-options": "nosniff",
    "cache-control": "no-store",
}


class RequestGuard:
    """ASGI middleware that limits connections and requests, and refuses those from other sites.

    `lets_in` is given one of the laptop's own addresses, and says whether to serve the page there.
    """

    def __init__(self, app: ASGIApp, lets_in: Callable[[str], bool]) -> None:
        self._app, self._lets_in = app, lets_in
        self._connections: dict[Endpoint, tuple[asyncio.Transport, asyncio.TimerHandle]] = {}
        # For each client address, this is the time at which its whole burst is allowed again.
        self._refilled_at: dict[str, float] = {}

    def admit(self, client: Endpoint, transport: asyncio.Transport) -> None:
        """Start a connection's idle timer, or close the connection if it is not allowed."""
        from_same_address = sum(address == client[0] for address, _port in self._connections)
        is_full = len(self._connections) >= MAX_CONNECTIONS or from_same_address >= MAX_FROM_ONE
        own_address = transport.get_extra_info("sockname")
        if is_full or not (own_address and self._lets_in(own_address[0])):
            transport.abort()
        else:
            idle_timer = asyncio.get_running_loop().call_later(IDLE, transport.abort)
            self._connections[client] = transport, idle_timer

    def release(self, client: Endpoint) -> asyncio.Transport | None:
        """Forget a connection and cancel its idle timer, without closing the connection."""
        transport, timer = self._connections.pop(client, (None, None))
        if timer:
            timer.cancel()
        return transport

    def close(self) -> None:
        for transport, _timer in self._connections.values():
            transport.abort()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def guarded_send(message: Message) -> None:
            # Admitting the connection again restarts its idle timer.
            if transport := self.release(scope["client"]):
                self.admit(scope["client"], transport)
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _SECURITY_HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        if refusal := self._refusal(scope):
            refusal.headers["connection"] = "close"
            await refusal(scope, receive, guarded_send)
        else:
            await self._app(scope, receive, guarded_send)

    def _refusal(self, scope: Scope) -> Response | None:
        headers, (address, port) = Headers(scope=scope), scope["server"]
        parts = (scope["raw_path"], scope["query_string"], *map(b": ".join, headers.raw))
        if self._is_too_fast(scope["client"][0]):
            return PlainTextResponse("Too many requests. Wait a moment.", 429)
        if sum(map(len, parts)) > MAX_HEAD:
            return PlainTextResponse("The request's headers are too long.", 431)
        # A site on the internet can point its own name at this laptop (DNS rebinding), but the
        # browser then sends that name in the Host header.
        if (host := headers.get("host")) not in (f"{address}:{port}", f"localhost:{port}"):
            page = _page_with_right_address(f"http://{address}:{port}", language_of(headers))
            return HTMLResponse(page, 403)
        if headers.get("origin") not in (None, f"http://{host}"):
            return PlainTextResponse("Only the game's own page may ask this.", 403)
        return None

    def _is_too_fast(self, address: str) -> bool:
        """Count a request against its address's token bucket, or return True if that is empty."""
        time = now()
        self._refilled_at = {a: at for a, at in self._refilled_at.items() if at > time}
        refilled_at = self._refilled_at.get(address, time) + 1 / RATE
        if refilled_at - time > BURST / RATE:
            return True
        self._refilled_at[address] = refilled_at
        return False


def language_of(headers: Headers) -> str:
    """Choose, from the game's languages, the one that the Accept-Language header prefers."""
    asked = _LANGUAGE_AND_WEIGHT.findall(headers.get("accept-language", ""))[:32]
    weights = {tag: float(weight or 1) for tag, weight in asked}
    accepted = [tag for tag in weights if weights[tag]]  # A weight of 0 refuses a language.
    return first_known_language(sorted(accepted, key=lambda tag: -weights[tag]))


def _page_with_right_address(url: str, language: str) -> str:
    """Build a page that links to the laptop's numeric address, for a browser that used its name.

    The page loads no other file, since a request made by that name would be refused too.
    """
    with in_language(language):
        text = escape(_("The game is at this address:"))
    return (
        f'<!doctype html><html lang="{language}"><meta charset="utf-8"><title>Gorilla</title>'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f'<h1>Gorilla</h1><h2>{text}</h2><h2 translate="no"><a href="{url}">{url}</a></h2></html>'
    )


class GuardedProtocol(H11Protocol):
    """uvicorn's HTTP protocol, extended to report each connection to a `RequestGuard`.

    By itself, uvicorn would keep any number of connections open if they never finished a request.
    """

    guard: ClassVar[RequestGuard]

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        if self.client:
            # Without TCP_NODELAY, a gorilla could wait until earlier data had been acknowledged.
            with suppress(OSError):
                transport.get_extra_info("socket").setsockopt(IPPROTO_TCP, TCP_NODELAY, 1)
            self.guard.admit(self.client, transport)
        else:  # The client has already disconnected.
            transport.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        if self.client:
            self.guard.release(self.client)
        super().connection_lost(exc)
