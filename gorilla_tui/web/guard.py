"""Turns away requests from other sites, and whatever would tie the server up."""

import asyncio
import re
from collections.abc import Callable
from contextlib import suppress
from html import escape
from socket import IPPROTO_TCP, TCP_NODELAY
from typing import ClassVar

from starlette.datastructures import Headers
from starlette.responses import HTMLResponse, PlainTextResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from uvicorn.protocols.http.h11_impl import H11Protocol

from gorilla_tui.text.language import _, first_known_language, in_language
from net.model.fields import Endpoint
from net.wire.clock import now

MAX_HEAD, MAX_BODY = 16 * 1024, 1024  # bytes
RATE, BURST = 100, 200  # requests from one address: a second, and at once
MAX_CONNECTIONS, MAX_FROM_ONE = 120, 48
IDLE = 5.0  # seconds for which a connection may be sent nothing

_ASKED = re.compile(r"([A-Za-z][A-Za-z\d-]*)(?:\s*;\s*q=(\d(?:\.\d*)?))?")
_HEADERS = [
    (b"content-security-policy", b"default-src 'self'; base-uri 'none'; frame-ancestors 'none'"),
    (b"x-content-type-options", b"nosniff"),
    (b"cache-control", b"no-store"),
]


class RequestGuard:
    def __init__(self, app: ASGIApp, lets_in: Callable[[str], bool]) -> None:
        """`lets_in` says whether to answer at an address of this laptop."""
        self._app, self._lets_in = app, lets_in
        self._open: dict[Endpoint, tuple[asyncio.Transport, asyncio.TimerHandle]] = {}
        self._rested_at: dict[str, float] = {}  # by address: when its whole burst is back

    def admit(self, client: Endpoint, transport: asyncio.Transport) -> None:
        from_there = sum(address == client[0] for address, _port in self._open)
        is_full = len(self._open) >= MAX_CONNECTIONS or from_there >= MAX_FROM_ONE
        if is_full or not (
            (near := transport.get_extra_info("sockname")) and self._lets_in(near[0])
        ):
            transport.abort()
        else:
            self._open[client] = (
                transport,
                asyncio.get_running_loop().call_later(IDLE, transport.abort),
            )

    def release(self, client: Endpoint) -> asyncio.Transport | None:
        transport, timer = self._open.pop(client, (None, None))
        if timer:
            timer.cancel()
        return transport

    def close(self) -> None:
        for transport, _timer in self._open.values():
            transport.abort()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def answer(message: Message) -> None:
            if transport := self.release(scope["client"]):
                self.admit(scope["client"], transport)
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *_HEADERS]
            await send(message)

        if refusal := self._refusal(scope):
            refusal.headers["connection"] = "close"
            await refusal(scope, receive, answer)
        else:
            await self._app(scope, receive, answer)

    def _refusal(self, scope: Scope) -> Response | None:
        headers, (address, port) = Headers(scope=scope), scope["server"]
        parts = (scope["raw_path"], scope["query_string"], *map(b": ".join, headers.raw))
        if self._is_too_fast(scope["client"][0]):
            return PlainTextResponse("Too many requests. Wait a moment.", 429)
        if sum(map(len, parts)) > MAX_HEAD:
            return PlainTextResponse("The request's headers are too long.", 431)
        # A site on the internet can point its own name at this laptop, but cannot hide that name.
        if (host := headers.get("host")) not in (f"{address}:{port}", f"localhost:{port}"):
            return HTMLResponse(_signpost(f"http://{address}:{port}", language_of(headers)), 403)
        if headers.get("origin") not in (None, f"http://{host}"):
            return PlainTextResponse("Only the game's own page may ask this.", 403)
        return None

    def _is_too_fast(self, address: str) -> bool:
        time = now()
        self._rested_at = {a: at for a, at in self._rested_at.items() if at > time}
        rested_at = self._rested_at.get(address, time) + 1 / RATE
        if rested_at - time > BURST / RATE:
            return True
        self._rested_at[address] = rested_at
        return False


def language_of(headers: Headers) -> str:
    """The best liked that we have. A weight of 0 means "not this one"."""
    asked = _ASKED.findall(headers.get("accept-language", ""))[:32]
    weights = {tag: float(weight or 1) for tag, weight in asked}
    return first_known_language(
        sorted(filter(weights.__getitem__, weights), key=lambda tag: -weights[tag])
    )


def _signpost(url: str, language: str) -> str:
    """For someone who came by the laptop's name. It needs no other file, which would be refused."""
    with in_language(language):
        text = escape(_("The game is at this address:"))
    return (
        f'<!doctype html><html lang="{language}"><meta charset="utf-8"><title>Gorilla</title>'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f'<h1>Gorilla</h1><h2>{text}</h2><h2 translate="no"><a href="{url}">{url}</a></h2></html>'
    )


class GuardedProtocol(H11Protocol):
    """uvicorn would keep any number of connections for ever, if they never finish a request."""

    guard: ClassVar[RequestGuard]

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        if self.client:
            with suppress(OSError):  # or a gorilla would wait for the last frame to be acknowledged
                transport.get_extra_info("socket").setsockopt(IPPROTO_TCP, TCP_NODELAY, 1)
            self.guard.admit(self.client, transport)
        else:  # it has already gone
            transport.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        if self.client:
            self.guard.release(self.client)
        super().connection_lost(exc)
