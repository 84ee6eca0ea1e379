"""Turns a palette into a Textual theme, so that the stylesheet uses the canvases' colours."""

from functools import cache

from msgspec.structs import asdict
from rich.color import Color as RichColor
from rich.segment import Segment
from rich.style import Style
from textual.color import Color
from textual.filter import LineFilter
from textual.theme import Theme

from gorilla_tui.art import Look
from gorilla_tui.tui.drawing.canvas import is_as_drawn, without_colour
from gorilla_tui.tui.drawing.glyphs import cells
from gorilla_tui.tui.drawing.palette import Palette


def theme_of(palette: Palette) -> Theme:
    """Return the palette as a Textual theme.

    A style such as `lit` becomes the CSS variables `$lit-ink`, `$lit-back` and `$lit-style`.
    """
    variables = {"ansi-background": "ansi_default", "ansi-foreground": "ansi_default"}
    for field, style in asdict(palette).items():
        if isinstance(style, Style):
            effects = [name for name in ("bold", "dim", "reverse") if getattr(style, name)]
            variables[f"{field}-ink"] = _css(style.color)
            variables[f"{field}-back"] = _css(style.bgcolor)
            variables[f"{field}-style"] = " ".join(effects) or "none"
    variables["edge"] = ("block " if palette.solid else "round ") + variables["panel-back"]
    variables["alarm-edge"] = "none" if palette.coloured else "round ansi_default"
    variables["hover-style"] = "none" if palette.solid else "bold underline"
    return Theme(
        name=palette.name,
        primary=variables["lit-back"],
        foreground=variables["ground-ink"],
        background=variables["ground-back"],
        surface=variables["panel-back"],
        panel=variables["panel-back"],
        dark=palette.name != "light",
        ansi=not palette.solid,
        variables=variables,
    )


def _css(colour: RichColor | None) -> str:
    if colour is None:
        return "ansi_default"
    return colour.triplet.hex if colour.triplet else f"ansi_{colour.name}"


class _AsciiAndMonoFilter(LineFilter):
    """A Textual filter that removes colour or non-ASCII characters, as a palette requires."""

    def __init__(self, palette: Palette) -> None:
        super().__init__()
        self._palette = palette

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [each if is_as_drawn(each.style) else self._plain(each) for each in segments]

    def _plain(self, segment: Segment) -> Segment:
        if self._palette.look is Look.ASCII:
            segment = Segment("".join(cells(segment.text, True)), segment.style)
        return segment if self._palette.coloured else without_colour(segment)


@cache
def filters_for(palette: Palette) -> list[LineFilter]:
    """Return the filters that keep Textual's own widgets to ASCII, or without colour, if needed."""
    needs_filter = palette.look is Look.ASCII or not palette.coloured
    return [_AsciiAndMonoFilter(palette)] if needs_filter else []
