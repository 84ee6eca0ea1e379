"""Mangles real traffic and a real saved game. Each target counts what was accepted and refused."""

import copy
import tempfile
from collections import Counter
from pathlib import Path
from random import Random
from zlib import crc32

import msgpack
import msgspec

from gorilla_tui.storage import replay, savefile
from net.api.intents import Sit
from net.bots.headless import AutoplaySettings
from net.model import actions
from net.peer.states import Connected, Hosting
from net.wire.frames import FrameDecoder, ProtocolError
from net.wire.messages import GoOn, Handover, MergeInto, Ping, Pong, Relocate
from tests.fuzzing.routes import routes
from tests.simulator.recording import recorded_game
from tests.simulator.tables import Party

ODD_VALUES = [
    *(None, True, 0, 1, -1, 2, 7, 255, 2**31, 2**40, 2**63 - 1, -(2**63)),
    *(0.0, -0.0, 1e308, -1e11, float("nan"), float("inf")),
    *(
        "",
        "x" * 300,
        "\x1b[2J",
        "../../x",
        "0" * 16,
        "joker",
        "playing",
        "over",
        "lobby",
        "removed",
    ),
    *(b"", b"\xff" * 33, b"\0" * 64, [], [[]], [0] * 200, {}, {"type": "won", "seat": 0}),
]


def mangled_bytes(data, rng):
    data = bytearray(data)
    for _ in range(rng.randint(1, 3)):
        at = rng.randrange(len(data) + 1)
        data[at : at + rng.choice([0, 1, 1, 1, 5, 5000])] = rng.randbytes(rng.choice([0, 1, 4]))
    return bytes(data)


def mangled_fields(body, rng):
    """Well-formed msgpack with one value changed, so that it gets past the first checks."""
    root, places = msgpack.unpackb(body), []

    def walk(nest):
        for key in nest if isinstance(nest, dict) else range(len(nest)):
            places.append((nest, key))
            if isinstance(nest[key], dict | list):
                walk(nest[key])

    walk(root)
    nest, key = rng.choice(places)
    alike = [n[k] for n, k in places if type(n[k]) is type(nest[key])]
    match rng.randrange(5):
        case 0:
            del nest[key]
        case 1 | 2:
            nest[key] = copy.deepcopy(rng.choice(alike))
        case _:
            nest[key] = rng.choice(ODD_VALUES)
    return msgpack.packb(root)


def framed(body):
    return len(body).to_bytes(4) + body


def decoder(seed, cases):
    rng, outcomes, (_, frames) = Random(seed), Counter(), recorded_game(seed)
    for _ in range(cases):
        data = rng.choice(frames)[1]
        structured = rng.random() < 0.5
        data = framed(mangled_fields(data[4:], rng)) if structured else mangled_bytes(data, rng)
        try:
            list(FrameDecoder().feed(data))
            outcomes["accepted"] += 1
        except ProtocolError:
            outcomes["refused"] += 1
    return outcomes


def _meddle(seed, cases, as_host):
    """Slip mangled messages into the live connections of a game that is being played."""
    rng, outcomes, (_, frames) = Random(seed), Counter(), recorded_game(seed)
    recorded = [data for sender, data in frames if (sender == "Ana") == as_host]
    while outcomes.total() < cases:
        party = Party(3, autoplay=AutoplaySettings(pace=0.3), seed=rng.random())
        party.players.append(party.arrive("TV", Sit(spectate=True)))
        live = []
        party.network.on_send = lambda source, target, data, live=live: live.append(data)
        for machine in party:
            machine.watchers.clear()  # a lying host may well make screens disagree
        for _ in range(150):
            party.wait(rng.choice([0, 0.01, 0.3]))
            if connection := _some_connection(party, rng, as_host):
                message = _first_message(rng.choice(rng.choice([recorded, live or recorded])))
                if message is None or rng.random() < 0.4:
                    message = rng.choice(_rare_messages(party, rng))
                body = msgspec.msgpack.encode(message)
                connection.send(framed(mangled_fields(body, rng) if rng.random() < 0.7 else body))
                party.wait(0.005)
                outcomes["accepted" if connection.open else "refused"] += 1
        for machine in party:  # whatever was stored must do for a takeover and a restart
            if machine.hosts:
                machine.kill()
                party.wait(2)
                machine.restart()
        party.wait(3)
    return outcomes


def _first_message(data):
    try:
        return next(FrameDecoder().feed(data), None)
    except ProtocolError:  # one that we mangled earlier
        return None


def _some_connection(party, rng, as_host):
    states = [session.state for machine in party if (session := machine.process.peer.session)]
    if as_host:
        hosts = (state.host for state in states if isinstance(state, Hosting))
        connections = [a.connection for host in hosts for a in host.members.guests.values()]
    else:
        connections = [state.guest.connection for state in states if isinstance(state, Connected)]
    return rng.choice([connection for connection in connections if not connection.inner] or [None])


def _rare_messages(party, rng):
    machine = rng.choice(party.players)
    member, on = machine.scene.me or "0" * 16, rng.random() < 0.5
    return [
        *(
            actions.AddBot(),
            actions.Deal(0),
            actions.CancelDeal(),
            actions.SetOption("turn_timer", 1),
        ),
        *(actions.SetChild(member, on), actions.SetHeadStart(member, 9), actions.Remove(member)),
        *(actions.SetYoungest(member), actions.SetBotLevel(member, "sharp"), actions.WantSeat(on)),
        *(actions.SetOption("locked", on), actions.SetPaused(on), actions.CatchLapse(), GoOn()),
        *(actions.React("oops"), Relocate(machine.contact), MergeInto(member, machine.contact)),
        *(Handover(2, bytes(32), (member,)), Ping(1.0, 2.0, 3.0, 4.0, 5.0), Pong(1.0, 2.0)),
    ]


def saved_game(seed, cases):
    rng, outcomes, (party, _) = Random(seed), Counter(), recorded_game(seed)
    (records,) = party.players[1].disk.files.values()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "game.gorilla")
        for _ in range(cases):
            parts = [savefile.encode(record) for record in records]
            at = rng.choice([0, -1, rng.randrange(len(parts))])
            body = mangled_fields(parts[at][12:], rng)
            head = len(body).to_bytes(4) + crc32(body).to_bytes(4)
            parts[at] = rng.choice([head + crc32(head).to_bytes(4) + body] * 3 + [b"", parts[1]])
            data = savefile.FIRST_LINE + b"".join(parts)
            path.write_bytes(mangled_bytes(data, rng) if rng.random() < 0.3 else data)
            try:
                replay.load(path)
                outcomes["accepted"] += 1
            except savefile.SaveError:
                outcomes["refused"] += 1
    return outcomes


TARGETS = {
    "frame decoder": decoder,
    "host": lambda seed, cases: _meddle(seed, cases, as_host=False),
    "guest": lambda seed, cases: _meddle(seed, cases, as_host=True),
    "saved game": saved_game,
    "routes": routes,
}
