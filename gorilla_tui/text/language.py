"""Translation. A language is one gettext file, `locales/<tag>.po`; the source is English."""

import gettext
import io
import locale
import os
import re
import sys
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import cache

from gorilla_tui.text.catalogues import LOCALES, compiled

_CONTEXT = "\x04"  # Gettext's files have this between a message's context and its text.
_OWN_NAME = re.compile(r'^"X-Own-Name: (.+)\\n"', re.MULTILINE)

_catalogue = gettext.NullTranslations()
_borrowed: ContextVar[gettext.NullTranslations] = ContextVar("catalogue")


@cache
def languages() -> list[str]:
    """Their tags, in lower case, such as "pt" or "pt-br"."""
    return ["en", *sorted(file.stem for file in LOCALES.glob("*.po"))]


@cache
def own_name(language: str) -> str:
    """From the head of its file, so that listing the languages loads none of them."""
    if language == "en":
        return "English"
    with (LOCALES / f"{language}.po").open(encoding="utf-8") as file:
        found = _OWN_NAME.search(file.read(4096))
    return found[1] if found else language


def system_language() -> str:
    """The first language that this laptop asks for and we have, or English."""
    asked = os.environ.get("LANGUAGE", "").split(":")
    named = os.environ.get("LC_ALL") or os.environ.get("LC_MESSAGES") or _usual_locale()
    return first_known_language([*asked, named or ""])


def first_known_language(names: Iterable[str]) -> str:
    """Of locales or language tags, such as "pt_BR.UTF-8" or "pt-BR". Else English."""
    return next((tag for name in names for tag in _broader(name) if tag in languages()), "en")


def _broader(name: str) -> Iterator[str]:
    """Its whole tag, then with one part less each time: "pt-br", then "pt"."""
    name = re.split("[.@]", name.strip())[0]
    if len(first := re.split("[_-]", name)[0]) > 3:  # an old alias, such as "French_France"
        name = locale.normalize(first).partition(".")[0]
    parts = re.split("[_-]", name.lower())
    return ("-".join(parts[:length]) for length in range(len(parts), 0, -1))


def _usual_locale() -> str | None:
    if sys.platform == "win32":
        import ctypes

        # `locale` gives the format of dates there, and LANG is whatever an editor has set.
        return locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage())
    with suppress(ValueError):
        return os.environ.get("LANG") or locale.getlocale()[0]
    return None


def set_language(language: str, only_ascii: bool = False) -> None:
    """Translate into `language` from now on.

    Without UTF-8 a Latin script only loses its accents, but any other gives way to English.
    """
    global _catalogue
    encoding = sys.__stdout__.encoding if sys.__stdout__ else "utf-8"
    is_latin = unicodedata.name(own_name(language)[0]).startswith("LATIN")
    is_legible = is_latin or (encoding.lower().startswith("utf") and not only_ascii)
    _catalogue = _load(language if is_legible else "en")


@contextmanager
def in_language(language: str) -> Iterator[None]:
    """For a phone, whose language need not be its laptop's. Other threads go on in theirs."""
    token = _borrowed.set(_load(language))
    try:
        yield
    finally:
        _borrowed.reset(token)


@cache
def _load(language: str) -> gettext.NullTranslations:
    if language == "en":
        return gettext.NullTranslations()
    return gettext.GNUTranslations(io.BytesIO(compiled(LOCALES / f"{language}.po")))


def _(message: str) -> str:
    return _borrowed.get(_catalogue).gettext(message).rpartition(_CONTEXT)[2]


def pgettext(context: str, message: str) -> str:
    """For a message that is too short to say what it means."""
    return _(NP_(context, message))


def ngettext(one: str, several: str, count: int) -> str:
    return _borrowed.get(_catalogue).ngettext(one, several, count)


def N_(message: str) -> str:
    """Mark a string for the catalogue, where it is defined; `_` translates it when it is shown."""
    return message


def NP_(context: str, message: str) -> str:
    """The same, with a context."""
    return context + _CONTEXT + message
