import os
import stat
import sys
import time

import pytest
from msgspec.structs import replace

from gorilla_tui.storage.saves import Saves
from gorilla_tui.storage.tables import KEPT, RESUMABLE_FOR
from net.api.scene import ProblemKind
from net.model.table import Match
from tests.gorilla_tui.situations import saved_table


@pytest.fixture
def saves(tmp_path):
    yield (saves := Saves(tmp_path))
    saves.tables.release()


def files(saves):
    return sorted(saves.folder.glob("tables/*.json"))


def ids(saves):
    return {saved.table.id for saved in saves.tables.all()}


def age(saves, seconds):
    for file in files(saves):
        os.utime(file, (time.time() - seconds,) * 2)


def test_a_table_comes_back_whole_with_the_time_that_it_was_saved(saves):
    saves.tables.keep(saved := saved_table(match=Match(3, ("b" * 16,)), locked=True))
    age(saves, 3600)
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
    saves.tables.keep(match := saved_table(match=Match(3, ("b" * 16,))))
    age(saves, ago)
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
