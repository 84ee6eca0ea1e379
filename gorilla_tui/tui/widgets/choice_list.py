"""The list of choices on the home screen and in menus."""

from collections.abc import Sequence
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.css.styles import RulesMap
from textual.strip import Strip
from textual.style import Style
from textual.visual import RenderOptions, Visual
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from gorilla_tui.art import FACE_HEIGHT, FACE_WIDTH
from gorilla_tui.state.controls import Control
from gorilla_tui.tui.drawing.canvas import Canvas
from gorilla_tui.tui.drawing.glyphs import wrapped
from gorilla_tui.tui.drawing.keys import cap_of
from gorilla_tui.tui.drawing.palette import PALETTES
from gorilla_tui.tui.drawing.plate import draw_face

TALL_WINDOW_ROWS = 36  # In a window this tall, a list with `grows` gives each choice more rows.
ABOUT_ROWS = 2  # The rows below a choice for the text that explains its value.


class ChoiceList(OptionList):
    """A list of controls to choose from. Each row shows a control's key, label, value and faces."""

    # Priority keeps quickly typed keys in the order they were pressed.
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up,scroll_up", "cursor_up", priority=True),
        Binding("down,scroll_down", "cursor_down", priority=True),
    ]

    def __init__(self, grows: bool = False) -> None:
        super().__init__()
        self.choices: Sequence[Control] = ()
        self.grows = grows
        self._picked_id: str | None = None  # The id of the choice that the player last moved to.

    @property
    def chosen(self) -> Control | None:
        return None if self.highlighted is None else self.choices[self.highlighted]

    def set_choices(self, choices: Sequence[Control]) -> None:
        """Replace the choices. The highlight stays on the choice that the player moved to."""
        before, self.choices = self.choices, choices
        if [*map(_appearance, choices)] != [*map(_appearance, before)]:
            self.set_options([Option(_ChoiceRow(self, index)) for index in range(len(choices))])
            self._highlight()

    def start_over(self) -> None:
        self._picked_id = None
        self._highlight()

    def watch_highlighted(self, highlighted: int | None) -> None:
        super().watch_highlighted(highlighted)
        if self.chosen:
            self._picked_id = self.chosen.id

    def _highlight(self) -> None:
        """Highlight the choice that the player moved to, or a recommended choice, or the first."""
        picked, ranks = self._picked_id, [(c.id == self._picked_id, c.lit) for c in self.choices]
        self.highlighted = ranks.index(max(ranks)) if ranks else None
        self._picked_id = picked


def _appearance(control: Control) -> object:
    return control.id, control.label, control.value, control.key, control.faces, control.disabled


class _ChoiceRow(Visual):
    """Draws one choice of a `ChoiceList`, as the `Visual` that Textual shows for that option."""

    def __init__(self, owner: ChoiceList, index: int) -> None:
        self._owner, self._index = owner, index

    def get_optimal_width(self, rules: RulesMap, container_width: int) -> int:
        return container_width

    def get_height(self, rules: RulesMap, width: int) -> int:
        roomy = self._owner.grows and self._owner.app.size.height >= TALL_WINDOW_ROWS
        choice = self._owner.choices[self._index]
        if choice.about:
            return 1 + ABOUT_ROWS
        return FACE_HEIGHT if roomy or choice.faces else 1

    def render_strips(
        self, width: int, height: int | None, style: Style, options: RenderOptions
    ) -> list[Strip]:
        choices, chosen = self._owner.choices, self._index == self._owner.highlighted
        canvas = Canvas(width, self.get_height({}, width), PALETTES[self._owner.app.theme])
        choice, palette = choices[self._index], canvas.palette
        y = 0 if choice.about else canvas.height // 2
        # The highlight's style is taken from the palette, because the style that Textual passes in
        # has lost any reverse video.
        ink = palette.lit if chosen else style.rich_style
        canvas.fill(canvas.region, ink)
        canvas.write(0, y, "►" if chosen else "", ink)
        canvas.write(2, y, cap_of(choice.key.partition(",")[0]), ink if chosen else palette.title)
        x = 4 if any(other.key for other in choices) else 2
        end = width - FACE_WIDTH * len(choice.faces)
        for index, face in enumerate(choice.faces):
            draw_face(canvas, end + index * FACE_WIDTH, 0, face)
        end = canvas.right(end - 1, y, choice.value, ink if chosen else palette.faint)
        label_style = palette.faint if choice.disabled and not chosen else ink
        canvas.write(x, y, choice.label, label_style, end - x - 1)
        for row, line in enumerate(wrapped(choice.about, width - x - 1), 1):
            canvas.write(x, row, line, ink if chosen else palette.faint)
        return [canvas.strip(row) for row in range(canvas.height)]
