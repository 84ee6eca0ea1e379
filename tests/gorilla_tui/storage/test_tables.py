import stat
import sys
import time
from contextlib import closing
from unittest.mock import Mock, patch

import pytest
from msgspec.structs import replace

from gorilla_tui.storage.phone_store import PhoneStore, SavedPhone
from gorilla_tui.storage.saves import Saves
from gorilla_tui.storage.tables import KEPT, RESUMABLE_FOR
from net.api.scene import ProblemKind
from net.model.fields import MAX_COUNT
from net.model.table import Match, Score
from tests.gorilla_tui.situations import saved_table


@pytest.fixture
def saves(tmp_path):
    yield (saves := Saves(tmp_path))
    saves.tables.release()


def files(saves):
    return sorted(saves.folder.glob("tables/*.json"))


def ids(saves):
    return {saved.table.id for saved in saves.tables.all()}


def keep_earlier(saves, saved, seconds):
    with patch("time.time", return_value=time.time() - seconds):
        saves.tables.keep(saved)


def test_a_table_comes_back_whole_with_the_time_that_it_was_saved(saves):
    keep_earlier(saves, saved := saved_table(match=Match(3, ("b" * 16,)), locked=True), 3600)
    [again] = Saves(saves.folder).tables.all()
    assert again == replace(saved, saved_at=again.saved_at)
    assert again.saved_at == pytest.approx(time.time() - 3600, abs=600)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no modes")
def test_only_its_owner_can_read_a_tables_token(saves):
    saves.tables.keep(saved_table())
    assert stat.S_IMODE(files(saves)[0].stat().st_mode) == 0o600


def test_two_copies_of_the_app_never_hold_one_token(saves):
    saves.tables.keep(saved := saved_table())
    other = Saves(saves.folder).tables
    assert not other.hold(saved.me)
    saves.tables.release()
    assert other.hold(saved.me)
    other.release()


def test_a_restored_table_takes_the_place_of_its_earlier_copy_unless_that_has_a_game(saves):
    saves.tables.keep(first := saved_table())
    saves.tables.keep(saved_table(id="1" * 16, restored_from=first.table.id, commitment=b"game"))
    saves.tables.keep(saved_table(id="2" * 16, restored_from=first.table.id))
    assert ids(saves) == {"1" * 16, "2" * 16}


@pytest.mark.parametrize(("ago", "is_kept"), [(3600, True), (RESUMABLE_FOR + 3600, False)])
def test_old_tables_are_deleted_but_not_a_match_that_is_still_offered(saves, ago, is_kept):
    keep_earlier(saves, match := saved_table(match=Match(3, ("b" * 16,))), ago)
    for number in range(KEPT + 2):
        saves.tables.keep(saved_table(id=f"{number:016x}"))
    assert (match.table.id in ids(saves), len(files(saves))) == (is_kept, KEPT + is_kept)


def test_discarding_a_table_leaves_the_others(saves):
    for id in ("1" * 16, "2" * 16):
        saves.tables.keep(saved_table(id=id))
    saves.tables.discard("1" * 16)
    assert ids(saves) == {"2" * 16}


@pytest.mark.parametrize(
    ("damage", "kind", "named"),
    [
        (lambda text: text[:-5], ProblemKind.CORRUPT_SAVE, "truncated"),
        (
            lambda text: text.replace(b'"lobby"', b"7"),
            ProblemKind.CORRUPT_SAVE,
            "saved.table.phase",
        ),
        (lambda text: text.replace(b'"version":2', b'"version":3'), ProblemKind.NEWER_SAVE, ""),
    ],
)
def test_a_damaged_or_newer_table_is_named_once_and_left_alone(saves, damage, kind, named):
    saves.tables.keep(saved := saved_table())
    [file] = files(saves)
    file.write_bytes(damaged := damage(file.read_bytes()))
    assert saves.tables.all() == []
    saves.tables.keep(saved)
    [problem] = saves.problems()
    assert problem.kind is kind and str(file) in problem.detail and named in problem.detail
    assert (file.read_bytes(), ids(saves)) == (damaged, {saved.table.id})


@pytest.mark.parametrize(
    "change",
    [
        {"scores": tuple(Score("Ana", id=f"{n:016x}") for n in range(1000))},
        {"scores": (Score("Ana", MAX_COUNT, MAX_COUNT),)},
        {"waiting_for": ("a" * 16,) * 2000},
        {"revision": MAX_COUNT + 1},
    ],
    ids=["scores", "wins", "ids", "revision"],
)
def test_a_table_past_a_limit_is_named_and_never_restored(saves, change):
    saves.tables.keep(replace(saved := saved_table(), table=replace(saved.table, **change)))
    [file], later = files(saves), Saves(saves.folder)
    assert later.tables.all() == []
    [problem] = later.problems()
    assert problem.kind is ProblemKind.CORRUPT_SAVE and str(file) in problem.detail


def test_a_phones_damaged_table_is_named_on_the_laptop_and_not_on_the_phone(saves):
    saves.file_problems.on_change = wake_the_laptop = Mock()
    with closing(PhoneStore(saves, None)) as store:
        phone = store.saves(SavedPhone(key="key", folder="a" * 16))
        phone.tables.keep(saved_table())
        phone.tables.release()
    [file] = files(phone)
    file.write_text("{")
    assert (phone.tables.all(), phone.problems()) == ([], [])
    assert [str(file) in problem.detail for problem in saves.problems()] == [True]
    wake_the_laptop.assert_called()
