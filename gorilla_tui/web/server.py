"""Runs the HTTP server that serves the page to phones."""

import asyncio
import logging
import socket
from collections.abc import Callable
from contextlib import suppress
from functools import partial

import uvicorn

from gorilla_tui.phones.registry import PhoneRegistry
from gorilla_tui.state.phones import PeopleChanged
from gorilla_tui.storage.phone_store import SavedPhones
from gorilla_tui.text.language import _
from gorilla_tui.web.guard import MAX_HEAD, GuardedProtocol, RequestGuard
from gorilla_tui.web.routes import application
from net.api.scene import Scene
from net.model.fields import DEFAULT_PORT, LOOPBACK
from net.runtime.adapters import adapters, addresses
from net.runtime.crashes import crash_report
from net.runtime.tcp import SPARE_PORTS, WEB_PORT, CannotListen, listening_socket

# These ports are within the range that the game's advice on firewalls tells people to open.
PORTS = range(WEB_PORT, DEFAULT_PORT + SPARE_PORTS)


async def serve(
    registry: PhoneRegistry,
    contents: SavedPhones,
    interface: str | None,
    inbox: asyncio.Queue[Scene | PeopleChanged | None],
    lets_in: Callable[[str], bool],
) -> None:
    """Serve the page until `inbox` yields None.

    The laptop's scenes and its changes of people come through `inbox`, and go on to `registry`.
    """
    try:
        listening = _listen(interface, contents.port)
    except CannotListen as error:
        registry.warn(_("Phones cannot join: {cause}.").format(cause=error.cause.strerror))
        return
    contents.port = listening.getsockname()[1]
    report = partial(_report, registry)
    asyncio.get_running_loop().set_exception_handler(lambda _, what: report(what.get("exception")))
    server = _server(guard := RequestGuard(application(registry, report), lets_in))
    serving = asyncio.create_task(server.serve([listening]))
    own_address = ""
    laptops_addresses: tuple[str, ...] | None = None
    while (item := await inbox.get()) is not None:
        if isinstance(item, Scene):
            if item.addresses != laptops_addresses:
                laptops_addresses = item.addresses
                own_address = _address_for_phones(laptops_addresses, interface)
            registry.url, contents.address = f"http://{own_address}:{contents.port}", own_address
        registry.follow(item)
    server.should_exit = server.force_exit = True
    guard.close()
    await serving


def _address_for_phones(laptops_addresses: tuple[str, ...], interface: str | None) -> str:
    """The address to put in the page's URL, which is loopback only if there is no network.

    The demo's table listens only on loopback, so the adapters are listed if it has nothing better.
    """
    reachable = (address for address in laptops_addresses if address != LOOPBACK)
    return next(reachable, None) or interface or addresses(adapters(None), None)[0]


def _listen(interface: str | None, last_port: int | None) -> socket.socket:
    """Listen on the last run's port if possible, so that open pages find the laptop again."""
    for port in filter(None, (last_port, *PORTS)):
        with suppress(CannotListen):
            return listening_socket(interface, port)
    return listening_socket(interface, 0)


def _server(guard: RequestGuard) -> uvicorn.Server:
    # uvicorn's log is silenced, since it would be printed over the game.
    log = logging.getLogger("uvicorn")
    log.addHandler(logging.NullHandler())
    log.propagate = False
    config = uvicorn.Config(
        guard,
        http=type("Protocol", (GuardedProtocol,), {"guard": guard}),
        ws="none",
        lifespan="off",
        log_config=None,
        access_log=False,
        proxy_headers=False,
        server_header=False,
        h11_max_incomplete_event_size=MAX_HEAD,
        backlog=128,
    )
    return uvicorn.Server(config)


def _report(registry: PhoneRegistry, error: BaseException | None) -> None:
    """Warn of an unexpected error. A fault in serving one phone must not end the game."""
    if error and not isinstance(error, OSError):
        line = _("The page for phones has met an error. Play goes on.\n{detail}")
        registry.warn(line.format(detail=crash_report(error)))
