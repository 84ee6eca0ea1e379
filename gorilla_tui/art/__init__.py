"""Every picture in the game, as rows of Rich segments. The drawings are in `sprites/`."""

from gorilla_tui.art.cards import RIDERS, back_picture, card_picture
from gorilla_tui.art.look import Look, Picture, Size
from gorilla_tui.art.marks import ink, shape, sign
from gorilla_tui.art.scenes import gorilla_picture, logo_picture, trophy_picture
from gorilla_tui.art.sheet import SpriteError

__all__ = [
    "RIDERS",
    "Look",
    "Picture",
    "Size",
    "SpriteError",
    "back_picture",
    "card_picture",
    "gorilla_picture",
    "ink",
    "logo_picture",
    "shape",
    "sign",
    "trophy_picture",
]
