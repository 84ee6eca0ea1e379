"""Draws the small things that several screens show beside a player's name."""

from rich.style import Style

from engine.cards import Figure
from gorilla_tui.art import face_picture
from gorilla_tui.state.effects import MessageTone
from gorilla_tui.tui.drawing.canvas import Canvas, sprite
from gorilla_tui.tui.drawing.palette import Palette


def mood_style(palette: Palette, mood: MessageTone) -> Style:
    return {
        MessageTone.GOOD: palette.cheer,
        MessageTone.BAD: palette.alarm,
        MessageTone.ODD: palette.magic,
    }[mood]


def draw_face(canvas: Canvas, x: int, y: int, face: Figure) -> None:
    canvas.blit(x, y, sprite(face_picture, face, canvas.look))
