"""The main widget of the screen on which a player chooses a stop of their journey."""

from textual.geometry import Region

from gorilla_tui.state.controls import ControlSet
from gorilla_tui.state.journey import journey_of
from gorilla_tui.text import words
from gorilla_tui.tui.drawing import journey as drawing
from gorilla_tui.tui.drawing.canvas import Canvas
from gorilla_tui.tui.widgets.canvas_widget import CanvasWidget

CAPTION_ROWS = 5  # Below the road come the stops' numbers, the chosen stop and the way to play.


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
        margin = max(canvas.height - 23, 0) // 5
        top = canvas.height - CAPTION_ROWS - height - margin
        road = Region(0, top, canvas.width, height)
        canvas.paragraph(Region(1, margin, canvas.width - 2, 2), self.menu.text, palette.title)
        above = Region(0, margin + 2, canvas.width, top - margin - 2)
        drawing.draw_bus(canvas, above, drawing.load_of(journey))
        drawing.draw_road(canvas, road, journey, self.chosen)
        for level, box in enumerate(drawing.stop_boxes(road, journey), 1):
            is_chosen = level == self.chosen
            drawing.draw_rival(canvas, box, journey, level, is_chosen)
            number = f"► {level} ◄" if is_chosen else str(level)
            canvas.tag(box, box.bottom, number, palette.lit if is_chosen else palette.text)
            canvas.spot(box.grow((0, 0, 1, 0)), f"use({rows[level].id!r})")
        stop, way = rows[self.chosen], rows[0]
        caption = words.labelled(stop.label, stop.value)
        canvas.centre(canvas.region, road.bottom + 1, caption, palette.title)
        foot = Region(1, road.bottom + 3, canvas.width - 2, 2)
        canvas.paragraph(foot, words.labelled(way.value, way.about), palette.text)
        canvas.spot(foot, f"use({way.id!r})")
