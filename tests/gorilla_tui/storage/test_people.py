import shutil

import pytest
from msgspec.structs import replace

from gorilla_tui.state.app_state import AppState
from gorilla_tui.storage.record import RecordFile
from gorilla_tui.storage.saves import Saves
from gorilla_tui.storage.settings import Person, SettingsFile
from gorilla_tui.text.language import _
from net.model.table import Score
from tests.released.test_releases import HERE


def launch(home, name=None):
    settings, record = SettingsFile(home / "settings.toml"), RecordFile(home / "record.json")
    state = AppState(do=id, settings=settings, saves=Saves(home), record=record, name=name)
    state.player.introduce()
    assert state.warnings == []
    return state


@pytest.fixture
def home(tmp_path):
    """As the last release left it, for Zoé, a young child."""
    for file in ("settings.toml", "record.json"):
        shutil.copy(HERE / "v1" / file, tmp_path)
    return tmp_path


def test_the_first_releases_settings_and_record_become_the_first_persons_whole(home):
    before = launch(home).settings.values
    launch(home).become("Ben")
    (zoe := launch(home)).become("Zoé")
    assert (zoe.player.person, zoe.player.score) == (
        Person(name="Zoé", child=True, language="fr"),
        Score("Zoé", 1, 1, 2, 312.4),
    )
    assert launch(home).settings.values == replace(
        before, people=(Person(name="Ben", language="fr"),)
    )


def test_another_name_inherits_nothing_but_the_language(home):
    (state := launch(home)).player.change(face="zebra", level=4)
    state.become("Ben")
    assert (state.player.person, state.player.score) == (
        Person(name="Ben", language="fr"),
        Score("Ben"),
    )
    assert state.others == [Person(name="Zoé", child=True, face="zebra", level=4, language="fr")]


def test_a_name_on_the_command_line_is_that_person_for_one_run(home):
    assert not launch(home, "Ben").player.person.child
    launch(home, "Ben").player.change(level=3)
    assert (launch(home).player.name, launch(home, "Ben").player.person.level) == ("Zoé", 3)


def test_capitals_make_nobody_new_unless_ones_own_name_is_retyped(home):
    assert launch(home, "zoé").player.person.child
    (state := launch(home)).become("ben")
    state.become("Ben"), state.become("ZOÉ")
    assert (state.player.name, [person.name for person in state.others]) == ("Zoé", ["ben", "Ben"])


def test_the_next_person_goes_round_everyone(home):
    state, seen = launch(home), []
    state.become("Ben"), state.become("Mei")
    for _turn in range(4):
        state.become(state.others[0].name)
        seen.append(state.player.name)
    assert seen == ["Zoé", "Ben", "Mei", "Zoé"]


def test_two_copies_of_the_app_lose_nobody(home):
    one, other = launch(home), launch(home)
    one.become("Ben"), other.become("Mei")
    assert set(launch(home).settings.values.everyone) == {"Zoé", "Ben", "Mei"}


def test_a_persons_comments_and_unknown_keys_are_kept_and_new_settings_go_above_them(tmp_path):
    path = tmp_path / "settings.toml"
    path.write_text('name = "Ana"\n\n[[people]]\nname = "Ben"  # six\nhat = "red"\n')
    SettingsFile(path).keep(Person(name="Ben", child=True))
    assert all(kept in path.read_text() for kept in ("# six", 'hat = "red"'))
    assert (again := SettingsFile(path)).values.people == (Person(name="Ben", child=True),)
    assert again.problems == [
        f"{path}: hat is ignored under [[people]] 1. Try name, child, face, level, speaks."
    ]


def test_people_written_on_one_line_can_be_changed(tmp_path):
    text = 'name = "Ana"\npeople = [{ name = "Zoe", child = true }, { name = "Max" }]\n'
    (tmp_path / "settings.toml").write_text(text)
    launch(tmp_path).become("Zoe")
    again = launch(tmp_path)
    assert again.player.person == Person(name="Zoe", child=True)
    assert {person.name for person in again.others} == {"Ana", "Max"}


def test_one_persons_wrong_value_is_named_with_its_place_and_drops_nobody(tmp_path):
    text = '[[people]]\nname = "Zoe"\n[[people]]\nname = "Max"\nchild = "maybe"\nlevel = 3\n'
    (path := tmp_path / "settings.toml").write_text(text)
    settings = SettingsFile(path)
    assert settings.values.people == (Person(name="Zoe"), Person(name="Max", level=3))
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
    (settings := SettingsFile(path)).keep(Person(name="Mei"), playing=True)
    assert named in settings.problems[0]
    assert (path.read_text(), settings.values.name) == (text, "Mei")


def test_forgetting_whoever_played_last_leaves_nothing_of_them(home):
    launch(home, "Ben").settings.forget("Zoé")
    assert launch(home).player.person == Person(language="fr")


def test_each_person_keeps_their_language(tmp_path):
    (state := launch(tmp_path)).become("Ana")
    state.become("Mamie")
    state.choose_language("fr")
    state.become("Ana")
    assert _("Rules") == "Rules"
    launch(tmp_path).become("Mamie")
    assert _("Rules") == "Règles"
