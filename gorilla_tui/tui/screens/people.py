"""The screen Who is playing."""

from collections.abc import Collection, Iterable
from typing import ClassVar

from msgspec.structs import replace
from textual.app import ComposeResult

from gorilla_tui.state.controls import Control, ControlSet
from gorilla_tui.text.language import N_
from gorilla_tui.tui.screens.base import Bindings, GameScreen, key
from gorilla_tui.tui.widgets.interruption import ClaimBar
from gorilla_tui.tui.widgets.key_bar import KeyBar
from gorilla_tui.tui.widgets.people_view import PeopleView


class PeopleScreen(GameScreen):
    """Shows everyone whom the laptop knows. The highlighted person can be renamed or forgotten."""

    BINDINGS: ClassVar[Bindings] = [
        key("enter", "choose", N_("Choose")),
        key("escape,q,p", "close", N_("Back")),
        key("left,scroll_up", "move(-1)"),
        key("right,scroll_down", "move(1)"),
        key("up", "move_rows(-1)"),
        key("down", "move_rows(1)"),
    ]
    _player_id = ""  # This is who was playing when the screen was opened.

    @property
    def contents(self) -> ControlSet:
        control = self.control_set.find(self.opener)
        return control.opens if control and isinstance(control.opens, ControlSet) else ControlSet()

    @property
    def view(self) -> PeopleView:
        return self.query_one(PeopleView)

    def compose(self) -> ComposeResult:
        yield PeopleView(self.state)
        yield KeyBar(self.state)
        yield ClaimBar(self.state)

    def enter(self) -> None:
        self._player_id = self.state.player.person.id
        self.view.people = choices = self.contents.choices
        self.view.chosen = next((n for n, each in enumerate(choices) if each.lit), 0)

    def can_still_open(self) -> bool:
        """The screen closes once someone else is playing, as when a new name has been typed."""
        return super().can_still_open() and self.state.player.person.id in ("", self._player_id)

    def follow_state(self) -> None:
        view, contents = self.view, self.contents
        # The highlight stays on its person, whom a new name may move to another place.
        highlighted = [each.id for each in view.people[view.chosen : view.chosen + 1]]
        view.title, view.people = contents.title, contents.choices
        places = (n for n, each in enumerate(view.people) if each.id in highlighted)
        view.chosen = next(places, max(min(view.chosen, len(view.people) - 1), 0))

    def highlighted_actions(self) -> Collection[str]:
        return ["choose"]

    def controls_with_keys(self) -> Iterable[Control]:
        return [*self.key_bar_controls(), *super().controls_with_keys()]

    def key_bar_controls(self) -> Iterable[Control]:
        """Return the highlighted person's row of each menu, under that menu's key and label."""
        for menu in self.contents.bar:
            rows = menu.opens.choices if isinstance(menu.opens, ControlSet) else ()
            for row in rows[self.view.chosen : self.view.chosen + 1]:
                yield replace(row, key=menu.key, label=menu.label)

    async def use(self, control: Control) -> None:
        if control.id.startswith("become "):
            self.action_close()
        await super().use(control)

    async def action_choose(self) -> None:
        await self.use(self.contents.choices[self.view.chosen])

    def action_move(self, step: int) -> None:
        self.table.forget_refusal()
        if 0 <= self.view.chosen + step < len(self.contents.choices):
            self.view.chosen += step

    def action_move_rows(self, step: int) -> None:
        self.table.forget_refusal()
        last = len(self.contents.choices) - 1
        self.view.chosen = max(min(self.view.chosen + step * self.view.across, last), 0)
