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
from gorilla_tui.text.language import _, pgettext
from gorilla_tui.tui.drawing.canvas import Canvas, card_sprite
from gorilla_tui.tui.drawing.glyphs import wrapped
from gorilla_tui.tui.drawing.hand_layout import fan
from gorilla_tui.tui.drawing.photo_finish import draw_photo_finish
from gorilla_tui.tui.drawing.portraits import draw_portrait, largest_portrait
from gorilla_tui.tui.widgets.board import draw_top_card
from gorilla_tui.tui.widgets.canvas_widget import CanvasWidget
from net.model.faces import face_of

SIDE_WIDTH = 30  # The width of the column for the pot and the commentary.
LARGE_SIDE_WIDTH = 50


class ReplayView(CanvasWidget):
    """Shows one step of a finished game, with every hand face up and a clickable progress bar."""

    def __init__(self, state: AppState, replay: Replay) -> None:
        super().__init__(state)
        self.load(replay)

    def load(self, replay: Replay) -> None:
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
        area = canvas.region
        if replay.honest:
            canvas.write(1, 0, pgettext("see the last game again", "Replay"), palette.title)
        else:
            canvas.write(1, 0, _("! These are NOT the cards that were dealt."), palette.bad)
        if variant := words.variant_name(replay.setup.rules):
            canvas.right(area.right - 1, area.y, f" {variant} ", palette.magic)
        self._draw_progress(canvas, Region(area.x + 1, area.bottom - 1, area.width - 2, 1))
        is_large = area.width >= 170 and area.height >= 44
        size, width = (Size.LARGE, LARGE_SIDE_WIDTH) if is_large else (Size.MEDIUM, SIDE_WIDTH)
        side = Region(area.right - width - 1, area.y + 1, width, area.height - 2)
        top, below_pot = side.split_horizontal(size.height + 1)
        if race := self.races.get(self.step):
            laid_by, is_young = replay.steps[self.step - 1].game.turn, self.state.player.is_young
            chart = top.shrink((0, 0, 1, 0))
            draw_photo_finish(canvas, chart, replay.setup, race, laid_by, is_young)
        else:
            pot = Region(side.x + (width - size.width) // 2, side.y, *size.value)
            draw_top_card(canvas, pot, size, step.game.top)
        self._draw_story(canvas, below_pot)
        hands = Region(area.x + 1, side.y, area.width - width - 3, side.height)
        self._draw_hands(canvas, hands, step.game)

    def _draw_story(self, canvas: Canvas, area: Region) -> None:
        """Tell what happened at this step, and below that, at as many earlier steps as fit."""
        replay, y = self._replay, area.y
        for number in range(self.step, max(self.step - area.height, -1), -1):
            events = replay.steps[number].events
            text = "\n".join(words.commentary(e, replay.setup, replay.bot_won) for e in events)
            is_current = number == self.step
            if not is_current and y + len(wrapped(text, area.width)) > area.bottom:
                return
            style = canvas.palette.strong if is_current else canvas.palette.faint
            y = canvas.paragraph(area.shrink((y - area.y, 0, 0, 0)), text, style) + is_current

    def _draw_hands(self, canvas: Canvas, area: Region, game: Game) -> None:
        palette, rows_per_seat = canvas.palette, area.height // len(game.hands)
        size = Size.MEDIUM if area.width >= 90 and rows_per_seat >= 9 else Size.SMALL
        portrait = largest_portrait(area.width // 6, rows_per_seat - 1) if area.width > 70 else None
        rows_per_seat = min(rows_per_seat, size.height + 5)
        whole, area = area, area.shrink((0, 0, 0, portrait.width + 3 if portrait else 0))
        for seat, hand in enumerate(game.hands):
            y, member = area.y + seat * rows_per_seat, self._replay.setup.seats[seat]
            style = palette.lit if seat == game.turn else palette.plate
            arrow = ("▼" if game.direction == 1 else "▲") if seat == game.turn else " "
            canvas.fill(Region(whole.x, y, whole.width, 1), style)
            canvas.write(whole.x, y, f"{arrow} {member.name}", style)
            called = "Gorilla! " if seat in game.called else ""
            canvas.right(area.right - 1, y, f"{called}{len(hand)}", style)
            if portrait:
                if palette.solid:
                    rows = min(size.height, rows_per_seat - 1)
                    canvas.fill(Region(whole.x, y + 1, portrait.width + 2, rows), style)
                draw_portrait(canvas, whole.x + 1, y + 1, face_of(member), portrait)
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
