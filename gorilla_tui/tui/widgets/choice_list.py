"""The list of choices on the home screen and in menus."""

from collections.abc import Sequence
from typing import ClassVar

from rich.style import Style as RichStyle
from textual.binding import Binding, BindingType
from textual.css.styles import RulesMap
from textual.geometry import Region
from textual.strip import Strip
from textual.style import Style
from textual.visual import RenderOptions, Visual
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from gorilla_tui.art import FACE_HEIGHT, FACE_WIDTH
from gorilla_tui.state.controls import Control
from gorilla_tui.tui.drawing.canvas import Canvas
from gorilla_tui.tui.drawing.face import draw_face
from gorilla_tui.tui.drawing.glyphs import wrapped
from gorilla_tui.tui.drawing.keys import cap_of, draw_tile
from gorilla_tui.tui.drawing.palette import PALETTES

ROOMY_WINDOW_ROWS = 30  # In a window this tall, a choice may have more than one row.
MENU_FRAME_ROWS = 12  # A menu keeps this many of the window's rows for its frame, text and keys.
TILE_ROWS = 3  # A choice with at least this many rows is drawn as a tile.
ABOUT_ROWS = 2  # The rows below a choice for the text that explains its value.


class ChoiceList(OptionList):
    """A list of controls to choose from. Each row shows a control's key, label, value and faces.

    The choices grow with the window. A list with `choices_in_view` is given its height by its
    screen, and makes room for that many. Any other list is as tall as its choices.
    """

    # Priority keeps quickly typed keys in the order they were pressed.
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up,scroll_up", "cursor_up", priority=True),
        Binding("down,scroll_down", "cursor_down", priority=True),
    ]

    def __init__(self, choices_in_view: int = 0) -> None:
        super().__init__()
        self.choices: Sequence[Control] = ()
        self._choices_in_view = choices_in_view
        self._appearance: object = None  # Everything that the present options were made from.
        self._picked_id: str | None = None  # The id of the choice that the player last moved to.

    @property
    def chosen(self) -> Control | None:
        return None if self.highlighted is None else self.choices[self.highlighted]

    @property
    def choice_height(self) -> int:
        """The height in rows of a choice that has no face and no explanation."""
        window_rows = self.app.size.height
        if window_rows < ROOMY_WINDOW_ROWS:
            return 1
        if self._choices_in_view:
            return min(max(self.size.height // self._choices_in_view, 1), TILE_ROWS + 1)
        for height in range(TILE_ROWS, 1, -1):
            needed = sum(_height_of(choice, height) for choice in self.choices)
            if needed <= window_rows - MENU_FRAME_ROWS:
                return height
        return 1

    def set_choices(self, choices: Sequence[Control]) -> None:
        """Replace the choices. The highlight stays on the choice that the player moved to."""
        self.choices = choices
        if (appearance := (self.choice_height, *map(_appearance, choices))) != self._appearance:
            self._appearance = appearance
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


def _height_of(choice: Control, plain_height: int) -> int:
    if choice.about:
        return plain_height + ABOUT_ROWS
    return max(FACE_HEIGHT, plain_height) if choice.faces else plain_height


class _ChoiceRow(Visual):
    """Draws one choice of a `ChoiceList`, as the `Visual` that Textual shows for that option."""

    def __init__(self, owner: ChoiceList, index: int) -> None:
        self._owner, self._index = owner, index

    def get_optimal_width(self, rules: RulesMap, container_width: int) -> int:
        return container_width

    def get_height(self, rules: RulesMap, width: int) -> int:
        return _height_of(self._owner.choices[self._index], self._owner.choice_height)

    def render_strips(
        self, width: int, height: int | None, style: Style, options: RenderOptions
    ) -> list[Strip]:
        choices, chosen = self._owner.choices, self._index == self._owner.highlighted
        canvas = Canvas(width, self.get_height({}, width), PALETTES[self._owner.app.theme])
        choice, palette = choices[self._index], canvas.palette
        # The highlight's style is taken from the palette, because the style that Textual passes in
        # has lost any reverse video.
        ink = palette.lit if chosen else style.rich_style
        is_tile = self._owner.choice_height >= TILE_ROWS
        if is_tile and palette.solid and ink.bgcolor == palette.panel.bgcolor:
            ink = palette.ground  # A tile must stand out from the panel behind it.
        left, y, right, _bottom = self._draw_background(canvas, choice, ink).corners
        canvas.write(left, y, "►" if chosen else "", ink)
        cap = cap_of(choice.key.partition(",")[0])
        canvas.write(left + 2, y, cap, ink if chosen else palette.title)
        x = left + (4 if any(other.key for other in choices) else 2)
        end = right - FACE_WIDTH * len(choice.faces)
        for index, face in enumerate(choice.faces):
            draw_face(canvas, end + index * FACE_WIDTH, 0, face)
        end = canvas.right(end - 1, y, choice.value, ink if chosen else palette.faint)
        label_style = palette.faint if choice.disabled and not chosen else ink
        canvas.write(x, y, choice.label, label_style, end - x - 1)
        for row, line in enumerate(wrapped(choice.about, right - x - 1)[:ABOUT_ROWS], y + 1):
            canvas.write(x, row, line, ink if chosen else palette.faint)
        return [canvas.strip(row) for row in range(canvas.height)]

    def _draw_background(self, canvas: Canvas, choice: Control, ink: RichStyle) -> Region:
        """Fill the choice's rows. Returns the line on which its key and its label go."""
        palette, plain_height = canvas.palette, self._owner.choice_height
        canvas.fill(canvas.region, palette.panel)
        if plain_height >= TILE_ROWS:
            tile = Region(0, 0, canvas.width, TILE_ROWS + (ABOUT_ROWS if choice.about else 0))
            draw_tile(canvas, tile, "", ink)
            return Region(2, 1, canvas.width - 4, 1)
        has_gap = plain_height > 1 and not choice.faces
        canvas.fill(canvas.region.shrink((0, 0, int(has_gap), 0)), ink)
        return Region(
            0, FACE_HEIGHT // 2 if choice.faces and not choice.about else 0, canvas.width, 1
        )
