"""Opens the listening socket, and implements `Pipe` over real TCP."""

import asyncio
import socket
from collections.abc import Awaitable, Callable
from contextlib import suppress

from net.model.fields import DEFAULT_PORT, Endpoint
from net.wire.peer_io import Reader

SPARE_PORTS = 16  # This many ports are tried, so that several copies can run on one laptop.
WEB_PORT = 47480  # The web server for phones prefers this port.
MAX_SEND_QUEUE = 2 * 1024 * 1024  # A pipe is aborted if more bytes than this wait to be sent.
LINGER = 2.0  # After closing, a pipe waits this many seconds for the far end to close too.
# With this many pipes open, the pipes that are only waiting to close are aborted. Windows can watch
# only 512 sockets, and macOS lets a program open 256 files.
CROWD = 200

LookUp = Callable[[str], Awaitable[list[str]]]


class CannotListen(Exception):
    """The listening socket could not be opened. `cause` is the system's error."""

    def __init__(self, address: str, port: int, cause: OSError) -> None:
        super().__init__(address, port, cause)
        self.address, self.port, self.cause = address, port, cause


def listening_socket(interface: str | None, port: int | None) -> socket.socket:
    """Listen on `port`. With None, take the first free port from `DEFAULT_PORT` on, or else any."""
    address = interface or "0.0.0.0"
    if port is None:
        for usual in range(DEFAULT_PORT, DEFAULT_PORT + SPARE_PORTS):
            with suppress(OSError):
                return socket.create_server((address, usual), backlog=128)
    try:
        return socket.create_server((address, port or 0), backlog=128)
    except OSError as error:
        # `create_server` wraps the system's error in another that adds the address to its text.
        cause = error.__context__ if isinstance(error.__context__, OSError) else error
        raise CannotListen(address, port or 0, cause) from None


class TcpPipe(asyncio.Protocol):
    """A `Pipe` over one TCP connection. Bytes that are sent before it has connected are kept."""

    def __init__(self, live: set["TcpPipe"], on_open: Callable[["TcpPipe"], None] | None = None):
        """The pipe is in the set `live` from when it connects until both ends have closed."""
        self.address = ""
        self.far: Endpoint = ("", 0)
        self.near = ""  # This laptop's address on the connection.
        self.spoke = False  # This becomes True once the far end has sent anything.
        self.reader: Reader | None = None
        self._live, self._on_open = live, on_open
        self._transport: asyncio.Transport | None = None
        self._dialling: asyncio.Task[None] | None = None
        self._unsent = b""
        self._closing = False
        self._bytes_ignored = 0

    def dial(self, endpoint: Endpoint, source: str | None, look_up: LookUp) -> None:
        async def connect() -> None:
            (host, port), local = endpoint, (source, 0) if source else None
            for address in await look_up(host):
                with suppress(OSError):
                    await asyncio.get_running_loop().create_connection(
                        lambda: self, address, port, family=socket.AF_INET, local_addr=local
                    )
                    return
            self.connection_lost(None)

        self._dialling = asyncio.get_running_loop().create_task(connect())

    def send(self, data: bytes) -> None:
        transport = self._transport
        if transport is None:
            self._unsent += data
        elif transport.get_write_buffer_size() + len(data) > MAX_SEND_QUEUE:
            transport.abort()
        elif not (self._closing or transport.is_closing()):
            transport.write(data)

    def close(self) -> None:
        """Close the sending half, and wait for the far end to close.

        A full close could reset the connection, and the far end would lose the last messages.
        """
        self._closing, self.reader = True, None
        if self._transport:
            with suppress(OSError):
                self._transport.write_eof()
            asyncio.get_running_loop().call_later(LINGER, self._transport.abort)
        elif self._dialling:
            self._dialling.cancel()

    def abort(self) -> None:
        if self._transport:
            self._transport.abort()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        assert isinstance(transport, asyncio.Transport)
        peer = transport.get_extra_info("peername")
        if peer is None or self._closing:
            transport.abort()
            return
        self._transport, self.address, self.far = transport, peer[0], peer
        self.near = (transport.get_extra_info("sockname") or ("",))[0]
        if len(self._live) >= CROWD:
            for lingering in [pipe for pipe in self._live if pipe._closing]:
                lingering.abort()
        self._live.add(self)
        with suppress(OSError):
            transport.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        unsent, self._unsent = self._unsent, b""
        self.send(unsent)
        if self._on_open:
            self._on_open(self)

    def data_received(self, data: bytes) -> None:
        self.spoke = True
        if self.reader:
            self.reader.received(data)
        else:
            self._bytes_ignored += len(data)
            if self._bytes_ignored > MAX_SEND_QUEUE:
                self.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        self._live.discard(self)
        reader, self.reader = self.reader, None
        if reader:
            reader.lost()
