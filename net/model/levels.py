"""The eight levels for playing alone. Each seats the player with two bots: a rival and a companion.

`tests/benchmarks/levels.py` measures how hard each level is, and how long its games last.
"""

from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from engine.bots import BOT_SETTINGS, BotSettings, Level, playful_worth
from engine.cards import Figure


class LevelBot(Struct, frozen=True):
    """One of the two bots of a level."""

    strength: Level  # This gives the bot its name and its choice of cards, and screens show it.
    settings: BotSettings


class SoloLevel(Struct, frozen=True):
    """One level: its rival's animal, and its two bots. The rival is the stronger bot."""

    animal: Figure
    rival: LevelBot
    companion: LevelBot


def _bot(
    strength: Level, *, pace: float, reaction: float, forgets: float, notices: float
) -> LevelBot:
    """A bot that chooses cards as any bot of this strength does, with its own speed and care."""
    usual = BOT_SETTINGS[strength]
    settings = replace(usual, pace=pace, reaction=reaction, forgets=forgets, notices=notices)
    return LevelBot(strength, settings)


def _playful(bot: LevelBot) -> LevelBot:
    """Make a slow bot start more races. The other slow bot loses them, which helps the player."""
    return replace(bot, settings=replace(bot.settings, worth=playful_worth))


# Every level has three seats, because more seats make a game longer and give a child fewer turns.
# The bots' reactions matter most. A player who outslaps the companion loses few races, so the
# companion becomes quick only at the last levels.
_LEVELS = (
    SoloLevel(
        Figure.PARROT,
        rival=_playful(_bot(Level.GENTLE, pace=1.9, reaction=1.3, forgets=0.4, notices=0.0)),
        companion=_playful(_bot(Level.GENTLE, pace=2.0, reaction=1.4, forgets=0.4, notices=0.0)),
    ),
    SoloLevel(
        Figure.GIRAFFE,
        rival=_bot(Level.NORMAL, pace=1.8, reaction=0.9, forgets=0.3, notices=0.2),
        companion=_bot(Level.GENTLE, pace=1.9, reaction=1.3, forgets=0.4, notices=0.0),
    ),
    SoloLevel(
        Figure.ZEBRA,
        rival=_bot(Level.NORMAL, pace=1.6, reaction=0.45, forgets=0.2, notices=0.4),
        companion=_bot(Level.GENTLE, pace=1.8, reaction=1.0, forgets=0.4, notices=0.0),
    ),
    SoloLevel(
        Figure.HIPPO,
        rival=_bot(Level.NORMAL, pace=1.5, reaction=0.36, forgets=0.2, notices=0.5),
        companion=_bot(Level.GENTLE, pace=1.7, reaction=0.7, forgets=0.3, notices=0.3),
    ),
    SoloLevel(
        Figure.ELEPHANT,
        rival=_bot(Level.SHARP, pace=1.4, reaction=0.32, forgets=0.1, notices=0.7),
        companion=_bot(Level.NORMAL, pace=1.5, reaction=0.55, forgets=0.2, notices=0.5),
    ),
    SoloLevel(
        Figure.CROCODILE,
        rival=_bot(Level.SHARP, pace=1.3, reaction=0.28, forgets=0.05, notices=0.8),
        companion=_bot(Level.NORMAL, pace=1.4, reaction=0.45, forgets=0.1, notices=0.7),
    ),
    SoloLevel(
        Figure.LION,
        rival=_bot(Level.SHARP, pace=1.2, reaction=0.25, forgets=0.03, notices=0.9),
        companion=_bot(Level.NORMAL, pace=1.3, reaction=0.35, forgets=0.1, notices=0.7),
    ),
    SoloLevel(
        Figure.TIGER,
        rival=_bot(Level.SHARP, pace=1.1, reaction=0.24, forgets=0.03, notices=0.9),
        companion=_bot(Level.NORMAL, pace=1.2, reaction=0.28, forgets=0.05, notices=0.9),
    ),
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
