"""What the page does, with no browser."""

import json
import secrets
from http.client import HTTPConnection
from urllib.parse import urlsplit

from tests.gorilla_tui.web.staged import PATIENCE


def connect(server):
    return HTTPConnection(urlsplit(server.phones_status.url).netloc, timeout=PATIENCE)


def ask(server, path, body=None, **headers):
    """The response, once it has been read."""
    connection = connect(server)
    try:
        connection.request("GET" if body is None else "POST", path, body, headers)
        response = connection.getresponse()
        response.read()
        return response
    finally:
        connection.close()


class PageClient:
    def __init__(self, server, secret=None, language="en"):
        self.server, self.secret = server, secret or secrets.token_hex(16)
        self.tab, self.heard, self.latest = secrets.token_hex(8), b"", {}
        self._connection = connect(server)
        path = f"/events?secret={self.secret}&tab={self.tab}"
        self._connection.request("GET", path, headers={"Accept-Language": language})
        self._stream = self._connection.getresponse()
        self.hello = self.next("hello")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def close(self):
        self._stream.close()
        self._connection.close()

    def request(self, type, **fields):
        """Returns the status."""
        envelope = {"secret": self.secret, "tab": self.tab, "request": {"type": type, **fields}}
        return ask(self.server, "/do", json.dumps(envelope)).status

    def enter(self, name, **fields):
        """Returns its peer."""
        count = len(self.server.peers)
        assert self.request("chooseplayer", name=name, **fields) == 204
        peer = self.server.until(lambda: self.server.peers[count:])[0]
        self.server.until(lambda: len(peer.sent) >= 3)
        return peer

    def next(self, name):
        while True:
            event, data, _blank = (self._stream.readline() for _ in range(3))
            assert event, f"the stream ended before {name}"
            self.heard += data
            kind, value = event.split()[1].decode(), json.loads(data.removeprefix(b"data: "))
            self.latest[kind] = value
            if kind == name:
                return value

    def see(self, text):
        """The next frame that has it."""
        while text not in json.dumps(content := self.next("content"), ensure_ascii=False):
            pass
        return content
