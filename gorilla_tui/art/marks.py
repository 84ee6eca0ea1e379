"""The characters that represent a colour or an effect, on cards and in text."""

from rich.style import Style

from engine.cards import Colour, Figure
from gorilla_tui.art.look import Look
from gorilla_tui.art.sheet import sheet

SHAPES = {Colour.RED: "♥", Colour.BLUE: "■", Colour.YELLOW: "★", Colour.GREEN: "▲"}
ASCII_SHAPES = {Colour.RED: "V", Colour.BLUE: "#", Colour.YELLOW: "*", Colour.GREEN: "^"}


def shape(colour: Colour, look: Look) -> str:
    """Return the character that identifies a colour to someone who cannot see colours."""
    return (ASCII_SHAPES if look is Look.ASCII else SHAPES)[colour]


def sign(figure: Figure, look: Look) -> str:
    """Return one or two characters that show a card's effect, or "" for a plain animal."""
    match figure:
        case Figure.PANTHER:
            return "+1"
        case Figure.MONKEY:
            return ">>" if look is Look.ASCII else "Ø"
        case Figure.ELEPHANT:
            return "<>" if look is Look.ASCII else "←→"
        case Figure.GORILLA:
            return "!!"
        case Figure.JOKER:
            return "??"
        case _:
            return ""


def ink(colour: Colour, look: Look) -> Style:
    """Return a style for text in a bus's colour, readable on light and on dark backgrounds."""
    if look is Look.MONO:
        return Style(bold=True)
    return Style(color=sheet("bus").palette(colour, needs="I")["I"].colour(look), bold=True)
