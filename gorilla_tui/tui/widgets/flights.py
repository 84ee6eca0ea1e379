"""Draws the cards that are flying between the pile, the pot and the players."""

from collections.abc import Sequence

from textual.geometry import Region

from gorilla_tui.art import Size
from gorilla_tui.state.effects import Flight, Pile
from gorilla_tui.tui.drawing.canvas import Canvas, card_sprite
from gorilla_tui.tui.widgets.board import Board
from gorilla_tui.tui.widgets.hand import Hand


def _edge_towards(plate: Region, pot: Region) -> Region:
    """Return the side of a seat's plate that faces the pot, as a region with no thickness."""
    if plate.right <= pot.x:
        return Region(plate.right, plate.y, 0, plate.height)
    if plate.x >= pot.right:
        return Region(plate.x, plate.y, 0, plate.height)
    return Region(plate.x, plate.bottom, plate.width, 0)


def draw_flights(canvases: Sequence[Canvas], board: Board, hand: Hand | None = None) -> None:
    """Draw each flying card on every canvas that it crosses.

    The first canvas must be the board's.
    """
    board_canvas = canvases[0]
    view, flights = board.table.scene.view, board.table.effects.flying(board_canvas.now)
    if view is None or not flights:
        return
    ring = board.ring(view)
    on_board: dict[Pile | int, Region] = {Pile.POT: ring.pot, Pile.DRAW: ring.pile}
    on_board.update((seat, plate.box) for seat, plate in ring.plates.items())

    def centre_of(flight: Flight, end: Pile | int) -> tuple[float, float]:
        if end != view.seat or hand is None:
            box = on_board[end]
            if flight.target is Pile.POT and end != Pile.POT:
                box = _edge_towards(box, ring.pot)  # The card shows from its very first frame.
            box = box.translate(-board_canvas.window.offset)
        elif flight.card in hand.boxes:
            box = hand.boxes[flight.card].translate(hand.region.offset)
        else:
            box = hand.region
        return box.center

    # Cards must pass beneath the seats and the photo finish, so that the names stay readable. So
    # those are copied now, and pasted back afterwards.
    names = [*map(board_canvas.copy, board.regions_with_names(board_canvas, ring))]
    for flight in flights:
        if board_canvas.before(flight.start):
            continue
        board_canvas.animate()
        elapsed = (board_canvas.now - flight.start) / (flight.end - flight.start)
        progress = 1 - (1 - elapsed) ** 2  # The card slows down as it arrives.
        size = Size.MEDIUM if flight.target is Pile.POT and progress > 0.7 else Size.SMALL
        (x0, y0), (x1, y1) = centre_of(flight, flight.source), centre_of(flight, flight.target)
        x = x0 + (x1 - x0) * progress - size.width / 2
        y = y0 + (y1 - y0) * progress - size.height / 2
        picture = card_sprite(flight.card, size, board_canvas.look)
        for canvas in canvases:
            canvas.blit(canvas.window.x + round(x), canvas.window.y + round(y), picture)
    for cells in names:
        board_canvas.paste(cells)
