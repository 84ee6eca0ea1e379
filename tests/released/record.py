"""Records this release's traffic and files into a new folder, for later releases to read."""

import argparse
from collections import defaultdict
from datetime import date
from functools import partial
from pathlib import Path
from unittest.mock import patch

import msgpack
import msgspec

from engine.bots import Level
from engine.game import Rules
from gorilla_tui.commands.transcript import event_lines
from gorilla_tui.storage import savefile
from gorilla_tui.storage.phone_store import SavedPhone, SavedPhones
from gorilla_tui.storage.record import RecordFile
from gorilla_tui.storage.saves import Saves
from gorilla_tui.storage.settings import Person, SettingsFile
from gorilla_tui.storage.standings import CountedGame, StandingsFile
from net.api.intents import Sit
from net.bots.headless import Autoplay
from net.model import actions as ask
from net.model.table import Score
from net.wire.frames import frame
from net.wire.messages import (
    GoOn,
    Handover,
    MergeInto,
    ReactionShown,
    Refusal,
    Relocate,
    ShareForFork,
    TableChanged,
)
from tests.simulator.chaos import Chaos
from tests.simulator.evening import Evening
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


def half_a_game(rules):
    party = Party(3, autoplay=Autoplay(pace=0.3, games=1, rules=rules), seed=SEED)
    party.do(party.players[1], ask.SetOption("match_wins", 3), ask.SetFace("hippo"))
    tv = party.arrive("TV", Sit(spectate=True))
    party.until(lambda: len(tv.events) > 20)
    return party, tv


def whole_game(rules):
    party, tv = half_a_game(rules)
    party.until(lambda: all(machine.wins for machine in (*party, tv)))
    return party.players[1], tv


def takeover(rules):
    party, _ = half_a_game(rules)
    files = [saved_game(machine) for machine in party]
    party.players[0].kill()
    party.wait(1)
    return files


def saved_game(machine):
    (records,) = machine.disk.files.values()
    return savefile.first_line(records[0].setup) + b"".join(map(savefile.encode, records))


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
        *(
            ask.SetOption("turn_timer", 20),
            ask.SetOption("locked", True),
            ask.SetPaused(True),
            ask.WantSeat(True),
        ),
        *(ask.Deal(), ask.CancelDeal(), ask.React(ask.Reaction.OOPS), GoOn()),
        *(
            ask.SetOption("rules", Rules.TWINS),
            ask.StepAway(True),
            ask.HandToBot(member),
            ask.StopGame(),
        ),
        *(ReactionShown(member, ask.Reaction.BRAVO), Refusal(ask.Denial.STALE)),
        *(Relocate(contact), MergeInto(member, contact), ShareForFork(1, bytes(33))),
        *(
            Handover(2, bytes(32)),
            ask.SetOption("match_wins", 3),
            ask.SetFace("hippo"),
            TableChanged("match", ("Ana",), None, 3),
        ),
    ]
    frames = [data for sent in recordings for stream in sent.values() for data in stream]
    shapes = {}
    for data in (*frames, *map(frame, rare)):
        fields = msgpack.unpackb(data[4:])
        events = {event["type"] for event in fields.get("events", ())[-1:]}
        shapes.setdefault((fields["type"], *(k for k, v in fields.items() if v), *events), data)
    return b"".join(shapes.values())


def record_game(folder, rules):
    """Returns a guest of it, and all that was sent."""
    folder.mkdir()
    (ben, tv), sent = tapped(partial(whole_game, rules))
    (folder / "guest.gorilla").write_bytes(saved_game(ben))
    for stem, machine in (("guest", ben), ("spectator", tv)):
        ours = (pipe for pipe in sent if pipe.process.machine is machine)
        write_connection(folder / stem, sent, max(ours, key=lambda pipe: len(sent[pipe])))
        lines = event_lines(machine.events, (), as_json=True)
        (folder / f"{stem}.jsonl").write_text("".join(f"{line}\n" for line in lines))

    files, voted = tapped(partial(takeover, rules))
    for seat, data in enumerate(files):
        (folder / f"seat-{seat}.unfinished").write_bytes(data)
    (pipe,) = (pipe for pipe, stream in voted.items() if "vote" in map(kind, stream))
    write_connection(folder / "election", voted, pipe)
    return ben, [sent, voted]


def record(folder):
    ben, sent = record_game(folder, Rules.CLASSIC)
    for rules in list(Rules)[1:]:
        sent += record_game(folder / rules, rules)[1]
    runs = (Chaos, PhoneChaos, Evening)
    sent += [tapped(run(seed).run)[1] for run in runs for seed in range(60)]
    (table,) = ben.disk.tables.all()
    (folder / "messages.frames").write_bytes(one_of_each_shape(sent, table.me, ben.contact))
    record_files(folder, table)
    for lock in folder.rglob("*.lock"):
        lock.unlink()


def record_files(folder, table):
    choices = {"language": "fr", "look": "sixteen", "theme": "light", "address": "10.0.0.1:47475"}
    own = {"name": "Zoé", "child": True, "face": "hippo", "level": 3}
    switches = {"animation": False, "bell": True, "sound": False, "volume": 40}
    others = {"people": (Person(name="Ben", face="lion", level=2, language="ru"),)}
    others["phones_on"] = "192.168.1.0/24"
    SettingsFile(folder / "settings.toml").change(**own, **switches, **choices, **others)
    score = Score("Zoé", 1, 1, 2, 312.4)
    profile = {"child": True, "face": "tiger", "level": 2, "language": "es", "alone": True}
    played = {"game": "c" * 64, "score": score, "counted": ["d" * 16], "earlier_keys": ["e" * 64]}
    phone = SavedPhone(key="a" * 64, folder="b" * 16, name="Zoé", **profile, **played)
    contents = SavedPhones(port=47480, address="10.0.0.1", table="f" * 16, phones=[phone])
    (folder / "phones.json").write_bytes(msgspec.json.encode(contents))
    RecordFile(folder / "record.json").count(b"game", 0, score)
    StandingsFile(folder).count(CountedGame("d" * 16, date(2026, 12, 29), [score, Score("Ben", 1)]))
    (tables := Saves(folder).tables).keep(table)
    tables.release()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    record(parser.parse_args().folder)
