"""A screen's `BINDINGS`, as a row of buttons.

Textual's `Footer` mounts a widget for each key, which is slow, and cuts off those that don't fit.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from rich.cells import cell_len, set_cell_size
from textual.actions import parse
from textual.binding import Binding
from textual.geometry import Region, Size

from gorilla_tui.state.app_state import AppState
from gorilla_tui.text.language import _
from gorilla_tui.tui.drawing.canvas import Canvas
from gorilla_tui.tui.drawing.keys import Key, cap_of, draw_keys
from gorilla_tui.tui.drawing.palette import Palette
from gorilla_tui.tui.widgets.canvas_widget import CanvasWidget

MORE = Key({"Tab ►": "more_keys"}, "")


class _Listed(NamedTuple):
    keys: str
    action: str
    label: str
    first: bool  # on the first page
    active: bool


class KeyBar(CanvasWidget):
    """Keys that don't fit, and those with `show` off, are on further pages that Tab turns to."""

    def __init__(self, state: AppState, rows: int = 1) -> None:
        super().__init__(state)
        self.page = 0
        self.values: Mapping[str, str] = {}  # by action, for a label with a {value}
        self._rows = rows
        self._lit: Collection[str] = ()

    def light(self, actions: Collection[str]) -> None:
        """The keys to press now. They must be seen, so a change turns back to the first page."""
        if actions != self._lit:
            self._lit, self.page = actions, 0

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return 1 if width >= 2 * 80 else self._rows

    def subject(self) -> object:
        return [*self._listed()], self._lit, self.page

    def draw(self, canvas: Canvas) -> None:
        keys = tuple(self._listed()), frozenset(self._lit)
        canvas.start_from(_picture(canvas.region.size, canvas.palette, *keys, self.page))

    def _listed(self) -> Iterator[_Listed]:
        """Of bindings that share a key, the first that is allowed has it."""
        screen, taken = self.screen, set[str]()
        for binding in screen.BINDINGS:
            assert isinstance(binding, Binding)
            keys, action = binding.key.split(","), binding.action
            active = bool(screen.check_action(*parse(action)[1:]))
            if binding.description and not binding.system:
                label = _(binding.description).format(value=self.values.get(action))
                yield _Listed(
                    binding.key, action, label, binding.show, active and keys[0] not in taken
                )
            taken.update(keys if active else ())


@lru_cache(maxsize=8)  # a game goes round the same few
def _picture(
    size: Size, palette: Palette, listed: Sequence[_Listed], lit: Collection[str], page: int
) -> Canvas:
    canvas = Canvas(*size, palette)
    canvas.fill(canvas.region, palette.panel)
    pages = paged(*_keys(listed, lit), *size)
    rows = pages[page % len(pages)]
    for y, row in enumerate(rows, canvas.height - len(rows)):
        more = len(pages) > 1 and row is rows[-1]
        # Tab keeps its place from page to page, so that it can be clicked again.
        keys, corner = Region(0, y, canvas.width, 1).split_vertical(-MORE.width)
        draw_keys(canvas, keys if more else keys.union(corner), row)
        draw_keys(canvas, corner, [MORE] * more)
    return canvas


def _keys(listed: Sequence[_Listed], lit: Collection[str]) -> tuple[list[Key], list[Key]]:
    """The active keys: those to show at first, and the rest."""
    groups: dict[bool, dict[str, Key]] = {True: {}, False: {}}
    for keys, action, label, first, active in listed:
        if active:
            # A key whose label changes keeps its width, so that its neighbours never move.
            width = max(cell_len(other.label) for other in listed if other.keys == keys)
            label = set_cell_size(label, width)
            key = groups[first].setdefault(label, Key({}, label, action in lit))
            key.caps[cap_of(keys.split(",")[0])] = (
                action  # keys with one label, such as ← and →, share it
            )
    return list(groups[True].values()), list(groups[False].values())


def paged(shown: list[Key], others: list[Key], width: int, height: int) -> list[list[list[Key]]]:
    """Pages of at most `height` rows. If there are several, each leaves room for `MORE`."""
    page, left = _page(shown + others, [width] * height)
    if not left:
        return [page]
    rooms = [width] * (height - 1) + [width - MORE.width]
    page, left = _page(shown, rooms)
    pages, left = [page], left + others
    while left:
        page, left = _page(left, rooms)
        pages.append(page)
    return pages


def _page(keys: list[Key], rooms: list[int]) -> tuple[list[list[Key]], list[Key]]:
    """Fill rows of these widths. Returns them, and the keys that are left."""
    rows, left = [], keys.copy()
    for room in rooms:
        row: list[Key] = []
        while left and (not row or left[0].width <= room):
            room -= left[0].width
            row.append(left.pop(0))
        rows.append(row)
    return [row for row in rows if row] or [[]], left
