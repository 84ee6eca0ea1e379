"""Names of players and tables: plain text, short, and safe to lay out."""

import unicodedata
from collections.abc import Container
from functools import lru_cache
from itertools import count

from rich.cells import cell_len

MAX_COLUMNS = 16
_MAX_CHARACTERS = 32  # also bounds marks, which take no column
# Controls, formatting (such as right-to-left marks), surrogates, private use, enclosing marks.
_DROPPED = {"Cc", "Cf", "Cs", "Co", "Me"}
_BLANK_LETTERS = "\u115f\u1160\u3164\uffa0"

JOINERS = "\u200c\u200d"  # part of the spelling in Persian, Sinhala and other scripts


@lru_cache(maxsize=256)
def clean(text: str, columns: int = MAX_COLUMNS) -> str:
    """What is printable of `text`, cut to `columns`. It may be empty."""
    # Cleaning can expose a new pair to compose, and a name must be its own cleaned form.
    while (cleaned := _cut(_printable(text), columns)) != text:
        text = cleaned
    return text


def numbered(name: str, taken: Container[str]) -> str:
    """`name`, or "name 2", "name 3"... if it is taken."""
    variants = (f"{clean(name, MAX_COLUMNS - len(str(n)) - 1)} {n}" for n in count(2))
    return next(v for v in map(clean, variants) if v not in taken) if name in taken else name


def _printable(text: str) -> str:
    kept = (c for c in text[:256] if c.isspace() or c in JOINERS or _is_printable(c))
    return " ".join(unicodedata.normalize("NFC", "".join(kept)).split())


def _is_printable(character: str) -> bool:
    # Terminals disagree on the width of emoji, flags and whatever a variation selector follows.
    point = ord(character)
    emoji = 0x1F000 <= point <= 0x1FFFF or 0x2600 <= point <= 0x27BF
    selector = 0xFE00 <= point <= 0xFE0F or point >= 0xE0000
    dropped = unicodedata.category(character) in _DROPPED or character in _BLANK_LETTERS
    return not (emoji or selector or dropped)


def _cut(text: str, columns: int) -> str:
    kept, marks = "", 0
    for character in text:
        if character in JOINERS:
            if not "\u0600" <= kept[-1:] < "\u1e00":  # it follows no letter of such a script
                continue
        elif unicodedata.category(character) == "Mn":
            marks += 1
            most = 2 if character < "\u0590" else 4  # accents, or the signs of Burmese or Tibetan
            if marks > most or not kept or kept[-1] == " ":
                continue
        else:
            marks = 0
            columns -= max(cell_len(character), 1)  # some terminals give a vowel sign a column
        if columns < 0 or len(kept) == _MAX_CHARACTERS:
            break
        kept += character
    return kept
