"""Data folders are copied, synced and restored, and laptops' clocks are wrong."""

import os
import shutil
import stat
import sys
import time
from contextlib import closing
from datetime import date, timedelta

import pytest
from msgspec.structs import replace

from gorilla_tui.cli import main
from gorilla_tui.commands.resuming import read_phone_folders, read_play_history
from gorilla_tui.state.going_back import resumables
from gorilla_tui.storage import replay, saves, tables
from gorilla_tui.storage.people import open_people
from gorilla_tui.storage.person import Person
from gorilla_tui.storage.phone_store import PhoneStore, SavedPhone
from gorilla_tui.storage.saves import Saves
from net.api.intents import SetProfile
from tests.gorilla_tui.situations import saved_table
from tests.gorilla_tui.storage.test_saves import save
from tests.gorilla_tui.storage.test_standings import (
    RELEASED,
    WEDNESDAY,
    after,
    caught_up,
    game,
    table,
)

DAY = 24 * 3600
APPLE_DOUBLE = b"\x00\x05\x16\x07\x00\x02\x00\x00Mac OS X        " + bytes(60)
COPIES = [
    "._{stem}{suffix}",
    "{stem} copy{suffix}",
    "{stem} (1){suffix}",
    "{stem} - Copy{suffix}",
    "Copy of {stem}{suffix}",
    "{stem} (Ana's conflicted copy 2026-01-02){suffix}",
    "{stem}.sync-conflict-20260102-101112-ABCDEFG{suffix}",
    "{stem}-laptop{suffix}",
    "{stem}-2{suffix}",
    "{stem}{suffix}~",
    "{stem}.new",
]


def numbered(records, number, finished=True):
    opened = replace(records[0], setup=replace(records[0].setup, id=f"{number:016x}"))
    return [opened, *records[1 : None if finished else 4]]


@pytest.fixture
def clock(monkeypatch):
    """`clock(-3)` puts the clock three days behind, for the time of each new file too."""
    real, offset, fsync = time.time, [0.0], os.fsync

    def flush(descriptor):
        fsync(descriptor)
        if os.utime in os.supports_fd:
            os.utime(descriptor, (time.time(),) * 2)

    monkeypatch.setattr(time, "time", lambda: real() + offset[0])
    monkeypatch.setattr(os, "fsync", flush)
    return lambda days: offset.__setitem__(0, days * DAY)


@pytest.fixture
def used(records, clock):
    """The data folder of a laptop with a phone, last used three days ago."""
    clock(-3)
    store, people = Saves(), open_people()
    people.add(Person(name="Ana", secret=b"1"))
    people.file.catch_up()
    for number in range(4):
        save(store, numbered(records, number, finished=number < 2)).close()
        store.tables.keep(saved_table(id=f"{number:016x}"))
    with closing(PhoneStore(store, None)) as phones:
        phones.contents.phones.append(phone := SavedPhone(key="key", folder="a" * 16))
        phones.write()
        save(phones.saves(phone), numbered(records, 3)[:1]).close()
        phones.saves(phone).tables.keep(saved_table())
        phones.saves(phone).tables.release()
    store.tables.release()
    clock(0)
    return store.folder.parent


def what_a_launch_finds():
    store, people = Saves(), open_people()
    folders = read_phone_folders(store, people)
    phones_tables = Saves(store.folder / "phones" / "0" / ("a" * 16))
    (store.folder / "standings.json").unlink(missing_ok=True)
    return {
        "to resume": read_play_history(store),
        "replays": [(path, replay.load(path).saved_at) for path in store.finished()],
        "people": people.stored,
        "phones": [(f.file, f.contents, {k: len(v) for k, v in f.games.items()}) for f in folders],
        "phone's tables": phones_tables.tables.all(),
        "standings": caught_up(store.folder).contents,
        "problems": [store.problems(), people.problems, *(f.problems for f in folders)],
    }


@pytest.mark.parametrize("kind", ["copy", "junk", "folder"])
@pytest.mark.parametrize("pattern", COPIES)
def test_what_copying_leaves_behind_changes_nothing(used, pattern, kind):
    before = what_a_launch_finds()
    for path in sorted(used.rglob("*"), reverse=True):
        other = path.with_name(pattern.format(stem=path.stem, suffix=path.suffix))
        if other.exists():
            continue
        if kind == "copy":
            (shutil.copytree if path.is_dir() else shutil.copy)(path, other)
        else:
            other.mkdir() if kind == "folder" else other.write_bytes(APPLE_DOUBLE)
        for name in (".DS_Store", "Thumbs.db", "desktop.ini"):
            path.with_name(name).write_bytes(APPLE_DOUBLE)
    assert what_a_launch_finds() == before
    assert main(["replay", "--json"]) == 0


