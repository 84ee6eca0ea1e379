"""Menus, which are dialogs with a short list of choices."""

from collections.abc import Iterable
from typing import ClassVar

from msgspec.structs import replace
from textual import events
from textual.app import ComposeResult
from textual.containers import VerticalGroup
from textual.content import Content
from textual.geometry import Region
from textual.screen import ModalScreen
from textual.strip import Strip

from gorilla_tui.state.controls import Control, ControlSet
from gorilla_tui.state.controls.control import numbered
from gorilla_tui.state.controls.phone_player import ages
from gorilla_tui.text.language import N_, _
from gorilla_tui.tui.drawing.glyphs import printable
from gorilla_tui.tui.screens.base import SCREEN_FOR_MENU, Bindings, GameScreen, control_key, key
from gorilla_tui.tui.terminal import rows_of
from gorilla_tui.tui.widgets.choice_list import ChoiceList
from gorilla_tui.tui.widgets.interruption import ClaimBar
from gorilla_tui.tui.widgets.key_bar import KeyBar
from gorilla_tui.tui.widgets.paragraph import Paragraph


class MenuScreen(GameScreen, ModalScreen[None]):
    """The base class of the dialogs: a box over another screen, with a title, text and choices."""

    BINDINGS: ClassVar[Bindings] = [
        control_key("q"),
        key("enter", "choose", N_("Choose")),
        key("escape,q", "close", N_("Back")),
    ]

    def contents(self) -> ControlSet:
        """Return the title, the text and the controls that the dialog shows now."""
        raise NotImplementedError

    def controls_with_keys(self) -> Iterable[Control]:
        return [*self.contents().controls, *super().controls_with_keys()]

    def compose(self) -> ComposeResult:
        yield VerticalGroup(Paragraph(), ChoiceList(), KeyBar(self.state))
        yield ClaimBar(self.state)

    def shows_claim_bar(self) -> bool:
        """A dialog that asks for a yes or a no needs the N key, so the claim waits for it."""
        return super().shows_claim_bar() and not self.contents().confirms

    def render_lines(self, crop: Region) -> list[Strip]:
        """Paint the screen beneath, unchanged, as the dialog's background.

        Textual's own translucent background tints that screen, which doubles the time of a repaint.
        """
        stack = self.app.screen_stack
        rows = rows_of(stack[stack.index(self) - 1]) if self in stack else []
        # The screen beneath has not been laid out at the window's new size yet.
        if len(rows) < crop.bottom:
            return super().render_lines(crop)
        return [rows[y].crop_extend(crop.x, crop.right, None) for y in crop.line_range]

    def enter(self) -> None:
        self.follow_state()
        self.query_one(ChoiceList).start_over()

    def follow_state(self) -> None:
        contents, box = self.contents(), self.query_one(VerticalGroup)
        if box.border_title != (title := Content(printable(contents.title))).markup:
            box.border_title = title
        paragraph, choices = self.query_one(Paragraph), self.query_one(ChoiceList)
        paragraph.text = contents.text
        choices.set_choices(contents.choices)
        paragraph.display, choices.display = bool(contents.text), bool(contents.choices)

    async def use(self, control: Control) -> None:
        # A disabled control closes the menu too, or the menu would cover the reason for refusing.
        if control.disabled or not control.keeps_menu_open:
            self.action_close()
        await super().use(control)

    async def action_choose(self) -> None:
        if chosen := self.query_one(ChoiceList).chosen:
            await self.use(chosen)
        else:
            self.action_close()

    async def on_option_list_option_selected(self) -> None:
        await self.run_action("choose")

    async def on_mouse_down(self, event: events.MouseDown) -> None:
        if not any(child.region.contains_point(event.screen_offset) for child in self.children):
            await self.run_action("close")


class ControlMenuScreen(MenuScreen):
    """The dialog that shows any menu from `state/controls/`: the menu that `opener` opens."""

    def contents(self) -> ControlSet:
        control = self.control_set.find(self.opener)
        return control.opens if control and isinstance(control.opens, ControlSet) else ControlSet()

    def stays_open(self) -> bool:
        return self.opener == "settings"

    async def use(self, control: Control) -> None:
        is_a_menu = isinstance(control.opens, ControlSet) and control.id not in SCREEN_FOR_MENU
        if is_a_menu and not control.disabled:
            self.opener = control.id
            self.enter()
        else:
            await super().use(control)


class AgeScreen(MenuScreen):
    """The dialog that asks a new person whether they are a young child."""

    def contents(self) -> ControlSet:
        young, older = numbered(ages(self.state.player))
        return ControlSet(
            title=_("Hello, {name}!").format(name=self.state.player.name),
            text=_("Are you a young child?"),
            choices=[young, replace(older, lit=True)],
        )

    def stays_open(self) -> bool:
        return True

    def can_still_open(self) -> bool:
        return self.state.player.age_question is not None

    def action_close(self) -> None:
        """Going back leaves the player as they are, and the question is not asked again."""
        self.state.player.change(child=self.state.player.person.child)
        super().action_close()
