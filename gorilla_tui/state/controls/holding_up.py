"""The controls that keep one player from holding a game up: let a bot play, or stop the game."""

from collections.abc import Callable

from gorilla_tui.state.controls.control import Control, with_confirmation
from gorilla_tui.state.table_state import TableState
from gorilla_tui.text.language import N_, _
from net.api.intents import Intent
from net.model.actions import Decline, HandToBot, Remove, StepAway, StopGame
from net.model.table import Table


def step_away(state: TableState) -> Control:
    plain_help = N_("away: let a bot play for you, until you type anything")
    label, disabled = _("Let a bot play for me"), _why_disabled(state)
    return Control(
        "step away", label, StepAway(True), key="b", plain_help=plain_help, disabled=disabled
    )


def stop(state: TableState, table: Table) -> Control:
    """Build the control that stops the game. It asks first if no other player has to agree."""
    others, disabled = table.who_can_answer(state.scene.me), _why_disabled(state)
    plain_help = N_("stop: ask to stop this game")
    control = Control(
        "stop", _("Stop this game"), StopGame(), plain_help=plain_help, disabled=disabled
    )
    if others or table.request(None) or not state.seated:
        return control
    return with_confirmation(control, _("Stop this game?"), _("Nobody will win it."))


def replies(state: TableState, table: Table) -> list[Control]:
    """List the controls that answer the question on show, about a request or an idle player."""
    if state.stepped_away:
        return [Control("come back", _("I'm back"), StepAway(False), key="enter", lit=True)]
    if request := state.request_to_answer:
        agree = Remove(request.remove) if request.remove else StopGame()
        return _yes_and_no("agree", agree, Decline(request.remove))
    if idle_player := state.idle_player:
        return _yes_and_no("hand over", HandToBot(idle_player.id), state.wait_for_idle_player)
    return []


def _yes_and_no(id: str, yes: Intent, no: Intent | Callable[[], None]) -> list[Control]:
    return [
        Control(id, _("Yes"), yes, key="y", plain_help=N_("yes: say yes to the question")),
        Control(f"not {id}", _("No"), no, key="n", plain_help=N_("no: refuse it")),
    ]


def _why_disabled(state: TableState) -> str:
    if state.scene.waiting or state.scene.reconnecting:
        return _("First wait for the others, or go on without them.")
    return ""
