"""Text as terminal cells. Rich measures, cuts and wraps it."""

import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from rich.cells import cell_len, split_graphemes
from rich.console import Console
from rich.text import Text

from net.model.names import JOINERS

_FOLDED = str.maketrans(
    "─│╭╮╰╯►◄▲▼←→↑↓▆▌▀▁▃▅░●○★✓×·•…«»’−▂▄▇█ßÆæØøŒœ¡¿„“”‘–—",
    '-|++++><^v<>^v#|=.oO.*-*+x-*.""\'-.o##sAaOoOo!?"""\'--',
)
_CONSOLE = Console()  # only to wrap with
# Rich would break a line at a no-break space. No printable text holds this stand-in.
_GLUE = "\ue000"


def printable(text: str) -> str:
    """With nothing in it that a terminal would act on."""
    if text.isprintable():
        return text
    return "".join(map(_printable, text))


@lru_cache(maxsize=256)
def cells(text: str, plain: bool = False) -> tuple[str, ...]:
    """One string a column. A wide character is followed by an empty one."""
    text = printable(text.replace("\n", " ").replace("\xa0", " "))
    row: list[str] = []
    for start, end, width in split_graphemes(text)[0]:
        row += _ascii(text[start]) * width if plain else [text[start:end], ""][:width]
    return tuple(row)


@lru_cache(maxsize=128)
def cut(text: str, width: int) -> str:
    """`text`, with an ellipsis if it is wider than `width`."""
    line = Text(printable(text.replace("\n", " ")))
    line.truncate(max(width, 1), overflow="ellipsis")
    return line.plain if width > 0 else ""


def cut_apart(names: Sequence[str], width: int) -> list[str]:
    """Each within `width`. Those that would then look alike keep the part where they differ."""

    def from_the_fork(name: str) -> str:
        alike = [
            other for other in names if other != name and cut(other, width) == cut(name, width)
        ]
        forks = sorted({_fork(name, other) for other in alike})
        if not forks or cell_len(name) <= width:
            return cut(name, width)
        start = "".join(f"{name[fork]}…" for fork in [0, *forks[:-1]])
        return cut(start + name[forks[-1] :], width)

    return [*map(from_the_fork, names)]


def _fork(name: str, other: str) -> int:
    """Where they first differ, or the last letter of a name that the other starts with."""
    places = (place for place in range(len(name)) if name[place] != other[place : place + 1])
    return next(places, len(name) - 1)


@lru_cache(maxsize=64)
def wrapped(text: str, width: int) -> tuple[str, ...]:
    lines = Text(printable(text).replace("\xa0", _GLUE)).wrap(_CONSOLE, max(width, 2))
    return tuple(line.plain.rstrip().replace(_GLUE, " ") for line in lines)


def _printable(character: str) -> str:
    if character in "\n\xa0" + JOINERS or character.isprintable():
        return character
    return " " if character.isspace() else "?"


def _ascii(character: str) -> str:
    base = unicodedata.normalize("NFKD", character.translate(_FOLDED))[0]
    return base if base.isascii() else "?"
