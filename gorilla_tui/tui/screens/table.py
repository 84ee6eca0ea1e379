"""The game, for someone who holds cards."""

from collections.abc import Callable, Collection, Iterable, Sequence
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.containers import Horizontal

from engine.cards import DECK
from gorilla_tui.state.app_state import AppState
from gorilla_tui.state.hand import HandCursor, must_draw, should_call
from gorilla_tui.text.language import N_
from gorilla_tui.tui.drawing.canvas import Canvas
from gorilla_tui.tui.drawing.palette import PALETTES
from gorilla_tui.tui.drawing.ring import LARGE
from gorilla_tui.tui.screens.base import INVITE_KEY, JOIN_KEYS, MUTE_KEY, Bindings, GameScreen, key
from gorilla_tui.tui.widgets.board import Board, PlayersBoard
from gorilla_tui.tui.widgets.commentary import Commentary
from gorilla_tui.tui.widgets.flights import draw_flights
from gorilla_tui.tui.widgets.hand import Hand, rehearse_card
from gorilla_tui.tui.widgets.key_bar import KeyBar
from gorilla_tui.tui.widgets.seat_bar import SeatBar
from net.api.intents import SlapKey
from net.model.actions import CatchLapse, DrawCard, PlayCard

BESIDE, BENEATH = 38, 14  # the commentary's columns; the rows of a large hand, with its bars

GAME_KEYS: Bindings = [
    key("enter,up", "play", N_("Play")),
    key("enter,up", "must_draw", N_("Draw")),
    key("space", "slap", N_("Slap")),
    key("g", "call", N_("Gorilla!")),
    key("c", "catch", N_("Catch")),
    key("left,scroll_up", "move(-1)", N_("Choose"), show=False),
    key("right,scroll_down", "move(1)", N_("Choose"), show=False),
    key("d,down", "draw", N_("Draw"), show=False),
]


class Playing(GameScreen):
    """A real game and the practice round are played alike."""

    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        self._cursor = HandCursor()

    def compose(self) -> ComposeResult:
        """What is beneath the board."""
        yield SeatBar(self.state, self._cursor)
        yield Hand(self.state, self._cursor)
        yield KeyBar(self.state)

    def enter(self) -> None:
        self._cursor.start_over()

    def follow_state(self) -> None:
        if view := self.table.scene.view:
            self._cursor.aim(view)

    def rehearse(self) -> Iterable[Callable[[], object]]:
        return (partial(rehearse_card, card, PALETTES[self.app.theme].look) for card in DECK)

    def overlay(self, canvases: Sequence[Canvas]) -> None:
        draw_flights(canvases, self.query_one(Board), self.query_one(Hand))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action in ("play", "must_draw") and not parameters:
            view = self.table.scene.view
            return view is not None and must_draw(view) == (action == "must_draw")
        return super().check_action(action, parameters)

    def action_move(self, step: int) -> None:
        if view := self.table.scene.view:
            self._cursor.step(view, step)
            self.table.forget_refusal()

    def action_play(self, place: int | None = None) -> None:
        view, place = self.table.scene.view, self._cursor.place if place is None else place
        if view is None or place >= len(view.hand) or self._cursor.is_slip(self.state.pressed_at):
            return
        self._cursor.place = place
        if reason := view.why_not(card := self._cursor.card(view)):
            self.table.refuse(reason, self.state.clock())
        else:
            self._move(PlayCard(card, view.turns))

    def action_draw(self) -> None:
        if (view := self.table.scene.view) and not self._cursor.is_slip(self.state.pressed_at):
            self._move(DrawCard(view.turns))

    def action_must_draw(self) -> None:
        self.action_draw()

    def action_slap(self) -> None:
        self.send(SlapKey(self.state.pressed_at))

    def action_catch(self) -> None:
        self.send(CatchLapse())

    def _move(self, move: PlayCard | DrawCard) -> None:
        self._cursor.moved(self.state.pressed_at)
        self.table.forget_refusal()
        self.send(move)


class Table(Playing):
    BINDINGS: ClassVar[Bindings] = [
        *JOIN_KEYS,
        *GAME_KEYS,
        key("m,escape", "open('TableMenu')", N_("Menu")),
        key("q", "leave", N_("Leave")),
        key("l", "open('Recap')", N_("What happened")),
        MUTE_KEY,
        key("h", "open('Rules')", N_("Rules")),
        key("p", "pause", N_("Pause")),
        key("r", "open('Reactions')", N_("React")),
        key("t", "timer", N_("Turn timer: {value}"), show=False),
        key("o", "go_on", N_("Go on without them"), show=False),
        INVITE_KEY,
    ]

    def compose(self) -> ComposeResult:
        yield Horizontal(PlayersBoard(self.state), Commentary(self.state))
        yield from super().compose()

    def follow_state(self) -> None:
        super().follow_state()
        # The commentary never costs the board its large cards.
        width, height = self.app.size
        large = width >= LARGE.width and height >= LARGE.height + BENEATH
        self.query_one(Commentary).display = width - BESIDE >= (LARGE.width if large else 80)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action in ("play", "must_draw") and super().check_action("join_by_default", ()):
            return False
        return super().check_action(action, parameters)

    def lit(self) -> Collection[str]:
        if (view := self.table.scene.view) is None:
            return []
        return ["play", "must_draw"] * view.my_turn + ["call"] * should_call(view)
