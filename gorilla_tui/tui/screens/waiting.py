"""On the way to a table, or at one whose cards can't be shown yet."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.containers import Horizontal

from gorilla_tui.state.advice import on_the_way
from gorilla_tui.text.language import N_
from gorilla_tui.tui.screens.base import JOIN_KEYS, Bindings, GameScreen, key
from gorilla_tui.tui.widgets.emblems import Logo, Mascots
from gorilla_tui.tui.widgets.interruption import OnTheWay
from gorilla_tui.tui.widgets.key_bar import KeyBar
from net.api.intents import Leave
from net.model.actions import SetPaused


class Waiting(GameScreen):
    BINDINGS: ClassVar[Bindings] = [
        *JOIN_KEYS,
        key("o", "go_on", N_("Go on without them")),
        key("p", "pause", N_("Play on")),
        key("a", "invite", N_("Add a phone")),
        key("escape,q", "leave", N_("Back")),
    ]

    def compose(self) -> ComposeResult:
        yield Logo(self.state)
        yield Horizontal(Mascots(self.state, 0), OnTheWay(self.state), Mascots(self.state, 1))
        yield KeyBar(self.state)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "pause":
            return on_the_way(self.table).offers(SetPaused)
        return super().check_action(action, parameters)

    async def action_leave(self) -> None:
        if self.state.would_drop:
            await self.open("Leaving")
        else:
            self.send(Leave())
