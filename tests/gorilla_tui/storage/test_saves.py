import errno
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from msgspec.structs import replace

from engine.events import TwinsRaced, Won
from engine.game import Rules
from engine.moves import Race
from gorilla_tui.commands.resuming import read_play_history
from gorilla_tui.storage import replay, savefile, saves
from gorilla_tui.storage.savefile import SaveError
from gorilla_tui.storage.saves import Saves
from net.api.scene import Problem, ProblemKind
from net.bots.headless import AutoplaySettings
from net.model.audit import digest_of_events
from net.model.log import Appended, Voted
from net.model.shares import Share
from net.model.table import GameEnd
from tests.gorilla_tui.situations import saved_table
from tests.simulator.tables import Party


def save(store, records):
    log = store.create(records[0])
    for record in records[1:]:
        log.keep(record)
    return log


def only_file(folder):
    (path,) = (path for path in folder.iterdir() if path.suffix != ".lock")
    return path


def test_an_unfinished_game_comes_back_whole_once_its_app_has_closed_it(tmp_path, records):
    log = save(Saves(tmp_path), records[:-1])
    assert Saves(tmp_path).unfinished() == []
    assert Saves(tmp_path).take(only_file(tmp_path).stem) is None
    log.close()
    (saved,) = Saves(tmp_path).unfinished()
    assert (saved.log.entries, saved.log.opened) == (log.entries, log.opened)


def test_a_finished_game_is_replayed_with_all_hands_open_and_passes_its_audit(tmp_path, records):
    save(Saves(tmp_path), records)
    assert list(tmp_path.glob("2*")) == Saves(tmp_path).finished()
    game = replay.load(only_file(tmp_path))
    assert game.honest and isinstance(game.steps[-1].events[-1], Won)
    assert all(None not in hand for hand in game.steps[0].events[0].hands)


def quicker_slap(record):
    move = record.entries[0].move if isinstance(record, Appended) and record.entries else None
    if not isinstance(move, Race):
        return record
    times = tuple(t and t - (seat != move.loser) for seat, t in enumerate(move.times_ms))
    return replace(
        record, entries=(replace(record.entries[0], move=replace(move, times_ms=times)),)
    )


@pytest.mark.parametrize(
    "alter",
    [
        lambda records: [*records[:-1], replace(records[-1], seed=bytes(32))],
        lambda records: [
            replace(records[0], shares=(Share(records[0].shares[0].seat, bytes(33)),)),
            *records[1:],
        ],
        lambda records: [*records[:-2], records[-1]],
        lambda records: list(map(quicker_slap, records)),
    ],
)
def test_an_altered_game_fails_its_audit(tmp_path, records, alter):
    assert alter(records) != records
    save(Saves(tmp_path), alter(records))
    assert not replay.load(only_file(tmp_path)).honest


def test_an_unfinished_game_keeps_its_hands_secret(tmp_path, records):
    save(Saves(tmp_path), records[:-1]).close()
    with pytest.raises(SaveError, match="unfinished"):
        replay.load(only_file(tmp_path))


@pytest.mark.parametrize("padding", [b"", bytes(300), b"\xa5" * 300], ids=["cut", "zeros", "noise"])
def test_a_torn_last_write_loses_that_write_only(tmp_path, records, padding):
    save(Saves(tmp_path), records[:8]).close()
    path = only_file(tmp_path)
    whole, last = path.read_bytes(), savefile.encode(records[8])
    for torn in range(1, len(last)):
        path.write_bytes(whole + last[:torn] + padding)
        store = Saves(tmp_path)
        log = store.take(path.stem)
        log.keep(Voted(5, None))
        log.close()
        assert savefile.decode(path.read_bytes(), path)[0] == [*records[:8], Voted(5, None)]
        assert store.problems() == []


@pytest.mark.parametrize(
    ("damage", "trouble", "place"),
    [
        (lambda data: data[:100] + b"!" + data[101:], ProblemKind.CORRUPT_SAVE, " (byte 19)"),
        (lambda data: data[:20] + b"\x7f" + data[21:], ProblemKind.CORRUPT_SAVE, " (byte 19)"),
        (lambda data: b"a shopping list", ProblemKind.CORRUPT_SAVE, ""),
        (lambda data: data.replace(b"game 3\n", b"game 4\n"), ProblemKind.NEWER_SAVE, ""),
    ],
)
def test_a_corrupt_or_newer_file_is_named_once_and_left_alone(
    tmp_path, records, damage, trouble, place, monkeypatch
):
    save(Saves(tmp_path), records[:8]).close()
    path, store = only_file(tmp_path), Saves(tmp_path)
    path.write_bytes(damaged := damage(path.read_bytes()))
    assert store.unfinished() == store.unfinished() == []
    monkeypatch.setitem(saves.KEPT, saves.UNFINISHED, 0)
    store.create(replace(records[0], setup=replace(records[0].setup, id="1" * 16)))
    assert store.problems() == [Problem(trouble, f"{path}{place}")]
    assert path.read_bytes() == damaged


