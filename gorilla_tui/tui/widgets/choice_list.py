"""A list of things to choose, each with its key and its value."""

from collections.abc import Sequence
from typing import ClassVar, NamedTuple

from textual.binding import Binding, BindingType
from textual.css.styles import RulesMap
from textual.strip import Strip
from textual.style import Style
from textual.visual import RenderOptions, Visual
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from gorilla_tui.tui.drawing.canvas import Canvas
from gorilla_tui.tui.drawing.palette import PALETTES

ROOMY = 36  # rows in the window, from which a list that may grow has tall choices


class Choice(NamedTuple):
    action: str  # the screen's; it also tells this choice from the others
    label: str
    value: str = ""
    key: str = ""


class ChoiceList(OptionList):
    # With priority, so that quick keys are taken in the order that they were pressed.
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up,scroll_up", "cursor_up", priority=True),
        Binding("down,scroll_down", "cursor_down", priority=True),
    ]

    def __init__(self, grows: bool = False) -> None:
        super().__init__()
        self.choices: Sequence[Choice] = ()
        self.grows = grows
        self._picked: str | None = None

    @property
    def chosen(self) -> Choice | None:
        return None if self.highlighted is None else self.choices[self.highlighted]

    def offer(self, choices: Sequence[Choice]) -> None:
        """Choices come and go. The highlight stays on one that was picked, else on the first."""
        if choices != self.choices:
            self.choices = choices
            self.set_options(Option(_Row(self, place)) for place in range(len(choices)))
            actions = [choice.action for choice in choices]
            self._highlight(actions.index(self._picked) if self._picked in actions else 0)

    def start_over(self) -> None:
        self._picked = None
        self._highlight(0)

    def watch_highlighted(self, highlighted: int | None) -> None:
        super().watch_highlighted(highlighted)
        if self.chosen:
            self._picked = self.chosen.action

    def _highlight(self, place: int) -> None:
        picked = self._picked
        self.highlighted = place if self.choices else None
        self._picked = picked


class _Row(Visual):
    def __init__(self, owner: ChoiceList, place: int) -> None:
        self._owner, self._place = owner, place

    def get_optimal_width(self, rules: RulesMap, container_width: int) -> int:
        return container_width

    def get_height(self, rules: RulesMap, width: int) -> int:
        return 3 if self._owner.grows and self._owner.app.size.height >= ROOMY else 1

    def render_strips(
        self, width: int, height: int | None, style: Style, options: RenderOptions
    ) -> list[Strip]:
        choices, chosen = self._owner.choices, self._place == self._owner.highlighted
        canvas = Canvas(width, self.get_height({}, width), PALETTES[self._owner.app.theme])
        choice, palette, y = choices[self._place], canvas.palette, canvas.height // 2
        ink = palette.lit if chosen else style.rich_style  # Textual's style has lost any `reverse`
        canvas.fill(canvas.region, ink)
        canvas.write(0, y, "►" * chosen, ink)
        canvas.write(2, y, choice.key.upper(), ink if chosen else palette.title)
        x = 4 if any(other.key for other in choices) else 2
        end = canvas.right(width - 1, y, choice.value, ink if chosen else palette.faint)
        canvas.write(x, y, choice.label, ink, end - x - 1)
        return [canvas.strip(row) for row in range(canvas.height)]
