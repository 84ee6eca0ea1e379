from contextlib import closing

import pytest

from gorilla_tui.storage.ledger import Entry, Ledger, books
from gorilla_tui.storage.saves import Saves


def keep(ledger, game):
    ledger.book.phones.append(Entry(key="k", name="Ana", game=game))
    ledger.write(ledger.encoded())


def test_two_copies_have_a_book_each_and_a_game_finds_its_own_again(tmp_path):
    saves = Saves(tmp_path)
    with closing(Ledger(saves, None)) as one, closing(Ledger(saves, None)) as other:
        keep(one, "aa")
        keep(other, "bb")
    with closing(Ledger(saves, "bb")) as again:
        assert again.book == other.book
        assert again.saves(again.book.phones[0]).folder.is_relative_to(tmp_path / "phones" / "1")


@pytest.mark.parametrize(
    "text", ["{", '{"version": 2}', '{"phones": [{"key": "k", "folder": "../../elsewhere"}]}']
)
def test_a_damaged_or_newer_book_is_left_alone(tmp_path, text):
    (file := tmp_path / "phones" / "0" / "phones.json").parent.mkdir(parents=True)
    file.write_text(text)
    with closing(Ledger(Saves(tmp_path), None)) as ledger:
        keep(ledger, "aa")
    assert file.read_text() == text
    assert [book.games for book in books(Saves(tmp_path)).values()] == [{"aa"}]


def test_phones_are_carried_even_where_nothing_can_be_written(tmp_path):
    (tmp_path / "phones").touch()
    with closing(Ledger(Saves(tmp_path), None)) as ledger:
        keep(ledger, "aa")
    assert ledger.book.games == {"aa"}
