"""The people of 1.0, 1.1 and 1.2 come into the one list whole, however often that is cut short."""

import shutil
from contextlib import closing
from datetime import date
from itertools import count
from pathlib import Path

import pytest
from msgspec.structs import replace
from platformdirs import user_config_path

from gorilla_tui.commands.resuming import read_people, read_phone_folders, read_play_history
from gorilla_tui.state.going_back import resumables
from gorilla_tui.state.laptop_people import who_plays
from gorilla_tui.state.standings import periods
from gorilla_tui.storage import disk
from gorilla_tui.storage.people import open_people
from gorilla_tui.storage.person import Profile
from gorilla_tui.storage.phone_store import PhoneStore, SavedPhone
from gorilla_tui.storage.saves import Saves
from gorilla_tui.storage.settings import SettingsFile
from gorilla_tui.storage.standings import StandingsFile
from net.model.table import Score

HERE = Path(__file__).parent
PHONE = "b" * 16  # This is the folder of the one phone in each release's `phones.json`.
RECORD = Score("Zoé", 1, 1, 2, 312.4)


def install(release):
    """Put that release's files where it kept them. Zoé and Ben each have an unfinished game."""
    saves, settings = Saves(), user_config_path("gorilla-tui", appauthor=False)
    phone = saves.folder / "phones" / "0" / PHONE
    places = {"settings.toml": settings, "record.json": saves.folder.parent}
    places |= dict.fromkeys(
        ["seat-1.unfinished", "seat-2.unfinished", "standings.json"], saves.folder
    )
    places |= {"phones.json": phone.parent, "quick/seat-0.unfinished": phone / "alone"}
    for name, folder in places.items():
        if (file := HERE / release / name).exists():
            folder.mkdir(parents=True, exist_ok=True)
            shutil.copy(file, folder)


def launch():
    people = read_people(SettingsFile())
    read_phone_folders(Saves(), people)
    people.file.catch_up()
    return people


def everyone(people):
    return [(each.profile, each.score, each.browsers) for each in people.stored.people]


@pytest.mark.parametrize("release", ["v1", "v1.1", "v1.2"])
def test_the_last_player_keeps_their_profile_their_record_and_only_their_own_game(release):
    install(release)
    people, settings = launch(), SettingsFile()
    zoe = who_plays(people, settings, None)
    assert (zoe.profile, zoe.score, people.problems) == (settings.values.profile, RECORD, [])
    people.change(zoe.id, name="Zoey")
    games = resumables(read_play_history(Saves()), people.get(zoe.id).at_tables(), 0)
    assert [each.game.name for each in games] == ["Zoé"]


def test_only_a_phones_level_proves_a_win_since_the_settings_can_be_typed():
    install("v1.2")
    launch()
    known = [(bool(p.browsers), p.level, p.beaten) for p in open_people().stored.people]
    assert {each for each in known if each[1] > 1} == {
        (False, 2, ()),
        (False, 3, ()),
        (True, 2, (1,)),
    }


def test_everyone_from_the_settings_and_the_phones_is_there_and_namesakes_stay_apart():
    install("v1.2")
    launch()
    assert everyone(launch()) == [
        (Profile(name="Ben", face="lion", level=2, language="ru"), None, ()),
        (Profile(name="Zoé", child=True, face="hippo", level=3, language="fr"), RECORD, ()),
        (
            Profile(name="Zoé", child=True, face="tiger", level=2, language="es"),
            RECORD,
            ("e" * 64, "a" * 64),
        ),
    ]


@pytest.mark.parametrize("release", ["v1.1", "v1.2"])
def test_a_browser_still_shows_its_player_on_the_same_port(release):
    install(release)
    people = launch()
    with closing(PhoneStore(Saves(), None)) as store:
        alone = release == "v1.2"
        assert store.contents.phones == [SavedPhone(key="a" * 64, folder=PHONE, alone=alone)]
        assert store.contents.port == 47480 and "a" * 64 in people.get(PHONE).browsers


def test_a_phones_game_alone_is_its_own_players_and_nobody_elses():
    install("v1.2")
    people = launch()
    (game,) = (each for each in Saves().unfinished() if each.log.setup.rules == "quick")
    assert [p.face for p in people.stored.people if p.at_tables().owns(game.offered.person)] == [
        "tiger"
    ]


def test_the_old_standings_follow_a_rename():
    install("v1.2")
    people = launch()
    people.change(who_plays(people, SettingsFile(), None).id, name="Zoey")
    (standings := StandingsFile(Saves().folder)).catch_up()
    scores = periods(standings.contents, people, date(2026, 12, 29))[0].scores
    assert [replace(each, id="") for each in scores] == [
        replace(RECORD, name="Zoey"),
        Score("Ben", 1),
    ]


def test_a_record_that_has_no_profile_becomes_a_person():
    install("v1")
    SettingsFile().path.unlink()
    assert everyone(launch()) == [(Profile(name="Zoé"), RECORD, ())]


def test_a_damaged_record_is_named_and_left_alone():
    install("v1")
    (path := Saves().folder.parent / "record.json").write_text("{")
    assert [str(path) in each for each in launch().problems] == [True] and path.read_text() == "{"


def test_an_upgrade_that_is_cut_short_at_any_write_is_finished_at_the_next_start(
    tmp_path, monkeypatch
):
    def outcome():
        people, games = launch(), Saves().unfinished()
        owners = sorted(people.get(game.offered.person).face for game in games)
        return (
            everyone(people),
            owners,
            [path.name for path in Saves().folder.rglob("phones*.json")],
        )

    def until_the_power_fails(step):
        def maybe(*arguments, **options):
            if next(steps) >= allowed:
                raise OSError(5, "The power has failed")
            return step(*arguments, **options)

        return maybe

    install("v1.2")
    expected = outcome()
    for allowed in count():
        for name in ("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"):
            monkeypatch.setenv(name, str(tmp_path / str(allowed)))
        install("v1.2")
        with monkeypatch.context() as failing:
            steps = count()
            failing.setattr(
                disk, "replace_atomically", until_the_power_fails(disk.replace_atomically)
            )
            failing.setattr(Path, "unlink", until_the_power_fails(Path.unlink))
            launch().file._writer.shutdown()
        assert outcome() == expected, f"after {allowed} steps"
        if next(steps) <= allowed:
            break
    assert allowed > 5 and open_people().stored.imported
