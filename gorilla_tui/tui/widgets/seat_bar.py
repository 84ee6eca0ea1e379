"""The player's own seat: a bar above the hand, which says what to do."""

from rich.cells import cell_len

from gorilla_tui.state.advice import prompt
from gorilla_tui.state.app_state import AppState
from gorilla_tui.state.hand import HandCursor
from gorilla_tui.text import units
from gorilla_tui.tui.drawing.canvas import Canvas
from gorilla_tui.tui.drawing.plate import draw_link, mood_style
from gorilla_tui.tui.widgets.canvas_widget import CanvasWidget


class SeatBar(CanvasWidget):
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
        end = draw_link(canvas, canvas.width - 1, 0, me, style) - 1
        if view.my_turn and scene.bot_moves_at is not None:
            seconds = canvas.seconds_until(scene.bot_moves_at)
            end = canvas.right(end, 0, f" {units.seconds(seconds)} ", palette.alarm)
        if (badge := table.effects.badges.get(me.name)) and canvas.before(badge.until):
            x = canvas.write(x, 0, f" {badge.text} ", mood_style(palette, badge.mood))
        elif view.seat in view.called:
            x = canvas.write(x, 0, " Gorilla! ", palette.cheer)
        text, mood = prompt(table, view, self._cursor, canvas)
        if (
            self.state.player.practice_round and not mood
        ):  # it has its own words, and its arrow goes here
            return
        text, style = f" {text} ", mood_style(palette, mood) if mood else style
        # A long message takes the place of our name, rather than be cut.
        x = max(min(max(x, (canvas.width - cell_len(text)) // 2), end - cell_len(text)), 0)
        canvas.write(x, 0, text, style, canvas.width - x)
