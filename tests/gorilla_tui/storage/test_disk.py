import errno
import os
import sys
from pathlib import Path
from unittest.mock import Mock

import pytest

from gorilla_tui.state.laptop_people import person_called
from gorilla_tui.storage import disk
from gorilla_tui.storage.people import open_people
from gorilla_tui.storage.saves import Saves
from gorilla_tui.storage.settings import SettingsFile
from net.model.log import Appended, Voted


@pytest.fixture
def scanner(monkeypatch):
    """Every other try to read or rename a file is refused."""

    def every_other(real):
        held = set()

        def attempt(path, *arguments, **options):
            held.symmetric_difference_update({path})
            if path in held:
                raise PermissionError(errno.EACCES, "The file is in use")
            return real(path, *arguments, **options)

        return attempt

    monkeypatch.setattr(disk, "SCANNER_WAITS", (0,))
    for name in ("replace", "read_text", "read_bytes"):
        monkeypatch.setattr(Path, name, every_other(getattr(Path, name)))


def test_settings_people_and_games_outwait_a_virus_scanner(tmp_path, records, scanner):
    SettingsFile(tmp_path / "settings.toml").change(name="Ana")
    assert SettingsFile(tmp_path / "settings.toml").values.name == "Ana"
    person_called("Ana", open_people(tmp_path))
    assert open_people(tmp_path).stored.named("Ana")
    log = Saves(tmp_path).create(records[0])
    for record in records[1:]:
        log.keep(record)
    assert len(Saves(tmp_path).finished()) == 1


@pytest.mark.skipif(sys.platform != "win32", reason="only Windows keeps others from an open file")
def test_a_file_that_is_really_held_is_replaced_once_it_is_let_go(tmp_path, monkeypatch):
    draft, target = tmp_path / "draft", tmp_path / "target"
    draft.write_text("new")
    with target.open("w") as held:
        monkeypatch.setattr(disk, "time", Mock(sleep=lambda _: held.close()))
        disk.replace_atomically(draft, target)
        assert held.closed
    assert target.read_text() == "new"


@pytest.fixture
def mac(monkeypatch):
    """Its `fcntl`, which only the storage sees."""
    fcntl = Mock()
    monkeypatch.setattr(disk, "sys", Mock(platform="darwin"))
    monkeypatch.setitem(sys.modules, "fcntl", fcntl)
    return fcntl


def test_a_mac_empties_its_drives_cache_for_a_deal_a_move_and_a_vote(tmp_path, records, mac):
    log = Saves(tmp_path).create(records[0])
    log.keep(next(record for record in records if isinstance(record, Appended)))
    log.keep(Voted(5, None))
    log.close()
    assert [call.args[1] for call in mac.fcntl.call_args_list] == [mac.F_FULLFSYNC] * 3


def test_a_drive_that_cannot_empty_its_cache_is_flushed_as_usual(mac, monkeypatch):
    mac.fcntl.side_effect = OSError(errno.EINVAL, "Invalid argument")
    monkeypatch.setattr(os, "fsync", fsync := Mock())
    disk.flush(7)
    fsync.assert_called_once_with(7)
