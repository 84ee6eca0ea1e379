"""The text that a player is shown for each kind of `Problem`."""

from gorilla_tui.text.language import N_, _, ngettext
from gorilla_tui.text.units import listed
from net.api.scene import Problem, ProblemKind

_LINES = {
    ProblemKind.UNREACHABLE: N_(
        "No table answers at {detail}. Check the address, or run the doctor."
    ),
    ProblemKind.UNKNOWN_NAME: N_(
        "The name {detail} is unknown on this network. Check it, or type the table's numbers."
    ),
    ProblemKind.TABLE_FULL: N_("That table is full. You can still watch."),
    ProblemKind.NO_ROOM_TO_WATCH: N_(
        "There is no room to watch at that table: it has all the spectators it can take."
    ),
    ProblemKind.LOCKED: N_("That table is locked. Ask a player to unlock it."),
    ProblemKind.REMOVED: N_("The players removed you from the table."),
    ProblemKind.REPLACED: N_("Another copy of gorilla-tui has taken your seat."),
    ProblemKind.CANNOT_RESUME: N_("That game is open on another screen, or is gone."),
    ProblemKind.WE_MUST_UPDATE: N_(
        "The laptop at {detail} has a newer gorilla-tui: update this one."
    ),
    ProblemKind.THEY_MUST_UPDATE: N_(
        "The laptop at {detail} has an older gorilla-tui: update that one."
    ),
    ProblemKind.DEAL_FAILED: N_("A laptop dropped out during the deal. Deal again."),
    ProblemKind.GAME_ENDED: N_("Your game ended while you were away."),
    ProblemKind.NO_DISCOVERY: N_(
        "Other laptops cannot find this one: port 5353 is unavailable ({detail})."
        " Solo play and joining by address still work."
    ),
    ProblemKind.CANNOT_SEND: N_(
        "A firewall, a VPN or a Mac's Local Network setting keeps the game off the network."
        " Run the doctor."
    ),
    ProblemKind.CANNOT_SAVE: N_(
        "Saving has failed ({detail}). Play goes on, and the game keeps trying."
    ),
    ProblemKind.CORRUPT_SAVE: N_("{detail} is damaged. It has been left alone."),
    ProblemKind.UNREADABLE_SAVE: N_("{detail} cannot be read. It has been left alone."),
    ProblemKind.NEWER_SAVE: N_(
        "{detail} was saved by a newer gorilla-tui. It has been left alone."
    ),
    ProblemKind.CRASHED: N_(
        "gorilla-tui has crashed. Start it again to go on with your game.\n{detail}"
    ),
}
# These lines are used instead for a problem that has no detail.
_WITHOUT_DETAIL = {
    ProblemKind.UNREACHABLE: N_("That table no longer answers."),
    ProblemKind.CORRUPT_SAVE: N_("This game's moves are damaged, so it cannot go on."),
}


def explain(problem: Problem) -> str:
    match problem.kind, len(problem.by):
        case ProblemKind.REMOVED, count if count:
            line = ngettext(
                "{name} has removed you from the table.",
                "{name} have removed you from the table.",
                count,
            )
            return line.format(name=listed(problem.by))
        case ProblemKind.DEAL_FAILED, count if count:
            line = ngettext(
                "{name}'s laptop did not get its cards in time. Deal again.",
                "The laptops of {name} did not get their cards in time. Deal again.",
                count,
            )
            return line.format(name=listed(problem.by))
    bare = None if problem.detail else _WITHOUT_DETAIL.get(problem.kind)
    return _(bare or _LINES[problem.kind]).format(detail=problem.detail)
