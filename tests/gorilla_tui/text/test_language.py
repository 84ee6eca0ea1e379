import ctypes
import re
import shutil
import sys
from string import Formatter
from types import SimpleNamespace
from unittest.mock import Mock

import polib
import pytest
from babel.messages.plurals import get_plural
from starlette.datastructures import Headers

from engine.cards import DECK, Card
from gorilla_tui.text import language as module
from gorilla_tui.text.cards import card_name, the_card
from gorilla_tui.text.catalogues import LOCALES, compiled
from gorilla_tui.text.language import (
    _,
    first_known_language,
    in_language,
    languages,
    ngettext,
    own_name,
    pgettext,
    set_language,
    system_language,
)
from gorilla_tui.text.units import date
from gorilla_tui.tui.screens.prompt import name_keys
from gorilla_tui.web.guard import language_of
from tests import catalogues

each_language = pytest.mark.parametrize("language", languages()[1:])


@pytest.fixture(scope="module")
def in_source():
    return catalogues.template()


@pytest.fixture
def own_locales(tmp_path, monkeypatch):
    """A folder with only French, which a test may change."""
    shutil.copy(LOCALES / "fr.po", tmp_path)
    for holder in (module, catalogues):
        monkeypatch.setattr(holder, "LOCALES", tmp_path)
    caches = (languages, own_name, module._load)
    for cache in caches:
        cache.cache_clear()
    yield tmp_path
    for cache in caches:
        cache.cache_clear()


def placeholders(text):
    return {field for _text, field, _spec, _conversion in Formatter().parse(text) if field}


def texts(entry):
    return [*entry.msgstr_plural.values()] or [entry.msgstr]


def test_there_are_ten_each_with_its_own_name():
    assert [*map(own_name, languages())] == [
        *("English", "Dansk", "Deutsch", "Español", "Français"),
        *("Italiano", "Nederlands", "Português", "Русский", "Svenska"),
    ]


@each_language
def test_every_string_is_translated_and_none_is_left_over(in_source, language):
    assert len(in_source) > 600
    assert catalogues.lacking(language, in_source) == []
    assert {*map(catalogues.key, catalogues.catalogue(language))} == {*in_source}


@each_language
def test_a_translation_keeps_its_placeholders_and_the_call(language):
    for entry in catalogues.catalogue(language):
        for text in texts(entry):
            assert placeholders(text) == placeholders(entry.msgid), entry.msgid
            assert text.count("\n") == entry.msgid.count("\n"), entry.msgid
            is_the_call = re.search("(calls?:?|Touch) Gorilla!|^Gorilla!$", entry.msgid)
            assert "Gorilla" in text or not is_the_call, entry.msgid


@each_language
def test_the_plural_forms_are_those_of_unicodes_data(language):
    file, usual = catalogues.catalogue(language), get_plural(language.partition("-")[0])
    ours, theirs = module._load(language).plural, module.gettext.c2py(usual.plural_expr)
    pairs = {(ours(count), theirs(count)) for count in range(1, 200)}
    assert len(pairs) == len(dict(pairs)) == len({form for _ours, form in pairs})
    assert {len(entry.msgstr_plural) for entry in file if entry.msgid_plural} == {len(pairs)}


def test_russian_has_three_forms():
    with in_language("ru"):
        wins = [ngettext("{count} win", "{count} wins", n).split()[1] for n in (1, 2, 5, 11, 21)]
    assert wins == ["победа", "победы", "побед", "побед", "победа"]


@each_language
def test_every_card_has_a_name_of_its_own(language):
    with in_language(language):
        assert len({*map(card_name, DECK)}) == len({*map(the_card, DECK)}) == len(DECK)


@pytest.mark.parametrize(
    ("language", "card", "name", "laid"),
    [
        ("en", "green giraffe", "green giraffe", "the green giraffe"),
        ("fr", "green giraffe", "girafe verte", "la girafe verte"),
        ("de", "red lion", "roter Löwe", "den roten Löwen"),
        ("ru", "blue panther", "синяя пантера", "синюю пантеру"),
    ],
)
def test_gender_and_case_agree(language, card, name, laid):
    with in_language(language):
        assert (card_name(Card.named(card)), the_card(Card.named(card))) == (name, laid)


@each_language
def test_a_date_has_no_english_month(language):
    with in_language(language):
        assert not re.search("[A-Z][a-z]{2}", date(1e9))