def test_a_file_that_may_not_be_read_is_not_called_damaged(tmp_path, records, monkeypatch):
    def forbidden(*_):
        raise PermissionError(errno.EACCES, "Permission denied")

    save(Saves(tmp_path), records[:8]).close()
    path, store = only_file(tmp_path), Saves(tmp_path)
    monkeypatch.setattr(Path, "open", forbidden)
    assert store.unfinished() == []
    assert store.problems() == [Problem(ProblemKind.UNREADABLE_SAVE, f"{path} (Permission denied)")]


def test_a_folder_that_cannot_be_written_gets_one_warning_and_play_goes_on(tmp_path, records):
    (tmp_path / "file").touch()
    store = Saves(tmp_path / "file" / "games")
    assert save(store, records).ending and save(store, records).ending
    assert [item.kind for item in store.problems()] == [ProblemKind.CANNOT_SAVE]


def test_only_the_newest_games_are_kept(tmp_path, records, monkeypatch):
    monkeypatch.setattr(saves, "KEPT", {saves.FINISHED: 3, saves.UNFINISHED: 2})
    store = Saves(tmp_path)
    for number in range(12):
        opened = replace(records[0], setup=replace(records[0].setup, id=f"{number:016x}"))
        save(store, [opened, *records[1 : 4 if number % 2 else None]]).close()
    assert [int(replay.load(path).setup.id, 16) for path in store.finished()] == [10, 8, 6]
    assert [int(saved.log.setup.id, 16) for saved in store.unfinished()] == [11, 9]


def test_solo_games_do_not_push_out_the_familys(tmp_path, records):
    store = Saves(tmp_path)
    for number in range(14):
        setup = replace(records[0].setup, id=f"{number:016x}")
        save(store, [replace(records[0], setup=setup, solo=number > 0)]).close()
    assert sorted(saved.log.opened.solo for saved in store.unfinished()) == [False] + [True] * 10


def test_copies_that_look_at_the_folder_together_each_see_every_game(
    tmp_path, records, monkeypatch
):
    monkeypatch.setattr(saves, "TURN_WAIT", 60)
    save(Saves(tmp_path), records[:-1]).close()
    with ThreadPoolExecutor(4) as copies:
        assert set(copies.map(lambda _: len(Saves(tmp_path).unfinished()), range(40))) == {1}


def test_a_name_never_becomes_a_path(tmp_path, records):
    folder = tmp_path / "data" / "games"  # so that the name would still lead inside tmp_path
    save(Saves(folder), [replace(records[0], name="../../evil")]).close()
    assert not [path for path in tmp_path.rglob("*") if "evil" in path.name]
    assert Saves(folder).unfinished()[0].log.opened.name == "../../evil"


@pytest.mark.parametrize("rules", Rules)
def test_a_saved_game_of_each_way_to_play_passes_its_audit(tmp_path, rules):
    party = Party(3, autoplay=AutoplaySettings(pace=0.05, games=1, rules=rules))
    party.until(lambda: party.players[1].wins)
    (records,) = party.players[1].disk.files.values()
    save(Saves(tmp_path), records)
    (path,) = Saves(tmp_path).finished()
    game = replay.load(path)
    assert game.honest and game.steps[0].game.rules == rules


def test_the_audit_notices_a_race_for_twins_whose_times_were_changed():
    race = TwinsRaced(1, (None, 300.0, 400.0), (1, 2))
    assert digest_of_events(b"", [race]) != digest_of_events(
        b"", [replace(race, times_ms=(None, 1.0, 400.0))]
    )


@pytest.mark.parametrize(("stopped", "offered"), [(True, 0), (False, 1)])
def test_a_game_whose_table_was_saved_with_its_stop_is_not_offered(
    tmp_path, records, stopped, offered
):
    store = Saves(tmp_path)
    save(store, records[:-1]).close()
    end = GameEnd(records[0].setup.id, records[-1].seed, stopped=stopped)
    store.tables.keep(saved_table(game_ends=(end,)))
    assert len(read_play_history(store).games) == offered
