"""The words that a player types in the plain mode.

A control's word is the first word of its line of help, in the player's language.
"""

import re
from collections.abc import Sequence
from unicodedata import normalize

from gorilla_tui.state.controls import Control
from gorilla_tui.text.keyboards import on_latin_keys
from gorilla_tui.text.language import _


def word_of(control: Control) -> str:
    return word_in(control.plain_help)


def word_in(help: str) -> str:
    """Return the word to type, in the player's language, given an untranslated line of help."""
    return _first_word(_(help))


def folded(text: str) -> str:
    """Return `text` in lower case and without accents."""
    return re.sub("[\u0300-\u036f]", "", normalize("NFD", text.casefold()))


def controls_for_word(typed: str, controls: Sequence[Control]) -> list[Control]:
    """Return the controls that a typed word names, in the player's language or else in English.

    If the language's words are in Latin letters, pressing the same keys also works while a Russian
    or Greek keyboard layout is active.
    """
    word, keys = folded(typed), on_latin_keys(typed)
    own = [(folded(word_of(control)), control) for control in controls]
    english = [(_first_word(control.plain_help), control) for control in controls]
    tries = [(word, own), (word, english)]
    if any(each.isascii() and each.isalpha() for each, _control in own):
        tries += [(keys, own), (keys, english)]
    for wanted, words in tries:
        if found := [control for each, control in words if each == wanted]:
            return found
    return []


def _first_word(help: str) -> str:
    return help.replace(":", " ").split()[0]
