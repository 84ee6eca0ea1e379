"""The levels for playing alone, as screens need them. `net/model/levels.py` has their bots."""

from engine.cards import Figure
from engine.game import Rules
from gorilla_tui.text.language import _
from net.api.intents import PlaySolo
from net.model import levels

TOP_LEVEL = levels.TOP_LEVEL  # Levels are numbered from 1.


def game_at(level: int, rules: Rules = Rules.CLASSIC) -> PlaySolo:
    return PlaySolo(min(level, TOP_LEVEL), rules)


def level_name(level: int) -> str:
    return _("Level {level} of {top}").format(level=min(level, TOP_LEVEL), top=TOP_LEVEL)


def rival_at(level: int, own: Figure) -> Figure:
    """Return the animal of a level's rival. A spare animal replaces the player's `own` animal."""
    _companion, rival = levels.animals_at(min(level, TOP_LEVEL), own)
    return rival
