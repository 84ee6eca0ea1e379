"""Sentences that announce a change to the table and who made it, in the player's language."""

from gorilla_tui.text.language import N_, _, ngettext
from gorilla_tui.text.units import listed
from net.api.scene import Changed
from net.model.changes import TableChange

_LINES = {
    TableChange.HEAD_START: N_("{name} changes {target}'s head start."),
    TableChange.CHILD_ON: N_("{name} marks {target} as a young child."),
    TableChange.CHILD_OFF: N_("{name} no longer marks {target} as a young child."),
    TableChange.YOUNGEST: N_("{name} picks {target} to go first."),
    TableChange.BOT_ADDED: N_("{name} adds the bot {target}."),
    TableChange.BOT_LEVEL: N_("{name} changes a bot's level, and gets {target}."),
    TableChange.TURNED_AWAY: N_("{name} wants to join, but the table is locked."),
    TableChange.DEAL: N_("{name} starts the countdown."),
    TableChange.CANCELLED: N_("{name} stops the countdown."),
    TableChange.PAUSED: N_("{name} has paused the game."),
    TableChange.RESUMED: N_("{name} ends the pause."),
    TableChange.NOBODY_AGREED: N_("Nobody agreed to {name}'s request."),
    TableChange.ASKER_LEFT: N_("{name} has gone, so that request has lapsed."),
    TableChange.BOT_MOVED: N_("A bot played your cards while you were away."),
    TableChange.TOO_LONG: N_("This game has had too many moves, and ends with no winner."),
    TableChange.STEPPED_AWAY: N_("{name} steps away, and a bot plays meanwhile."),
    TableChange.HANDED_TO_BOT: N_("{name} lets a bot play for {target}."),
    TableChange.MISSED_TURNS: N_("{name} has missed two turns, so a bot plays meanwhile."),
    TableChange.CAME_BACK: N_("{name} is back."),
}


def who_did(change: Changed) -> str:
    people = len(change.by)
    match change.kind:
        case TableChange.REMOVED:
            line = ngettext("{name} removes {target}.", "{name} remove {target}.", people)
        case TableChange.WENT_ON:
            line = ngettext(
                "{name} goes on without the missing.", "{name} go on without the missing.", people
            )
        case TableChange.STOPPED if not people:
            line = _("The game was stopped.")
        case TableChange.STOPPED:
            line = ngettext("{name} stops the game.", "{name} stop the game.", people)
        case TableChange.HEAD_START if not change.amount:
            line = _("{name} takes {target}'s head start away.")
        case kind:
            line = _(_LINES[kind])
    return line.format(name=listed(change.by), target=change.whom)
