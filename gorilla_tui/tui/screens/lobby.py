"""Who is at the table, and how the next game is set up. Any seated player may change it."""

from typing import ClassVar

from textual.app import ComposeResult

from gorilla_tui.state.options import next_head_start, next_level
from gorilla_tui.text.language import N_, _
from gorilla_tui.tui.screens.base import INVITE_KEY, JOIN_KEYS, MUTE_KEY, Bindings, key
from gorilla_tui.tui.screens.between_games import CANCEL_KEY, SEAT_KEYS, BetweenGames
from gorilla_tui.tui.widgets.buses import Buses
from gorilla_tui.tui.widgets.key_bar import KeyBar
from gorilla_tui.tui.widgets.next_deal import NextDeal
from gorilla_tui.tui.widgets.seat_list import SeatList
from net.model.actions import AddBot, Denial, Remove, SetChild, SetYoungest
from net.model.table import Member

LOBBY_KEYS: Bindings = [
    *JOIN_KEYS,
    key("enter", "deal", N_("Deal"), show=False),
    CANCEL_KEY,
    key("b", "add_bot", N_("Add a bot")),
    key("x", "remove", N_("Remove")),
    key("f", "face", N_("My animal"), show=False),
    key("h", "open('Rules')", N_("Rules")),
    key("m", "open('TableMenu')", N_("Menu")),
    INVITE_KEY,
    key("r", "open('Reactions')", N_("React"), show=False),
    *SEAT_KEYS,
    key("up,scroll_up", "move(-1)", N_("Player"), show=False),
    key("down,scroll_down", "move(1)", N_("Player"), show=False),
    key("v", "level", N_("Level"), show=False),
    key("y", "youngest", N_("Youngest"), show=False),
    key("c", "child", N_("Child"), show=False),
    key("left", "head_start(-1)", N_("Head start"), show=False),
    key("right", "head_start(1)", N_("Head start"), show=False),
    key("t", "timer", N_("Turn timer: {value}"), show=False),
    key("l", "lock", N_("Locked: {value}"), show=False),
    key("p", "match", N_("Match: {value}"), show=False),
]
_SEATED_ONLY = (
    "add_bot",
    "remove",
    "move",
    "level",
    "youngest",
    "child",
    "head_start",
    "timer",
    "match",
    "face",
)


class Lobby(BetweenGames):
    BINDINGS: ClassVar[Bindings] = [*LOBBY_KEYS, key("q", "leave", N_("Leave")), MUTE_KEY]

    def compose(self) -> ComposeResult:
        yield Buses(self.state)
        yield SeatList(self.state)
        yield NextDeal(self.state, lambda: _("Deal"))
        yield KeyBar(self.state)

    def enter(self) -> None:
        self.query_one(SeatList).picked = None

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action in _SEATED_ONLY:
            return self.table.seated
        return super().check_action(action, parameters)

    async def action_point(self, action: str, member: str | None = None) -> None:
        """A click, which picks the seat that it is on before it acts."""
        if member:
            self.query_one(SeatList).picked = member
        if action and not await self.app.run_action(action, self):
            self.table.refuse(Denial.NOT_SEATED, self.state.clock())

    def action_move(self, step: int) -> None:
        if table := self.table.scene.table:
            seat = (table.seats.index(self._member) + step) % len(table.seats)
            self.query_one(SeatList).picked = table.seats[seat].id

    def action_add_bot(self) -> None:
        self.send(AddBot())

    def action_remove(self) -> None:
        self.send(Remove(self._member.id))

    def action_match(self) -> None:
        self.state.change_match()

    def action_face(self) -> None:
        self.state.change_face()

    def action_youngest(self) -> None:
        self.send(SetYoungest(self._member.id))

    def action_child(self) -> None:
        self.send(SetChild(self._member.id, not self._member.child))

    def action_head_start(self, step: int) -> None:
        self.send(next_head_start(self._member, step))

    def action_level(self) -> None:
        if change := next_level(self._member):
            self.send(change)
        else:
            self.table.refuse_with(_("Only a bot has a level."), self.state.clock())

    @property
    def _member(self) -> Member:
        assert self.table.scene.table, "only those who are seated get this far"
        return self.query_one(SeatList).chosen(self.table.scene.table)


class Options(Lobby):
    """The lobby, opened from the result."""

    BINDINGS: ClassVar[Bindings] = [*LOBBY_KEYS, key("escape,q", "close", N_("Scores")), MUTE_KEY]
