"""So that nobody holds the table up: a bot plays for a while, or the game is stopped."""

from msgspec.structs import replace

from gorilla_tui.state.controls.control import Control, with_confirmation
from gorilla_tui.state.table_state import TableState
from gorilla_tui.text.language import N_, _, pgettext
from net.model.actions import HandToBot, StepAway, StopGame
from net.model.table import Table


def step_away(state: TableState) -> Control:
    plain_help, disabled = (
        N_("away: let a bot play for you, until you type anything"),
        _why_not(state),
    )
    label = _("Let a bot play for me")
    return Control(
        "step away", label, StepAway(True), key="b", plain_help=plain_help, disabled=disabled
    )


def stop(state: TableState, table: Table) -> Control:
    """It asks first if nobody else would have to agree."""
    others, disabled = table.others_who_are_there(state.scene.me), _why_not(state)
    plain_help = N_("stop: ask to stop this game")
    control = Control(
        "stop", _("Stop this game"), StopGame(), plain_help=plain_help, disabled=disabled
    )
    return (
        control
        if others
        else with_confirmation(control, _("Stop this game?"), _("Nobody will win it."))
    )


def replies(state: TableState, table: Table) -> list[Control]:
    if state.stepped_away:
        return [Control("come back", _("I'm back"), StepAway(False), key="enter", lit=True)]
    found = []
    if state.playing and table.stop_asked_by not in (None, state.scene.me):
        found.append(
            replace(
                stop(state, table), label=pgettext("agree to stop the game", "Stop it"), key="y"
            )
        )
    if state.playing and (idler := state.idler):
        plain_help = N_("b: let a bot play for whoever keeps the table waiting")
        does = HandToBot(idler.id)
        found.append(
            Control("hand over", _("Let a bot play"), does, key="b", plain_help=plain_help)
        )
    return found


def _why_not(state: TableState) -> str:
    if state.scene.waiting or state.scene.reconnecting:
        return _("First wait for the others, or go on without them.")
    return ""
