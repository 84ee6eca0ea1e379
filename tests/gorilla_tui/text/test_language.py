import ast
import ctypes
import re
import sys
from string import Formatter
from unittest.mock import Mock

import polib
import pytest
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_dir

from gorilla_tui.text.language import LOCALES, languages, ngettext, speaking, system_language


@pytest.fixture(scope="module")
def in_source():
    found = extract_from_dir(LOCALES.parents[1], keywords=DEFAULT_KEYWORDS)
    return {text if isinstance(text, str) else text[0] for _file, _line, text, *_rest in found}


@pytest.fixture(params=languages()[1:])
def catalogue(request):
    return polib.pofile(str(LOCALES / f"{request.param}.po"))


def placeholders(text):
    return {field for _text, field, _spec, _conversion in Formatter().parse(text) if field}


def test_every_string_is_translated(in_source, catalogue):
    assert len(in_source) > 200
    assert in_source - {entry.msgid for entry in catalogue.translated_entries()} == set()


def test_no_string_hides_from_the_extractor_in_an_f_string():
    for file in LOCALES.parents[1].rglob("*.py"):
        nodes = ast.walk(ast.parse(file.read_text(encoding="utf-8")))
        for text in (ast.unparse(node) for node in nodes if isinstance(node, ast.JoinedStr)):
            assert not re.search(r"""\b(_|ngettext)\(['"]""", text), file


def test_no_translation_is_left_over(in_source, catalogue):
    assert {entry.msgid for entry in catalogue} - in_source == set()


def test_a_translation_keeps_its_placeholders(catalogue):
    for entry in catalogue:
        for text in entry.msgstr_plural.values() or [entry.msgstr]:
            assert placeholders(text) == placeholders(entry.msgid), entry.msgid


def test_french_punctuation_never_starts_a_line():
    for entry in polib.pofile(str(LOCALES / "fr.po")):
        assert not re.search(r" [!?:;»](?!\d)", entry.msgstr), "use a no-break space"


def test_zero_is_singular_in_french():
    with speaking("fr"):
        wins = [ngettext("{count} win", "{count} wins", count) for count in range(3)]
    assert wins == ["{count} victoire", "{count} victoire", "{count} victoires"]


@pytest.mark.parametrize(
    ("asked", "language"),
    [
        ({"LANG": "fr_CA.UTF-8"}, "fr"),
        ({"LANG": "French_France.1252"}, "fr"),
        ({"LANG": "tlh_QO.UTF-8"}, "en"),
        ({"LANG": "fr_FR.UTF-8", "LC_ALL": "en_GB.UTF-8"}, "en"),
        ({"LANG": "en_GB.UTF-8", "LANGUAGE": "tlh:fr"}, "fr"),
    ],
)
def test_the_language_follows_the_system(asked, language, monkeypatch):
    monkeypatch.setattr(sys, "platform", "linux")
    monkeypatch.delenv("LC_MESSAGES")
    for name, value in asked.items():
        monkeypatch.setenv(name, value)
    assert system_language() == language


@pytest.mark.parametrize(
    ("display", "lang", "language"), [(0x0C0C, "en_US.UTF-8", "fr"), (0x0409, "fr_FR", "en")]
)
def test_on_windows_it_is_the_display_language_whatever_an_editor_has_set(
    display, lang, language, monkeypatch
):
    windll = Mock(**{"kernel32.GetUserDefaultUILanguage.return_value": display})
    monkeypatch.setattr(ctypes, "windll", windll, raising=False)
    monkeypatch.setattr(sys, "platform", "win32")
    monkeypatch.delenv("LC_MESSAGES")
    monkeypatch.setenv("LANG", lang)
    assert system_language() == language


def test_the_real_system_gives_a_language_that_we_have(monkeypatch):
    monkeypatch.delenv("LC_MESSAGES")
    assert system_language() in languages()
