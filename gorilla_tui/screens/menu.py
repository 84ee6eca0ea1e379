"""A short list of choices, over whatever is showing."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from textual.geometry import Region

from gorilla_tui.screens.screen import Screen
from gorilla_tui.text.language import _
from gorilla_tui.widgets.canvas import Canvas, Command
from gorilla_tui.widgets.glyphs import columns, wrapped
from gorilla_tui.widgets.keys import DOWN, UP, Key, draw_keys


class Choice(NamedTuple):
    label: str
    command: Command
    key: str = ""
    value: str = ""


def draw_choices(canvas: Canvas, area: Region, choices: Sequence[Choice], cursor: int) -> None:
    """A row each, scrolled to show the cursor."""
    palette = canvas.palette
    first = min(max(cursor - area.height // 2, 0), max(len(choices) - area.height, 0))
    for y, (place, choice) in zip(area.line_range, list(enumerate(choices))[first:], strict=False):
        row, chosen = Region(area.x, y, area.width, 1), place == cursor
        style = palette.lit if chosen else palette.text
        if chosen:
            canvas.fill(row, style)
            canvas.write(row.x, y, "►", style)
        if choice.key:
            canvas.write(row.x + 2, y, choice.key.upper(), style if chosen else palette.title)
        x = row.x + (4 if any(other.key for other in choices) else 2)
        end = canvas.right(row.right - 1, y, choice.value, style if chosen else palette.faint)
        canvas.write(x, y, choice.label, style, end - x - 1)
        canvas.spot(row, choice.command)


def draw_scroll_arrows(canvas: Canvas, area: Region, up: Command, down: Command) -> None:
    for y, arrow, command in ((area.y, "▲", up), (area.bottom - 1, "▼", down)):
        canvas.write(area.right, y, arrow, canvas.palette.title)
        canvas.spot(Region(area.right, y, 2, 1), command)


class Menu(Screen):
    floats = True
    width = 44
    cursor = 0

    def title(self) -> str:
        raise NotImplementedError

    def text(self) -> str:
        return ""

    def choices(self) -> list[Choice]:
        return []

    def closing(self, command: Command) -> Command:
        def run() -> None:
            self.close()
            command()

        return run

    def keys(self) -> list[Key]:
        choices = self.choices()
        keys = [Key(choice.key, choice.command) for choice in choices if choice.key]
        if choices:
            chosen = choices[min(self.cursor, len(choices) - 1)]
            keys += [
                Key(UP, partial(self._move, -1)),
                Key(DOWN, partial(self._move, 1)),
                Key("enter", chosen.command, _("Choose")),
            ]
        return [*keys, Key("escape q" if choices else "escape q enter", self.close, _("Back"))]

    def draw(self, canvas: Canvas) -> None:
        palette = canvas.palette
        choices = [
            choice._replace(command=partial(self._choose, place, choice.command))
            for place, choice in enumerate(self.choices())
        ]
        self.cursor = min(self.cursor, max(len(choices) - 1, 0))
        needed = max((columns(c.label) + columns(c.value) + 12 for c in choices), default=0)
        width = min(max(self.width, needed), canvas.width)
        text = len(wrapped(self.text(), width - 6)) + bool(choices) if self.text() else 0
        box = canvas.middle(width, min(len(choices) + text + 6, canvas.height))
        canvas.spot(canvas.region, self.close)
        canvas.spot(box, lambda: None)
        canvas.fill(box, palette.panel)
        canvas.border(box, palette.title)
        canvas.tag(box, box.y, self.title(), palette.title)
        canvas.paragraph(Region(box.x + 3, box.y + 2, width - 6, text), self.text(), palette.text)
        area = Region(box.x + 2, box.y + 2 + text, width - 4, max(box.height - text - 6, 0))
        draw_choices(canvas, area, choices, self.cursor)
        if len(choices) > area.height:
            page = area.height // 2
            draw_scroll_arrows(canvas, area, partial(self._move, -page), partial(self._move, page))
        draw_keys(canvas, Region(box.x + 1, box.bottom - 3, width - 2, 1), self.keys())

    def _move(self, step: int) -> None:
        self.cursor = (self.cursor + step) % max(len(self.choices()), 1)

    def _choose(self, place: int, command: Command) -> None:
        self.cursor = place
        command()
