"""The game's sounds. `compose.py` makes the files in `clips/`, and `speaker.py` plays them."""

import os
from enum import StrEnum, auto

# The paths are strings, because importing `pathlib` would add nearly 1 MB to the mixer's process.
CLIPS = os.path.join(os.path.dirname(__file__), "clips")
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
    def path(self) -> str:
        return os.path.join(CLIPS, f"{self}.wav")

    def read_clip(self) -> bytes:
        with open(self.path, "rb") as file:
            return file.read()
