"""The screen of the practice round, which teaches the game in short lessons."""

from collections.abc import Collection, Sequence

from textual.app import ComposeResult
from textual.geometry import Region

from gorilla_tui.state.hand import in_order, must_draw
from gorilla_tui.state.hints import warns_of_early_slap
from gorilla_tui.state.lessons import GORILLAS_SEAT
from gorilla_tui.tui.drawing.canvas import Canvas
from gorilla_tui.tui.drawing.confetti import draw_confetti
from gorilla_tui.tui.drawing.pointer import draw_arrow, draw_pictures_near
from gorilla_tui.tui.screens.table import ScreenWithAHand
from gorilla_tui.tui.widgets.board import PracticeBoard
from gorilla_tui.tui.widgets.hand import Hand
from gorilla_tui.tui.widgets.interruption import ClaimBar
from gorilla_tui.tui.widgets.key_bar import KeyBar
from gorilla_tui.tui.widgets.prompt_bar import PromptBar

_LESSON_ACTIONS = {"card": "play", "draw": "use('draw')", "slap": "slap"}


class PracticeScreen(ScreenWithAHand):
    """The playing screen for the practice round, with the lesson's text and an arrow as a hint."""

    def compose(self) -> ComposeResult:
        yield PracticeBoard(self.state)
        yield from super().compose()
        yield ClaimBar(self.state)

    def highlighted_actions(self) -> Collection[str]:
        practice_round, view = self.state.player.practice_round, self.table.scene.view
        if practice_round is None or view is None or practice_round.passed:
            return []
        if view.playable and self._cursor.card(view) not in view.playable:
            return []  # Enter is not the key to press until the learner has chosen a card.
        return [_LESSON_ACTIONS.get(practice_round.lesson.control, "")]

    def overlay(self, canvases: Sequence[Canvas]) -> None:
        super().overlay(canvases)
        player = self.state.player
        for canvas in canvases:
            self._draw_hint(canvas)
            if player.practice_round and player.practice_round.finished and player.animated:
                draw_confetti(canvas, self.table.effects.won_at)

    def _draw_hint(self, canvas: Canvas) -> None:
        """Point at what the lesson asks the player to act on, and show the key to press."""
        practice_round, view = self.state.player.practice_round, self.table.scene.view
        if practice_round is None or view is None or practice_round.passed:
            return
        board, hand = self.query_one(PracticeBoard), self.query_one(Hand)
        ring, control = board.ring(view), practice_round.lesson.control
        cards = {
            card: Region(hand.region.x + box.x, hand.region.y, box.width, hand.region.height)
            for card, box in hand.boxes.items()
        }
        card = next(iter(view.playable or view.hand), None)
        if control == "slap":  # The race screen shows the space bar, once it is time to press it.
            is_early = warns_of_early_slap(self.state.player, canvas)
            target = ring.plates[GORILLAS_SEAT].box
            pictures = ["too early" if is_early else "watch"]
        elif control == "catch":
            target, pictures = ring.plates[view.lapsed[0]].box, ["catch", "c"]
        elif must_draw(view):
            target, pictures = ring.pile.grow((0, 0, 1, 0)), ["enter"]
        elif card not in cards:
            return
        elif control == "call":
            target, pictures = cards[card], ["call", "g"]
        else:
            steps = in_order(view.hand).index(card) - self._cursor.index
            target = cards[card]
            pictures = ["left" if steps < 0 else "right" if steps > 0 else "enter"]
        is_card = target in cards.values()
        # The net and the shouting gorilla take the arrow's place, since an arrow at a card would
        # tell a child to lay that card. An arrow would also cover the reason for a refusal.
        if control not in ("catch", "call") and not canvas.before(self.table.refusal.until):
            arrow = draw_arrow(canvas, target, from_below=not is_card)
            target = target if is_card else arrow
        taken = (
            board.lesson_box,
            ring.pile.grow((1, 0, 1, 0)),
            *(plate.box for plate in ring.plates.values()),
            self.query_one(PromptBar).region,
            *cards.values(),
            self.query_one(KeyBar).region,
        )
        draw_pictures_near(canvas, pictures, target, ring.pot, taken)
