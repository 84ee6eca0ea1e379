"""The controls that keep one player from holding a game up: let a bot play, or stop the game."""

from msgspec.structs import replace

from gorilla_tui.state.controls.control import Control, with_confirmation
from gorilla_tui.state.table_state import TableState
from gorilla_tui.text.language import N_, _, pgettext
from net.model.actions import HandToBot, StepAway, StopGame
from net.model.table import Table


def step_away(state: TableState) -> Control:
    plain_help = N_("away: let a bot play for you, until you type anything")
    label, disabled = _("Let a bot play for me"), _why_disabled(state)
    return Control(
        "step away", label, StepAway(True), key="b", plain_help=plain_help, disabled=disabled
    )


def stop(state: TableState, table: Table) -> Control:
    """Build the control that stops the game. It asks first if no other player has to agree."""
    others, disabled = table.others_who_are_there(state.scene.me), _why_disabled(state)
    plain_help = N_("stop: ask to stop this game")
    control = Control(
        "stop", _("Stop this game"), StopGame(), plain_help=plain_help, disabled=disabled
    )
    if others:
        return control
    return with_confirmation(control, _("Stop this game?"), _("Nobody will win it."))


def replies(state: TableState, table: Table) -> list[Control]:
    """List the controls that answer the notices about a stand-in, a stop or an idle player."""
    if state.stepped_away:
        return [Control("come back", _("I'm back"), StepAway(False), key="enter", lit=True)]
    controls = []
    if state.playing and table.stop_asked_by not in (None, state.scene.me):
        label = pgettext("agree to stop the game", "Stop it")
        controls.append(replace(stop(state, table), label=label, key="y"))
    if state.playing and (idle_player := state.idle_player):
        plain_help = N_("b: let a bot play for whoever keeps the table waiting")
        label, does = _("Let a bot play"), HandToBot(idle_player.id)
        controls.append(Control("hand over", label, does, key="b", plain_help=plain_help))
    return controls


def _why_disabled(state: TableState) -> str:
    if state.scene.waiting or state.scene.reconnecting:
        return _("First wait for the others, or go on without them.")
    return ""
