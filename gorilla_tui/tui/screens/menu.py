"""A short list of choices, over whatever is showing."""

from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalGroup
from textual.content import Content
from textual.geometry import Region
from textual.screen import ModalScreen
from textual.strip import Strip

from gorilla_tui.text.language import N_, _
from gorilla_tui.tui.screens.base import Bindings, GameScreen, key
from gorilla_tui.tui.terminal import rows_of
from gorilla_tui.tui.widgets.choice_list import Choice, ChoiceList
from gorilla_tui.tui.widgets.key_bar import KeyBar
from gorilla_tui.tui.widgets.paragraph import Paragraph
from net.api.intents import Intent

MENU_KEYS: Bindings = [key("enter", "choose", N_("Choose")), key("escape,q", "close", N_("Back"))]


def row(letter: str, action: str, label: str) -> Binding:
    """A key that is listed as a choice, and so not in the key bar."""
    return Binding(letter, action, label, priority=True, system=True)


class Menu(GameScreen, ModalScreen[None]):
    """Its choices are the active `row`s of its `BINDINGS`. It closes to send or open anything."""

    BINDINGS: ClassVar[Bindings] = MENU_KEYS
    HEADING = ""

    def text(self) -> str:
        return ""

    def choices(self) -> list[Choice]:
        active, values = self.active_bindings, self.values()
        return [
            Choice(each.action, _(each.description), values.get(each.action, ""), each.key)
            for each in self.BINDINGS
            if isinstance(each, Binding) and each.system
            if each.key in active and active[each.key].binding.action == each.action
        ]

    def compose(self) -> ComposeResult:
        yield VerticalGroup(Paragraph(), ChoiceList(), KeyBar(self.state))

    def render_lines(self, crop: Region) -> list[Strip]:
        """What is beneath, as it is. Textual would take as long again to tint it."""
        stack = self.app.screen_stack
        rows = rows_of(stack[stack.index(self) - 1]) if self in stack else []
        if len(rows) < crop.bottom:  # it has not been laid out at this size yet
            return super().render_lines(crop)
        return [rows[y].crop_extend(crop.x, crop.right, None) for y in crop.line_range]

    def enter(self) -> None:
        self.query_one(ChoiceList).start_over()
        self.follow_state()

    def follow_state(self) -> None:
        box, title = self.query_one(VerticalGroup), Content(_(self.HEADING))
        if box.border_title != title.markup:
            box.border_title = title
        paragraph, choices = self.query_one(Paragraph), self.query_one(ChoiceList)
        paragraph.text = self.text()
        choices.offer(self.choices())
        paragraph.display, choices.display = bool(paragraph.text), bool(choices.choices)

    def send(self, intent: Intent) -> None:
        self.action_close()
        super().send(intent)

    async def open(self, screen: GameScreen | str) -> None:
        self.action_close()
        await super().open(screen)

    async def action_choose(self) -> None:
        choice = self.query_one(ChoiceList).chosen
        await self.run_action(choice.action if choice else "close")

    async def on_option_list_option_selected(self) -> None:
        await self.run_action("choose")

    async def on_mouse_down(self, event: events.MouseDown) -> None:
        if not self.query_one(VerticalGroup).region.contains_point(event.screen_offset):
            await self.run_action("close")
