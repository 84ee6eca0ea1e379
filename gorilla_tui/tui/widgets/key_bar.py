"""A screen's own bindings and its listed controls, as a row of buttons.

Textual's `Footer` mounts a widget for each key, which is slow, and cuts off those that don't fit.
"""

from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache

from rich.cells import cell_len, set_cell_size
from textual.actions import parse
from textual.binding import Binding

from gorilla_tui.state.controls import Control
from gorilla_tui.text.language import _
from gorilla_tui.tui.drawing.canvas import Canvas
from gorilla_tui.tui.drawing.keys import Key, cap_of, draw_keys
from gorilla_tui.tui.drawing.palette import Palette
from gorilla_tui.tui.widgets.canvas_widget import CanvasWidget


class KeyBar(CanvasWidget):
    """Keys that don't fit are left off the end, so list last those that a menu also has."""

    lit: Collection[str] = ()  # the actions of the bindings to point out
    controls: Sequence[Control] = ()

    def buttons(self) -> tuple[Key, ...]:
        keys: dict[str, Key] = {}
        for name, action, label in self._own_keys():
            # Keys with one label, such as ↑ and ↓, share a button.
            caps = keys[label].caps if label in keys else ()
            keys[label] = Key((*caps, (cap_of(name), action)), label, action in self.lit)
        return *keys.values(), *map(Key.for_control, self.controls)

    def draw(self, canvas: Canvas) -> None:
        canvas.start_from(_picture(canvas.width, canvas.palette, self.buttons()))

    def _own_keys(self) -> Iterator[tuple[str, str, str]]:
        """Of those that share a key, the first that is allowed has it."""
        bindings = [each for each in self.screen.BINDINGS if isinstance(each, Binding)]
        labelled, taken = [each for each in bindings if each.description], set[str]()
        for each in bindings if labelled else ():
            keys = each.key.split(",")
            if keys[0] not in taken and self.screen.check_action(*parse(each.action)[1:]):
                taken.update(keys)
                if each.description:
                    # A key whose label changes keeps its width, so that its neighbours never move.
                    width = max(cell_len(_(o.description)) for o in labelled if o.key == each.key)
                    yield keys[0], each.action, set_cell_size(_(each.description), width)


@lru_cache(maxsize=8)  # A game goes round the same few.
def _picture(width: int, palette: Palette, keys: tuple[Key, ...]) -> Canvas:
    while sum(key.width for key in keys) > width:
        keys = keys[:-1]
    canvas = Canvas(width, 1, palette)
    canvas.fill(canvas.region, palette.panel)
    draw_keys(canvas, canvas.region, keys)
    return canvas
