"""Reads the sprite files. `sprites/README.md` describes their format."""

import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

from rich.color import parse_rgb_hex

from gorilla_tui.art.paint import ANSI_NAMES, Mono, Paint

SPRITES = Path(__file__).with_name("sprites")
CLEAR = "."  # In a pixel drawing, this character is a transparent pixel.
_ENTRY = re.compile(r"([A-Za-z])\s+#([0-9A-Fa-f]{6})\s+(\S+)\s+(\S+)")

SpritePalette = Mapping[str, Paint]
Pixels = list[list[Paint | None]]


class SpriteError(ValueError):
    """Raised for a mistake in a sprite file. The message names the file and the line."""

    def __init__(self, path: Path, line: int, problem: str) -> None:
        super().__init__(f"{path}, line {line}: {problem}")


class SpriteFileLine(NamedTuple):
    """One line of a sprite file, with its line number for error messages."""

    number: int
    text: str


class SpriteSheet:
    """One sprite file: its palettes, pixel drawings and ASCII drawings, by section name."""

    def __init__(self, path: Path, sections: Mapping[str, list[SpriteFileLine]]) -> None:
        self.path, self.sections = path, sections
        self._palettes: dict[str, dict[str, Paint]] = {}  # The palettes parsed so far, by section.

    def palette(self, name: str = "palette", needs: str = "") -> SpritePalette:
        """Return a palette's paints by letter.

        Raises `SpriteError` if a letter of `needs` has none.
        """
        palette, lines = self._palettes.get(name, {}), self._section(name)
        if not palette:
            for line in lines:
                letter, paint = self._entry(line)
                if letter in palette:
                    raise self._error(line, f"{letter!r} is already in [{name}]")
                palette[letter] = paint
        self._palettes[name] = palette
        if missing := set(needs) - set(palette):
            raise self._error(lines[-1], f"[{name}] has no entry for {min(missing)!r}")
        return palette

    def pixels(
        self, name: str, size: tuple[int, int] | None = None, extra_palette: str | None = None
    ) -> Pixels:
        """Return a pixel drawing, coloured from the [palette] section and from `extra_palette`."""
        palette = {**self.palette(), **(self.palette(extra_palette) if extra_palette else {})}
        lines = self._checked_rectangle(name, self._section(name), size)
        for line in lines:
            if unknown := set(line.text) - {CLEAR, *palette}:
                raise self._error(line, f"{min(unknown)!r} is not in the palette")
        return [[palette.get(letter) for letter in line.text] for line in lines]

    def text(self, name: str, size: tuple[int, int] | None = None) -> list[str]:
        """Return an ASCII drawing.

        In the file, each row is between two bars so that editors do not trim its spaces. The bars
        are removed here.
        """
        lines = self._section(name)
        for line in lines:
            if not re.fullmatch(r"\|[ -~]+\|", line.text):
                raise self._error(line, "expected plain ASCII between two | bars")
        inside = [SpriteFileLine(number, text[1:-1]) for number, text in lines]
        return [line.text for line in self._checked_rectangle(name, inside, size)]

    def _section(self, name: str) -> list[SpriteFileLine]:
        if not self.sections.get(name):
            raise SpriteError(self.path, 1, f"section [{name}] is missing or empty")
        return self.sections[name]

    def _checked_rectangle(
        self, name: str, lines: list[SpriteFileLine], size: tuple[int, int] | None
    ) -> list[SpriteFileLine]:
        """Return `lines`, after checking that they form a rectangle, of `size` if that is given."""
        width, height = size or (len(lines[0].text), len(lines))
        for line in lines:
            if len(line.text) != width:
                raise self._error(line, f"this row is {len(line.text)} wide, not {width}")
        if len(lines) != height:
            raise self._error(lines[-1], f"[{name}] has {len(lines)} rows, not {height}")
        return lines

    def _entry(self, line: SpriteFileLine) -> tuple[str, Paint]:
        found = _ENTRY.fullmatch(line.text)
        if not found:
            raise self._error(line, "expected a palette entry such as: o #ff8700 yellow on")
        letter, rgb, ansi, mono = found.groups()
        if ansi not in ANSI_NAMES:
            raise self._error(line, f"{ansi!r} is not one of {', '.join(ANSI_NAMES)}")
        if mono not in list(Mono):
            raise self._error(line, f"{mono!r} is not one of {', '.join(Mono)}")
        return letter, Paint(parse_rgb_hex(rgb), ansi, Mono(mono))

    def _error(self, line: SpriteFileLine, problem: str) -> SpriteError:
        return SpriteError(self.path, line.number, problem)


def read_sheet(path: Path) -> SpriteSheet:
    sections: dict[str, list[SpriteFileLine]] = {}
    section: list[SpriteFileLine] | None = None
    # A byte that is not UTF-8 is replaced by a character that no section accepts, so the error that
    # follows names the line.
    for number, raw in enumerate(path.read_text("utf-8-sig", "replace").split("\n"), start=1):
        text = raw.strip()
        if not text or text.startswith("#"):
            continue
        if heading := re.fullmatch(r"\[(.+)\]", text):
            if heading[1] in sections:
                raise SpriteError(path, number, f"section {text} appears twice")
            section = sections[heading[1]] = []
        elif section is None:
            raise SpriteError(path, number, "expected a section heading such as [palette]")
        else:
            section.append(SpriteFileLine(number, text))
    return SpriteSheet(path, sections)


@cache
def sheet(name: str) -> SpriteSheet:
    return read_sheet(SPRITES / f"{name}.txt")
