"""Decides what Enter does in the plain mode when the player has typed nothing else."""

from collections import deque
from collections.abc import Callable

from engine.game import Need
from engine.view import View
from gorilla_tui.plain.descriptions import enter_calls, obvious_choice, pickable, prompt, watching
from gorilla_tui.state.advice import interruption
from gorilla_tui.state.app_state import AppState
from gorilla_tui.state.controls import ControlSet, laptop_controls, use
from gorilla_tui.state.hand import HandCursor
from gorilla_tui.text.language import _

# Two presses of Enter within this many seconds before a gorilla count as a slap too early.
MASHING_SECONDS = 1.2


class EnterKey:
    """Handles Enter on an empty line: it slaps, calls, plays, draws or uses the main control."""

    def __init__(self, state: AppState, say: Callable[..., None]) -> None:
        self._state, self._say = state, say
        self._cursor = HandCursor()  # This is used only to recognise an accidental double press.
        self._presses: deque[float] = deque(maxlen=2)  # The times of the last two presses.

    @property
    def would_slap(self) -> bool:
        gorilla = self._state.table.gorilla
        return bool(gorilla and gorilla.slapper and not gorilla.slapped)

    def gorilla_shown(self, race: str, at: float) -> None:
        """Report that a race's gorilla was printed at time `at`.

        Two presses just before the gorilla count as a slap too early, even if they laid cards.
        Otherwise a player could win races by pressing Enter over and over.
        """
        if len(self._presses) == 2 and at - self._presses[0] < MASHING_SECONDS:
            self._state.player.slap(self._presses[1])
        self._state.player.saw_gorilla(race, at)

    def press(self, at: float) -> None:
        state, table, view = self._state, self._state.table, self._state.table.scene.view
        self._presses.append(at)
        if table.gorilla:
            return state.player.slap(at)
        # Every press is timed, so that a key that was held out of turn lays no card on the turn.
        is_slip = self._cursor.is_slip(at) or state.drumming.is_tail
        control_set = laptop_controls(state)
        practice_round = state.player.practice_round
        practice_is_over = practice_round and practice_round.finished
        urgent = control_set.bar if practice_is_over else control_set.interruption_controls
        advised = next((control for control in urgent if control.lit), None)
        if advised and (is_slip or state.drumming.goes_on):
            self._ignore(at)
        elif advised:
            use(advised, state.player)
        elif practice_round and practice_round.passed:
            practice_round.wake()  # Go on to the next lesson.
        elif table.playing and view and (interruption(table) is None or view.need is Need.SLAPS):
            self._play(control_set, view, at, is_slip)
        elif is_slip:
            self._ignore(at)
        elif obvious := obvious_choice(table, control_set):
            use(obvious, state.player)
        else:
            self._say(*watching(table, control_set), *prompt(state))
        return None

    def _play(self, control_set: ControlSet, view: View, at: float, is_slip: bool) -> None:
        player = self._state.player
        if enter_calls(player.table, view) and (call := control_set.find("call")):
            use(call, player)
        elif not view.my_turn:
            player.slap(at)  # This is a slap too early, as Space is in the full-screen app.
        elif is_slip:
            self._ignore(at)
        elif move := next(iter(pickable(control_set)), control_set.find("draw")):
            self._cursor.moved(at)
            use(move, player)

    def _ignore(self, at: float) -> None:
        """Say that a press was ignored, but only once for a run, since speech would queue up."""
        if at >= self._cursor.ignoring_until:
            self._say(_("One moment…"))
        self._cursor.ignored(at)
