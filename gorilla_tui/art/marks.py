"""The characters that represent a colour or an effect, on cards and in text."""

from rich.style import Style

from engine.cards import Colour, Figure
from gorilla_tui.art.look import Look
from gorilla_tui.art.sheet import sheet

SHAPES = {Colour.RED: "♥", Colour.BLUE: "■", Colour.YELLOW: "★", Colour.GREEN: "▲"}
ASCII_SHAPES = {Colour.RED: "V", Colour.BLUE: "#", Colour.YELLOW: "*", Colour.GREEN: "^"}
SIGNS = {
    Figure.PANTHER: "+1",
    Figure.MONKEY: "Ø",
    Figure.ELEPHANT: "←→",
    Figure.GORILLA: "!!",
    Figure.JOKER: "??",
}
ASCII_SIGNS = SIGNS | {Figure.MONKEY: ">>", Figure.ELEPHANT: "<>"}


def shape(colour: Colour, look: Look) -> str:
    """Return the character that identifies a colour to someone who cannot see colours."""
    return (ASCII_SHAPES if look is Look.ASCII else SHAPES)[colour]


def sign(figure: Figure, look: Look) -> str:
    """Return one or two characters that show a card's effect, or "" for a plain animal."""
    return (ASCII_SIGNS if look is Look.ASCII else SIGNS).get(figure, "")


def ink(colour: Colour, look: Look) -> Style:
    """Return a style for text in a bus's colour, readable on light and on dark backgrounds."""
    if look is Look.MONO:
        return Style(bold=True)
    return Style(color=sheet("bus").palette(colour, needs="I")["I"].colour(look), bold=True)


def label_style(colour: Colour | None, look: Look, dim: bool) -> Style:
    """Return a style for text on a card's own colour. With no colour, the card is a joker."""
    if look is Look.MONO:
        return Style(bold=not dim, dim=dim)
    palette = sheet("bus").palette(colour or "joker", needs="PF")
    pen, frame = (palette[letter].dimmed() if dim else palette[letter] for letter in "PF")
    return Style(color=pen.colour(look), bgcolor=frame.colour(look), bold=True)
