"""Draws the animal faces that represent the players."""

from functools import cache

from engine.cards import Card, Colour, Figure
from gorilla_tui.art.cells import cells_of, picture_of, text_cells
from gorilla_tui.art.look import Look, Picture
from gorilla_tui.art.sheet import sheet
from net.model.faces import FACES

FACE_WIDTH, FACE_HEIGHT = 7, 3  # The size of a face, in cells.


@cache
def face_picture(face: Figure, look: Look) -> Picture:
    if look in (Look.MONO, Look.ASCII):
        return picture_of(text_cells(sheet(face).text("ascii small")))
    return picture_of(cells_of(sheet("faces").pixels(face, (FACE_WIDTH, 2 * FACE_HEIGHT)), look))


def card_for_face(face: Figure) -> Card:
    """Return the card that represents a player where there is room for more than a face.

    Each animal always gets the same colour of bus.
    """
    return Card(list(Colour)[FACES.index(face) % len(Colour)], face)
