"""The screen of the practice round, which teaches the game in short lessons."""

from collections.abc import Collection, Sequence

from textual.app import ComposeResult

from engine.events import Caught
from gorilla_tui.state.hand import in_order, must_draw
from gorilla_tui.state.lessons import GORILLAS_SEAT
from gorilla_tui.tui.drawing.canvas import Canvas
from gorilla_tui.tui.drawing.confetti import draw_confetti
from gorilla_tui.tui.drawing.pointer import draw_pointer
from gorilla_tui.tui.screens.table import ScreenWithAHand
from gorilla_tui.tui.widgets.board import PracticeBoard
from gorilla_tui.tui.widgets.hand import Hand
from gorilla_tui.tui.widgets.interruption import ClaimBar

_LESSON_KEYS = {"card": "enter", "draw": "enter", "slap": "space", "catch": "c", "call": "g"}
_LESSON_ACTIONS = {"card": "play", "draw": "use('draw')", "slap": "slap"}


class PracticeScreen(ScreenWithAHand):
    """The playing screen for the practice round, with the lesson's text and an arrow as a hint."""

    def compose(self) -> ComposeResult:
        yield PracticeBoard(self.state)
        yield from super().compose()
        yield ClaimBar(self.state)

    def highlighted_actions(self) -> Collection[str]:
        practice_round = self.state.player.practice_round
        if practice_round and not practice_round.passed:
            return [_LESSON_ACTIONS.get(practice_round.lesson.control, "")]
        return []

    def overlay(self, canvases: Sequence[Canvas]) -> None:
        super().overlay(canvases)
        player = self.state.player
        for canvas in canvases:
            # The arrow is hidden while a refusal is showing, because it would cover the refusal.
            if not canvas.before(self.table.refusal.until):
                self._draw_hint(canvas)
            if player.practice_round and player.practice_round.finished and player.animated:
                draw_confetti(canvas, self.table.effects.won_at)

    def _draw_hint(self, canvas: Canvas) -> None:
        """Point at what the lesson asks the player to act on, and show the key to press.

        Before a slap, the arrow points at the seat to watch. The race screen shows the space bar.
        """
        practice_round, view = self.state.player.practice_round, self.table.scene.view
        if practice_round is None or view is None or practice_round.passed:
            return
        board, hand = self.query_one(PracticeBoard), self.query_one(Hand)
        wanted = _LESSON_KEYS[practice_round.lesson.control]
        if wanted == "space":
            draw_pointer(canvas, board.ring(view).plates[GORILLAS_SEAT], "watch", from_below=True)
        elif practice_round.lesson.goal is Caught:
            draw_pointer(canvas, board.ring(view).plates[view.lapsed[0]], wanted, from_below=True)
        elif must_draw(view):
            draw_pointer(canvas, board.ring(view).pile.grow((0, 0, 1, 0)), wanted, from_below=True)
        elif (card := next(iter(view.playable or view.hand), None)) in hand.boxes:
            steps = in_order(view.hand).index(card) - self._cursor.index
            wanted = "left" if steps < 0 else "right" if steps > 0 else wanted
            box = hand.boxes[card]
            draw_pointer(canvas, box.translate(hand.region.offset - (0, box.y)), wanted)
