"""The screens on which a seated player plays a game."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import partial
from typing import ClassVar, cast

from textual.app import ComposeResult
from textual.geometry import Region
from textual.widget import Widget

from engine.cards import DECK, Card
from gorilla_tui.art import Look, Size
from gorilla_tui.state.app_state import AppState
from gorilla_tui.state.controls import Control
from gorilla_tui.state.effects import Flight, Pile
from gorilla_tui.state.hand import HandCursor, must_draw
from gorilla_tui.text.language import NP_
from gorilla_tui.tui.drawing.canvas import ANIMATION_STEP, Canvas, card_sprite
from gorilla_tui.tui.drawing.palette import PALETTES
from gorilla_tui.tui.drawing.ring import pot_and_pile_sizes
from gorilla_tui.tui.screens.base import Bindings, MainScreen, control_key, key
from gorilla_tui.tui.terminal import TerminalApp
from gorilla_tui.tui.widgets.board import Board, PlayerBoard
from gorilla_tui.tui.widgets.flights import draw_flights
from gorilla_tui.tui.widgets.hand import Hand, hand_card_size
from gorilla_tui.tui.widgets.key_bar import UNLABELLED, KeyBar
from gorilla_tui.tui.widgets.prompt_bar import PromptBar

ROWS_BESIDE_CARDS = 3  # The prompt bar, the row into which the chosen card rises, and the key bar.


def _prepare_card(card: Card, look: Look, pictures: Iterable[tuple[Size, bool]]) -> None:
    for size, dim in pictures:
        card_sprite(card, size, look, dim)


class ScreenWithAHand(MainScreen):
    """The base class of the screens with a hand of cards: a real game, and the practice round.

    The arrow keys move a cursor over the hand, and Enter lays the card under the cursor.
    """

    BINDINGS: ClassVar[Bindings] = [
        control_key("enter"),
        key("left,scroll_up", "move(-1)", UNLABELLED),
        key("right,scroll_down", "move(1)", UNLABELLED),
        key("enter,up", "play", NP_("lay a card", "Play")),
        key("enter,up", "use('draw')", NP_("take a card from the pile", "Draw")),
        key("space", "slap", NP_("hit the gorilla", "Slap")),
    ]

    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        self._cursor = HandCursor()

    def compose(self) -> ComposeResult:
        """Yield the widgets below the board. A subclass yields its board first."""
        yield PromptBar(self.state, self._cursor)
        yield Hand(self.state, self._cursor)
        yield KeyBar(self.state)

    def enter(self) -> None:
        self._cursor.start_over()

    def follow_state(self) -> None:
        if view := self.table.scene.view:
            self._cursor.aim(view, is_lesson=self.state.player.practice_round is not None)

    def prepare_pictures(self) -> Iterable[Callable[[], object]]:
        look, window = PALETTES[self.app.theme].look, self.app.size
        in_hand = hand_card_size(window, len(self.table.seats))
        on_pot, _pile = pot_and_pile_sizes(window - (0, in_hand.height + ROWS_BESIDE_CARDS))
        # A flying card is small, and then medium. Only the cards in the hand are ever dimmed.
        pictures = {(Size.SMALL, False), (Size.MEDIUM, False), (on_pot, False), (in_hand, True)}
        return (partial(_prepare_card, card, look, pictures) for card in DECK)

    def overlay(self, canvases: Sequence[Canvas]) -> None:
        draw_flights(canvases, self.query_one(Board), self.query_one(Hand))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        match action, parameters:
            case ("play", ()) | ("use", ("draw",)):
                view, is_draw = self.table.scene.view, action == "use"
                return bool(self.control_set.items and view and must_draw(view) == is_draw)
            case "slap", ():
                return bool(self.control_set.items)
        return super().check_action(action, parameters)

    async def use(self, control: Control) -> None:
        at, drumming, control_set = self.state.pressed_at, self.state.drumming, self.control_set
        is_move = control.id == "draw" or control in control_set.items
        is_answer = control in (*control_set.replies, *control_set.interruption_controls)
        is_slip = is_move and (self._cursor.is_slip(at) or drumming.is_tail)
        if is_slip or (is_answer and drumming.goes_on):
            self._cursor.ignored(at)
            return
        if is_move and not control.disabled:
            self._cursor.moved(at)
            self.move_sent()
        await super().use(control)

    def move_sent(self) -> None:
        """Called as the player lays or draws a card."""

    def action_move(self, step: int) -> None:
        if view := self.table.scene.view:
            self._cursor.step(view, step)
            self.table.forget_refusal()

    async def action_play(self, index: int | None = None) -> None:
        index = self._cursor.index if index is None else index
        if index < len(cards := self.control_set.items):
            self._cursor.index = index
            await self.use(cards[index])

    def action_slap(self) -> None:
        self.state.player.slap(self.state.pressed_at)


class TableScreen(ScreenWithAHand):
    """The screen of a real game for a seated player: the board and the hand.

    A card that has just been laid is painted at once with its caption, and the rest straight after.
    """

    SHORTCUTS_IN_KEY_BAR = ("rules",)

    _last_flight: Flight | None = None  # The flight of the latest card that was painted first.
    _has_just_sent_a_move = False

    def compose(self) -> ComposeResult:
        yield PlayerBoard(self.state)
        yield from super().compose()

    @property
    def _terminal(self) -> TerminalApp:
        return cast(TerminalApp, self.app)

    def move_sent(self) -> None:
        self._has_just_sent_a_move = True

    def redraw(self) -> None:
        now = self.state.clock()
        has_just_sent_a_move, self._has_just_sent_a_move = self._has_just_sent_a_move, False
        if self._paint_new_card(now):
            self.alarm.set(now)
        elif has_just_sent_a_move:
            # The host's answer will bring a redraw. Drawing now would hold up the network thread,
            # which has yet to send the move.
            self.alarm.set(min(self.alarm.at, now + ANIMATION_STEP))
        else:
            super().redraw()

    def repaint(self, changed_rows: Mapping[Widget, Sequence[Region]]) -> None:
        if self._terminal.can_repaint_at_once(self):
            self._terminal.repaint_at_once(self, changed_rows)
        else:
            super().repaint(changed_rows)

    def _paint_new_card(self, now: float) -> bool:
        """Paint a card that has just been laid, and its caption. Returns whether there was one."""
        laid = [flight for flight in self.table.effects.flying(now) if flight.target is Pile.POT]
        if not laid or laid[-1] is self._last_flight:
            return False
        self._last_flight = laid[-1]
        if not self._terminal.can_repaint_at_once(self):
            return False
        board = self.query_one(PlayerBoard)
        if (canvas := board.with_new_caption(now)) is None:
            return False
        self.follow_state()  # A key may come before the rest is drawn.
        self.overlay([canvas])
        self._terminal.repaint_at_once(self, {board: board.take(canvas)})
        return True

    def highlighted_actions(self) -> Collection[str]:
        view = self.table.scene.view
        return ["play", "use('draw')"] if view and view.my_turn else []
