"""The main widget of the waiting screen."""

from gorilla_tui.art import logo_picture
from gorilla_tui.state.advice import on_the_way
from gorilla_tui.state.journey import journey_of
from gorilla_tui.tui.drawing import journey as drawing
from gorilla_tui.tui.drawing.canvas import Canvas, sprite
from gorilla_tui.tui.drawing.landscape import draw_landscape
from gorilla_tui.tui.widgets.canvas_widget import CanvasWidget
from gorilla_tui.tui.widgets.interruption import draw_interruption

MESSAGE_ROWS = 11  # This is room for the longest message, with its keys.
SHORT_MESSAGE_ROWS = 7


class WaitingView(CanvasWidget):
    """Shows the player's bus on its way, under a box that says what the laptop waits for."""

    def draw(self, canvas: Canvas) -> None:
        verge = max(canvas.height - 23, 0) // 6
        above, below = canvas.region.split_horizontal(canvas.height - verge - drawing.ROAD_ROWS)
        shape = drawing.bus_shape(above.shrink((MESSAGE_ROWS, 0, 0, 0)), canvas.look)
        sky, bus = above.split_horizontal(above.height - shape.height + 1)
        draw_landscape(canvas, canvas.region, below.height + 2)
        drawing.draw_tarmac(canvas, below.y)
        load = drawing.load_of(journey_of(self.state.player.person))
        drawing.draw_bus(canvas, bus.grow((0, 0, 1, 0)), load)
        logos = (sprite(logo_picture, canvas.look, large) for large in (True, False))
        for logo in logos:
            if logo.height + MESSAGE_ROWS < sky.height and logo.width + 40 <= sky.width:
                top, sky = sky.split_horizontal(logo.height + 2)
                canvas.blit_centred(top, logo)
                break
        message, controls = on_the_way(self.table), self.control_set.interruption_controls
        rows = MESSAGE_ROWS if controls or self.table.scene.table else SHORT_MESSAGE_ROWS
        draw_interruption(canvas, canvas.middle(sky.width, rows, sky), message, controls)
