"""Draws the podium of the standings: up to three animals, each on a step as high as its place."""

from textual.geometry import Region

from gorilla_tui.art import small_trophy_picture, trophy_picture
from gorilla_tui.art.numerals import numerals
from gorilla_tui.art.portraits import PortraitSize
from gorilla_tui.state.standings import StandingsPeriod
from gorilla_tui.tui.drawing.canvas import Canvas, sprite
from gorilla_tui.tui.drawing.portraits import draw_portrait, largest_portrait
from net.model.table import Score

PLACES = 3
LOWEST_STEP = 2  # A step needs these rows for its player's name and wins.


def draw_podium(canvas: Canvas, area: Region, period: StandingsPeriod) -> None:
    width = area.width // PLACES
    size = largest_portrait(width - 1, area.height - LOWEST_STEP - 2) or PortraitSize.SMALL
    width = min(width, size.width + 6)
    trophy = sprite(trophy_picture, canvas.look, False)
    if size is not PortraitSize.LARGE:
        trophy = sprite(small_trophy_picture, canvas.look)
    tallest = area.height - size.height
    has_trophy = tallest >= 2 * trophy.height + 3
    tallest -= trophy.height if has_trophy else 0
    rise = max(tallest // 5, 1)
    left = area.x + (area.width - width * len(period.podium)) // 2
    for number, score in enumerate(period.podium):
        place = period.place_of(score)
        height = tallest - rise * (place - 1)
        step = Region(left + number * width, area.bottom - height, width - 1, height)
        x, y = step.x + (step.width - size.width) // 2, step.y - size.height
        draw_portrait(canvas, x, y, period.faces[score.id], size)
        if has_trophy and place == 1:
            canvas.blit(step.x + (step.width - trophy.width) // 2, y - trophy.height, trophy)
        _draw_step(canvas, step, place, score, numeral_rows=tallest - 2 * rise - LOWEST_STEP - 1)


def _draw_step(canvas: Canvas, step: Region, place: int, score: Score, numeral_rows: int) -> None:
    palette = canvas.palette
    style = (palette.lit, palette.cap, palette.plate)[place - 1]
    style = style if palette.coloured else palette.cap
    canvas.fill(step, style)
    lines = [score.name, f"★ {score.wins}"]
    if numeral_rows > 0:
        lines = [*numerals(str(place), step.width, numeral_rows, canvas.look), *lines]
    else:
        lines[0] = f"{place}. {score.name}"
    for y, line in enumerate(lines, step.y + (step.height - len(lines) + 1) // 2):
        canvas.centre(step, y, line, style)
