"""The laptop's list of people, and how `settings.toml` is kept in step with it."""

import shutil
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import Mock

import pytest
from msgspec.structs import replace

from gorilla_tui.state.app_state import AppState
from gorilla_tui.storage.old_people import take_in_record
from gorilla_tui.storage.people import open_people
from gorilla_tui.storage.people_in_settings import take_in_edits
from gorilla_tui.storage.person import Profile
from gorilla_tui.storage.saves import Saves
from gorilla_tui.storage.settings import SettingsFile
from gorilla_tui.text.language import _
from net.model.table import Score
from tests.released.test_releases import HERE

WIN = Score("Zoé", games=1, wins=1, races_lost=2, fastest_ms=310.0)
LAUNCHED = []


def launch(home, name=None, warnings=0):
    """Every earlier launch has finished writing, as it would have before it exited."""
    while LAUNCHED:
        LAUNCHED.pop().people.file.catch_up()
    settings, people = SettingsFile(home / "settings.toml"), open_people(home)
    take_in_edits(people, settings)
    take_in_record(people, home / "record.json")
    state = AppState(do=id, settings=settings, saves=Saves(home), people=people, name=name)
    state.go_to_first_table()
    assert len(state.warnings) == warnings
    LAUNCHED.append(state)
    return state


def names(state):
    return [person.name for person in state.people.stored.people]


def edit(home, old, new):
    text = (path := home / "settings.toml").read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new), encoding="utf-8")


@pytest.fixture
def home(tmp_path):
    """As the first release left it, for Zoé, a young child."""
    for file in ("settings.toml", "record.json"):
        shutil.copy(HERE / "v1" / file, tmp_path)
    return tmp_path


def test_the_first_releases_settings_and_record_become_the_first_persons_whole(home):
    before = launch(home).settings.values
    launch(home).become_by_name("Ben")
    (zoe := launch(home)).become_by_name("Zoé")
    assert zoe.player.person.profile == Profile(name="Zoé", child=True, language="fr")
    assert zoe.player.score == Score("Zoé", 1, 1, 2, 312.4)
    ben = Profile(name="Ben", language="fr")
    assert launch(home).settings.values == replace(before, people=(ben,))


def test_another_name_inherits_nothing_but_the_language(home):
    (state := launch(home)).player.change(face="zebra", level=4)
    state.become_by_name("Ben")
    assert (state.player.person.profile, state.player.score) == (
        Profile(name="Ben", language="fr"),
        None,
    )


def test_a_name_on_the_command_line_is_that_person_for_one_run(home):
    assert not launch(home, "Ben").player.person.child
    launch(home, "Ben").player.change(level=3)
    assert (launch(home).player.name, launch(home, "Ben").player.person.level) == ("Zoé", 3)


def test_capitals_and_accents_make_nobody_new(home):
    assert launch(home, "zoe").player.person.child
    (state := launch(home)).become_by_name("ZOË")
    assert names(state) == ["Zoé"]


def test_two_copies_of_the_app_lose_nobody(home):
    one, other = launch(home), launch(home)
    one.become_by_name("Ben"), one.people.file.catch_up(), other.become_by_name("Mei")
    assert set(launch(home).settings.values.everyone) == {"Zoé", "Ben", "Mei"}


def test_a_renamed_person_keeps_everything_and_the_old_name_is_gone_from_the_settings(home):
    before = (state := launch(home)).player.person
    state.player.rename(before, "Zoey")
    again = launch(home)
    assert (names(again), again.settings.values.name) == (["Zoey"], "Zoey")
    assert (again.player.person.id, again.player.score, again.player.is_young) == (
        before.id,
        before.score,
        True,
    )


def test_a_rename_that_never_reached_the_settings_makes_no_second_person(home):
    before = (home / "settings.toml").read_bytes()
    (state := launch(home)).people.change(state.player.person.id, name="Zoey", level=4)
    assert (home / "settings.toml").read_bytes() == before
    again = launch(home)
    assert (names(again), again.player.name, again.player.person.level) == (["Zoey"], "Zoey", 4)


def test_an_edit_by_hand_is_applied_and_an_unknown_name_adds_a_person(home):
    launch(home).player.change(level=2)
    launch(home)
    edit(home, "level = 2", "level = 6")
    assert launch(home).player.person.level == 6
    edit(home, "Zoé", "Ben")
    state = launch(home)
    assert (names(state), state.player.name, state.player.score) == (["Zoé", "Ben"], "Ben", None)


def test_a_mistake_in_the_settings_costs_no_level(home):
    launch(home).player.change(level=5)
    launch(home)
    edit(home, "level = 5", 'level = "five"')
    (state := launch(home, warnings=1)).player.change(level=state.player.person.level + 1)
    assert launch(home, warnings=1).player.person.level == 6


def test_a_persons_comments_and_unknown_keys_are_kept_and_new_settings_go_above_them(tmp_path):
    path = tmp_path / "settings.toml"
    path.write_text('name = "Ana"\n\n[[people]]\nname = "Ben"  # six\nhat = "red"\n')
    launch(tmp_path, "Ben", warnings=1).player.change(child=True)
    assert all(kept in path.read_text() for kept in ("# six", 'hat = "red"'))
    assert (again := SettingsFile(path)).values.people == (Profile(name="Ben", child=True),)
    assert again.problems == [
        f"{path}: hat is ignored under [[people]] 1. Try name, child, face, level, speaks."
    ]


