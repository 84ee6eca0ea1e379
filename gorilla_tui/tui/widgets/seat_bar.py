"""The bar for the player's own seat."""

from rich.cells import cell_len

from gorilla_tui.state.advice import prompt
from gorilla_tui.state.app_state import AppState
from gorilla_tui.state.hand import HandCursor
from gorilla_tui.text import units
from gorilla_tui.tui.drawing.canvas import Canvas
from gorilla_tui.tui.drawing.plate import draw_link_quality, mood_style
from gorilla_tui.tui.widgets.canvas_widget import CanvasWidget


class SeatBar(CanvasWidget):
    """The row above the hand, with the player's name, card count and link, and what to do now."""

    def __init__(self, state: AppState, cursor: HandCursor) -> None:
        super().__init__(state)
        self._cursor = cursor

    def draw(self, canvas: Canvas) -> None:
        table, scene, palette = self.table, self.table.scene, canvas.palette
        if (view := scene.view) is None or view.seat is None:
            return
        me, style = table.seats[view.seat], palette.lit if view.my_turn else palette.plate
        canvas.fill(canvas.region, style)
        x = canvas.write(1, 0, f"{me.name} ({len(view.hand)}) ", style)
        end = draw_link_quality(canvas, canvas.width - 1, 0, me, style) - 1
        if view.my_turn and scene.bot_moves_at is not None:
            seconds = canvas.seconds_until(scene.bot_moves_at)
            end = canvas.right(end, 0, f" {units.seconds(seconds)} ", palette.alarm)
        if (badge := table.effects.badges.get(me.name)) and canvas.before(badge.until):
            x = canvas.write(x, 0, f" {badge.text} ", mood_style(palette, badge.mood))
        elif view.seat in view.called:
            x = canvas.write(x, 0, " Gorilla! ", palette.cheer)
        text, mood = prompt(table, view, self._cursor, canvas)
        # In practice, the lesson says what to do, and the lesson's arrow is drawn over this row.
        if self.state.player.practice_round and not mood:
            return
        text, style = f" {text} ", mood_style(palette, mood) if mood else style
        # A long message starts further left and covers the player's name, so that it is not cut.
        x = max(min(max(x, (canvas.width - cell_len(text)) // 2), end - cell_len(text)), 0)
        canvas.write(x, 0, text, style, canvas.width - x)
