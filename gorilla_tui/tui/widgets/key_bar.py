"""The key bar at the foot of a screen.

It replaces Textual's `Footer`, which is slow because it mounts a widget for each key, and which
cuts through a key that does not fit.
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

UNLABELLED = " "  # A binding with this description shows its key in the bar, but no label.


class KeyBar(CanvasWidget):
    """The row of buttons at the foot of a screen: the screen's bindings, then some of its controls.

    Buttons that do not fit are left off the end. So a screen should list last the controls that a
    menu also has.
    """

    lit: Collection[str] = ()  # The Textual actions whose buttons are highlighted.
    controls: Sequence[Control] = ()

    def buttons(self) -> tuple[Key, ...]:
        keys: dict[str, Key] = {}
        for name, action, label in self._screen_bindings():
            # Keys that have the same label, such as ↑ and ↓, become one button.
            caps = keys[label].caps if label in keys else ()
            keys[label] = Key(
                (*caps, (cap_of(name), action)), label.strip() and label, action in self.lit
            )
        buttons = *keys.values(), *map(Key.for_control, self.controls)
        if sum(key.width for key in buttons) > self.outer_size.width:
            return tuple(key.tightened() for key in buttons)
        return buttons

    def draw(self, canvas: Canvas) -> None:
        canvas.start_from(_picture(canvas.width, canvas.palette, self.buttons()))

    def _screen_bindings(self) -> Iterator[tuple[str, str, str]]:
        """Yield the key, the Textual action and the label of each labelled binding that works now.

        If several have the same key, the first that `check_action` allows gets the key. A control
        that borrows a key, as Join them borrows Enter, removes no button, or the rest would move.
        """
        bindings = (each for each in self.screen.BINDINGS if isinstance(each, Binding))
        labelled, taken = [each for each in bindings if each.description], set[str]()
        for each in labelled:
            keys = each.key.split(",")
            if keys[0] not in taken and self.screen.check_action(*parse(each.action)[1:]):
                taken.update(keys)
                # A label is padded to the widest label of its key, so that the other buttons do not
                # move when the label changes.
                width = max(cell_len(_(o.description)) for o in labelled if o.key == each.key)
                yield keys[0], each.action, set_cell_size(_(each.description), width)


@lru_cache(maxsize=8)  # A game keeps returning to the same few sets of buttons.
def _picture(width: int, palette: Palette, keys: tuple[Key, ...]) -> Canvas:
    while sum(key.width for key in keys) > width:
        keys = keys[:-1]
    canvas = Canvas(width, 1, palette)
    canvas.fill(canvas.region, palette.panel)
    draw_keys(canvas, canvas.region, keys)
    return canvas
