"""Many spectators in one process. Arguments: the port of a table on this laptop, and how many.

They are bare connections, since fifty whole apps would measure this machine and not the host.
On SIGTERM it prints, for each spectator, when it was sent which view.
"""

import json
import selectors
import signal
import socket
import sys
import threading
import time

from net.model.fields import Contact
from net.wire.connection import WATCHING
from net.wire.frames import FrameDecoder, frame
from net.wire.messages import WATCHING_VERSION, Hello, Join, Ping, Show

SPECTATORS = (sys.executable, "-m", "tests.wifi.spectators")


def watch(port, count):
    readable, sockets = selectors.DefaultSelector(), []
    for number in range(int(count)):
        sockets.append(connection := socket.create_connection(("127.0.0.1", int(port))))
        join = Join(token=bytes([number]), name="TV", contact=Contact((), 1), spectate=True)
        connection.sendall(frame(Hello(version=WATCHING_VERSION)) + frame(join))
        if number:
            readable.register(connection, selectors.EVENT_READ, [])
        else:  # stalled: it keeps up its heartbeat, and reads nothing
            connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    due, stop = time.monotonic(), threading.Event()
    signal.signal(signal.SIGTERM, lambda *_: stop.set())
    for turn in range(10**6):
        sockets[turn % len(sockets)].sendall(frame(Ping(0.0)))
        due += WATCHING / len(sockets)
        while (left := due - time.monotonic()) > 0:
            for key, _ in readable.select(left):
                key.data.append((time.monotonic(), data := key.fileobj.recv(1 << 16)))
                assert data, "a spectator was dropped"
        if stop.is_set():
            break

    def views(chunks):
        frames = FrameDecoder()
        shows = ((at, m) for at, data in chunks for m in frames.feed(data) if isinstance(m, Show))
        return [(at, show.bookmark.game, show.view.turns) for at, show in shows if show.view]

    print(json.dumps([views(key.data) for key in readable.get_map().values()]))


if __name__ == "__main__":
    watch(*sys.argv[1:])
