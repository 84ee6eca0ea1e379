"""Draws a player's animal at its smallest size, as several screens do beside a name."""

from engine.cards import Figure
from gorilla_tui.art import face_picture
from gorilla_tui.tui.drawing.canvas import Canvas, sprite


def draw_face(canvas: Canvas, x: int, y: int, face: Figure) -> None:
    canvas.blit(x, y, sprite(face_picture, face, canvas.look))
