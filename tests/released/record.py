"""Records this release's files into a new folder, for later releases to read."""

import argparse
from datetime import date
from pathlib import Path

import msgspec
from msgspec.structs import replace

from engine.game import Rules
from gorilla_tui.commands.transcript import event_lines
from gorilla_tui.storage import savefile
from gorilla_tui.storage.people import open_people
from gorilla_tui.storage.people_in_settings import take_in_edits
from gorilla_tui.storage.person import Person, Profile
from gorilla_tui.storage.phone_store import VERSION, SavedPhone, SavedPhones
from gorilla_tui.storage.saves import Saves
from gorilla_tui.storage.settings import SettingsFile
from gorilla_tui.storage.standings import CountedGame, StandingsFile
from net.api.intents import Sit
from net.bots.headless import AutoplaySettings
from net.model import actions as ask
from net.model.table import Score
from tests.simulator.tables import Party

SEED = 1


def half_a_game(rules):
    party = Party(3, autoplay=AutoplaySettings(pace=0.3, games=1, rules=rules), seed=SEED)
    party.do(party.players[1], ask.SetOption("match_wins", 3), ask.SetFace("hippo"))
    tv = party.arrive("TV", Sit(spectate=True))
    party.until(lambda: len(tv.events) > 20)
    return party, tv


def whole_game(rules):
    party, tv = half_a_game(rules)
    party.until(lambda: all(machine.wins for machine in (*party, tv)))
    return party.players[1], tv


def saved_game(machine):
    (records,) = machine.disk.files.values()
    return savefile.whole_file(records)


def record_game(folder, rules):
    """Returns a guest of that game."""
    folder.mkdir()
    ben, _ = whole_game(rules)
    (folder / "guest.gorilla").write_bytes(saved_game(ben))
    lines = event_lines(ben.events, (), as_json=True)
    (folder / "guest.jsonl").write_text("".join(f"{line}\n" for line in lines))
    party, _ = half_a_game(rules)
    for seat, machine in enumerate(party):
        (folder / f"seat-{seat}.unfinished").write_bytes(saved_game(machine))
    return ben


def record(folder):
    ben = record_game(folder, Rules.CLASSIC)
    for rules in list(Rules)[1:]:
        record_game(folder / rules, rules)
    record_files(folder, *ben.disk.tables.all())
    for lock in folder.rglob("*.lock"):
        lock.unlink()


def record_files(folder, table):
    choices = {"language": "fr", "look": "sixteen", "theme": "light", "address": "10.0.0.1:47475"}
    own = {"name": "Zoé", "child": True, "face": "hippo", "level": 3}
    switches = {"animation": False, "bell": True, "sound": False, "volume": 40}
    others = {"people": (Profile(name="Ben", face="lion", level=2, language="ru"),)}
    others["phones_on"] = "192.168.1.0/24"
    SettingsFile(folder / "settings.toml").change(**own, **switches, **choices, **others)
    score = Score("Zoé", 1, 1, 2, 312.4)
    profile = {"child": True, "face": "tiger", "level": 2, "language": "es"}
    profile |= {"beaten": (1,), "rules": Rules.TWINS}
    visitor = Person(name="Zoé", **profile, secret=b"z" * 16, score=score, browsers=("a" * 64,))
    take_in_edits(people := open_people(folder), SettingsFile(folder / "settings.toml"))
    people.add(visitor)
    people.file.catch_up()
    phones = [SavedPhone(key="a" * 64, folder=visitor.id, alone=True)]
    contents = SavedPhones(
        version=VERSION, port=47480, address="10.0.0.1", table="f" * 16, phones=phones
    )
    (folder / "phones.json").write_bytes(msgspec.json.encode(contents))
    scores = [replace(score, id=visitor.id), Score("Ben", 1, id="b" * 16)]
    game = CountedGame("d" * 16, date(2026, 12, 29), scores, faces=((visitor.id, "tiger"),))
    (standings := StandingsFile(folder)).count(game)
    standings.catch_up()
    (tables := Saves(folder).tables).keep(table)
    tables.release()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    record(parser.parse_args().folder)
