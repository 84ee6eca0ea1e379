"""Enter alone does the obvious thing."""

from collections import deque
from collections.abc import Callable

from engine.game import Need
from engine.view import View
from gorilla_tui.plain.readings import enter_calls, prompt, watching
from gorilla_tui.state.advice import interruption
from gorilla_tui.state.app_state import AppState
from gorilla_tui.state.hand import HandCursor, fitting
from gorilla_tui.state.home import offers
from gorilla_tui.state.results import next_game
from net.api.intents import Painted, SlapKey
from net.model.actions import CallGorilla, DrawCard, PlayCard
from net.model.table import Phase

MASHING = 1.2  # two presses within this long before a gorilla are a slap too early


class EnterKey:
    def __init__(self, state: AppState, say: Callable[..., None]) -> None:
        self._state, self._say = state, say
        self._cursor = HandCursor()  # only to tell a slip
        self._presses: deque[float] = deque(maxlen=2)

    @property
    def would_slap(self) -> bool:
        gorilla = self._state.table.gorilla
        return bool(gorilla and gorilla.slapper and not gorilla.slapped)

    def gorilla_shown(self, race: str, at: float) -> None:
        """Presses that laid cards jammed nothing, and must be no way round the jam."""
        if len(self._presses) == 2 and at - self._presses[0] < MASHING:
            self._state.do(SlapKey(self._presses[1]))
        self._state.do(Painted(race, at))

    def press(self, at: float) -> None:
        state, table, scene = self._state, self._state.table, self._state.table.scene
        self._presses.append(at)
        held = interruption(table)
        if table.gorilla:
            self._cursor.moved(at)
            state.do(SlapKey(at))
        elif held and (advised := [remedy for remedy in held.remedies if remedy.advised]):
            state.do(advised[0].intent)
        elif table.playing and scene.view and (held is None or scene.view.need is Need.SLAPS):
            self._play(scene.view, at)
        elif self._cursor.is_slip(at):
            pass
        elif scene.table is None and not scene.joining:
            state.take(next(iter(offers(scene, state.invitation.unfinished).values())))
        elif scene.table and scene.table.phase is not Phase.PLAYING and table.seated:
            state.do(next_game(table)[1])
        else:
            self._say(*watching(table), *prompt(state))

    def _play(self, view: View, at: float) -> None:
        if enter_calls(self._state.table, view):
            self._state.do(CallGorilla())
        elif not view.my_turn:
            self._state.do(SlapKey(at))  # as Space would, it jams the hand
        elif not self._cursor.is_slip(at):
            self._cursor.moved(at)
            cards = fitting(view)
            self._state.do(PlayCard(cards[0], view.turns) if cards else DrawCard(view.turns))
