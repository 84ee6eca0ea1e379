"""The real shell, on loopback and without discovery."""

import socket
import threading
from contextlib import ExitStack

import pytest

from engine.events import Won
from net.api.intents import SetProfile, Sit
from net.api.scene import Happened, Scene, Trouble
from net.api.store import NoStore
from net.bots.headless import Autoplay
from net.model.table import Contact
from net.peer.peer import Peer
from net.runtime import tcp
from net.runtime.laptop import Laptop
from net.wire.frames import Frames, frame
from net.wire.messages import Bye, Farewell, Hello, Join, Ping


class Seat:
    def __init__(self, name, intent, autoplay=None):
        self.scene, self.news, self._changed = Scene(), [], threading.Condition()
        self.laptop = Laptop(
            store=NoStore(),
            tell=self._tell,
            port=0,
            interface="127.0.0.1",
            discovery=False,
            autoplay=autoplay,
        )
        self.laptop.do(SetProfile(name))
        self.laptop.do(intent)
        self.laptop.start()
        self.until(lambda: self.scene.table)

    @property
    def address(self):
        return "127.0.0.1", self.scene.port

    @property
    def won(self):
        return any(isinstance(n, Happened) and isinstance(n.events[-1], Won) for n in self.news)

    def until(self, condition):
        with self._changed:
            assert self._changed.wait_for(condition, 60)

    def _tell(self, scene, news):
        with self._changed:
            self.scene = scene
            self.news += news
            self._changed.notify_all()


@pytest.fixture
def sit():
    with ExitStack() as stack:

        def sit(*arguments):
            seat = Seat(*arguments)
            stack.callback(seat.laptop.stop)
            return seat

        yield sit


def test_three_laptops_play_a_game_to_its_end(sit):
    plan = Autoplay(pace=0, reaction=0.1, games=1)
    host = sit("Ana", Sit(), plan)
    guests = [sit(name, Sit(address=host.address), plan) for name in ("Ben", "Zoé")]
    for seat in (host, *guests):
        seat.until(lambda seat=seat: seat.won)
    assert len({seat.news[-1].events[-1] for seat in (host, *guests)}) == 1


def test_an_offender_can_read_why_it_was_dropped(sit):
    host = sit("Ana", Sit())
    with socket.create_connection(host.address, timeout=30) as offender:
        offender.sendall(b"\xff" * 10_000)
        *_, bye = Frames().feed(offender.makefile("rb").read())
    assert bye == Bye(Farewell.FRAME_TOO_BIG)


def test_a_spectator_that_never_reads_is_dropped_when_its_queue_is_full(sit, monkeypatch):
    monkeypatch.setattr("net.wire.connection.SILENCE", 600)
    host = sit("Ana", Sit())
    join = Join(token=b"x", name="TV", contact=Contact((), 1), spectate=True)
    with socket.create_connection(host.address) as stalled:
        stalled.sendall(b"".join(map(frame, (Hello(version=1), join, Ping(0.0)))))
        host.until(lambda: host.scene.table.spectators)
        link = host.laptop._peer.visit.host.room.attendees[host.scene.table.spectators[0].id].link
        for _ in range(64):
            host.laptop._loop.call_soon_threadsafe(link.send, bytes(tcp.MAX_SEND_QUEUE // 4))
        host.until(lambda: not host.scene.table.spectators)
    assert not host.scene.reconnecting


def test_a_second_copy_listens_on_the_next_port():
    with (
        tcp.listening_socket("127.0.0.1", None) as one,
        tcp.listening_socket("127.0.0.1", None) as two,
    ):
        assert tcp.DEFAULT_PORT <= one.getsockname()[1] < two.getsockname()[1]


def test_a_crash_report_holds_no_seed(sit, monkeypatch):
    host = sit("Ana", Sit(), Autoplay(pace=0.1, start_at=1))
    host.until(lambda: host.scene.view)
    seed = host.laptop._peer.visit.place.log.seed

    def crash(peer, intent):
        raise ValueError(seed, seed.hex())

    monkeypatch.setattr(Peer, "do", crash)
    host.laptop.do(Sit())
    host.until(lambda: getattr(host.news[-1], "trouble", None) is Trouble.CRASHED)
    report = host.news[-1].detail
    assert "in crash" in report and report.endswith("ValueError")
    assert seed.hex() not in report and repr(seed) not in report
