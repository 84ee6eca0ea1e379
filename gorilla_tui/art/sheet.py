"""Reads the sprite files. `sprites/README.md` describes their format."""

import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

from rich.color import parse_rgb_hex

from gorilla_tui.art.paint import ANSI_NAMES, Mono, Paint

SPRITES = Path(__file__).with_name("sprites")
CLEAR = "."
_ENTRY = re.compile(r"([A-Za-z])\s+#([0-9A-Fa-f]{6})\s+(\S+)\s+(\S+)")

SpritePalette = Mapping[str, Paint]
Pixels = list[list[Paint | None]]


class SpriteError(ValueError):
    def __init__(self, path: Path, line: int, problem: str) -> None:
        super().__init__(f"{path}, line {line}: {problem}")


class SpriteFileLine(NamedTuple):
    number: int
    text: str


class SpriteSheet:
    """One sprite file: its palettes, pixel drawings and ASCII drawings, by section name."""

    def __init__(self, path: Path, sections: Mapping[str, list[SpriteFileLine]]) -> None:
        self.path, self.sections = path, sections
        self._palettes: dict[str, dict[str, Paint]] = {}  # each is read once

    def palette(self, name: str = "palette", needs: str = "") -> SpritePalette:
        """The paints by letter; `needs` are letters that the caller will look up."""
        palette, lines = self._palettes.get(name, {}), self._section(name)
        for line in () if palette else lines:
            letter, paint = self._entry(line)
            if letter in palette:
                raise self._error(line, f"{letter!r} is already in [{name}]")
            palette[letter] = paint
        self._palettes[name] = palette
        if missing := set(needs) - set(palette):
            raise self._error(lines[-1], f"[{name}] has no entry for {min(missing)!r}")
        return palette

    def pixels(
        self, name: str, size: tuple[int, int] | None = None, coat: str | None = None
    ) -> Pixels:
        """A pixel drawing, painted from [palette] and from the further palette `coat`."""
        palette = {**self.palette(), **(self.palette(coat) if coat else {})}
        lines = self._rectangle(name, self._section(name), size)
        for line in lines:
            if unknown := set(line.text) - {CLEAR, *palette}:
                raise self._error(line, f"{min(unknown)!r} is not in the palette")
        return [[palette.get(letter) for letter in line.text] for line in lines]

    def text(self, name: str, size: tuple[int, int] | None = None) -> list[str]:
        """An ASCII drawing, without the bars that keep editors from trimming its spaces."""
        lines = self._section(name)
        for line in lines:
            if not re.fullmatch(r"\|[ -~]+\|", line.text):
                raise self._error(line, "expected plain ASCII between two | bars")
        inside = [SpriteFileLine(number, text[1:-1]) for number, text in lines]
        return [line.text for line in self._rectangle(name, inside, size)]

    def _section(self, name: str) -> list[SpriteFileLine]:
        if not self.sections.get(name):
            raise SpriteError(self.path, 1, f"section [{name}] is missing or empty")
        return self.sections[name]

    def _rectangle(
        self, name: str, lines: list[SpriteFileLine], size: tuple[int, int] | None
    ) -> list[SpriteFileLine]:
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
    # An undecodable byte becomes a character that no section accepts, so its line gets named.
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
