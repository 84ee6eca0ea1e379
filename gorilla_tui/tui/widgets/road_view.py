"""The main widget of the screen on which a player chooses a stop of their journey."""

from textual.geometry import Region

from gorilla_tui.state.controls import ControlSet
from gorilla_tui.state.journey import journey_of
from gorilla_tui.text import words
from gorilla_tui.tui.drawing import journey as drawing
from gorilla_tui.tui.drawing.canvas import Canvas
from gorilla_tui.tui.drawing.keys import draw_big_tile
from gorilla_tui.tui.drawing.landscape import draw_landscape
from gorilla_tui.tui.widgets.canvas_widget import CanvasWidget

CAPTION_ROWS = 4  # Below the stops' numbers come the chosen stop and the way to play.
BIG_NUMBER_ROWS = 6


class RoadView(CanvasWidget):
    """Shows the player's bus above the road. A small bus on the road marks the chosen stop."""

    menu = ControlSet()
    chosen = 1  # The level of the highlighted stop.

    def draw(self, canvas: Canvas) -> None:
        palette, journey = canvas.palette, journey_of(self.state.player.person)
        rows = {row.number: row for row in self.menu.choices}
        if self.chosen not in rows:  # The screen is being prepared, and has no menu yet.
            return
        height = drawing.road_height(drawing.has_large_stops(canvas.region, journey))
        margin = max(canvas.height - 23, 0) // 10
        number_rows = BIG_NUMBER_ROWS if canvas.height >= 44 else 1
        top = canvas.height - CAPTION_ROWS - number_rows - height - margin
        road = Region(0, top, canvas.width, height)
        text_area = Region(1, margin // 2, canvas.width - 2, 2)
        sky_top = canvas.paragraph(text_area, self.menu.text, palette.title) + margin // 2
        landscape = Region(0, sky_top, canvas.width, road.bottom - sky_top)
        draw_landscape(canvas, landscape, height + 2)
        above = Region(0, text_area.bottom, canvas.width, top - text_area.bottom)
        bus_rows = drawing.bus_shape(above, canvas.look).height + 1
        above = above.shrink((max(above.height - bus_rows, 0), 0, 0, 0))
        drawing.draw_bus(canvas, above, drawing.load_of(journey))
        drawing.draw_road(canvas, road, journey, self.chosen)
        for level, box in enumerate(drawing.stop_boxes(road, journey), 1):
            is_chosen = level == self.chosen
            drawing.draw_rival(canvas, box, journey, level, is_chosen)
            _draw_number(
                canvas, Region(box.x, box.bottom, box.width, number_rows), level, is_chosen
            )
            canvas.spot(box.grow((0, 0, number_rows, 0)), f"use({rows[level].id!r})")
        stop, way = rows[self.chosen], rows[0]
        caption = words.labelled(stop.label, stop.value)
        canvas.centre(canvas.region, road.bottom + number_rows, caption, palette.title)
        foot = Region(1, road.bottom + number_rows + 2, canvas.width - 2, 2)
        canvas.paragraph(foot, words.labelled(way.value, way.about), palette.text)
        canvas.spot(foot, f"use({way.id!r})")


def _draw_number(canvas: Canvas, box: Region, level: int, is_chosen: bool) -> None:
    palette = canvas.palette
    if box.height > 1:
        tile = canvas.middle(14, box.height, box)
        draw_big_tile(canvas, tile, str(level), palette.lit if is_chosen else palette.panel)
    elif is_chosen:
        canvas.tag(box, box.y, f"► {level} ◄", palette.lit)
    else:
        canvas.tag(box, box.y, str(level), palette.text)
