"""Draws a game's awards side by side, each with its player's animal."""

from collections.abc import Sequence

from textual.geometry import Region

from gorilla_tui.art import FACE_HEIGHT
from gorilla_tui.state.awards import MAX_AWARDS, Award
from gorilla_tui.tui.drawing.canvas import Canvas
from gorilla_tui.tui.drawing.portraits import draw_portrait, largest_portrait

TEXT_WIDTH = 18  # The columns that the longest title, name or detail needs.


def awards_height(width: int, most: int) -> int:
    """Return how many rows the awards take, given that they may take no more than `most`."""
    size = largest_portrait(width // MAX_AWARDS - TEXT_WIDTH - 2, most)
    return size.height if size else FACE_HEIGHT


def draw_awards(canvas: Canvas, area: Region, awards: Sequence[Award]) -> None:
    palette, step = canvas.palette, (area.width + 1) // MAX_AWARDS
    size = largest_portrait(area.width // MAX_AWARDS - TEXT_WIDTH - 2, area.height)
    left = area.x + (area.width + 1 - step * len(awards)) // 2
    for number, award in enumerate(awards):
        tile = Region(left + number * step, area.y, step - 1, area.height)
        canvas.fill(tile, palette.plate if palette.solid else palette.ground)
        portrait = draw_portrait(canvas, tile.x, tile.y, award.face, size)
        beside = tile.shrink((0, 0, 0, portrait.width))
        gap, band = (3, 3) if tile.height > 12 else (2, 1) if tile.height > 6 else (1, 1)
        y = tile.y + (tile.height - 2 * gap - 1) // 2
        text = palette.plate if palette.solid else palette.text
        canvas.fill(Region(beside.x, y - band // 2, beside.width, band), palette.lit)
        canvas.centre(beside, y, award.title, palette.lit)
        canvas.centre(beside, y + gap, award.name, palette.strong + text)
        canvas.centre(beside, y + 2 * gap, award.detail, text)
