"""What one player does to the whole table, so that every screen can say who did it."""

from enum import StrEnum

from net.model import actions
from net.model.actions import SeatAction


class TableChange(StrEnum):
    """A comment names what comes with the change: `whom` it was done to, and an `amount`."""

    HEAD_START = "head-start"  # whom; milliseconds
    CHILD_ON = "child-on"  # whom
    CHILD_OFF = "child-off"  # whom
    YOUNGEST = "youngest"  # whom
    BOT_ADDED = "bot-added"  # whom
    BOT_LEVEL = "bot-level"  # whom, by its new name
    TIMER = "timer"  # Only in a refusal: the turn timer was restarted too often.
    DEAL = "deal"  # started the countdown
    CANCELLED = "cancelled"
    PAUSED = "paused"
    RESUMED = "resumed"
    ASKED_TO_REMOVE = "asked-to-remove"  # whom; a second player must agree
    REMOVED = "removed"  # whom
    TURNED_AWAY = "turned-away"  # by the lock: the one who did it is the newcomer
    WENT_ON = "went-on"  # without the missing, whose cards bots now play
    STEPPED_AWAY = "stepped-away"
    HANDED_TO_BOT = "handed-to-bot"  # whom
    MISSED_TURNS = "missed-turns"  # so a bot plays for the one who did
    CAME_BACK = "came-back"
    STOPPED = "stopped"  # the game. Nobody is named if it was under an earlier host


def change_of(action: SeatAction) -> tuple[TableChange, int]:
    """With its amount, for an action that changed the table."""
    match action:
        case actions.SetHeadStart(_, ms):
            return TableChange.HEAD_START, ms
        case actions.SetChild(_, on):
            return TableChange.CHILD_ON if on else TableChange.CHILD_OFF, 0
        case actions.SetYoungest():
            return TableChange.YOUNGEST, 0
        case actions.AddBot():
            return TableChange.BOT_ADDED, 0
        case actions.SetBotLevel():
            return TableChange.BOT_LEVEL, 0
