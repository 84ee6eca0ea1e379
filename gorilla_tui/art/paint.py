"""One palette entry: how a pixel shows in each look."""

from enum import StrEnum
from typing import NamedTuple

from rich.color import ANSI_COLOR_NAMES, Color, blend_rgb
from rich.color_triplet import ColorTriplet

from gorilla_tui.art.look import Look

ANSI_NAMES = tuple(name for name, number in ANSI_COLOR_NAMES.items() if number < 16)
# Dimming towards grey instead would turn red purple, and blue green, in 256 colours.
BLACK = ColorTriplet(0, 0, 0)


class Mono(StrEnum):
    ON = "on"
    OFF = "off"
    HALF = "half"


class Paint(NamedTuple):
    rgb: ColorTriplet
    ansi: str
    mono: Mono

    def colour(self, look: Look) -> Color:
        return Color.from_triplet(self.rgb) if look is Look.FULL else Color.parse(self.ansi)

    def is_lit(self, x: int, y: int) -> bool:
        """Whether the pixel at x, y is drawn when there is no colour."""
        return self.mono is Mono.ON or (self.mono is Mono.HALF and (x + y) % 2 == 0)

    def dimmed(self, grey: bool = False) -> "Paint":
        """16 colours have no dark shades, so there the sky goes black, and a `grey` rider grey."""
        if grey:
            ansi = "black" if self.mono is Mono.OFF else "bright_black"
        elif self.ansi in ("white", "bright_white"):
            ansi = "black"
        else:
            ansi = self.ansi.removeprefix("bright_")
        return Paint(blend_rgb(self.rgb, BLACK, 0.42), ansi, self.mono)
