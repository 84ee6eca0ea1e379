import shutil
from contextlib import closing

import pytest
from msgspec.structs import replace

from gorilla_tui.storage.phone_store import (
    PhoneStore,
    SavedPhone,
    SavedPhones,
    phone_folders,
    were_at,
)
from gorilla_tui.storage.saves import Saves
from gorilla_tui.text.problems import explain
from tests.gorilla_tui.scenes import Evening
from tests.released.test_releases import HERE

FOLDER = "b" * 16  # of the phone in release 1.1's file


def keep(store, table):
    store.contents.phones.append(SavedPhone(key="Ana's", folder="a" * 16))
    store.contents.table = table
    store.write()


@pytest.fixture
def in_mid_game(tmp_path):
    """The file of a laptop whose one phone has an unfinished game."""
    (folder := tmp_path / "phones" / "0" / FOLDER).mkdir(parents=True)
    shutil.copy(HERE / "v1.1" / "seat-1.unfinished", folder)
    return shutil.copy(HERE / "v1.1" / "phones.json", folder.parent / "phones.json")


def test_two_copies_have_a_file_each_and_a_table_finds_its_own_again(tmp_path):
    saves, table = Saves(tmp_path), Evening().table
    with closing(PhoneStore(saves, None)) as one, closing(PhoneStore(saves, None)) as other:
        keep(one, "b" * 16)
        keep(other, table.id)
    with closing(PhoneStore(saves, replace(table, id="c" * 16, restored_from=table.id))) as again:
        assert again.contents == other.contents
        assert again.saves(again.contents.phones[0]).folder.is_relative_to(
            tmp_path / "phones" / "1"
        )


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("{", "truncated"),
        ('{"version": 3}', "newer"),
        ('{"phones": [{"key": "k", "folder": "../../elsewhere"}]}', "phones[0].folder"),
        ('{"x": ' + "[" * 2000, "damaged"),
    ],
    ids=["cut", "newer", "path", "nested"],
)
def test_a_damaged_or_newer_file_is_named_and_left_alone(tmp_path, text, named):
    (file := tmp_path / "phones" / "0" / "phones.json").parent.mkdir(parents=True)
    file.write_text(text)
    with closing(PhoneStore(Saves(tmp_path), None)) as store:
        keep(store, "a" * 16)
    folders = phone_folders(Saves(tmp_path))
    [said] = [explain(problem) for folder in folders for problem in folder.problems]
    assert (file.read_text(), named in said, str(file) in said) == (text, True, True)
    assert [saved.key for folder in folders for saved in folder.contents.phones] == ["Ana's"]


def test_a_player_is_still_known_from_their_game_when_the_file_is_cut(tmp_path, in_mid_game):
    in_mid_game.write_bytes(in_mid_game.read_bytes()[:-5])
    with closing(PhoneStore(Saves(tmp_path), None)) as store:
        [saved] = store.contents.phones
        assert len(store.games(saved)) == 1
    assert saved == SavedPhone(key="", folder=FOLDER)


def test_phones_can_play_even_where_nothing_can_be_written(tmp_path):
    (tmp_path / "phones").touch()
    with closing(PhoneStore(Saves(tmp_path), None)) as store:
        keep(store, "a" * 16)
    assert [saved.key for saved in store.contents.phones] == ["Ana's"]


def test_phones_were_at_a_table_if_they_hold_its_game_though_their_file_names_another():
    table, phones = Evening().arrange().table, SavedPhones(table="another")
    assert were_at(table, phones, [table]) and not were_at(table, phones, [])
