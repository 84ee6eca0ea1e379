"""The styles of everything but the pictures, for each look and theme."""

import os
import sys

from msgspec import Struct
from rich.style import Style

from gorilla_tui.art import Look
from gorilla_tui.state.effects import MessageTone
from gorilla_tui.storage.settings import Settings, Theme


class Palette(Struct, frozen=True, eq=False):
    """The text and background styles that the terminal app uses in one look and theme."""

    name: str  # The palette's Textual theme has the same name.
    look: Look
    coloured: bool
    # These styles are for text. They keep the background that the text is written on.
    text: Style
    strong: Style
    faint: Style
    title: Style
    good: Style
    bad: Style
    # These styles are for surfaces. Each sets a background, and the colour of text on it.
    ground: Style  # The window's background.
    panel: Style  # Menus and boxes.
    felt: Style  # The middle of the table.
    road: Style  # The ring around the table, whose arrows show the direction of play.
    plate: Style  # The box that shows a seat.
    cap: Style  # The cap of a key.
    lit: Style  # Whatever is selected, is recommended or has the turn.
    cheer: Style  # A message about something good.
    alarm: Style  # A message about something bad.
    magic: Style  # Notices, options and the effects of special cards.

    @property
    def solid(self) -> bool:
        """Whether panels are told apart by their background, rather than by a border."""
        return self.look is Look.FULL

    def for_mood(self, mood: MessageTone) -> Style:
        """The style of a message about something good, bad or odd."""
        return {
            MessageTone.GOOD: self.cheer,
            MessageTone.BAD: self.alarm,
            MessageTone.ODD: self.magic,
        }[mood]


def _styles(**styles: str) -> dict[str, Style]:
    return {name: Style.parse(style) for name, style in styles.items()}


_HIGHLIGHTS = _styles(
    lit="bold #2b1d00 on #ffcf33",
    cheer="bold #ffffff on #14853b",
    alarm="bold #ffffff on #d7263d",
    magic="bold #ffffff on #6a3fd0",
)
_DARK = _HIGHLIGHTS | _styles(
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
_LIGHT = _HIGHLIGHTS | _styles(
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
# With 16 colours the terminal keeps its own background, so these styles must be readable on both a
# light and a dark background.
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
    """Return the palette that the settings ask for, or by default what suits the terminal."""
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
