"""Cleans, cuts and wraps text for terminal cells, using Rich to measure it."""

import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from rich.cells import cell_len, split_graphemes
from rich.console import Console
from rich.text import Text

from net.model.names import JOINERS

_ASCII_LOOKALIKES = str.maketrans(
    "─│╭╮╰╯►◄▲▼←→↑↓▆▌▀▁▃▅░●○★✓×·•…«»’−▂▄▇█ßÆæØøŒœ¡¿„“”‘–—",
    '-|++++><^v<>^v#|=.oO.*-*+x-*.""\'-.o##sAaOoOo!?"""\'--',
)
_CONSOLE = Console()  # Rich needs a console to wrap text. Nothing is printed on it.
# Rich would break a line at a no-break space, so this character replaces that space during
# wrapping. It is a private-use character, which `printable` never lets through.
_NO_BREAK_PLACEHOLDER = "\ue000"


def printable(text: str) -> str:
    """Return `text` with control characters replaced, so a terminal will not act on them."""
    if text.isprintable():
        return text
    return "".join(map(_printable, text))


@lru_cache(maxsize=256)
def cells(text: str, plain: bool = False) -> tuple[str, ...]:
    """Split text into one string for each column. A wide character is followed by "".

    With `plain`, every character is replaced by an ASCII character.
    """
    text = printable(text.replace("\n", " ").replace("\xa0", " "))
    row: list[str] = []
    for start, end, width in split_graphemes(text)[0]:
        row += _ascii(text[start]) * width if plain else [text[start:end], ""][:width]
    return tuple(row)


@lru_cache(maxsize=128)
def cut(text: str, width: int) -> str:
    """Return `text`, cut short with an ellipsis if it is wider than `width`."""
    line = Text(printable(text.replace("\n", " ")))
    line.truncate(max(width, 1), overflow="ellipsis")
    return line.plain if width > 0 else ""


def cut_names_distinctly(names: Sequence[str], width: int) -> list[str]:
    """Cut each name to `width`. Names that would then look alike keep the part that differs."""

    def cut_distinctly(name: str) -> str:
        shortened = cut(name, width)
        alike = [other for other in names if other != name and cut(other, width) == shortened]
        differences = sorted({_first_difference(name, other) for other in alike})
        if not differences or cell_len(name) <= width:
            return shortened
        start = "".join(f"{name[index]}…" for index in [0, *differences[:-1]])
        return cut(start + name[differences[-1] :], width)

    return [*map(cut_distinctly, names)]


def _first_difference(name: str, other: str) -> int:
    """Return the index at which `name` first differs from `other`.

    If `other` starts with the whole of `name`, return the index of the last letter of `name`.
    """
    indexes = (index for index in range(len(name)) if name[index] != other[index : index + 1])
    return next(indexes, len(name) - 1)


@lru_cache(maxsize=64)
def wrapped(text: str, width: int) -> tuple[str, ...]:
    protected = printable(text).replace("\xa0", _NO_BREAK_PLACEHOLDER)
    lines = Text(protected).wrap(_CONSOLE, max(width, 2))
    return tuple(line.plain.rstrip().replace(_NO_BREAK_PLACEHOLDER, " ") for line in lines)


def _printable(character: str) -> str:
    if character in "\n\xa0" + JOINERS or character.isprintable():
        return character
    return " " if character.isspace() else "?"


def _ascii(character: str) -> str:
    base = unicodedata.normalize("NFKD", character.translate(_ASCII_LOOKALIKES))[0]
    return base if base.isascii() else "?"
