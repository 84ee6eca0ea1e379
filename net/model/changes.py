"""The changes that a player can make to a table, which every screen reports with their name."""

from enum import StrEnum

from net.model import actions
from net.model.actions import SeatAction


class TableChange(StrEnum):
    """A kind of change to a table.

    Its message also has `by`, the players who made the change, and may have `whom`, the member who
    was changed, and an `amount`.
    """

    HEAD_START = "head-start"  # The `amount` is the new head start, in milliseconds.
    CHILD_ON = "child-on"
    CHILD_OFF = "child-off"
    YOUNGEST = "youngest"
    BOT_ADDED = "bot-added"
    BOT_LEVEL = "bot-level"  # A bot's name depends on its level, and `whom` is the new name.
    DEAL = "deal"  # The countdown to a deal was started.
    CANCELLED = "cancelled"  # The countdown to a deal was stopped.
    PAUSED = "paused"
    RESUMED = "resumed"
    NOBODY_AGREED = "nobody-agreed"  # The request of the player in `by` has ended with no Yes.
    ASKER_LEFT = "asker-left"  # The request of the player in `by` has lapsed, since they have gone.
    REMOVED = "removed"
    TURNED_AWAY = "turned-away"  # The table's lock refused a newcomer, whom `by` names.
    WENT_ON = "went-on"  # The game goes on without the missing players, and bots play their cards.
    STEPPED_AWAY = "stepped-away"
    HANDED_TO_BOT = "handed-to-bot"
    # The player in `by` missed several turns, so a bot plays for them.
    MISSED_TURNS = "missed-turns"
    CAME_BACK = "came-back"
    BOT_MOVED = "bot-moved"  # A bot moved for `whom` in their absence. Only they are told.
    TOO_LONG = "too-long"  # The host has stopped the game, since its log is full.
    STOPPED = "stopped"  # The game was stopped. `by` is empty if an earlier host stopped it.


def change_of(action: SeatAction) -> tuple[TableChange, int]:
    """The kind of change that this action makes, and the `amount` to report with it."""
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
