from concurrent.futures import ThreadPoolExecutor

import pytest

from gorilla_tui.storage.record import RecordFile
from gorilla_tui.storage.score_file import RecordError
from net.model.table import Score

WIN = Score("Ana", games=1, wins=1, races_lost=2, fastest_ms=310.0)


@pytest.fixture
def record(tmp_path):
    return RecordFile(tmp_path / "record.json")


def test_games_add_up_by_name(record):
    record.count(b"1", 0, WIN)
    record.count(b"2", 0, Score("Ana", 1, 0, 1, 280.0))
    assert record.score("Ana") == Score("Ana", 2, 1, 3, 280.0)
    assert record.score("Ben") == Score("Ben")


def test_a_game_counts_once_for_each_seat(record):
    for seat in (0, 0, 1):
        record.count(b"1", seat, WIN)
    assert record.score("Ana").games == 2


def test_copies_of_the_app_that_share_a_home_lose_no_game(record, monkeypatch):
    monkeypatch.setattr("gorilla_tui.storage.score_file.LOCK_WAIT", 60)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda n: RecordFile(record.path).count(bytes([n]), 0, WIN), range(12)))
    assert record.score("Ana").games == 12


@pytest.mark.parametrize(
    ("content", "named"), [("{tor", "can't be read"), ('{"version":2}', "newer")]
)
def test_a_damaged_or_newer_record_is_named_and_left_alone(record, content, named):
    record.path.write_text(content)
    with pytest.raises(RecordError, match=named):
        record.count(b"1", 0, WIN)
    assert record.path.read_text() == content


def test_the_latest_games_are_the_ones_remembered_as_counted(tmp_path, monkeypatch):
    monkeypatch.setattr("gorilla_tui.storage.record.REMEMBERED", 2)
    record = RecordFile(tmp_path / "record.json")
    for commitment in (b"1", b"2", b"3", b"3"):
        record.count(commitment, 0, Score("Ana", 1))
    assert record.score("Ana").games == 3
