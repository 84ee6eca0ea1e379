"""The main widget of the replay viewer."""

from textual.geometry import Region

from engine.cards import Card
from engine.events import AnyRace
from engine.game import Game
from gorilla_tui.art import Size, ink, shape
from gorilla_tui.state.app_state import AppState
from gorilla_tui.state.effects import restarting_seat
from gorilla_tui.state.hand import in_order
from gorilla_tui.storage.replay import Replay
from gorilla_tui.text import words
from gorilla_tui.text.language import _
from gorilla_tui.tui.drawing.canvas import Canvas, card_sprite
from gorilla_tui.tui.drawing.hand_layout import fan
from gorilla_tui.tui.drawing.photo_finish import draw_photo_finish
from gorilla_tui.tui.widgets.board import draw_top_card
from gorilla_tui.tui.widgets.canvas_widget import CanvasWidget

SIDE_WIDTH = 30  # The width of the column for the pot and the commentary.


class ReplayView(CanvasWidget):
    """Shows one step of a finished game, with every hand face up and a clickable progress bar."""

    def __init__(self, state: AppState, replay: Replay) -> None:
        super().__init__(state)
        self.step = 0
        self.last = len(replay.steps) - 1
        self.races = {
            n: event
            for n, step in enumerate(replay.steps)
            for event in step.events
            if isinstance(event, AnyRace) and restarting_seat(event) is not None
        }
        self._replay = replay

    def draw(self, canvas: Canvas) -> None:
        palette, replay = canvas.palette, self._replay
        step = replay.steps[self.step]
        area = canvas.middle(min(canvas.width, 130), min(canvas.height, 52))
        if replay.honest:
            audit, style = _("✓ Nobody changed the cards in this game."), palette.good
        else:
            audit, style = _("! These are NOT the cards that were dealt."), palette.bad
        canvas.write(area.x + 1, area.y, audit, style)
        if variant := words.variant_name(replay.setup.rules):
            canvas.right(area.right - 1, area.y, f" {variant} ", palette.magic)
        self._draw_progress(canvas, Region(area.x + 1, area.bottom - 1, area.width - 2, 1))
        side = Region(area.right - SIDE_WIDTH - 1, area.y + 1, SIDE_WIDTH, area.height - 2)
        if race := self.races.get(self.step):
            laid_by, is_young = replay.steps[self.step - 1].game.turn, self.state.player.is_young
            draw_photo_finish(
                canvas,
                Region(side.x, side.y, SIDE_WIDTH, 11),
                replay.setup,
                race,
                laid_by,
                is_young,
            )
        else:
            pot = Region(side.x + 3, side.y, *Size.MEDIUM.value)
            draw_top_card(canvas, pot, Size.MEDIUM, step.game.top)
        lines = (words.commentary(event, replay.setup, replay.bot_won) for event in step.events)
        below_pot = Region(side.x, side.y + 12, SIDE_WIDTH, side.height - 12)
        canvas.paragraph(below_pot, "\n".join(lines), palette.text)
        hands = Region(area.x + 1, side.y, area.width - SIDE_WIDTH - 3, side.height)
        self._draw_hands(canvas, hands, step.game)

    def _draw_hands(self, canvas: Canvas, area: Region, game: Game) -> None:
        roomy = area.width >= 90 and area.height // len(game.hands) > Size.MEDIUM.height
        palette, size = canvas.palette, Size.MEDIUM if roomy else Size.SMALL
        rows_per_seat = min(area.height // len(game.hands), size.height + 2)
        for seat, hand in enumerate(game.hands):
            y = area.y + seat * rows_per_seat
            style = palette.lit if seat == game.turn else palette.plate
            arrow = ("▼" if game.direction == 1 else "▲") if seat == game.turn else " "
            canvas.fill(Region(area.x, y, area.width, 1), style)
            canvas.write(area.x, y, f"{arrow} {self._replay.setup.seats[seat].name}", style)
            called = "Gorilla! " if seat in game.called else ""
            canvas.right(area.right - 1, y, f"{called}{len(hand)}", style)
            cards = in_order(hand)
            if rows_per_seat < 5:
                # Only the top rows of each picture would fit, so the cards' names are clearer.
                below_name = Region(area.x, y + 1, area.width, max(rows_per_seat - 1, 1))
                _draw_names(canvas, below_name, cards)
                continue
            for card, x in zip(cards, fan(len(cards), area.width, size.width), strict=True):
                picture = card_sprite(card, size, canvas.look)
                canvas.blit(area.x + x, y + 1, picture, rows_per_seat - 1)

    def _draw_progress(self, canvas: Canvas, row: Region) -> None:
        palette, count = canvas.palette, f"{self.step + 1}/{self.last + 1}"
        width = canvas.right(row.right, row.y, count.rjust(9), palette.text) - row.x
        canvas.write(row.x, row.y, "─" * width, palette.faint)
        for x in range(width):
            step = round(x * self.last / max(width - 1, 1))
            canvas.spot(Region(row.x + x, row.y, 1, 1), f"go({step})")
        for step in (*self.races, self.step):
            x = row.x + step * (width - 1) // max(self.last, 1)
            mark, style = ("●", palette.title) if step == self.step else ("!", palette.bad)
            canvas.write(x, row.y, mark, style)
            canvas.spot(Region(x, row.y, 1, 1), f"go({step})")


def _draw_names(canvas: Canvas, area: Region, cards: list[Card]) -> None:
    across = max(-(-len(cards) // area.height), 3)
    width = area.width // across
    for n, card in enumerate(cards):
        mark = shape(card.colour, canvas.look) if card.colour else "?"
        style = ink(card.colour, canvas.look) if card.colour else canvas.palette.strong
        text = (mark + _(words.FIGURES[card.figure]))[: max(width - 1, 2)]
        canvas.write(area.x + n % across * width, area.y + n // across, text, style)
