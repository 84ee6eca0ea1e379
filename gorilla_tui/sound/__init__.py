"""The game's sounds. `compose.py` makes the files in `clips/`, and `speaker.py` plays them."""

from enum import StrEnum, auto
from pathlib import Path

CLIPS = Path(__file__).with_name("clips")
RATE = 16_000  # The number of samples a second.
# The lines that tell the mixer to stop and to restart the sound device. Any other line is a sound
# and its gain.
REST, WAKE = "rest", "wake"


class Sound(StrEnum):
    """One of the game's sound effects. Each has a WAV file in `clips/`."""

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
    INVITATION = auto()

    @property
    def path(self) -> Path:
        return CLIPS / f"{self}.wav"
