"""Translation. Each language is one gettext file, `locales/<tag>.po`. The source is in English."""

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

_CONTEXT_SEPARATOR = "\x04"  # Gettext puts this between a message's context and its text.
_OWN_NAME = re.compile(r'^"X-Own-Name: (.+)\\n"', re.MULTILINE)

_catalogue = gettext.NullTranslations()
_override: ContextVar[gettext.NullTranslations] = ContextVar("catalogue")  # Set by `in_language`.


@cache
def languages() -> list[str]:
    """Return the tags of the available languages, in lower case, such as "pt" or "pt-br"."""
    return ["en", *sorted(file.stem for file in LOCALES.glob("*.po"))]


@cache
def own_name(language: str) -> str:
    """Return a language's name in that language.

    Only the header of its file is read, so listing the languages loads no catalogue.
    """
    if language == "en":
        return "English"
    with (LOCALES / f"{language}.po").open(encoding="utf-8") as file:
        found = _OWN_NAME.search(file.read(4096))
    return found[1] if found else language


def system_language() -> str:
    """Return the first of the system's preferred languages that the game has, or else English."""
    asked = os.environ.get("LANGUAGE", "").split(":")
    named = os.environ.get("LC_ALL") or os.environ.get("LC_MESSAGES") or _system_locale()
    return first_known_language([*asked, named or ""])


def first_known_language(names: Iterable[str]) -> str:
    """Return the tag of the first of `names` that the game has a language for, or else "en".

    A name is a locale or a language tag, such as "pt_BR.UTF-8" or "pt-BR".
    """
    return next((tag for name in names for tag in _tags_for(name) if tag in languages()), "en")


def _tags_for(name: str) -> Iterator[str]:
    """Return the tags that suit a locale, from the most specific: "pt-br", then "pt"."""
    name = re.split("[.@]", name.strip())[0]
    # A first part that is too long for a language code is an alias, as in "French_France".
    if len(first := re.split("[_-]", name)[0]) > 3:
        name = locale.normalize(first).partition(".")[0]
    parts = re.split("[_-]", name.lower())
    return ("-".join(parts[:length]) for length in range(len(parts), 0, -1))


def _system_locale() -> str | None:
    if sys.platform == "win32":
        import ctypes

        # On Windows, `locale.getlocale` gives the regional format and not the display language, and
        # LANG is set only by programs such as editors.
        return locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage())
    with suppress(ValueError):
        return os.environ.get("LANG") or locale.getlocale()[0]
    return None


def set_language(language: str, only_ascii: bool = False) -> None:
    """Translate into `language` from now on.

    If the output is not UTF-8, or with `only_ascii`, a language in Latin script is still legible
    without its accents. A language in any other script is not, so English is used instead.
    """
    global _catalogue
    encoding = sys.__stdout__.encoding if sys.__stdout__ else "utf-8"
    is_latin = unicodedata.name(own_name(language)[0]).startswith("LATIN")
    is_legible = is_latin or (encoding.lower().startswith("utf") and not only_ascii)
    _catalogue = _load(language if is_legible else "en")


@contextmanager
def in_language(language: str) -> Iterator[None]:
    """Translate into `language` within this context, without affecting other threads.

    This is for a phone, whose language may differ from the laptop's.
    """
    token = _override.set(_load(language))
    try:
        yield
    finally:
        _override.reset(token)


@cache
def _load(language: str) -> gettext.NullTranslations:
    if language == "en":
        return gettext.NullTranslations()
    return gettext.GNUTranslations(io.BytesIO(compiled(LOCALES / f"{language}.po")))


def _(message: str) -> str:
    return _override.get(_catalogue).gettext(message).rpartition(_CONTEXT_SEPARATOR)[2]


def pgettext(context: str, message: str) -> str:
    """Translate a message that is ambiguous by itself. `context` tells translators its meaning."""
    return _(NP_(context, message))


def ngettext(one: str, several: str, count: int) -> str:
    return _override.get(_catalogue).ngettext(one, several, count)


def N_(message: str) -> str:
    """Mark a string for translation where it is defined. `_` translates it when it is shown."""
    return message


def NP_(context: str, message: str) -> str:
    """Mark a string for translation as `N_` does, with a context as for `pgettext`."""
    return context + _CONTEXT_SEPARATOR + message
