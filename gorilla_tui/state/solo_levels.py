"""The levels for playing alone, which go from two gentle bots to a full table of sharp ones."""

from collections.abc import Sequence

from engine.bots import BOT_SETTINGS, Level
from engine.cards import Figure
from engine.game import Rules
from gorilla_tui.text.language import _
from net.api.intents import PlaySolo
from net.model.faces import face_for, free_face
from net.model.member import Member

_GENTLE, _NORMAL, _SHARP = (Level.GENTLE,), (Level.NORMAL,), (Level.SHARP,)
BOTS_BY_LEVEL = (
    2 * _GENTLE,
    _GENTLE + _NORMAL,
    2 * _NORMAL,
    4 * _NORMAL,
    2 * _NORMAL + _SHARP,
    2 * _SHARP,
    4 * _SHARP,
    6 * _SHARP,
)
TOP_LEVEL = len(BOTS_BY_LEVEL)  # Levels are numbered from 1.


def game_at(level: int, rules: Rules = Rules.CLASSIC) -> PlaySolo:
    return PlaySolo(BOTS_BY_LEVEL[min(level, TOP_LEVEL) - 1], rules)


def level_of(seats: Sequence[Member]) -> int | None:
    """Return the level whose bots are in these seats, or None if no level has those bots.

    Bots that the host added only to make up three players are not counted.
    """
    bots = tuple(member.bot for member in seats if member.bot and not member.makes_up_three)
    return BOTS_BY_LEVEL.index(bots) + 1 if bots in BOTS_BY_LEVEL else None


def level_name(level: int) -> str:
    return _("Level {level} of {top}").format(level=min(level, TOP_LEVEL), top=TOP_LEVEL)


def opponents(level: int, ours: Figure) -> list[Figure]:
    """Predict the faces that the host will give a level's bots, beside the player's face `ours`."""
    names = {skill: iter(BOT_SETTINGS[skill].names) for skill in Level}
    faces = [ours]
    for bot in game_at(level).bots:
        faces.append(free_face(face_for(next(names[bot]), None), faces))
    return faces[1:]
