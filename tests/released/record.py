"""Records this release's traffic and files into a new folder, for later releases to read."""

import argparse
from collections import defaultdict
from pathlib import Path
from unittest.mock import patch

import msgpack
import msgspec

from engine.bots import Level
from gorilla_tui.commands.transcript import event_lines
from gorilla_tui.storage import savefile
from gorilla_tui.storage.phone_store import SavedPhone, SavedPhones
from gorilla_tui.storage.record import RecordFile
from gorilla_tui.storage.settings import Person, SettingsFile
from net.api.intents import Sit
from net.bots.headless import Autoplay
from net.model import actions as ask
from net.model.table import Score
from net.wire.frames import frame
from net.wire.messages import Done, Follow, GoOn, Handover, Pledge, Reacts, Refusal, Relocate
from tests.simulator.chaos import Chaos
from tests.simulator.network import Pipe
from tests.simulator.phone_chaos import PhoneChaos
from tests.simulator.tables import Party

SEED = 1


def kind(data):
    return msgpack.unpackb(data[4:])["type"]


def tapped(run):
    """What `run` returns, and the frames that it sent down each pipe."""
    sent, post = defaultdict(list), Pipe._post

    def tap(pipe, data):
        if pipe.far and data:
            sent[pipe].append(data)
        post(pipe, data)

    with patch.object(Pipe, "_post", tap):
        return run(), sent


def half_a_game():
    party = Party(3, autoplay=Autoplay(pace=0.3, games=1), seed=SEED)
    party.do(party.players[1], ask.SetMatch(3), ask.SetFace("hippo"))
    tv = party.arrive("TV", Sit(spectate=True))
    party.until(lambda: len(tv.events) > 20)
    return party, tv


def whole_game():
    party, tv = half_a_game()
    party.until(lambda: all(machine.wins for machine in (*party, tv)))
    return party.players[1], tv


def takeover():
    party, _ = half_a_game()
    files = [saved_game(machine) for machine in party]
    party.players[0].kill()
    party.wait(1)
    return files


def saved_game(machine):
    (records,) = machine.disk.files.values()
    return savefile.FIRST_LINE + b"".join(map(savefile.encode, records))


def write_connection(stem, sent, pipe):
    """Both ways, without the heartbeats."""
    for end, suffix in ((pipe, ".up"), (pipe.far, ".down")):
        frames = (data for data in sent[end] if kind(data) not in ("ping", "pong"))
        stem.with_suffix(suffix).write_bytes(b"".join(frames))


def one_of_each_shape(recordings, member, contact):
    """With the messages that only a person sends."""
    rare = [
        *(ask.AddBot(Level.SHARP), ask.SetBotLevel(member, Level.GENTLE), ask.Remove(member)),
        *(ask.SetYoungest(member), ask.SetHeadStart(member, 300), ask.SetChild(member, True)),
        *(ask.SetTurnTimer(20), ask.SetLocked(True), ask.SetPaused(True), ask.WantSeat(True)),
        *(ask.Deal(), ask.CancelDeal(), ask.React(ask.Reaction.OOPS), GoOn()),
        *(Reacts(member, ask.Reaction.BRAVO), Refusal(ask.Denial.STALE)),
        *(Relocate(contact), Follow(member, contact), Pledge(1, bytes(33))),
        *(
            Handover(2, bytes(32)),
            ask.SetMatch(3),
            ask.SetFace("hippo"),
            Done("match", ("Ana",), None, 3),
        ),
    ]
    frames = [data for sent in recordings for stream in sent.values() for data in stream]
    shapes = {}
    for data in (*frames, *map(frame, rare)):
        fields = msgpack.unpackb(data[4:])
        events = {event["type"] for event in fields.get("events", ())[-1:]}
        shapes.setdefault((fields["type"], *(k for k, v in fields.items() if v), *events), data)
    return b"".join(shapes.values())


def record(folder):
    folder.mkdir()
    (ben, tv), sent = tapped(whole_game)
    (folder / "guest.gorilla").write_bytes(saved_game(ben))
    for stem, machine in (("guest", ben), ("spectator", tv)):
        ours = (pipe for pipe in sent if pipe.process.machine is machine)
        write_connection(folder / stem, sent, max(ours, key=lambda pipe: len(sent[pipe])))
        lines = event_lines(machine.events, (), as_json=True)
        (folder / f"{stem}.jsonl").write_text("".join(f"{line}\n" for line in lines))

    files, voted = tapped(takeover)
    for seat, data in enumerate(files):
        (folder / f"seat-{seat}.unfinished").write_bytes(data)
    (pipe,) = (pipe for pipe, stream in voted.items() if "vote" in map(kind, stream))
    write_connection(folder / "election", voted, pipe)

    faults = [tapped(run(seed).run)[1] for run in (Chaos, PhoneChaos) for seed in range(60)]
    shapes = one_of_each_shape([sent, voted, *faults], tv.scene.me, ben.contact)
    (folder / "messages.frames").write_bytes(shapes)

    choices = {"language": "fr", "look": "sixteen", "theme": "light", "address": "10.0.0.1:47475"}
    own = {"name": "Zoé", "child": True, "face": "hippo", "level": 3}
    switches = {"animation": False, "bell": True, "sound": False, "volume": 40}
    ben_too = (Person(name="Ben", face="lion", level=2),)
    SettingsFile(folder / "settings.toml").change(**own, **switches, **choices, people=ben_too)
    phone = SavedPhone(key="a" * 64, folder="b" * 16, name="Ivy", game="c" * 64)
    contents = SavedPhones(port=47480, watched=phone.game, saved_at=1.0, phones=[phone])
    (folder / "phones.json").write_bytes(msgspec.json.encode(contents))
    RecordFile(folder / "record.json").count(b"game", 0, Score("Zoé", 1, 1, 2, 312.4))
    (folder / "record.lock").unlink(missing_ok=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    record(parser.parse_args().folder)
