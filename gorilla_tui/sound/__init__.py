"""The game's sounds. `compose.py` makes the files in `clips/`, and `speaker.py` plays them."""

from enum import StrEnum, auto
from pathlib import Path

CLIPS = Path(__file__).with_name("clips")
RATE = 16_000  # samples a second
REST, WAKE = "rest", "wake"  # what the mixer may be told, besides a sound and its gain


class Sound(StrEnum):
    CARD = auto()
    TURN = auto()
    PANTHER = auto()
    MONKEY = auto()
    ELEPHANT = auto()
    JOKER = auto()
    ROAR = auto()
    SLAP = auto()
    CALL = auto()
    CATCH = auto()
    WIN = auto()

    @property
    def path(self) -> Path:
        return CLIPS / f"{self}.wav"
