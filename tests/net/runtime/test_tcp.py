"""The real shell, on loopback and without discovery."""

import signal
import socket
import struct
import sys
import threading
from contextlib import ExitStack
from queue import SimpleQueue

import pytest

from net.api.intents import Sit
from net.api.scene import ProblemKind
from net.bots.headless import AutoplaySettings
from net.model.fields import Contact
from net.peer.peer import Peer
from net.runtime import tcp
from net.wire.frames import FrameDecoder, frame
from net.wire.messages import Bye, CloseReason, Hello, Join, Ping


def test_three_laptops_play_a_game_to_its_end(sit):
    plan = AutoplaySettings(pace=0, reaction=0.1, games=1)
    host = sit("Ana", Sit(), plan)
    guests = [sit(name, Sit(address=host.address), plan) for name in ("Ben", "Zoé")]
    for seat in (host, *guests):
        seat.until(lambda seat=seat: seat.won)
    assert len({seat.won for seat in (host, *guests)}) == 1


def test_an_offender_can_read_why_it_was_dropped(sit):
    host = sit("Ana", Sit())
    with socket.create_connection(host.address, timeout=30) as offender:
        offender.sendall(b"\xff" * 10_000)
        *_, bye = FrameDecoder().feed(offender.makefile("rb").read())
    assert bye == Bye(CloseReason.FRAME_TOO_BIG)


def test_callers_that_reset_do_not_keep_the_next_one_out(sit):
    host = sit("Ana", Sit())
    busy = threading.Event()
    host.laptop._loop.call_soon_threadsafe(busy.wait, 60)  # so that they are gone when accepted
    for _ in range(20):
        with socket.create_connection(host.address) as rude:
            at_once = struct.pack("hh" if sys.platform == "win32" else "ii", 1, 0)
            rude.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, at_once)
    busy.set()
    assert len(sit("Ben", Sit(address=host.address)).scene.table.people) == 2


def test_callers_that_never_hang_up_do_not_use_up_the_sockets(sit, monkeypatch):
    monkeypatch.setattr(tcp, "LINGER", 600)
    monkeypatch.setattr(tcp, "CROWD", 10)
    host = sit("Ana", Sit())
    with ExitStack() as stack:
        for _ in range(40):
            caller = stack.enter_context(socket.create_connection(host.address, timeout=30))
            caller.sendall(b"\xff" * 4)
            while caller.recv(4096):
                pass
        assert len(host.laptop._io.pipes) <= 10


def test_a_table_is_joined_by_its_laptops_name(sit, monkeypatch):
    real = socket.getaddrinfo
    monkeypatch.setattr(socket, "getaddrinfo", lambda _name, *rest: real("127.0.0.1", *rest))
    host = sit("Ana", Sit())
    assert len(sit("Ben", Sit(address=("ana.local", host.scene.port))).scene.table.people) == 2


def test_play_goes_on_while_listing_the_adapters_hangs(sit, monkeypatch):
    host, hanging, over = sit("Ana", Sit()), threading.Event(), threading.Event()

    def hang():
        if threading.current_thread() is not threading.main_thread():
            hanging.set()
            over.wait(120)
        raise OSError("The parameter is incorrect")

    monkeypatch.setattr("ifaddr.get_adapters", hang)
    try:
        assert hanging.wait(60)
        assert len(sit("Ben", Sit(address=host.address)).scene.table.people) == 2
    finally:
        over.set()


@pytest.mark.skipif(sys.platform == "win32", reason="needs signal masks")
def test_the_network_thread_leaves_signals_to_the_main_one(sit):
    masks = SimpleQueue()
    loop = sit("Ana", Sit()).laptop._loop
    loop.call_soon_threadsafe(lambda: masks.put(signal.pthread_sigmask(signal.SIG_BLOCK, ())))
    assert {signal.SIGINT, signal.SIGTERM, signal.SIGHUP} <= masks.get(timeout=60)


def test_a_spectator_that_never_reads_is_dropped_when_its_queue_is_full(sit, monkeypatch):
    monkeypatch.setattr("net.wire.connection.SILENCE", 600)
    host = sit("Ana", Sit())
    join = Join(token=b"x", name="TV", contact=Contact((), 1), spectate=True)
    with socket.create_connection(host.address) as stalled:
        stalled.sendall(b"".join(map(frame, (Hello(version=1), join, Ping(0.0)))))
        host.until(lambda: host.scene.table.spectators)
        guests = host.laptop._peer.session.state.host.members.guests
        link = guests[host.scene.table.spectators[0].id].connection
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
    host = sit("Ana", Sit(), AutoplaySettings(pace=0.1, start_at=1))
    host.until(lambda: host.scene.view)
    seed = host.laptop._peer.session.context.log.seed

    def crash(peer, intent):
        raise ValueError(seed, seed.hex())

    monkeypatch.setattr(Peer, "do", crash)
    host.laptop.do(Sit())
    host.until(lambda: getattr(host.notifications[-1], "kind", None) is ProblemKind.CRASHED)
    report = host.notifications[-1].detail
    assert "in crash" in report and report.endswith("ValueError")
    assert seed.hex() not in report and repr(seed) not in report
