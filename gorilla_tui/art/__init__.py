"""Makes every picture in the game, as rows of Rich segments, from the drawings in `sprites/`."""

from gorilla_tui.art.cards import back_picture, card_picture, fitted_card_picture
from gorilla_tui.art.faces import FACE_HEIGHT, FACE_WIDTH, card_for_face, face_picture
from gorilla_tui.art.look import Look, Picture, Size
from gorilla_tui.art.marks import ink, shape, sign
from gorilla_tui.art.scenes import (
    arrow_picture,
    gorilla_picture,
    key_picture,
    logo_picture,
    small_trophy_picture,
    trophy_picture,
    twins_rays_picture,
)
from gorilla_tui.art.sheet import SpriteError

__all__ = [
    "FACE_HEIGHT",
    "FACE_WIDTH",
    "Look",
    "Picture",
    "Size",
    "SpriteError",
    "arrow_picture",
    "back_picture",
    "card_for_face",
    "card_picture",
    "face_picture",
    "fitted_card_picture",
    "gorilla_picture",
    "ink",
    "key_picture",
    "logo_picture",
    "shape",
    "sign",
    "small_trophy_picture",
    "trophy_picture",
    "twins_rays_picture",
]
