"""The page's files, a stream of frames down to it, and its orders coming up."""

import asyncio
import io
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import suppress
from html import escape
from math import inf
from pathlib import Path

import msgspec
import segno
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import (
    FileResponse,
    HTMLResponse,
    PlainTextResponse,
    Response,
    StreamingResponse,
)
from starlette.routing import Route

from gorilla_tui.phones import page_requests
from gorilla_tui.phones.phone import Phone
from gorilla_tui.phones.registry import PhoneRegistry
from gorilla_tui.sound import Sound
from gorilla_tui.state.render_time import RenderTime
from gorilla_tui.text.language import _, in_language
from gorilla_tui.web.guard import MAX_BODY, language_of
from gorilla_tui.web.pictures import icon, symbols
from gorilla_tui.web.views import content_for, hello, race_for
from net.wire.clock import now

PAGE = Path(__file__).with_name("page")
_TYPES = {
    ".js": "text/javascript",
    ".png": "image/png",
    ".webmanifest": "application/manifest+json",
}
_STYLES = ("base.css", "start-screen.css", "between-games.css", "game.css")  # A later one wins.
_COMPRESSED = [Middleware(GZipMiddleware, compresslevel=4)]
FRESH_FOR = 2.0  # seconds. Nothing tells a phone that the standings have changed.


def application(registry: PhoneRegistry, report: Callable[[BaseException], None]) -> Starlette:
    async def events(request: Request) -> Response:
        sender = msgspec.convert(dict(request.query_params), page_requests.RequestSender)
        language = language_of(request.headers)
        stream = _stream(registry, sender, language, "still" not in request.query_params)
        return StreamingResponse(stream, media_type="text/event-stream")

    async def do(request: Request) -> Response:
        if registry.handle(
            msgspec.json.decode(await request.body(), type=page_requests.RequestEnvelope)
        ):
            return Response(status_code=204)
        return PlainTextResponse("This tab no longer shows that phone.", 409)

    async def code(request: Request) -> Response:
        picture = io.BytesIO()
        segno.make_qr(registry.url).save(picture, kind="svg", light="white", omitsize=True)
        return Response(picture.getvalue(), media_type="image/svg+xml")

    async def clip(request: Request) -> Response:
        return FileResponse(PAGE / "awake.mp4", media_type="video/mp4")  # Safari asks for ranges.

    async def bad_request(request: Request, error: Exception) -> Response:
        return PlainTextResponse(f"That request cannot be read: {error}", 400)

    async def failed(request: Request, error: Exception) -> Response:
        report(error)
        return PlainTextResponse("The laptop has met an error.", 500)

    async def page(request: Request) -> Response:
        with in_language(language := language_of(request.headers)):
            too_old = escape(_("If this stays, try a newer browser, with JavaScript on."))
        html = index.format(too_old=too_old, pictures=pictures, modules=modules)
        return HTMLResponse(html.replace('lang="en"', f'lang="{language}"', 1))

    index, pictures = (PAGE / "index.html").read_text("utf-8"), symbols()
    # Each round trip shows on bad Wi-Fi, so the styles come as one and the scripts are named early.
    styles = b"".join((PAGE / name).read_bytes() for name in _STYLES)
    modules = "".join(f'<link rel="modulepreload" href="/{js.name}">' for js in PAGE.glob("*.js"))
    routes = [
        Route("/", page, middleware=_COMPRESSED),
        Route("/events", events),
        Route("/do", do, methods=["POST"]),
        Route("/code.svg", code),
        Route("/awake.mp4", clip),
        _file("/icon.svg", icon().encode(), "image/svg+xml"),
        _file("/page.css", styles, "text/css"),
    ]
    # No request's path ever reaches the disk.
    for file in PAGE.iterdir():
        if file.suffix in _TYPES:
            routes.append(_file(f"/{file.name}", file.read_bytes(), _TYPES[file.suffix]))
    routes += (_file(f"/{sound}.wav", sound.path.read_bytes(), "audio/wav") for sound in Sound)
    bad = (msgspec.DecodeError, UnicodeDecodeError, RecursionError, ClientDisconnect)
    return Starlette(
        routes=routes,
        middleware=[Middleware(RequestBodyLimitMiddleware, MAX_BODY)],
        exception_handlers={**dict.fromkeys(bad, bad_request), 500: failed},
    )


def _file(path: str, body: bytes, media_type: str) -> Route:
    async def endpoint(request: Request) -> Response:
        return Response(body, media_type=media_type)

    return Route(path, endpoint, middleware=_COMPRESSED)


async def _stream(
    registry: PhoneRegistry, sender: page_requests.RequestSender, language: str, animated: bool
) -> AsyncIterator[bytes]:
    woken, shown, stale_at = asyncio.Event(), dict[str, object](), -inf
    tab = registry.open(sender, language, animated, woken.set)
    try:
        while not tab.replaced:
            woken.clear()
            if shown.get("hello") != (language := tab.phone.language):
                shown["hello"] = language
                with in_language(language):
                    words = hello(language)
                yield _event("hello", words)
            if (sent := tab.probed) is not None:
                tab.probed = None
                yield _event("clock", (sent, now()))
            if tab.is_stale or now() >= stale_at:  # A probe alone changes nothing.
                tab.is_stale, render_time = False, RenderTime(now())
                for name, part in _parts(registry, tab.phone, render_time):
                    if name not in shown or shown[name] != part:
                        shown[name] = part
                        yield _event(name, part)
                stale_at = min(render_time.changes_at, render_time.now + FRESH_FOR)
            while tab.phone.table.sounds:
                yield _event("sound", tab.phone.table.sounds.popleft())
            with suppress(TimeoutError):
                async with asyncio.timeout(stale_at - now()):
                    await woken.wait()
        yield _event("replaced", None)
    finally:
        registry.shut(tab)


def _parts(
    registry: PhoneRegistry, phone: Phone, render_time: RenderTime
) -> Iterator[tuple[str, object]]:
    """A gorilla is sent before the frame is even built, and is taken away after it."""
    with in_language(phone.language):
        race = race_for(phone.table, render_time)
    if race:
        yield "race", race
    with in_language(phone.language):
        content = content_for(registry, phone, render_time)
    yield "content", content
    if race is None:
        yield "race", None


def _event(name: str, data: object) -> bytes:
    return b"event: %b\ndata: %b\n\n" % (name.encode(), msgspec.json.encode(data))
