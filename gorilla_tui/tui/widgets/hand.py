"""The widget for the player's hand."""

from rich.cells import cell_len
from rich.style import Style
from textual import geometry
from textual.geometry import Region

from engine.cards import Card
from engine.view import View
from gorilla_tui.art import Look, Size, shape
from gorilla_tui.art.marks import label_style
from gorilla_tui.state.app_state import AppState
from gorilla_tui.state.hand import HandCursor, in_order
from gorilla_tui.text.language import _
from gorilla_tui.text.words import FIGURES
from gorilla_tui.tui.drawing.canvas import Canvas, Sprite, card_sprite
from gorilla_tui.tui.drawing.hand_layout import Arrangement, hand_layout
from gorilla_tui.tui.widgets.canvas_widget import CanvasWidget

EDGE = Style(color="#14181a")
# The least height of a window in which the hand has medium cards, for up to four seats and for
# more. In a lower window, medium cards would leave too little room for the seats' portraits.
MEDIUM_CARDS_HEIGHT, MEDIUM_CARDS_HEIGHT_WITH_MANY_SEATS = 30, 35


def hand_card_size(window: geometry.Size, seats: int) -> Size:
    needed = MEDIUM_CARDS_HEIGHT_WITH_MANY_SEATS if seats > 4 else MEDIUM_CARDS_HEIGHT
    return Size.MEDIUM if window.width >= 116 and window.height >= needed else Size.SMALL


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
        return hand_card_size(viewport, len(self.table.seats)).height + 1

    def drawing_inputs(self) -> object:
        cursor = self._cursor.index, self._cursor.ignoring_until
        return self.table, self.table.version, cursor, self.state.settings.values

    def draw(self, canvas: Canvas) -> None:
        if (view := self.table.scene.view) is None:
            return
        hand, cursor = in_order(view.hand), self._cursor.index
        # With no colour and so few pixels, a zebra looks like a tiger, so each card is also named.
        names = [cell_len(_(FIGURES[card.figure])) for card in hand if canvas.look is Look.MONO]
        chosen = cursor if view.playable or not view.my_turn else -1
        layout = hand_layout(canvas.region, len(hand), chosen, max(names, default=0))
        flights = self.table.effects.flying(canvas.now)
        arriving = [f.card for f in flights if f.target == view.seat and canvas.before(f.end)]
        self.boxes = {hand[index]: box for index, box in layout.boxes.items()}
        for index, box in layout.boxes.items():
            card, is_chosen = hand[index], index == chosen
            is_in_one_row = layout.arrangement is Arrangement.ONE_ROW
            column = Region(box.x, 0, box.width, canvas.height)
            canvas.spot(column if is_in_one_row else box, f"play({index})")
            if card in arriving:
                arriving.remove(card)
            elif layout.arrangement is Arrangement.LIST:
                _draw_label(canvas, box, card, view, is_chosen)
            else:
                is_overlapping = index > 0 and box.overlaps(layout.boxes[index - 1])
                _draw_card(canvas, box, layout.size, card, view, is_overlapping)
                mark = _mark_above_or_below if is_in_one_row else _mark_on_card
                mark(canvas, box, card in view.playable, is_chosen)
        if hand and layout.arrangement is Arrangement.LIST:
            picture = Region(0, (canvas.height - Size.SMALL.height) // 2, *Size.SMALL.value)
            canvas.blit(*picture.offset, _sprite(canvas, hand[cursor], Size.SMALL, view))
            canvas.spot(picture, f"play({cursor})")
        if cursor in layout.boxes and canvas.before(self._cursor.ignoring_until):
            _cross_out(canvas, layout.boxes[cursor])


def _cross_out(canvas: Canvas, box: Region) -> None:
    """Draw a band of crosses over a card, to show a player who can't read that nothing happened."""
    crosses = ("× " * (box.width // 2 - 1)).center(box.width)
    canvas.write(box.x, box.y + box.height // 2, crosses, canvas.palette.alarm)


def _is_dimmed(card: Card, view: View) -> bool:
    return view.my_turn and view.why_not(card) is not None


def _sprite(canvas: Canvas, card: Card, size: Size, view: View) -> Sprite:
    return card_sprite(card, size, canvas.look, dim=_is_dimmed(card, view))


def _draw_card(
    canvas: Canvas, box: Region, size: Size, card: Card, view: View, is_overlapping: bool
) -> None:
    palette = canvas.palette
    canvas.blit(box.x, box.y, _sprite(canvas, card, size, view))
    if is_overlapping and palette.solid:
        # Without a dark edge, overlapping cards of one colour would look like one wide card.
        for y in range(box.y + 2, box.bottom):
            canvas.write(box.x, y, "▏", EDGE)
    if canvas.look is Look.MONO and size is Size.SMALL:
        style = palette.faint if _is_dimmed(card, view) else palette.strong
        canvas.write(box.x, box.bottom - 1, _(FIGURES[card.figure]).center(size.width), style)


def _mark_above_or_below(canvas: Canvas, box: Region, is_playable: bool, is_chosen: bool) -> None:
    style = canvas.palette.title if is_playable else canvas.palette.faint
    if is_chosen:
        canvas.write(box.x, box.bottom, "▀" * box.width, style)
    elif is_playable:
        canvas.write(box.x + box.width // 2 - 1, box.y - 1, "▼", style)


def _mark_on_card(canvas: Canvas, box: Region, is_playable: bool, is_chosen: bool) -> None:
    if is_chosen:
        canvas.write(
            box.x, box.y + 2, "►►", canvas.palette.lit if is_playable else canvas.palette.cap
        )


def _draw_label(canvas: Canvas, box: Region, card: Card, view: View, is_chosen: bool) -> None:
    """Name a card in a list, after its colour's shape."""
    palette, look = canvas.palette, canvas.look
    mark = shape(card.colour, look) if card.colour else "?"
    style = label_style(card.colour, look, dim=_is_dimmed(card, view))
    text = f"{mark} {_(FIGURES[card.figure])}".ljust(box.width - 1)
    canvas.write(box.x + 1, box.y, text, style)
    if is_chosen:
        canvas.write(box.x, box.y, "►", palette.lit)
        canvas.write(box.x + 2, box.y, text[1:], style + Style(reverse=True))
    elif _is_dimmed(card, view) and not palette.solid:
        canvas.write(box.x, box.y, "░", palette.faint)  # Some terminals ignore faint text.
