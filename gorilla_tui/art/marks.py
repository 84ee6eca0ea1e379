"""The characters that stand for a colour or an effect, on cards and in text."""

from rich.style import Style

from engine.cards import Colour, Figure
from gorilla_tui.art.look import Look
from gorilla_tui.art.sheet import sheet

SHAPES = {Colour.RED: "♥", Colour.BLUE: "■", Colour.YELLOW: "★", Colour.GREEN: "▲"}
ASCII_SHAPES = {Colour.RED: "V", Colour.BLUE: "#", Colour.YELLOW: "*", Colour.GREEN: "^"}


def shape(colour: Colour, look: Look) -> str:
    """One cell that tells the colour to someone who can't see it."""
    return (ASCII_SHAPES if look is Look.ASCII else SHAPES)[colour]


def sign(figure: Figure, look: Look) -> str:
    """At most two cells that tell what the card does; nothing for a plain animal."""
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
    """A style for text in the bus's colour, midway in lightness so that any background suits."""
    if look is Look.MONO:
        return Style(bold=True)
    return Style(color=sheet("bus").palette(colour, needs="I")["I"].colour(look), bold=True)
