"""The widget for the player's hand, and the layout of overlapping cards."""

from collections.abc import Sequence
from itertools import accumulate

from rich.style import Style
from textual import geometry
from textual.geometry import Region

from engine.cards import Card
from engine.view import View
from gorilla_tui.art import Look, Size
from gorilla_tui.state.app_state import AppState
from gorilla_tui.state.hand import HandCursor, in_order
from gorilla_tui.text.language import _
from gorilla_tui.text.words import FIGURES
from gorilla_tui.tui.drawing.canvas import Canvas, card_sprite
from gorilla_tui.tui.widgets.canvas_widget import CanvasWidget

SLIVER = 2  # The fewest columns of a small card that still show its colour and its sign.
HIDDEN_COUNT_WIDTH = 4  # The columns at each end for the number of cards that do not fit.
EDGE = Style(color="#14181a")


def fan(
    count: int, width: int, card: int, *favoured: Sequence[int], sliver: int = SLIVER
) -> list[int]:
    """Return the x offset of each of `count` overlapping cards, `card` columns wide, in `width`.

    At least `sliver` columns of each card show. Spare columns go first to each group of card
    indexes in `favoured`, and then to all the cards.
    """
    steps = [sliver] * (count - 1)
    spare = width - card - sum(steps)
    for group, most in (*((group, card) for group in favoured), (range(count), card + 1)):
        for _column in range(most):
            for index in group:
                if spare > 0 and index < count - 1 and steps[index] < most:
                    steps[index] += 1
                    spare -= 1
    return list(accumulate(steps, initial=max(spare, 0) // 2))[:count]


def prepare_card_pictures(card: Card, look: Look) -> None:
    """Cache a card's sprites: small in the hand, both bright and dimmed, and medium on the pot."""
    for size, dim in ((Size.SMALL, False), (Size.SMALL, True), (Size.MEDIUM, False)):
        card_sprite(card, size, look, dim)


class Hand(CanvasWidget):
    """The widget that shows the player's cards, fanned along the bottom of the window."""

    def __init__(self, state: AppState, cursor: HandCursor) -> None:
        super().__init__(state)
        # The region of each card on show, including a card that is still flying to the hand.
        self.boxes: dict[Card, Region] = {}
        self._cursor = cursor

    def get_content_height(
        self, container: geometry.Size, viewport: geometry.Size, width: int
    ) -> int:
        roomy = viewport.width >= 118 and viewport.height >= 30
        return (Size.MEDIUM if roomy else Size.SMALL).height + 1

    def drawing_inputs(self) -> object:
        cursor = self._cursor.index, self._cursor.ignoring_until
        return self.table, self.table.version, cursor, self.state.settings.values

    def draw(self, canvas: Canvas) -> None:
        if (view := self.table.scene.view) is None:
            return
        hand, cursor, area = in_order(view.hand), self._cursor.index, canvas.region
        size = Size.MEDIUM if area.height > Size.MEDIUM.height else Size.SMALL
        shown = range(len(hand))
        sliver = SLIVER + 1 if size is not Size.SMALL or canvas.look is Look.ASCII else SLIVER
        if (len(hand) - 2) * sliver + 2 * size.width > area.width:
            area = area.shrink((0, HIDDEN_COUNT_WIDTH, 0, HIDDEN_COUNT_WIDTH))
            room = (area.width - 2 * size.width) // sliver + 2
            first = min(max(cursor - room // 2, 0), len(hand) - room)
            shown = range(first, first + room)
            _draw_hidden_counts(canvas, area, shown, len(hand))
        playable = set(view.playable)
        playable_positions = [n for n, index in enumerate(shown) if hand[index] in playable]
        crowded = len(shown) * (size.width * 2 // 3) > area.width
        favoured = ([cursor - shown.start], playable_positions) if crowded else ()
        flights = self.table.effects.flying(canvas.now)
        arriving = [f.card for f in flights if f.target == view.seat and canvas.before(f.end)]
        offsets = fan(len(shown), area.width, size.width, *favoured, sliver=sliver)
        self.boxes = {}
        for index, x in zip(shown, offsets, strict=True):
            card = hand[index]
            chosen = index == cursor and (bool(playable) or not view.my_turn)
            box = self.boxes[card] = Region(area.x + x, 0 if chosen else 1, *size.value)
            canvas.spot(Region(box.x, 0, box.width, area.height), f"play({index})")
            if card in arriving:
                arriving.remove(card)
                continue
            _draw_card(canvas, box, size, card, view, edged=crowded and index != cursor)
            if chosen:
                style = canvas.palette.title if card in playable else canvas.palette.faint
                canvas.write(box.x, box.bottom, "▀" * size.width, style)
            elif card in playable:
                x = box.x + (0 if crowded else size.width // 2 - 1)
                canvas.write(x, 0, "▼", canvas.palette.title)
        if hand and canvas.before(self._cursor.ignoring_until):
            _cross_out(canvas, self.boxes[hand[cursor]])


def _cross_out(canvas: Canvas, box: Region) -> None:
    """Draw a band of crosses over a card, to show a player who can't read that nothing happened."""
    crosses = ("× " * (box.width // 2 - 1)).center(box.width)
    canvas.write(box.x, box.y + box.height // 2, crosses, canvas.palette.alarm)


def _draw_card(
    canvas: Canvas, box: Region, size: Size, card: Card, view: View, edged: bool
) -> None:
    palette, dim = canvas.palette, view.my_turn and view.why_not(card) is not None
    canvas.blit(box.x, box.y, card_sprite(card, size, canvas.look, dim=dim))
    if edged and palette.solid:
        # Without a dark edge, overlapping cards of one colour would look like one wide card.
        for y in range(box.y + 2, box.bottom):
            canvas.write(box.x, y, "▏", EDGE)
    if canvas.look is Look.MONO and size is Size.SMALL:
        # With no colour and so few pixels, a zebra looks like a tiger, so the name is written too.
        name = _(FIGURES[card.figure])[: size.width - 1].ljust(size.width - 1)
        canvas.write(box.x + 1, box.bottom - 1, name, palette.faint if dim else palette.strong)


def _draw_hidden_counts(canvas: Canvas, area: Region, shown: range, count: int) -> None:
    for x, hidden, text, index in (
        (area.x - HIDDEN_COUNT_WIDTH, shown.start, "◄{}", shown.start - 1),
        (area.right + 1, count - shown.stop, "{}►", shown.stop),
    ):
        if hidden:
            canvas.write(x, area.height // 2, text.format(hidden), canvas.palette.title)
            canvas.spot(Region(x, 0, HIDDEN_COUNT_WIDTH - 1, area.height), f"play({index})")
