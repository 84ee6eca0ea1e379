"""Cards on their way across the window, over whichever widgets they pass."""

from collections.abc import Sequence

from textual.geometry import Region

from gorilla_tui.art import Size, back_picture
from gorilla_tui.state.effects import Flight, Pile
from gorilla_tui.tui.drawing.canvas import Canvas, card_sprite, sprite
from gorilla_tui.tui.widgets.board import Board
from gorilla_tui.tui.widgets.hand import Hand


def draw_flights(canvases: Sequence[Canvas], board: Board, hand: Hand | None = None) -> None:
    """The first canvas is the board's."""
    first = canvases[0]
    view, flights = board.table.scene.view, board.table.effects.flying(first.now)
    if view is None or not flights:
        return
    ring = board.ring(view)
    on_board: dict[Pile | int, Region] = {Pile.POT: ring.pot, Pile.DRAW: ring.pile}
    on_board.update(ring.plates.items())

    def place(flight: Flight, end: Pile | int) -> tuple[float, float]:
        if end in on_board or hand is None:
            box = on_board[end].translate(-first.window.offset)
        elif flight.card in hand.boxes:
            box = hand.boxes[flight.card].translate(hand.region.offset)
        else:
            box = hand.region
        return box.center

    # Cards pass beneath the seats, whose names must stay in sight.
    seats = [first.copy(plate) for plate in ring.plates.values()]
    for flight in flights:
        if first.before(flight.start):
            continue
        first.animate()
        gone = 1 - (1 - (first.now - flight.start) / (flight.end - flight.start)) ** 2
        size = Size.MEDIUM if flight.target is Pile.POT and gone > 0.7 else Size.SMALL
        (x0, y0), (x1, y1) = place(flight, flight.source), place(flight, flight.target)
        x, y = x0 + (x1 - x0) * gone - size.width / 2, y0 + (y1 - y0) * gone - size.height / 2
        if flight.card is None:
            picture = sprite(back_picture, size, first.look)
        else:
            picture = card_sprite(flight.card, size, first.look)
        for canvas in canvases:
            canvas.blit(canvas.window.x + round(x), canvas.window.y + round(y), picture)
    for cells in seats:
        first.paste(cells)