@each_language
def test_the_keyboard_for_names_has_every_letter_that_the_language_uses(language):
    used = "".join(text for entry in catalogues.catalogue(language) for text in texts(entry))
    with in_language(language):
        *rows, last = name_keys()
    letters = {letter for letter in used.lower() if letter.isalpha() and letter not in "ºª"}
    ours = {*"".join([*rows, last]).lower()}
    assert {each for each in letters - ours if not each.isascii()} == set()
    assert len(rows) <= 3 and max(map(len, rows)) <= 19 and len(last) <= 13


def test_a_string_that_a_catalogue_lacks_shows_in_english_and_is_listed(own_locales, in_source):
    file = catalogues.catalogue("fr")
    file.find("Draw").msgstr = ""
    file.remove(file.find("{count} win"))
    file.save()
    with in_language("fr"):
        draw = pgettext("take a card from the pile", "Draw")
        wins = ngettext("{count} win", "{count} wins", 2)
        assert (draw, wins, _("Rules")) == ("Draw", "{count} wins", "Règles")
    assert {each.msgid for each in catalogues.lacking("fr", in_source)} == {"Draw", "{count} win"}


def test_a_catalogue_is_compiled_once_and_again_after_an_edit(own_locales, monkeypatch):
    source, parse = own_locales / "fr.po", Mock(wraps=polib.pofile)
    monkeypatch.setattr(polib, "pofile", parse)
    assert compiled(source) == compiled(source) and parse.call_count == 1
    source.write_text(source.read_text("utf-8").replace('"Règles"', '"Lois"'), "utf-8")
    assert b"Lois" in compiled(source) and len([*(own_locales / "compiled").iterdir()]) == 1


def test_one_more_file_is_one_more_language_even_for_a_region(own_locales):
    shutil.copy(own_locales / "fr.po", own_locales / "fr-ca.po")
    found = [first_known_language([tag]) for tag in ("fr_CA.UTF-8", "fr-CA", "fr-BE", "fr")]
    assert found == ["fr-ca", "fr-ca", "fr", "fr"]


@pytest.mark.parametrize(
    ("header", "language"),
    [
        ("pt-BR,pt;q=0.9", "pt"),
        ("uk-UA,uk;q=0.9", "en"),
        ("nb-NO,nn;q=0.9,no;q=0.8", "en"),
        ("fry,dan-x,est;q=0.9,ita-x", "en"),
        ("ca-ES,es;q=0.9,en;q=0.8", "es"),
        ("de;q=0.5, sv;q=0.8", "sv"),
        ("ru;q=0, *", "en"),
        (";q=,,;;q=x", "en"),
    ],
)
def test_a_browser_gets_its_best_liked_language_and_never_a_neighbours(header, language):
    assert language_of(Headers({"accept-language": header})) == language


@pytest.mark.parametrize(
    ("encoding", "only_ascii", "language", "rules"),
    [
        ("utf-8", False, "ru", "Правила"),
        ("ascii", False, "ru", "Rules"),
        ("utf-8", True, "ru", "Rules"),
        ("ascii", True, "fr", "Règles"),
    ],
)
def test_without_utf_8_russian_gives_way_to_english(
    monkeypatch, encoding, only_ascii, language, rules
):
    monkeypatch.setattr(sys, "__stdout__", SimpleNamespace(encoding=encoding))
    set_language(language, only_ascii)
    assert _("Rules") == rules


def test_french_punctuation_never_starts_a_line():
    for entry in polib.pofile(str(LOCALES / "fr.po")):
        assert not re.search(r" [!?:;»](?!\d)", entry.msgstr), "use a no-break space"


def test_zero_is_singular_in_french():
    with in_language("fr"):
        wins = [ngettext("{count} win", "{count} wins", count) for count in range(3)]
    assert wins == ["{count} victoire", "{count} victoire", "{count} victoires"]


@pytest.mark.parametrize(
    ("asked", "language"),
    [
        ({"LANG": "fr_CA.UTF-8"}, "fr"),
        ({"LANG": "French_France.1252"}, "fr"),
        ({"LANG": "tlh_QO.UTF-8"}, "en"),
        ({"LANG": "uk_UA.UTF-8"}, "en"),
        ({"LANG": "nds_DE.UTF-8"}, "en"),
        ({"LANG": "de_DE@euro"}, "de"),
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
