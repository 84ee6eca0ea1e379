import errno
import subprocess
import sys
from unittest.mock import patch

import pytest

from gorilla_tui.art import Look
from gorilla_tui.storage.settings import Settings, SettingsFile, Theme

SAMPLE = """\
# Zoé's laptop
version = 1
name = "Zoé"
language = "fr"
child = true
animation = false
look = "sixteen"
theme = "light"
"""
MEANT = Settings(
    name="Zoé", language="fr", child=True, animation=False, look=Look.SIXTEEN, theme=Theme.LIGHT
)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "settings.toml"


@pytest.mark.parametrize(
    "text",
    [
        SAMPLE,
        "\ufeff" + SAMPLE,
        SAMPLE.replace("\n", "\r\n"),
        SAMPLE.title(),
        SAMPLE.upper().replace("ZOÉ", "Zoé"),
        SAMPLE.replace("é", "e\u0301"),
        SAMPLE.replace('"', "'").replace("true", '"true"').rstrip(),
        SAMPLE.replace(" = ", "\u202f=\u00a0").replace("\n", "\u00a0\n"),
        SAMPLE.replace(" = ", "\u3000＝").replace("fr", "ｆｒ").replace("true", "ｔｒｕｅ"),
    ],
    ids=["plain", "bom", "crlf", "title", "upper", "decomposed", "quotes", "no-break", "wide"],
)
def test_a_hand_edited_file_gives_the_same_settings_and_can_be_changed(path, text):
    path.write_bytes(text.encode())
    settings = SettingsFile(path)
    assert (settings.values, settings.problems) == (MEANT, [])
    settings.change(child=False)
    again = SettingsFile(path)
    assert (again.values.child, again.values.name, again.problems) == (False, "Zoé", [])


@pytest.mark.parametrize(
    ("content", "named"),
    [
        (b'look = "purple"', 'look = "purple" is wrong (use auto, full, sixteen, mono, ascii)'),
        (b"bell = 3", "bell = 3"),
        (b"name = 7", "name = 7"),
        (b'language = "xx"', "auto, en, da, de, es, fr, it, nl, pt, ru, sv"),
        (b"bell = true\nBELL = false", "bell twice"),
        (b"bell = true\nname = Ana", 'line 2 needs plain quotes, as in name = "Ana"'),
        ("name = Zoé # me\r\n".encode(), 'needs plain quotes, as in name = "Zoé"'),
        ("name = “Zoé”\n".encode(), 'needs plain quotes, as in name = "Zoé"'),
        (b'bell = true\nname = "Ana', 'line 2 needs plain quotes, as in name = "Ana"'),
        (b"address = 192.168.1.20:5\n", 'quotes, as in address = "192.168.1.20:5"'),
        (b'name: "Ana"', 'line 1 should read name = "Ana"'),
        (b"bell: true", "line 1 should read bell = true"),
        (b"bell = yes", 'bell = "yes" is wrong (use true, false)'),
        (b"bell = true\nbell = false\n", "bell twice"),
        (b"bell = true\n; mine\n", "(at line 2, column 1): '; mine'"),
        (b"version = 2", "newer"),
        pytest.param(b"bell = true\nname = " + b"[" * 2000 + b"]" * 2000, "line 2", id="nested"),
        pytest.param(b"volume = " + b"9" * 5000, "line 1 is too long", id="digits"),
        (b"name = [[1]]", "name = […] is wrong"),
        ('name = "Zoé"'.encode("utf-16"), "UTF-8"),
    ],
)
def test_a_fault_is_named_and_the_file_is_not_overwritten(path, content, named):
    path.write_bytes(content)
    settings = SettingsFile(path)
    settings.change(animation=False)
    [problem] = settings.problems
    assert named in problem
    assert str(path) in problem
    assert (path.read_bytes(), settings.values.animation) == (content, False)


def test_the_good_values_beside_a_wrong_one_still_apply(path):
    path.write_text('name = "Ana"\nlook = "purple"')
    assert SettingsFile(path).values == Settings(name="Ana")


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ('[settings]\nname = "Ana"\nbell = true', "under [settings] is ignored (name, bell)"),
        ('[[player]]\nname = "Ana"', "under [player] is ignored (name)"),
        ('langauge = "fr"', "langauge is not a setting, and is ignored. Try language."),
        ("speed = 11", "speed is not a setting, and is ignored. Try name, child, face,"),
    ],
)
def test_what_is_ignored_is_named_and_does_not_keep_changes_from_being_saved(path, text, named):
    path.write_text(text)
    SettingsFile(path).change(child=True)
    settings = SettingsFile(path)
    [problem] = settings.problems
    assert named in problem and str(path) in problem
    assert settings.values == Settings(child=True) and text in path.read_text()


def test_comments_and_unknown_keys_survive(path):
    path.write_text('# mine\nspeed = 11\n[later]\nname = "x"\n')
    SettingsFile(path).change(name="Ana")
    assert all(line in path.read_text() for line in ("# mine", "speed = 11", 'name = "x"'))
    assert SettingsFile(path).values.name == "Ana"


def test_two_copies_of_the_app_keep_each_others_changes(path):
    one, other = SettingsFile(path), SettingsFile(path)
    one.change(bell=True)
    other.change(name="Ben")
    assert SettingsFile(path).values == Settings(name="Ben", bell=True)


def test_a_file_that_is_spoiled_while_the_app_runs_is_not_overwritten(path):
    settings = SettingsFile(path)
    path.write_text("bell = ")
    settings.change(name="Ana")
    assert (path.read_text(), len(settings.problems)) == ("bell = ", 1)


def test_a_read_only_disk_keeps_the_changes_in_memory(path):
    settings = SettingsFile(path)
    with patch("pathlib.Path.write_text", side_effect=OSError(errno.EROFS, "Read-only")):
        settings.change(bell=True)
        settings.change(name="Ana")
    assert (settings.failed_writes.causes, settings.problems) == (["Read-only"], [])
    assert settings.values == Settings(name="Ana", bell=True)


def test_reading_the_settings_does_not_import_textual():
    code = "import sys, gorilla_tui.storage.settings; sys.exit('textual' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
