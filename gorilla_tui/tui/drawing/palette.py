"""Every colour that is not in a picture, for each look and theme."""

import os
import sys

from msgspec import Struct
from rich.style import Style

from gorilla_tui.art import Look
from gorilla_tui.storage.settings import Settings, Theme


class Palette(Struct, frozen=True, eq=False):
    name: str  # also that of its Textual theme
    look: Look
    coloured: bool
    # Inks, which keep the background that they are written on.
    text: Style
    strong: Style
    faint: Style
    title: Style
    good: Style
    bad: Style
    # Surfaces, each with an ink of its own.
    ground: Style
    panel: Style
    felt: Style
    road: Style
    plate: Style
    cap: Style
    lit: Style
    cheer: Style
    alarm: Style
    magic: Style

    @property
    def solid(self) -> bool:
        """Whether panels are told apart by their background, rather than by a border."""
        return self.look is Look.FULL


def _styles(**styles: str) -> dict[str, Style]:
    return {name: Style.parse(style) for name, style in styles.items()}


_CHIPS = _styles(
    lit="bold #2b1d00 on #ffcf33",
    cheer="bold #ffffff on #14853b",
    alarm="bold #ffffff on #d7263d",
    magic="bold #ffffff on #6a3fd0",
)
_DARK = _CHIPS | _styles(
    text="#eae9e4",
    strong="bold #ffffff",
    faint="#9aa5a3",
    title="bold #ffcf33",
    good="bold #6fe08a",
    bad="bold #ff8080",
    ground="#eae9e4 on #171b1c",
    panel="#eae9e4 on #2a3133",
    felt="#e6f7e9 on #11602e",
    road="#f5f0dc on #3c4245",
    plate="#ffffff on #1f55a0",
    cap="bold #ffffff on #525c60",
)
_LIGHT = _CHIPS | _styles(
    text="#2b2a26",
    strong="bold #000000",
    faint="#66645c",
    title="bold #9c4a00",
    good="bold #0b6e2c",
    bad="bold #bd1428",
    ground="#2b2a26 on #fffaf0",
    panel="#2b2a26 on #e6e3dc",
    felt="#10351f on #a5dc9b",
    road="#ffffff on #62686c",
    plate="#ffffff on #2763ab",
    cap="bold #ffffff on #62686c",
)
_MONO = _styles(
    **dict.fromkeys(("text", "ground", "panel", "felt", "road", "plate"), "none"),
    **dict.fromkeys(("strong", "title", "good", "bad"), "bold"),
    **dict.fromkeys(("lit", "cheer", "alarm", "magic"), "bold reverse"),
    faint="dim",
    cap="reverse",
)
# The terminal keeps its own background here, so these must suit a light one and a dark one.
_SIXTEEN = _MONO | _styles(
    good="bold green",
    bad="bold red",
    road="green",
    plate="bright_white on blue",
    lit="black on bright_yellow",
    cheer="black on bright_green",
    alarm="bold bright_white on red",
    magic="bold bright_white on magenta",
)


PALETTES = {
    each.name: each
    for each in (
        Palette("dark", Look.FULL, True, **_DARK),
        Palette("light", Look.FULL, True, **_LIGHT),
        Palette("sixteen", Look.SIXTEEN, True, **_SIXTEEN),
        Palette("mono", Look.MONO, False, **_MONO),
        Palette("ascii", Look.ASCII, True, **_SIXTEEN),
        Palette("mono-ascii", Look.ASCII, False, **_MONO),
    )
}


def palette(look: Look, theme: Theme, coloured: bool = True) -> Palette:
    if look is Look.ASCII and not coloured:
        return PALETTES["mono-ascii"]
    return PALETTES[theme if look is Look.FULL else look]


def chosen_palette(settings: Settings, colours: str | None, no_colour: bool) -> Palette:
    """What the settings ask for; where they are silent, what suits this terminal."""
    look = settings.look or _terminal_look(colours, no_colour)
    light = os.environ.get("COLORFGBG", "").rpartition(";")[2] in ("7", "15")
    theme = settings.theme or (Theme.LIGHT if light else Theme.DARK)
    return palette(look, theme, not no_colour)


def writes_unicode() -> bool:
    # On Windows, Textual always writes UTF-8.
    encoding = sys.__stdout__.encoding if sys.__stdout__ and os.name != "nt" else "utf-8"
    return encoding.lower().startswith("utf")


def _terminal_look(colours: str | None, no_colour: bool) -> Look:
    if not writes_unicode():
        return Look.ASCII
    if no_colour:
        return Look.MONO
    return Look.FULL if colours in ("truecolor", "256") else Look.SIXTEEN