def test_people_written_on_one_line_can_be_changed(tmp_path):
    text = 'name = "Ana"\npeople = [{ name = "Zoe", child = true }, { name = "Max" }]\n'
    (tmp_path / "settings.toml").write_text(text)
    launch(tmp_path).become_by_name("Zoe")
    again = launch(tmp_path)
    assert again.player.person.profile == Profile(name="Zoe", child=True)
    assert [person.name for person in again.settings.values.people] == ["Max", "Ana"]


def test_one_persons_wrong_value_is_named_with_its_place_and_drops_nobody(tmp_path):
    text = '[[people]]\nname = "Zoe"\n[[people]]\nname = "Max"\nchild = "maybe"\nlevel = 3\n'
    (path := tmp_path / "settings.toml").write_text(text)
    settings = SettingsFile(path)
    assert settings.values.people == (Profile(name="Zoe"), Profile(name="Max", level=3))
    assert settings.problems == [
        f'[[people]] 2: child = "maybe" is wrong (use true, false). {path} is left alone.'
    ]


@pytest.mark.parametrize(
    ("last_line", "named"),
    [
        ('language = "fr"', "language is ignored under [[people]] 1. Put it above the first"),
        ('[[people]]\nname = "Ana"', "[[people]] 2 is ignored, since the settings above it"),
        ('[[people]]\nname = "Ben"', "[[people]] 2 needs a name of its own"),
        ("[[people]]\nchild = true", "[[people]] 2 needs a name of its own"),
    ],
)
def test_whatever_is_ignored_under_people_is_named(tmp_path, last_line, named):
    (path := tmp_path / "settings.toml").write_text(
        f'name = "Ana"\n[[people]]\nname = "Ben"\n{last_line}'
    )
    [problem] = SettingsFile(path).problems
    assert named in problem


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("volume = 150", "0…100"),
        ("level = 0", "level"),
        ('face = "cat"', "tiger"),
        ('people = "Ben"', "[[people]]"),
        ('[[people]]\nname = "Ben"\nchild = "maybe"', "true, false"),
    ],
)
def test_a_wrong_value_is_named_and_the_file_left_alone(tmp_path, text, named):
    (path := tmp_path / "settings.toml").write_text(text)
    (settings := SettingsFile(path)).change(name="Mei")
    assert named in settings.problems[0]
    assert (path.read_text(), settings.values.name) == (text, "Mei")


@pytest.mark.parametrize("from_a_phone", [False, True])
def test_whoever_played_last_stays_forgotten_even_if_the_settings_still_name_them(
    home, from_a_phone
):
    zoe = (state := launch(home)).player.person
    state.people.forget(zoe.id) if from_a_phone else state.forget(zoe)
    again = launch(home)
    assert (names(again), again.needs_name, again.player.person.language) == ([], True, "fr")
    again.become_by_name("Zoé")
    assert (launch(home).player.name, launch(home).player.score) == ("Zoé", None)


def test_a_result_is_added_to_a_record_once(home):
    people, id = (state := launch(home)).people, state.player.person.id
    for key in ("a:0", "a:0", "b:0"):
        people.count(id, key, WIN)
    assert launch(home).player.score == Score("Zoé", 3, 3, 6, 310.0)


def test_copies_of_the_app_that_share_a_home_lose_no_game(home, monkeypatch):
    def count(number):
        (people := open_people(home)).count(id, str(number), WIN)
        people.file.catch_up()

    monkeypatch.setattr("gorilla_tui.storage.shared_file.LOCK_WAIT", 60)
    id = launch(home).player.person.id
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(count, range(12)))
    assert launch(home).player.score.games == 13


@pytest.mark.parametrize("content, named", [("{tor", "can't be read"), ('{"version":2}', "newer")])
def test_a_damaged_or_newer_list_is_named_and_left_alone(home, content, named):
    (path := home / "people.json").write_text(content)
    (state := launch(home, warnings=1)).player.change(level=2)
    assert named in state.warnings[0] and path.read_text() == content
    again = launch(home, warnings=1).player
    assert (again.person.level, again.score.games) == (2, 1)


def test_what_a_full_disk_refused_is_written_once_there_is_room(home, monkeypatch):
    people, id = (state := launch(home)).people, state.player.person.id
    with monkeypatch.context() as full:
        full.setattr("gorilla_tui.storage.json_file.write", Mock(side_effect=OSError(28, "Full")))
        people.count(id, "a", WIN)
        assert not people.file.catch_up() and people.file.failed_writes.causes == ["Full"]
    people.count(id, "b", WIN)
    assert launch(home).player.score.games == 3


def test_a_list_that_is_deleted_while_the_app_runs_is_written_again(home):
    state = launch(home)
    state.people.file.catch_up()  # Windows cannot delete a file that is being written.
    (home / "people.json").unlink()
    state.player.change(level=2)
    assert launch(home).player.score.games == 1


def test_each_person_keeps_their_language(tmp_path):
    (state := launch(tmp_path)).become_by_name("Ana")
    state.become_by_name("Mamie")
    state.choose_language("fr")
    state.become_by_name("Ana")
    assert _("Rules") == "Rules"
    launch(tmp_path).become_by_name("Mamie")
    assert _("Rules") == "Règles"
