import socket
from contextlib import ExitStack, closing, suppress
from urllib.parse import urlsplit

import pytest

from gorilla_tui.web import guard
from net.api.scene import Scene
from tests.gorilla_tui.web.page_client import ask, connect
from tests.gorilla_tui.web.staged import PATIENCE, StagedServer


def bare(server):
    url = urlsplit(server.phones_status.url)
    return socket.create_connection((url.hostname, url.port), PATIENCE)


def is_closed(connection):
    with suppress(ConnectionError):
        return connection.recv(100) == b""
    return True


def test_nothing_listens_until_it_is_asked(tmp_path, monkeypatch):
    monkeypatch.setattr("threading.Thread.start", lambda _: pytest.fail("it has started"))
    with StagedServer(tmp_path) as server:
        server.phones.follow(Scene(addresses=("127.0.0.1",), joining=True))
    assert (server.phones_status.url, list(tmp_path.iterdir())) == ("", [])


def test_the_page_may_load_nothing_from_elsewhere(server):
    page = ask(server, "/")
    assert (page.status, page.getheader("Content-Type")) == (200, "text/html; charset=utf-8")
    policy = page.getheader("Content-Security-Policy")
    assert policy.startswith("default-src 'self'; base-uri 'none'; frame-ancestors 'none'")
    allowed = {source for directive in policy.split("; ") for source in directive.split()[1:]}
    assert {each for each in allowed if not each.startswith("'sha256-")} == {"'self'", "'none'"}


@pytest.mark.parametrize("path", ["/", "/do", "/events", "/code.svg", "/rest-0.js"])
@pytest.mark.parametrize(
    "header",
    [
        {"Host": "elsewhere.example"},
        {"Host": "127.0.0.1"},
        {"Origin": "http://elsewhere.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
    ],
)
def test_another_site_is_refused(server, path, header):
    assert ask(server, path, **header).status == 403


@pytest.mark.parametrize(
    "path",
    ["/../routes.py", "/%2e%2e/routes.py", "/..%5croutes.py", "/page-content.d.ts", "//main.js"],
)
def test_a_path_outside_the_page_is_not_found(server, path):
    assert ask(server, path).status == 404


def test_a_request_that_is_too_big_is_refused(server):
    assert ask(server, "/do", b" " * (guard.MAX_BODY + 1)).status == 413
    assert ask(server, "/", Cookie="c" * guard.MAX_HEAD).status in (400, 431)


def test_a_flood_of_requests_is_refused_until_it_has_rested(server, monkeypatch):
    time = 0.0
    monkeypatch.setattr(guard, "now", lambda: time)
    statuses = [ask(server, "/icon.svg").status for _ in range(guard.BURST + 5)]
    assert (statuses[: guard.BURST - 1], statuses[-1]) == ([200] * (guard.BURST - 1), 429)
    time += 1
    assert ask(server, "/icon.svg").status == 200


@pytest.mark.parametrize("limit", ["MAX_FROM_ONE", "MAX_CONNECTIONS"])
def test_a_connection_too_many_is_closed_and_the_rest_go_on(server, monkeypatch, limit):
    monkeypatch.setattr(guard, limit, 3)
    monkeypatch.setattr(guard, "IDLE", 10 * PATIENCE)
    with ExitStack() as stack:
        kept = [connect(server) for _ in range(3)]
        for connection in kept:
            stack.callback(connection.close)
            connection.request("GET", "/icon.svg")
            connection.getresponse().read()
        assert is_closed(stack.enter_context(bare(server)))
        kept[0].request("GET", "/icon.svg")
        assert kept[0].getresponse().status == 200


@pytest.mark.parametrize(
    "start", ["", "GET / HT", "POST /do HTTP/1.1\r\nHost: {}\r\nContent-Length: 9\r\n\r\n"]
)
def test_a_connection_that_never_finishes_asking_is_closed(server, monkeypatch, start):
    monkeypatch.setattr(guard, "IDLE", 0.2)
    with bare(server) as connection:
        connection.sendall(start.format(urlsplit(server.phones_status.url).netloc).encode())
        assert is_closed(connection)


def test_someone_who_comes_by_the_laptops_name_gets_a_readable_page_with_the_link(server):
    with closing(connect(server)) as connection:
        connection.request("GET", "/", headers={"Host": "ana.local", "Accept-Language": "fr"})
        page = connection.getresponse().read().decode()
    assert f'<a href="{server.phones_status.url}">' in page
    assert "width=device-width" in page and "Le jeu est à cette adresse" in page


def test_the_clip_is_served_in_ranges_as_safari_asks(server):
    part = ask(server, "/awake.mp4", Range="bytes=0-1")
    assert (part.status, part.getheader("Content-Length")) == (206, "2")
