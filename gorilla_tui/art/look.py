"""What a terminal can show, and how much room a card gets."""

from enum import Enum, StrEnum

from rich.segment import Segment

Picture = tuple[tuple[Segment, ...], ...]


class Look(StrEnum):
    FULL = "full"
    SIXTEEN = "sixteen"
    MONO = "mono"
    ASCII = "ascii"


class Size(Enum):
    SMALL = (10, 6)
    MEDIUM = (24, 11)
    LARGE = (48, 22)

    def __init__(self, width: int, height: int) -> None:
        self.width = width
        self.height = height
