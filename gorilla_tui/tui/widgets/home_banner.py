"""The picture at the top of the home screen."""

from gorilla_tui.state.journey import journey_of
from gorilla_tui.tui.drawing.canvas import Canvas
from gorilla_tui.tui.drawing.journey import draw_bus, load_of
from gorilla_tui.tui.widgets.emblems import Logo


class HomeBanner(Logo):
    """Shows the game's logo until the player has beaten a rival, and from then on their bus."""

    def draw(self, canvas: Canvas) -> None:
        journey = journey_of(self.state.player.person)
        if journey.has_passengers:
            canvas.spot(draw_bus(canvas, canvas.region, load_of(journey)), "use('play alone')")
        else:
            super().draw(canvas)
