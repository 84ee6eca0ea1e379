"""The bar that tells a seated player what to do now."""

from gorilla_tui.state.advice import prompt
from gorilla_tui.state.app_state import AppState
from gorilla_tui.state.hand import HandCursor
from gorilla_tui.tui.drawing.canvas import Canvas
from gorilla_tui.tui.widgets.canvas_widget import CanvasWidget


class PromptBar(CanvasWidget):
    """The row above the hand, which lights up on the player's turn and says what to do."""

    def __init__(self, state: AppState, cursor: HandCursor) -> None:
        super().__init__(state)
        self._cursor = cursor

    def draw(self, canvas: Canvas) -> None:
        palette = canvas.palette
        if (view := self.table.scene.view) is None or view.seat is None:
            return
        style = palette.lit if view.my_turn else palette.panel
        canvas.fill(canvas.region, style)
        text, mood = prompt(self.table, view, self._cursor, canvas)
        # In practice, the lesson says what to do, and the lesson's arrow is drawn over this row.
        if mood or not self.state.player.practice_round:
            canvas.tag(canvas.region, 0, text, palette.for_mood(mood) if mood else style)
