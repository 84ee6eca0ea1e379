"""Cleans the names of players and tables into short, plain text that is safe to lay out."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import count

from rich.cells import cell_len

MAX_COLUMNS = 16
_MAX_CHARACTERS = 32  # Combining marks take no column, so the characters need a limit too.
# These Unicode categories are dropped: control characters, formatting (such as right-to-left
# marks), surrogates, private use and enclosing marks.
_DROPPED_CATEGORIES = {"Cc", "Cf", "Cs", "Co", "Me"}
_BLANK_LETTERS = "\u115f\u1160\u3164\uffa0"  # These Korean letters are drawn as blanks.

# These letters have a stroke or are joined, which Unicode does not treat as an accent.
_PLAIN_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"})
# This matches an accent, except for the mark that makes the separate Russian letter й.
_ACCENT = re.compile("(?!(?<=и)\u0306)[\u0300-\u036f]")

# These invisible characters are part of the spelling in Persian, Sinhala and other scripts.
JOINERS = "\u200c\u200d"


@lru_cache(maxsize=256)
def clean(text: str, columns: int = MAX_COLUMNS) -> str:
    """The printable part of `text`, cut to a width of `columns`. The result may be empty."""
    # Dropping a character can bring together two others that Unicode combines. So cleaning is
    # repeated until the text no longer changes, and every laptop then agrees on the name.
    while (cleaned := _cut(_printable(text), columns)) != text:
        text = cleaned
    return text


@lru_cache(maxsize=256)
def name_key(name: str) -> str:
    """The name without its case or accents. All names are matched and sorted by this key."""
    return _ACCENT.sub("", unicodedata.normalize("NFKD", name.casefold())).translate(_PLAIN_LETTERS)


def with_numbers(name: str) -> Iterator[str]:
    """Yield "name", "name 2", "name 3" and so on, each cut to the width of a name."""
    yield name
    for n in count(2):
        yield clean(f"{clean(name, MAX_COLUMNS - len(str(n)) - 1)} {n}")


def numbered(name: str, taken: Iterable[str]) -> str:
    """`name` itself if it is free, or else the first of "name 2", "name 3"... that is free."""
    keys = {*map(name_key, taken)}
    return next(variant for variant in with_numbers(name) if name_key(variant) not in keys)


def _printable(text: str) -> str:
    kept = (c for c in text[:256] if c.isspace() or c in JOINERS or _is_printable(c))
    return " ".join(unicodedata.normalize("NFC", "".join(kept)).split())


def _is_printable(character: str) -> bool:
    # Terminals disagree on the width of emoji, flags and whatever a variation selector follows.
    point = ord(character)
    emoji = 0x1F000 <= point <= 0x1FFFF or 0x2600 <= point <= 0x27BF
    selector = 0xFE00 <= point <= 0xFE0F or point >= 0xE0000
    dropped = unicodedata.category(character) in _DROPPED_CATEGORIES or character in _BLANK_LETTERS
    return not (emoji or selector or dropped)


def _cut(text: str, columns: int) -> str:
    """Cut the text to a width of `columns`, dropping stray joiners and piles of combining marks."""
    kept, marks = "", 0
    for character in text:
        if character in JOINERS:
            # A joiner is kept only after a letter of a script that uses joiners.
            if not "\u0600" <= kept[-1:] < "\u1e00":
                continue
        elif unicodedata.category(character) == "Mn":
            marks += 1
            # Two accents on a letter are enough, but scripts such as Burmese and Tibetan stack
            # more.
            most = 2 if character < "\u0590" else 4
            if marks > most or not kept or kept[-1] == " ":
                continue
        else:
            marks = 0
            columns -= max(cell_len(character), 1)  # Some terminals give a vowel sign a column.
        if columns < 0 or len(kept) == _MAX_CHARACTERS:
            break
        kept += character
    return kept


def same_name(one: str | None, other: str | None) -> bool:
    return name_key(one or "") == name_key(other or "")
