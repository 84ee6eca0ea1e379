"""The eight levels for playing alone. Each seats the player with two bots: a rival and a companion.

`tests/benchmarks/levels.py` measures how hard each level is, and how long its games last.
"""

from typing import Annotated

from msgspec import Meta, Struct

from engine.bots import BOT_SETTINGS, BotSettings, Level
from engine.cards import Figure


class LevelBot(Struct, frozen=True):
    """One of the two bots of a level."""

    strength: Level  # What screens call the bot's way of playing, and where its name comes from.
    settings: BotSettings


class SoloLevel(Struct, frozen=True):
    """One level: its rival's animal, and its two bots. The rival is the stronger bot."""

    animal: Figure
    rival: LevelBot
    companion: LevelBot


def _bot(strength: Level) -> LevelBot:
    return LevelBot(strength, BOT_SETTINGS[strength])


_LEVELS = (
    SoloLevel(Figure.PARROT, _bot(Level.GENTLE), _bot(Level.GENTLE)),
    SoloLevel(Figure.GIRAFFE, _bot(Level.NORMAL), _bot(Level.GENTLE)),
    SoloLevel(Figure.ZEBRA, _bot(Level.NORMAL), _bot(Level.GENTLE)),
    SoloLevel(Figure.HIPPO, _bot(Level.NORMAL), _bot(Level.NORMAL)),
    SoloLevel(Figure.ELEPHANT, _bot(Level.NORMAL), _bot(Level.NORMAL)),
    SoloLevel(Figure.CROCODILE, _bot(Level.SHARP), _bot(Level.NORMAL)),
    SoloLevel(Figure.LION, _bot(Level.SHARP), _bot(Level.NORMAL)),
    SoloLevel(Figure.TIGER, _bot(Level.SHARP), _bot(Level.SHARP)),
)
TOP_LEVEL = len(_LEVELS)
LevelNumber = Annotated[int, Meta(ge=1, le=TOP_LEVEL)]

# These two animals are no level's rival, so one of them is always free for the companion.
_SPARE_ANIMAL, _COMPANION_ANIMAL = Figure.PANTHER, Figure.MONKEY


def bots_at(level: int) -> tuple[LevelBot, LevelBot]:
    """The bots of a level, in the order of their seats: the companion, and then the rival."""
    return _LEVELS[level - 1].companion, _LEVELS[level - 1].rival


def animals_at(level: int, own: Figure) -> tuple[Figure, Figure]:
    """The animals of a level's companion and rival, beside a player whose animal is `own`."""
    rival = _LEVELS[level - 1].animal
    companion = _SPARE_ANIMAL if own is _COMPANION_ANIMAL else _COMPANION_ANIMAL
    return companion, _SPARE_ANIMAL if own is rival else rival