def test_a_copy_that_is_named_to_replay_opens_and_is_never_pruned(used, records, monkeypatch):
    store = Saves()
    copy = shutil.copy(original := store.finished()[0], store.folder / "x copy.gorilla")
    monkeypatch.setitem(saves.KEPT, saves.FINISHED, 0)
    store.create(numbered(records, 9)[0]).close()
    assert not original.exists() and main(["replay", str(copy)]) == 0


def test_a_won_game_is_not_resumed_when_a_backup_brings_its_unfinished_file_back(records):
    log = save(store := Saves(), records[:4])
    [(path, backup)] = [(path, path.read_bytes()) for path in store.folder.glob("*.unfinished")]
    for record in records[4:]:
        log.keep(record)
    path.write_bytes(backup)
    assert store.unfinished() == store.peek() == []


@pytest.mark.parametrize("name", ["people.lock", "people.new"])
@pytest.mark.parametrize("is_a_folder", [False, True])
def test_a_leftover_lock_or_draft_neither_stops_a_write_nor_makes_it_public(
    tmp_path, name, is_a_folder
):
    (tmp_path / name).mkdir() if is_a_folder else (tmp_path / name).touch(0o644)
    (people := open_people(tmp_path)).add(Person(name="Ana", secret=b"1"))
    assert people.file.catch_up() and open_people(tmp_path).stored.named("Ana")
    assert sys.platform == "win32" or stat.S_IMODE(people.file.path.stat().st_mode) == 0o600


@pytest.mark.parametrize("when", [0, 1.5e9, 4e9])
def test_file_times_change_nothing(used, when):
    before = what_a_launch_finds()
    for path in used.rglob("*"):
        os.utime(path, (when, when))
    assert what_a_launch_finds() == before


def test_an_earlier_releases_finished_game_is_dated_by_its_name(tmp_path):
    path = tmp_path / f"20250311-120000-{'a' * 16}-1.gorilla"
    shutil.copy(RELEASED / "v1.2" / "guest.gorilla", path)
    assert [*caught_up(tmp_path).contents.days] == [date(2025, 3, 11)]


@pytest.mark.parametrize("days", [30, -30])
def test_games_and_tables_stay_in_the_order_of_play_under_a_wrong_clock(
    records, clock, monkeypatch, days
):
    monkeypatch.setattr(saves, "KEPT", {saves.FINISHED: 2, saves.UNFINISHED: 2})
    monkeypatch.setattr(tables, "KEPT", 2)
    store = Saves()
    for number in range(4):
        clock(days if number == (0 if days > 0 else 3) else 0)
        save(store, numbered(records, number))
        save(store, numbered(records, 10 + number, finished=False)).close()
        store.tables.keep(saved_table(id=f"{number:016x}"))
    store.tables.release()
    assert [int(replay.load(path).setup.id, 16) for path in store.finished()] == [3, 2]
    assert [int(saved.log.setup.id, 16) for saved in store.unfinished()] == [13, 12]
    assert [int(saved.table.id, 16) for saved in store.tables.all()] == [3, 2]


def test_what_was_saved_in_the_future_is_offered_but_does_not_come_first(records, clock):
    store = Saves()
    for number, days in enumerate([30, 0]):
        clock(days)
        save(store, numbered(records, number, finished=False)).close()
    history, now = read_play_history(store), time.time()
    player = SetProfile("Ben", other_ids=(records[0].person,))
    choices = resumables(history, player, now)
    assert [(c.saved_at < now + 1, c.is_default(now)) for c in choices] == [
        (True, True),
        (False, False),
    ]


@pytest.mark.parametrize("days", [30, -30, 3650])
def test_a_game_under_a_wrong_clock_leaves_today_and_this_week_alone(days):
    week = [game(0, day=WEDNESDAY - timedelta(1)), game(1)]
    totals = after(*week, game(2, day=WEDNESDAY + timedelta(days)))
    assert table(totals)[:2] == table(after(*week))[:2]


def test_today_is_counted_after_weeks_of_play_under_a_clock_that_was_ahead():
    ahead = (game(n, day=WEDNESDAY + timedelta(365 + n)) for n in range(1, 40))
    assert table(after(*ahead, game(0)))[0] == [("Ana", 1, 1), ("Ben", 0, 1)]
