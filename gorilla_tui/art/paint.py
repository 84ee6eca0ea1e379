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

    def dimmed(self) -> "Paint":
        match self.ansi:
            case "bright_white":
                ansi = "white"
            case "white":
                ansi = "bright_black"
            case "bright_black":
                # The sky has taken this grey, and a grey rider must still show against it.
                ansi = "white"
            case _:
                ansi = self.ansi.removeprefix("bright_")
        return Paint(blend_rgb(self.rgb, BLACK, 0.42), ansi, self.mono)
