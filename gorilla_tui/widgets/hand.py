"""The player's cards, fanned along the bottom of the window."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import accumulate

from rich.style import Style
from textual.geometry import Region

from engine.cards import DECK, Card
from engine.view import View
from gorilla_tui.art import Look, Size, card_picture
from gorilla_tui.text.language import _
from gorilla_tui.text.words import FIGURES
from gorilla_tui.widgets.canvas import Canvas, sprite

SLIVER = 2  # columns that still show a small card's colour and sign
MORE = 4  # columns for the count of cards that are out of sight
EDGE = Style(color="#14181a")
_PLACE = {card: place for place, card in enumerate(DECK)}


def in_order(cards: Iterable[Card]) -> list[Card]:
    return sorted(cards, key=_PLACE.__getitem__)


def fan(
    count: int, width: int, card: int, *favoured: Sequence[int], sliver: int = SLIVER
) -> list[int]:
    """Each card's offset within `width`. Spare room goes to each `favoured` group in turn."""
    steps = [sliver] * (count - 1)
    spare = width - card - sum(steps)
    for group, most in (*((group, card) for group in favoured), (range(count), card + 1)):
        for _column in range(most):
            for place in group:
                if spare > 0 and place < count - 1 and steps[place] < most:
                    steps[place] += 1
                    spare -= 1
    return list(accumulate(steps, initial=max(spare, 0) // 2))[:count]


def draw_hand(
    canvas: Canvas,
    area: Region,
    size: Size,
    view: View,
    cursor: int,
    arriving: Sequence[Card],
    choose: Callable[[int], object],
) -> dict[Card, Region]:
    """Draw all but the cards that are still `arriving`. Returns where each belongs."""
    hand, palette = in_order(view.hand), canvas.palette
    shown = range(len(hand))
    sliver = SLIVER + (size is not Size.SMALL or canvas.look is Look.ASCII)
    if (len(hand) - 2) * sliver + 2 * size.width > area.width:
        area = area.shrink((0, MORE, 0, MORE))
        room = (area.width - 2 * size.width) // sliver + 2
        first = min(max(cursor - room // 2, 0), len(hand) - room)
        shown = range(first, first + room)
        _draw_more(canvas, area, shown, len(hand), choose)
    playable = set(view.playable)
    bright = [n for n, place in enumerate(shown) if hand[place] in playable]
    crowded = len(shown) * (size.width * 2 // 3) > area.width
    favoured = ([cursor - shown.start], bright) if crowded else ()
    boxes, late = {}, list(arriving)
    offsets = fan(len(shown), area.width, size.width, *favoured, sliver=sliver)
    for place, x in zip(shown, offsets, strict=True):
        card = hand[place]
        chosen = place == cursor and (bool(playable) or not view.my_turn)
        box = boxes[card] = Region(area.x + x, area.y + (not chosen), size.width, size.height)
        canvas.spot(Region(box.x, area.y, box.width, area.height), partial(choose, place))
        if card in late:
            late.remove(card)
            continue
        dim = view.my_turn and card not in playable
        canvas.blit(box.x, box.y, sprite(card_picture, card, size, canvas.look, dim=dim))
        if crowded and canvas.palette.solid and place != cursor:
            # Without an edge, a run of one colour would look like one wide card.
            for y in range(box.y + 2, box.bottom):
                canvas.write(box.x, y, "▏", EDGE)
        if canvas.look is Look.MONO and size is Size.SMALL:
            # So few pixels with no colour don't tell a zebra from a tiger.
            name = _(FIGURES[card.figure])[: size.width - 1].ljust(size.width - 1)
            canvas.write(box.x + 1, box.bottom - 1, name, palette.faint if dim else palette.strong)
        if chosen:
            style = palette.title if card in playable else palette.faint
            canvas.write(box.x, box.bottom, "▀" * size.width, style)
        elif card in playable:
            canvas.write(
                box.x + (0 if crowded else size.width // 2 - 1), area.y, "▼", palette.title
            )
    return boxes


def _draw_more(
    canvas: Canvas, area: Region, shown: range, count: int, choose: Callable[[int], object]
) -> None:
    for x, hidden, text, place in (
        (area.x - MORE, shown.start, "◄{}", shown.start - 1),
        (area.right + 1, count - shown.stop, "{}►", shown.stop),
    ):
        if hidden:
            canvas.write(x, area.y + area.height // 2, text.format(hidden), canvas.palette.title)
            canvas.spot(Region(x, area.y, MORE - 1, area.height), partial(choose, place))
