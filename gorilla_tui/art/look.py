"""The basic types of the art: a picture, the terminal's abilities, and the sizes of a card."""

from enum import Enum, StrEnum

from rich.segment import Segment

Picture = tuple[tuple[Segment, ...], ...]


class Look(StrEnum):
    """Which colours and characters the pictures may use, to suit what the terminal can show."""

    FULL = "full"  # Unicode, with 256 colours or more.
    SIXTEEN = "sixteen"  # Unicode, with the 16 ANSI colours.
    MONO = "mono"  # Unicode, with no colour.
    ASCII = "ascii"  # ASCII characters only.


class Size(Enum):
    """A size at which a card is drawn, as its width and height in terminal cells."""

    SMALL = (10, 6)
    MEDIUM = (24, 11)
    LARGE = (48, 22)

    def __init__(self, width: int, height: int) -> None:
        self.width = width
        self.height = height
