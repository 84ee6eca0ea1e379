"""Mangled requests for the server that phones use."""

import json
import socket
from collections import Counter
from contextlib import suppress
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from unittest.mock import patch
from urllib.parse import urlsplit

from tests.gorilla_tui.scenes import Evening
from tests.gorilla_tui.web.page_client import PageClient
from tests.gorilla_tui.web.staged import StagedServer

SEAT = "0" * 16
REQUESTS = [
    {"type": "chooseplayer", "name": "Ana", "watch": False, "anew": False},
    {"type": "chooseplayer", "face": "monkey", "who": SEAT, "claims": True, "then": ""},
    {"type": "backtostart"},
    {"type": "backtostart", "choose": True, "anew": False},
    {"type": "usecontrol", "control": "newcomer", "text": "Ana"},
    {"type": "clockprobe", "sent": 1.0, "round_trip": 0.1},
    {"type": "sawgorilla", "race": "1", "at": 1.0},
    {"type": "slapgorilla", "at": 1.0, "saw": {"type": "sawgorilla", "race": "1", "at": 1.0}},
    {"type": "playcard", "card": ["red", "tiger"], "turns": 7},
    {"type": "setheadstart", "member": SEAT, "ms": 100},
    {"type": "wantseat", "on": True},
    {"type": "react", "reaction": "oops"},
    {"type": "deal", "countdown": 3},
]
ODD = [None, True, -1, 2**64, 1e308, float("nan"), "", "\ud800", "\x00<b>{0}", "a" * 300, [], {}]
ODD += [json.loads("[" * 200 + "]" * 200)]
PATHS = ["/", "/events", "/events?secret=&tab=", "/code.svg", "/rest-0.js", "/%00", "/do/", "*"]


def routes(seed, cases):
    limits = patch.multiple("gorilla_tui.web.guard", RATE=10**9, BURST=10**9, IDLE=60)
    with TemporaryDirectory() as home, StagedServer(Path(home)) as server, limits:
        statuses = _statuses(server.invite(), seed, cases)
    assert max(statuses) < 500, statuses
    return Counter("accepted" if 200 <= each < 400 else "refused" for each in statuses.elements())


def _statuses(server, seed, cases):
    """How often each was the answer; 0 is none."""
    rng, statuses, url = Random(seed), Counter(), urlsplit(server.phones_status.url)
    for batch in range(0, cases, 50):
        with PageClient(server, "f" * 32) as client:
            client.request("chooseplayer", name="Ana")
            server.until(lambda: server.peers)[-1].tell(*Evening().deal().told())
            for _ in range(min(50, cases - batch)):
                statuses[_send(url, _request(rng, url.netloc, client))] += 1
            assert client.request("clockprobe", sent=-1, round_trip=0) == 204
            while client.next("clock")[0] != -1:
                pass
        for peer in server.peers:
            peer.sent.clear()
        del server.peers[:-1], server.invitations[:-1]
    return statuses


def _request(rng, host, client):
    request = dict(rng.choice(REQUESTS))
    envelope = {"secret": client.secret, "tab": client.tab, "request": request}
    if rng.random() < 0.6:
        part = rng.choice([request, request, envelope])
        part[rng.choice(list(part))] = rng.choice(ODD)
    body = _mangled(rng, json.dumps(envelope).encode(), 0.2)
    line = "POST /do" if rng.random() < 0.8 else f"GET {rng.choice(PATHS)}"
    head = f"{line} HTTP/1.1\r\nHost: {host}\r\nAccept-Language: fr\r\nContent-Length: {len(body)}"
    return _mangled(rng, head.encode(), 0.2) + b"\r\n\r\n" + body


def _mangled(rng, data, chance):
    data = bytearray(data)
    while rng.random() < chance:
        start = rng.randrange(len(data) + 1)
        data[start : start + rng.randrange(4)] = rng.randbytes(rng.randrange(4))
    return bytes(data)


def _send(url, envelope):
    with socket.create_connection((url.hostname, url.port), 30) as connection:
        with suppress(ConnectionError):
            connection.sendall(envelope)
            connection.settimeout(0.1)  # it may be waiting for a body that we only promised
            with suppress(TimeoutError):
                return int(connection.recv(12)[9:] or 0)
        return 0
