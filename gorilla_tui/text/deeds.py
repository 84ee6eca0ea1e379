"""Who did what to the table, in the player's language."""

from collections.abc import Sequence

from gorilla_tui.text.language import N_, _, ngettext
from net.api.scene import Changed
from net.model.deeds import Deed

_LINES = {
    Deed.HEAD_START: N_("{name} sets {target}'s head start to {amount} ms."),
    Deed.CHILD_ON: N_("{name} marks {target} as a young child."),
    Deed.CHILD_OFF: N_("{name} no longer marks {target} as a young child."),
    Deed.YOUNGEST: N_("{name} picks {target} to open."),
    Deed.BOT_ADDED: N_("{name} adds the bot {target}."),
    Deed.BOT_LEVEL: N_("{name} changes a bot's level, and gets {target}."),
    Deed.TIMER: N_("{name} sets the turn timer to {amount} s."),
    Deed.MATCH: N_("{name} starts a match: the first to {amount} wins is the champion."),
    Deed.LOCKED: N_("{name} locks the table."),
    Deed.UNLOCKED: N_("{name} unlocks the table."),
    Deed.DEAL: N_("{name} starts the countdown."),
    Deed.CANCELLED: N_("{name} stops the countdown."),
    Deed.PAUSED: N_("{name} has paused the game."),
    Deed.RESUMED: N_("{name} ends the pause."),
    Deed.ASKED_TO_REMOVE: N_("{name} asks to remove {target} (see the menu)."),
}


def listed(names: Sequence[str]) -> str:
    if len(names) < 2:
        return "".join(names)
    return _("{names} and {last}").format(names=", ".join(names[:-1]), last=names[-1])


def who_did(change: Changed) -> str:
    doers = len(change.by)
    match change.deed:
        case Deed.REMOVED:
            line = ngettext("{name} removes {target}.", "{name} remove {target}.", doers)
        case Deed.WENT_ON:
            line = ngettext(
                "{name} goes on without the missing.", "{name} go on without the missing.", doers
            )
        case Deed.TIMER if not change.amount:
            line = _("{name} turns the turn timer off.")
        case Deed.MATCH if not change.amount:
            line = _("{name} stops the match.")
        case deed:
            line = _(_LINES[deed])
    return line.format(name=listed(change.by), target=change.whom, amount=change.amount)
