import msgpack
import pytest

from net.api.intents import Sit
from net.api.scene import Problem, ProblemKind
from net.model.actions import CallGorilla
from net.wire.frames import frame
from net.wire.listener import MAX_CONNECTIONS_PER_ADDRESS
from net.wire.messages import VERSION, CloseReason, Hello, Ping, Pong
from net.wire.unpacking import MAX_FRAME, MAX_NESTING
from tests.fuzzing.targets import TARGETS
from tests.net.helpers import assert_the_game_goes_on
from tests.simulator.machine import Machine
from tests.simulator.stranger import Stranger
from tests.simulator.tables import Party


def framed(body):
    body = body if isinstance(body, bytes) else msgpack.packb(body)
    return len(body).to_bytes(4) + body


def nested(depth):
    return [nested(depth - 1)] if depth else 0


BAD_INPUT = {
    "huge frame": ((MAX_FRAME + 1).to_bytes(4), CloseReason.FRAME_TOO_BIG),
    "http": (b"GET / HTTP/1.1\r\n\r\n", CloseReason.FRAME_TOO_BIG),
    "deep": (framed({"type": "ping", "x": nested(MAX_NESTING)}), CloseReason.NESTED_TOO_DEEP),
    "very deep": (framed(b"\x91" * 60_000), CloseReason.NESTED_TOO_DEEP),
    "claimed length": (framed(b"\xdd\x7f\xff\xff\xff"), CloseReason.MALFORMED),
    "empty": (framed(b""), CloseReason.MALFORMED),
    "not a map": (framed([1]), CloseReason.MALFORMED),
    "number as key": (framed({1: 2}), CloseReason.MALFORMED),
    "wrong type": (framed({"type": "ping", "sent": "now"}), CloseReason.MALFORMED),
    "not finite": (framed({"type": "ping", "sent": float("nan")}), CloseReason.MALFORMED),
    "no such card": (
        framed({"type": "playcard", "card": ["red", "joker"], "turns": 0}),
        CloseReason.MALFORMED,
    ),
    "second hello": (frame(Hello(version=VERSION)), CloseReason.MALFORMED),
    "flood": (frame(CallGorilla()) * 500, CloseReason.TOO_FAST),
}


@pytest.mark.parametrize("kind", BAD_INPUT)
def test_a_sender_of_bad_input_is_dropped_at_once_with_a_reason_and_the_game_goes_on(kind):
    data, reason = BAD_INPUT[kind]
    party = Party().deal()
    stranger = Stranger(party, party.players[0]).join(spectate=True)
    stranger.send(data)
    assert (stranger.farewell, stranger.open) == (reason, False)
    assert not party.players[1].scene.table.spectators
    assert_the_game_goes_on(party)


def test_unknown_keys_and_unknown_messages_are_ignored():
    party = Party(1)
    stranger = Stranger(party, party.players[0])
    later = {"type": "ping", "sent": 4, "new": nested(MAX_NESTING - 1)}
    stranger.send(framed({"type": "dance"}), framed(later))
    assert [pong.sent for pong in stranger.got(Pong)] == [4] and stranger.open


def test_a_frame_may_come_a_byte_at_a_time():
    party = Party(1)
    stranger = Stranger(party, party.players[0])
    stranger.send(*(bytes([byte]) for byte in frame(Ping(7.0))))
    assert [pong.sent for pong in stranger.got(Pong)] == [7]


def test_a_caller_that_never_says_hello_is_dropped_after_two_seconds():
    party = Party(1)
    stranger = Stranger(party, party.players[0], hello=None)
    assert party.until(lambda: not stranger.open) == pytest.approx(2, abs=0.05)
    assert stranger.farewell == CloseReason.NO_HELLO


def test_one_address_cannot_use_up_the_connections():
    party = Party().deal()
    machine = Machine(party.network, "Eve").start()
    machine.process.peer.stop()
    strangers = [Stranger(party, party.players[0], machine=machine) for _ in range(90)]
    assert sum(stranger.open for stranger in strangers) == MAX_CONNECTIONS_PER_ADDRESS
    assert strangers[-1].farewell == CloseReason.TOO_MANY_CONNECTIONS
    assert party.arrive("TV", Sit(spectate=True)).scene.view


@pytest.mark.parametrize("newer", [0, 1])
def test_a_version_mismatch_tells_both_sides_who_must_update(newer):
    party = Party(1)
    party.network.multicast = False
    ana, ben = party.players[0], Machine(party.network, "Ben").start()
    peer = (ana, ben)[newer].process.peer
    peer.listener._hello = peer._dialer._hello = lambda: Hello(version=VERSION + 1)
    party.do(ben, Sit(address=(ana.address, ana.port)))
    old, new = ProblemKind.WE_MUST_UPDATE, ProblemKind.THEY_MUST_UPDATE
    assert ana.notifications(Problem) == [Problem((new, old)[newer], ben.address)]
    assert ben.notifications(Problem) == [Problem((old, new)[newer], ana.address, sent_home=True)]


@pytest.mark.parametrize("target", TARGETS)
@pytest.mark.slow
def test_mangled_input_is_accepted_or_refused_but_crashes_nothing(target):
    outcomes = TARGETS[target](seed=0, cases=600)
    assert outcomes["accepted"] and outcomes["refused"]
