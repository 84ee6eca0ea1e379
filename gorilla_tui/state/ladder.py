"""Playing alone: levels of bots, from two gentle ones to a full table of sharp ones."""

from collections.abc import Sequence

from engine.bots import Level
from gorilla_tui.text import words
from gorilla_tui.text.language import _
from net.api.intents import PlaySolo
from net.model.table import Member

_GENTLE, _NORMAL, _SHARP = (Level.GENTLE,), (Level.NORMAL,), (Level.SHARP,)
LADDER = (
    2 * _GENTLE,
    _GENTLE + _NORMAL,
    2 * _NORMAL,
    4 * _NORMAL,
    2 * _NORMAL + _SHARP,
    2 * _SHARP,
    4 * _SHARP,
    6 * _SHARP,
)
TOP = len(LADDER)  # levels count from 1


def game_at(level: int) -> PlaySolo:
    return PlaySolo(LADDER[min(level, TOP) - 1])


def level_of(seats: Sequence[Member]) -> int | None:
    """Of a solo game. Bots that only make up the three are no level."""
    bots = tuple(member.bot for member in seats if member.bot and not member.filler)
    return LADDER.index(bots) + 1 if bots in LADDER else None


def level_name(level: int) -> str:
    return _("Level {level} of {top}").format(level=min(level, TOP), top=TOP)


def opponents(level: int) -> str:
    bots = game_at(level).bots
    return ", ".join(f"{_(words.LEVELS[bot])} × {bots.count(bot)}" for bot in dict.fromkeys(bots))
