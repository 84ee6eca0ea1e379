"""The colour of one pixel of a sprite, and how that pixel shows in each `Look`."""

from enum import StrEnum
from typing import NamedTuple

from rich.color import ANSI_COLOR_NAMES, Color, blend_rgb
from rich.color_triplet import ColorTriplet

from gorilla_tui.art.look import Look

ANSI_NAMES = tuple(name for name, number in ANSI_COLOR_NAMES.items() if number < 16)
# Colours are dimmed towards black. Dimming towards grey would make red look purple, and blue look
# green, on a terminal with 256 colours.
BLACK = ColorTriplet(0, 0, 0)


class Mono(StrEnum):
    """Whether a pixel is drawn when there is no colour. `HALF` draws a chequered pattern."""

    ON = "on"
    OFF = "off"
    HALF = "half"


class Paint(NamedTuple):
    """One entry of a sprite's palette: its true colour, its ANSI colour and its form in mono."""

    rgb: ColorTriplet
    ansi: str
    mono: Mono

    def colour(self, look: Look) -> Color:
        return Color.from_triplet(self.rgb) if look is Look.FULL else Color.parse(self.ansi)

    def is_lit(self, x: int, y: int) -> bool:
        """Whether the pixel at x, y is drawn when there is no colour."""
        return self.mono is Mono.ON or (self.mono is Mono.HALF and (x + y) % 2 == 0)

    def dimmed(self, grey: bool = False) -> "Paint":
        """Return a darker paint, for a card that cannot be played.

        The 16 ANSI colours have few dark shades. Among those, white becomes black and a bright
        colour becomes its normal form. With `grey`, every ANSI colour becomes grey or black.
        """
        if grey:
            ansi = "black" if self.mono is Mono.OFF else "bright_black"
        elif self.ansi in ("white", "bright_white"):
            ansi = "black"
        else:
            ansi = self.ansi.removeprefix("bright_")
        return Paint(blend_rgb(self.rgb, BLACK, 0.42), ansi, self.mono)
