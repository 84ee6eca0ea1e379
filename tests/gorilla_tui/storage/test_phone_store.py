import time
from contextlib import closing

import pytest

from gorilla_tui.storage.phone_store import PhoneStore, SavedPhone, SavedPhones, all_saved
from gorilla_tui.storage.saves import Saves


def keep(store, game):
    store.contents.phones.append(SavedPhone(key="k", name="Ana", game=game))
    store.write(store.encoded())


def test_two_copies_have_a_file_each_and_a_game_finds_its_own_again(tmp_path):
    saves = Saves(tmp_path)
    with closing(PhoneStore(saves, None)) as one, closing(PhoneStore(saves, None)) as other:
        keep(one, "aa")
        keep(other, "bb")
    with closing(PhoneStore(saves, "bb")) as again:
        assert again.contents == other.contents
        assert again.saves(again.contents.phones[0]).folder.is_relative_to(
            tmp_path / "phones" / "1"
        )


@pytest.mark.parametrize(
    "text", ["{", '{"version": 2}', '{"phones": [{"key": "k", "folder": "../../elsewhere"}]}']
)
def test_a_damaged_or_newer_file_is_left_alone(tmp_path, text):
    (file := tmp_path / "phones" / "0" / "phones.json").parent.mkdir(parents=True)
    file.write_text(text)
    with closing(PhoneStore(Saves(tmp_path), None)) as store:
        keep(store, "aa")
    assert file.read_text() == text
    assert [contents.games for contents in all_saved(Saves(tmp_path)).values()] == [{"aa"}]


def test_phones_are_carried_even_where_nothing_can_be_written(tmp_path):
    (tmp_path / "phones").touch()
    with closing(PhoneStore(Saves(tmp_path), None)) as store:
        keep(store, "aa")
    assert store.contents.games == {"aa"}


def test_forgetting_a_phone_deletes_its_saved_games_and_no_others(tmp_path):
    with closing(PhoneStore(Saves(tmp_path), None)) as store:
        ana, ben = store.contents.phones = [SavedPhone(key="a"), SavedPhone(key="b")]
        files = [store.saves(phone).folder / "game.unfinished" for phone in (ana, ben)]
        for file in files:
            file.parent.mkdir(parents=True)
            file.touch()
        store.forget(ana)
    assert (store.contents.phones, [file.exists() for file in files]) == ([ben], [False, True])


def test_a_watched_game_is_unfinished_only_for_those_who_have_not_left_it():
    phones = [
        SavedPhone(key=name, name=name, game=game, left=left)
        for name, game, left in (("Ana", "aa", False), ("Ben", "aa", True), ("Mei", "bb", False))
    ]
    assert SavedPhones(watched="aa", saved_at=time.time(), phones=phones).unfinished == ("Ana",)
