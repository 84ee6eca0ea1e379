"""What players and spectators both see: the ring, its seats, the piles and cards in flight."""

from collections.abc import Callable

from textual.geometry import Region

from engine.cards import Card
from engine.game import Need
from engine.view import View
from gorilla_tui.art import Size, back_picture, card_picture
from gorilla_tui.state.effects import Flight, Pile
from gorilla_tui.state.table_state import TableState
from gorilla_tui.text.language import _
from gorilla_tui.widgets.canvas import Canvas, sprite
from gorilla_tui.widgets.plate import draw_plate, mood_style
from gorilla_tui.widgets.ring import Ring, draw_road


def draw_ring(canvas: Canvas, ring: Ring, sitting: TableState, view: View) -> None:
    draw_road(canvas, ring.road, view.direction, canvas.before(sitting.effects.turning_until))
    for seat, box in ring.plates.items():
        draw_plate(canvas, box, sitting, view, seat)


def draw_piles(canvas: Canvas, ring: Ring, sitting: TableState, view: View) -> None:
    palette, pile = canvas.palette, ring.pile
    if view.pile:
        canvas.blit(pile.x, pile.y, sprite(back_picture, ring.pile_size, canvas.look))
    else:
        canvas.border(pile, palette.felt)
    canvas.centre(pile, pile.bottom, str(view.pile), palette.felt)
    landing = next((f for f in sitting.effects.flying(canvas.now) if f.target is Pile.POT), None)
    draw_top(canvas, ring.pot, ring.pot_size, landing.covers if landing else view.top)
    if view.need in (Need.OPENING, Need.RESTART, Need.AFTER_JOKER) and not landing:
        joker = view.need is Need.AFTER_JOKER
        text = _("Any animal or gorilla") if joker else _("Any animal")
        y = ring.pot.bottom - 1 if view.top else ring.pot.y + ring.pot.height // 2
        canvas.tag(ring.pot, y, text, palette.magic)


def draw_top(canvas: Canvas, box: Region, size: Size, card: Card | None) -> None:
    if card is None:
        canvas.border(box, canvas.palette.felt)
    else:
        canvas.blit(box.x, box.y, sprite(card_picture, card, size, canvas.look))


def draw_ribbon(canvas: Canvas, ring: Ring, sitting: TableState) -> None:
    """The moment's headline, across the foot of the piles."""
    ribbon = sitting.effects.ribbon
    if ribbon and canvas.before(ribbon.until):
        box = Region(ring.centre.x, ring.centre.bottom - 3, ring.centre.width, 3)
        style = mood_style(canvas.palette, ribbon.mood)
        canvas.panel(box, style if canvas.palette.coloured else canvas.palette.strong)
        canvas.centre(box.shrink((0, 1, 0, 1)), box.y + 1, ribbon.text, style)


def draw_flights(
    canvas: Canvas, ring: Ring, sitting: TableState, in_hand: Callable[[Card | None], Region]
) -> None:
    def place(flight: Flight, end: Pile | int) -> tuple[float, float]:
        if isinstance(end, Pile):
            return (ring.pot if end is Pile.POT else ring.pile).center
        return (ring.plates.get(end) or in_hand(flight.card)).center

    for flight in sitting.effects.flying(canvas.now):
        if canvas.before(flight.start):
            continue
        canvas.animate()
        gone = 1 - (1 - (canvas.now - flight.start) / (flight.end - flight.start)) ** 2
        size = Size.MEDIUM if flight.target is Pile.POT and gone > 0.7 else Size.SMALL
        (x0, y0), (x1, y1) = place(flight, flight.source), place(flight, flight.target)
        x, y = x0 + (x1 - x0) * gone - size.width / 2, y0 + (y1 - y0) * gone - size.height / 2
        if flight.card is None:
            picture = sprite(back_picture, size, canvas.look)
        else:
            picture = sprite(card_picture, flight.card, size, canvas.look)
        canvas.blit(round(x), round(y), picture)
