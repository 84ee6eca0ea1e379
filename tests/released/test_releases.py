"""What each release stored. Never record these files again: mend the code instead."""

import json
import os
import shutil
from datetime import date
from pathlib import Path

import msgspec
import pytest

from engine.events import Played, Won
from gorilla_tui.cli import main
from gorilla_tui.storage import savefile
from gorilla_tui.storage.people import open_people
from gorilla_tui.storage.person import Profile
from gorilla_tui.storage.phone_store import SavedPhone, SavedPhones
from gorilla_tui.storage.saves import Saves
from gorilla_tui.storage.settings import Settings, SettingsFile
from gorilla_tui.storage.standings import StandingsFile, StandingsTotals
from net.bots.headless import AutoplaySettings
from net.model.identity import id_for_name
from net.model.log import Voted
from net.model.member import HeadStart
from net.model.options import TableOptions
from net.model.table import Match, Score
from tests.simulator.machine import Machine
from tests.simulator.network import Network

HERE = Path(__file__).parent
RELEASES = ["v1", "v1.1", "v1.2", "v2.0"]

LATER_SETTINGS = {
    "v1": {},
    "v1.1": {"face": "hippo", "level": 3, "sound": False, "volume": 40}
    | {"people": (Profile(name="Ben", face="lion", level=2, language="fr"),)},
    "v1.2": {"face": "hippo", "level": 3, "sound": False, "volume": 40}
    | {"people": (Profile(name="Ben", face="lion", level=2, language="ru"),)}
    | {"phones_on": "192.168.1.0/24"},
}
LATER_SETTINGS["v2.0"] = LATER_SETTINGS["v1.2"]


@pytest.fixture(params=RELEASES)
def release(request):
    return HERE / request.param


@pytest.fixture(params=[*RELEASES, "v1.2/quick", "v1.2/twins", "v2.0/quick", "v2.0/twins"])
def game(request):
    return HERE / request.param


