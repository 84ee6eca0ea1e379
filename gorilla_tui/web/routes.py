"""The server's routes: the page's files, the stream of events to the page, and its requests."""

import asyncio
import io
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import suppress
from math import inf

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
from gorilla_tui.text.language import in_language
from gorilla_tui.web.guard import MAX_BODY, POLICY, language_of
from gorilla_tui.web.page_files import page_files
from gorilla_tui.web.page_source import PAGE
from gorilla_tui.web.pictures import icon
from gorilla_tui.web.views import content_for, hello, race_for
from net.wire.clock import now

_MEDIA_TYPES = {
    ".png": "image/png",
    ".webmanifest": "application/manifest+json",
}
_COMPRESSED = [Middleware(GZipMiddleware, compresslevel=7)]
_KEEP_FOR_GOOD = {"cache-control": "max-age=31536000, immutable"}
# Content is rebuilt at least this often, since nothing tells a phone when the standings change.
REFRESH_SECONDS = 2.0


def application(registry: PhoneRegistry, report: Callable[[BaseException], None]) -> Starlette:
    """Build the web application. `report` is called with any error that a route did not expect."""

    async def events(request: Request) -> Response:
        sender = msgspec.convert(dict(request.query_params), page_requests.RequestSender)
        language = language_of(request.headers)
        animated, is_new_page = "still" not in request.query_params, "new" in request.query_params
        stream = _stream(registry, sender, language, animated, is_new_page)
        return StreamingResponse(stream, media_type="text/event-stream")

    async def page_request(request: Request) -> Response:
        envelope = msgspec.json.decode(await request.body(), type=page_requests.RequestEnvelope)
        if registry.handle(envelope):
            return Response(status_code=204)
        return PlainTextResponse("This tab no longer shows that phone.", 409)

    async def qr_code(request: Request) -> Response:
        picture = io.BytesIO()
        segno.make_qr(registry.url).save(picture, kind="svg", light="white", omitsize=True)
        return Response(picture.getvalue(), media_type="image/svg+xml")

    async def awake_video(request: Request) -> Response:
        # Safari fetches a video in byte ranges, which `FileResponse` supports.
        return FileResponse(PAGE / "awake.mp4", media_type="video/mp4")

    async def bad_request(request: Request, error: Exception) -> Response:
        return PlainTextResponse(f"That request cannot be read: {error}", 400)

    async def failed(request: Request, error: Exception) -> Response:
        report(error)
        return PlainTextResponse("The laptop has met an error.", 500)

    async def page(request: Request) -> Response:
        with in_language(language := language_of(request.headers)):
            welcome = content_for(registry, registry.newcomer(), RenderTime(now()))
            html = files.first_answer(hello(language), welcome)
        return HTMLResponse(html, headers={"content-security-policy": policy})

    async def rest(request: Request) -> Response:
        if request.path_params["version"] == files.version:
            return Response(files.rest, headers=_KEEP_FOR_GOOD, media_type="text/javascript")
        # The laptop has been updated since it sent the first answer.
        return Response("location.reload();", media_type="text/javascript")

    files = page_files()
    policy = f"{POLICY}; {files.allowed_inline}"
    routes = [
        Route("/", page, middleware=_COMPRESSED),
        Route("/rest-{version}.js", rest, middleware=_COMPRESSED),
        Route("/events", events),
        Route("/do", page_request, methods=["POST"]),
        Route("/code.svg", qr_code),
        Route("/awake.mp4", awake_video),
        _file_route("/icon.svg", icon().encode(), "image/svg+xml"),
    ]
    # The files are read now, so that no path from a request is ever looked up on the disk.
    for file in PAGE.iterdir():
        if media_type := _MEDIA_TYPES.get(file.suffix):
            routes.append(_file_route(f"/{file.name}", file.read_bytes(), media_type))
    for sound in Sound:
        routes.append(_file_route(f"/{sound}.wav", sound.read_clip(), "audio/wav"))
    read_errors = (msgspec.DecodeError, UnicodeDecodeError, RecursionError, ClientDisconnect)
    return Starlette(
        routes=routes,
        middleware=[Middleware(RequestBodyLimitMiddleware, MAX_BODY)],
        exception_handlers={**dict.fromkeys(read_errors, bad_request), 500: failed},
    )


def _file_route(path: str, body: bytes, media_type: str) -> Route:
    async def endpoint(request: Request) -> Response:
        return Response(body, media_type=media_type)

    return Route(path, endpoint, middleware=_COMPRESSED)


async def _stream(
    registry: PhoneRegistry,
    sender: page_requests.RequestSender,
    language: str,
    animated: bool,
    is_new_page: bool,
) -> AsyncIterator[bytes]:
    """Yield the server-sent events for one browser tab, until another tab replaces it."""
    woken, last_sent, stale_at = asyncio.Event(), dict[str, object](), -inf
    tab = registry.open(sender, language, animated, woken.set, is_new_page)
    try:
        while not tab.replaced:
            woken.clear()
            if last_sent.get("hello") != (language := tab.phone.language):
                last_sent["hello"] = language
                with in_language(language):
                    words = hello(language)
                yield _server_sent_event("hello", words)
            if (probe_sent_at := tab.probed) is not None:
                tab.probed = None
                yield _server_sent_event("clock", (probe_sent_at, now()))
            # A clock probe also wakes this loop, but needs no new content.
            if tab.is_stale or now() >= stale_at:
                tab.is_stale, render_time = False, RenderTime(now())
                for name, part in _race_and_content(registry, tab.phone, render_time):
                    if name not in last_sent or last_sent[name] != part:
                        last_sent[name] = part
                        yield _server_sent_event(name, part)
                stale_at = min(render_time.changes_at, render_time.now + REFRESH_SECONDS)
            while tab.phone.table.sounds:
                yield _server_sent_event("sound", tab.phone.table.sounds.popleft())
            with suppress(TimeoutError):
                async with asyncio.timeout(stale_at - now()):
                    await woken.wait()
        yield _server_sent_event("replaced", None)
    finally:
        registry.shut(tab)


def _race_and_content(
    registry: PhoneRegistry, phone: Phone, render_time: RenderTime
) -> Iterator[tuple[str, object]]:
    """Yield the name and the data of the "race" event and of the "content" event.

    A gorilla is yielded before the content is even built, so that building does not delay it. The
    end of a race is yielded after the content, so that the page uncovers an up-to-date table.
    """
    with in_language(phone.language):
        race = race_for(phone.table, render_time)
    if race:
        yield "race", race
    with in_language(phone.language):
        content = content_for(registry, phone, render_time)
    yield "content", content
    if race is None:
        yield "race", None


def _server_sent_event(name: str, data: object) -> bytes:
    return b"event: %b\ndata: %b\n\n" % (name.encode(), msgspec.json.encode(data))
