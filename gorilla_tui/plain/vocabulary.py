"""The words to type. Each is the first word of a line of help, in the player's language."""

import re
from collections.abc import Sequence
from unicodedata import normalize

from gorilla_tui.state.controls import Control
from gorilla_tui.text.keyboards import on_latin_keys
from gorilla_tui.text.language import _


def word_of(control: Control) -> str:
    return word_in(control.plain_help)


def word_in(help: str) -> str:
    """`help` is untranslated."""
    return _first_word(_(help))


def folded(text: str) -> str:
    """Without its capitals and accents."""
    return re.sub("[\u0300-\u036f]", "", normalize("NFD", text.casefold()))


def meant_by(typed: str, controls: Sequence[Control]) -> list[Control]:
    """The language's own word comes first, then the English one.

    Where the words are in Latin letters, the same keys work with a Russian or Greek layout on.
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
