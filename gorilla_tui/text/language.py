"""Translation. A language is one gettext file, `locales/<code>.po`; the source is English."""

import gettext
import io
import locale
import os
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import cache
from pathlib import Path

LOCALES = Path(__file__).with_name("locales")

_catalogue = gettext.NullTranslations()
_borrowed: ContextVar[gettext.NullTranslations] = ContextVar("catalogue")


def languages() -> list[str]:
    return ["en", *sorted(file.stem for file in LOCALES.glob("*.po"))]


def system_language() -> str:
    """The first language that this laptop asks for and we have, or English."""
    asked = os.environ.get("LANGUAGE", "").split(":")
    named = os.environ.get("LC_ALL") or os.environ.get("LC_MESSAGES") or _usual_locale()
    return first_known([*asked, named or ""])


def first_known(names: Iterable[str]) -> str:
    """Of locales or language tags, such as "fr_CA.UTF-8" or "fr-CA;q=0.9". Else English."""
    # `normalize` knows aliases, such as "French_France".
    codes = (re.split(r"[_.@;-]", name.strip())[0] for name in names)
    known = languages()
    return next((c for code in codes if (c := locale.normalize(code)[:2]) in known and code), "en")


def _usual_locale() -> str | None:
    if sys.platform == "win32":
        import ctypes

        # `locale` gives the format of dates there, and LANG is whatever an editor has set.
        return locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage())
    with suppress(ValueError):
        return os.environ.get("LANG") or locale.getlocale()[0]
    return None


def speak(language: str) -> None:
    """Translate into `language` from now on."""
    global _catalogue
    _catalogue = _load(language)


@contextmanager
def speaking(language: str) -> Iterator[None]:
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
    import polib

    compiled = polib.pofile(str(LOCALES / f"{language}.po")).to_binary()
    return gettext.GNUTranslations(io.BytesIO(compiled))


def _(message: str) -> str:
    return _borrowed.get(_catalogue).gettext(message)


def ngettext(one: str, several: str, count: int) -> str:
    return _borrowed.get(_catalogue).ngettext(one, several, count)


def N_(message: str) -> str:
    """Mark a string for the catalogue, where it is defined; `_` translates it when it is shown."""
    return message
