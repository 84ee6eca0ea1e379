"""Many spectators in one process. Arguments: the port of a table on this laptop, and how many.

They are bare connections, since so many whole apps would overload the machine.
"""

import selectors
import socket
import sys
import time

from net.model.fields import Contact
from net.wire.connection import WATCHING
from net.wire.frames import frame
from net.wire.messages import WATCHING_VERSION, Hello, Join, Ping

SPECTATORS = (sys.executable, "-m", "tests.wifi.spectators")


def watch(port, count):
    readable, sockets = selectors.DefaultSelector(), []
    for number in range(int(count)):
        sockets.append(connection := socket.create_connection(("127.0.0.1", int(port))))
        join = Join(token=bytes([number]), name="TV", contact=Contact((), 1), spectate=True)
        connection.sendall(frame(Hello(version=WATCHING_VERSION)) + frame(join))
        if number:
            readable.register(connection, selectors.EVENT_READ)
        else:  # stalled: it keeps up its heartbeat, and reads nothing
            connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    due = time.monotonic()
    for turn in range(10**6):
        sockets[turn % len(sockets)].sendall(frame(Ping(0.0)))
        due += WATCHING / len(sockets)
        while (left := due - time.monotonic()) > 0:
            for key, _ in readable.select(left):
                assert key.fileobj.recv(1 << 16), "a spectator was dropped"


if __name__ == "__main__":
    watch(*sys.argv[1:])
