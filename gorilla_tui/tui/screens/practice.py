"""The real table, with a coach's words above it."""

from collections.abc import Collection, Sequence

from textual.app import ComposeResult

from engine.events import Caught
from gorilla_tui.state.hand import in_order, must_draw
from gorilla_tui.state.lessons import GORILLAS_SEAT
from gorilla_tui.tui.drawing.canvas import Canvas
from gorilla_tui.tui.drawing.confetti import draw_confetti
from gorilla_tui.tui.drawing.pointer import draw_pointer
from gorilla_tui.tui.screens.table import Playing
from gorilla_tui.tui.widgets.board import LearnersBoard
from gorilla_tui.tui.widgets.hand import Hand

_KEYS = {"card": "enter", "draw": "enter", "slap": "space", "catch": "c", "call": "g"}
_ACTIONS = {"card": "play", "draw": "use('draw')", "slap": "slap"}


class Practice(Playing):
    def compose(self) -> ComposeResult:
        yield LearnersBoard(self.state)
        yield from super().compose()

    def lit(self) -> Collection[str]:
        coach = self.state.player.coach
        return [_ACTIONS.get(coach.lesson.control, "")] if coach and not coach.passed else []

    def overlay(self, canvases: Sequence[Canvas]) -> None:
        super().overlay(canvases)
        player = self.state.player
        for canvas in canvases:
            if not canvas.before(self.table.refusal.until):  # The arrow would cover a refusal.
                self._point(canvas)
            if player.coach and player.coach.finished and player.animated:
                draw_confetti(canvas, self.table.effects.won_at)

    def _point(self, canvas: Canvas) -> None:
        """The gorilla's own screen shows the key that slaps."""
        coach, view = self.state.player.coach, self.table.scene.view
        if coach is None or view is None or coach.passed:
            return
        board, hand = self.query_one(LearnersBoard), self.query_one(Hand)
        wanted = _KEYS[coach.lesson.control]
        if wanted == "space":
            draw_pointer(canvas, board.ring(view).plates[GORILLAS_SEAT], "watch", from_below=True)
        elif coach.lesson.goal is Caught:
            draw_pointer(canvas, board.ring(view).plates[view.lapsed[0]], wanted, from_below=True)
        elif must_draw(view):
            draw_pointer(canvas, board.ring(view).pile.grow((0, 0, 1, 0)), wanted, from_below=True)
        elif (card := next(iter(view.playable or view.hand), None)) in hand.boxes:
            steps = in_order(view.hand).index(card) - self._cursor.place
            wanted = "left" if steps < 0 else "right" if steps > 0 else wanted
            box = hand.boxes[card]
            draw_pointer(canvas, box.translate(hand.region.offset - (0, box.y)), wanted)
