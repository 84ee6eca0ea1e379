"""A full disk gets one warning, loses nothing while the game runs, and is caught up with later."""

import errno
import os
import time
from contextlib import closing
from unittest.mock import Mock

import pytest

from gorilla_tui.commands.running import minding_the_disk
from gorilla_tui.storage import disk, replay, trouble
from gorilla_tui.storage.people import open_people
from gorilla_tui.storage.phone_store import PhoneStore, SavedPhone, phone_folders
from gorilla_tui.storage.saves import Saves
from gorilla_tui.storage.settings import SettingsFile
from net.api.intents import Leave, PlaySolo, Resume
from net.api.scene import Problem, ProblemKind
from tests.gorilla_tui.scenes import Evening
from tests.gorilla_tui.sitter import plays
from tests.gorilla_tui.situations import StagedLaptop, StagedPhone, saved_table
from tests.gorilla_tui.storage.test_people import launch
from tests.gorilla_tui.storage.test_saves import save
from tests.gorilla_tui.storage.test_standings import caught_up, game, table
from tests.gorilla_tui.test_ways_to_play import on_each
from tests.simulator.machine import Machine
from tests.simulator.network import Network

FULL = Problem(ProblemKind.CANNOT_SAVE, "No space left on device")


@pytest.fixture
def full(monkeypatch):
    """Nothing reaches the disk while `full.is_on`."""
    switch = Mock(is_on=True)

    def fsync(descriptor):
        if switch.is_on:
            raise OSError(errno.ENOSPC, FULL.detail)

    monkeypatch.setattr(disk, "sys", Mock(platform="linux"))  # A Mac would not call `fsync`.
    monkeypatch.setattr(os, "fsync", fsync)
    return switch


def test_every_kind_of_file_shares_one_warning_and_is_saved_at_the_end(tmp_path, records, full):
    state = launch(tmp_path)
    saves, files = state.saves, (state.people.file, state.settings, state.standings)
    with minding_the_disk(laptop := Mock(), saves, *(file.failed_writes for file in files)):
        state.become_by_name("Ana")
        state.change(bell=True)
        state.standings.count(game(0))
        state.standings.catch_up()
        save(saves, records)
        saves.tables.keep(saved_table())
        with closing(PhoneStore(saves, None)) as phones:
            phones.contents.phones.append(phone := SavedPhone(key="key", folder="a" * 16))
            phones.write()
            save(phones.saves(phone), records[:1]).close()
        assert (phones.saves(phone).problems(), phones.alone(bool).problems()) == ([], [])
        assert (saves.problems(), state.warnings, laptop.refresh.called) == ([FULL], [], True)
        assert table(state.standings.contents)[0] == [("Ana", 1, 1), ("Ben", 0, 1)]
        assert len(saves.endings()) == len(saves.tables.all()) == 1 and saves.is_failing
        full.is_on = False
    saves.tables.release()
    assert not saves.is_failing and not [*tmp_path.rglob("*.new")]
    settings, later = SettingsFile(state.settings.path).values, Saves(tmp_path)
    assert (settings.name, settings.bell) == ("Ana", True)
    assert open_people(tmp_path).stored.named("Ana")
    assert replay.load(*later.finished()).honest and len(later.tables.all()) == 1
    assert len(caught_up(tmp_path).contents.counted) == 2
    [folder] = phone_folders(later)
    assert folder.contents.phones == [phone] and len(folder.games[phone.folder]) == 1


@pytest.mark.parametrize("saved", [0, 1, 5])
def test_a_game_is_resumed_from_memory_and_is_whole_once_there_is_room(
    tmp_path, records, full, saved
):
    store, full.is_on = Saves(tmp_path), not saved
    log = store.create(records[0])
    for number, record in enumerate(records[1:9], 1):
        full.is_on = number >= saved
        log.keep(record)
    log.close()
    [unfinished] = store.unfinished()
    again = store.take(unfinished.game)
    assert again.entries == unfinished.log.entries == log.entries
    full.is_on = False
    for record in records[9:]:
        again.keep(record)
    assert replay.load(*store.finished()).honest and store.unfinished() == []


def test_a_game_whose_folder_could_not_be_made_is_saved_with_no_further_move(
    tmp_path, records, monkeypatch
):
    monkeypatch.setattr(trouble, "RETRY_WAIT", 0.01)
    (obstacle := tmp_path / "data").touch()
    save(store := Saves(obstacle / "games"), records)
    obstacle.unlink()
    deadline = time.monotonic() + 30
    while store.is_failing and time.monotonic() < deadline:
        time.sleep(0.01)
    assert replay.load(*store.finished()).honest


def test_what_was_discarded_is_not_written_once_there_is_room(tmp_path, records, full):
    save(store := Saves(tmp_path), records[:5]).close()
    store.take(store.unfinished()[0].game).close(discard=True)
    store.tables.keep(saved := saved_table())
    store.tables.discard(saved.table.id)
    store.tables.release()
    full.is_on = False
    store.failed_writes.retry()
    assert (store.unfinished(), store.tables.all(), store.is_failing) == ([], [], False)


@pytest.mark.parametrize("levels", [(3, 1), (3, 4)])
def test_settings_that_are_written_late_undo_no_change(tmp_path, full, levels):
    full.is_on = False
    (state := launch(tmp_path)).become_by_name("Ana")
    full.is_on = True
    state.become_by_name("Ben")
    for level in levels:
        state.player.change(level=level)
    full.is_on = False
    state.settings.failed_writes.retry()
    state.player.change(child=True)
    person = launch(tmp_path).player.person
    assert (person.name, person.level) == ("Ben", levels[-1])
    assert [each.name for each in SettingsFile(state.settings.path).values.people] == ["Ana"]


def test_the_scene_says_whether_saving_fails(tmp_path, full):
    ana = Machine(network := Network(), "Ana")
    ana.disk = Saves(tmp_path)
    ana.start(PlaySolo())
    assert network.run(5, lambda: ana.scene.view) and ana.scene.cannot_save
    hand = ana.scene.view.hand
    ana.do(Leave())
    network.run(1)
    full.is_on = False
    ana.do(Resume(ana.scene.unfinished[0].game))
    assert network.run(5, lambda: ana.scene.view) and ana.scene.view.hand == hand
    ana.disk.failed_writes.retry()
    assert network.run(5, lambda: not ana.scene.cannot_save)
    assert ana.notifications(Problem) == [FULL]
    ana.quit()


@plays
async def test_no_screen_promises_that_cards_are_kept_while_saving_fails(tmp_path):
    for cannot_save in (False, True):
        home, evening = tmp_path / str(cannot_save), Evening().arrange()
        scene = evening.scene(cannot_save=cannot_save)
        on_laptop = StagedLaptop(home / "leave", scene).control_set.find("leave").opens.text
        for text in (on_laptop, repr(StagedPhone(scene).content)):
            assert ("are kept" not in text) == ("may be lost" in text) == cannot_save
        for text in await on_each(home, evening.scene(cannot_save=cannot_save, reconnecting=True)):
            assert ("card is lost" not in text) == cannot_save