def printed(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def holds(new, old):
    """All that the old one held. It may have gained keys."""
    match old:
        case dict():
            return all(key in new and holds(new[key], value) for key, value in old.items())
        case list():
            return len(new) == len(old) and all(map(holds, new, old))
    return new == old


def test_a_finished_game_still_replays_and_passes_its_audit(game, capsys):
    assert main(["replay", str(game / "guest.gorilla"), "--json"]) == 0
    lines = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    for line, seen in zip(lines, printed(game / "guest.jsonl"), strict=True):
        assert holds(line, {k: v for k, v in seen.items() if k not in ("hands", "cards")})
    assert lines[0]["hands"][1] == printed(game / "guest.jsonl")[0]["hands"][1]


@pytest.mark.parametrize("seats", [(0, 1, 2), (1, 2)])
def test_an_unfinished_game_still_goes_on_to_a_win(game, tmp_path, seats):
    network, players = Network(), []
    for seat in seats:
        (folder := tmp_path / str(seat)).mkdir()
        log, _ = savefile.read(Path(shutil.copy(game / f"seat-{seat}.unfinished", folder)))
        players.append(
            Machine(network, log.opened.name, autoplay=AutoplaySettings(pace=0.1, games=1))
        )
        players[-1].address = log.table.seats[seat].device.contact.addresses[0]
        players[-1].disk = Saves(folder)
    for machine in players:
        machine.restart()
    assert network.run(600, lambda: all(machine.wins for machine in players))
    before = [move.card for move in log.moves if hasattr(move, "card")]
    for machine in players:
        played = iter(event.card for event in machine.events if isinstance(event, Played))
        assert all(card in played for card in before) and isinstance(machine.events[-1], Won)
        assert main(["replay", str(*machine.disk.finished())]) == 0


def test_settings_still_open_whole(release):
    file = SettingsFile(release / "settings.toml")
    assert file.problems == []
    assert file.values == Settings(
        **LATER_SETTINGS[release.name],
        name="Zoé",
        language="fr",
        child=True,
        animation=False,
        bell=True,
        look="sixteen",
        theme="light",
        address="10.0.0.1:47475",
    )


@pytest.mark.parametrize("release", ["v1.2", "v2.0"])
def test_a_saved_table_is_still_whole(release, tmp_path):
    shutil.copytree(HERE / release / "tables", tmp_path / "tables")
    (saved,) = Saves(tmp_path).tables.all()
    assert (saved.table.member(saved.me).face, saved.table.match.to) == ("hippo", 3)


def test_a_busy_saved_table_keeps_its_options_match_and_members(tmp_path):
    shutil.copytree(HERE / "busy-table", tmp_path / "tables")
    (saved,) = Saves(tmp_path).tables.all()
    table, (ana, mia, leo, ivy, coco) = saved.table, saved.table.seats
    chosen = {"rules": "twins", "match_wins": 3, "turn_timer": 60, "locked": True}
    assert table.options == TableOptions(**chosen, revision=14)
    assert (table.match, table.youngest, table.games) == (Match(3, (leo.id,)), ivy.id, 1)
    assert [s.id for s in table.scores if s.name in ("Ana", "Leo")] == [ana.id, leo.id]
    assert [end.game for end in table.game_ends] == ["9248b1912fa3470b"]
    assert [(m.name, m.presence, m.seat_order) for m in table.departed] == [("Max", "quit", 5)]
    assert table.known_ids == (table.departed[0].id,)
    assert (mia.face, mia.wished_face, mia.attendance.stepped_away) == ("lion", "zebra", True)
    assert (leo.presence, leo.head_start.ms, leo.laptop) == ("asleep", 200, ana.id)
    slaps = (926, 901, 929, 901)
    assert ivy.head_start == HeadStart(ms=540, adjusts_itself=True, recent_slaps_ms=slaps)
    assert (ivy.child, coco.bot, ivy.device.contact) == (True, "normal", ana.device.contact)


def test_an_unfinished_game_keeps_its_age_and_its_animals_when_it_is_rewritten(release, tmp_path):
    path = Path(shutil.copy(release / "seat-1.unfinished", tmp_path))
    os.utime(path, (1e9, 1e9))
    before, _ = savefile.read(path)
    (saved,) = Saves(tmp_path).unfinished()
    assert path.read_bytes().startswith(savefile.FIRST_LINE) and path.stat().st_mtime == 1e9
    assert (saved.log.setup, saved.log.entries) == (before.setup, before.entries)
    assert len({member.face for member in saved.log.setup.seats} - {""}) == 3


def test_a_game_of_unknown_rules_is_refused_and_not_played_as_classic(tmp_path):
    path = HERE / "v1.2" / "quick" / "seat-1.unfinished"
    opened = msgspec.to_builtins(savefile.read(path)[0].opened, builtin_types=(bytes,))
    opened["setup"]["rules"] = "snap"
    with pytest.raises(savefile.SaveError):
        savefile.decode(savefile.whole_file([opened]), path)


def test_the_standings_are_still_whole():
    (file := StandingsFile(HERE / "v1.2")).catch_up()
    scores = [
        Score("Zoé", 1, 1, 2, 312.4, id_for_name("Zoé")),
        Score("Ben", 1, id=id_for_name("Ben")),
    ]
    assert file.contents == StandingsTotals(
        scores, {date(2026, 12, 29): scores}, ["d" * 16], version=2
    )


def test_the_people_standings_and_phones_of_2_0_are_still_whole(tmp_path):
    folder = Path(shutil.copytree(HERE / "v2.0", tmp_path / "copy"))
    *on_the_laptop, visitor = open_people(folder).stored.people
    assert {(each.name, each.level) for each in on_the_laptop} == {("Zoé", 3), ("Ben", 2)}
    assert visitor.profile == Profile(name="Zoé", child=True, face="tiger", level=2, language="es")
    assert (visitor.beaten, visitor.rules, visitor.browsers) == ((1,), "twins", ("a" * 64,))
    assert visitor.score == Score("Zoé", 1, 1, 2, 312.4)
    (standings := StandingsFile(folder)).catch_up()
    scores = [Score("Zoé", 1, 1, 2, 312.4, visitor.id), Score("Ben", 1, id="b" * 16)]
    totals = standings.contents
    assert (totals.all_time, totals.days) == (scores, {date(2026, 12, 29): scores})
    assert totals.faces == {visitor.id: "tiger"}
    phones = msgspec.json.decode((folder / "phones.json").read_bytes(), type=SavedPhones)
    assert phones.phones == [SavedPhone(key="a" * 64, folder=visitor.id, alone=True)]


def test_a_later_releases_record_in_a_saved_game_is_skipped(release):
    path = release / "seat-1.unfinished"
    data = path.read_bytes() + savefile.encode({"type": "new"}) + savefile.encode(Voted(9, None))
    records, end = savefile.decode(data, path)
    assert records == [*savefile.decode(path.read_bytes(), path)[0], Voted(9, None)]
    assert end == len(data)
