"""One frame of a widget: its cells, the places that answer a click, and when it next changes."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import lru_cache
from itertools import compress, count, pairwise
from operator import is_not
from typing import NamedTuple

from rich.cells import cell_len
from rich.color import Color
from rich.segment import Segment
from rich.style import Style
from textual.geometry import Region
from textual.strip import Strip

from engine.cards import Card
from gorilla_tui.art import Look, Picture, Size, card_picture
from gorilla_tui.state.render_time import RenderTime
from gorilla_tui.tui.drawing.glyphs import cells, cut, wrapped
from gorilla_tui.tui.drawing.palette import Palette

Cutting = list[tuple[int, int, list[str], list[Style]]]  # rows of cells, each with its place

ANIMATION_STEP = 1 / 30
AS_DRAWN = Style(meta={"as drawn": True})  # no look takes its colours or its glyphs away


def is_as_drawn(style: Style | None) -> bool:
    return bool(style and style.meta.get("as drawn"))


def without_colour(segment: Segment) -> Segment:
    text, style, _control = segment
    if style is None or is_as_drawn(style):
        return segment
    # The meta data tells a list which option the mouse is on.
    return Segment(text, style.without_color + Style(meta=style.meta or None))


class _SpriteRow(NamedTuple):
    glyphs: list[str]
    styles: list[Style]
    clear: list[int]  # the columns where the background shows through


class Sprite:
    """A picture, split into cells once so that drawing it is only copying."""

    def __init__(self, picture: Picture) -> None:
        self.rows = []
        for segments in picture:
            glyphs = [glyph for segment in segments for glyph in segment.text]
            styles = [s.style or Style.null() for s in segments for _ in s.text]
            clear = [x for x, style in enumerate(styles) if style.bgcolor is None]
            self.rows.append(_SpriteRow(glyphs, styles, clear))
        self.height = len(self.rows)
        self.width = max((len(row.glyphs) for row in self.rows), default=0)


@lru_cache(maxsize=256)
def sprite(draw: Callable[..., Picture], *subject: Hashable, **options: Hashable) -> Sprite:
    return Sprite(draw(*subject, **options))


def card_sprite(card: Card, size: Size, look: Look, dim: bool = False) -> Sprite:
    return sprite(card_picture, card, size, look, dim=dim)


@lru_cache(maxsize=256)  # a screenful. Flying cards make new pairs all evening
def _over(style: Style, ground: Color | None) -> Style:
    return Style(bgcolor=ground) + style if ground else style


@lru_cache(maxsize=64)
def ink_of(surface: Style) -> Style:
    """For drawing blocks in the colour of a surface."""
    return Style(color=surface.bgcolor)


class _Strip(Strip):
    """Textual's keeps itself in its own cache, so old frames pile up until a full collection."""

    __slots__ = ()

    def divide(self, cuts: Iterable[int]) -> Sequence[Strip]:
        cuts = list(cuts)
        return [self] if cuts == [self.cell_length] else super().divide(cuts)


class Canvas(RenderTime):
    """Whatever falls outside is clipped, and no text is ever read as markup."""

    def __init__(self, width: int, height: int, palette: Palette, now: float = 0.0) -> None:
        super().__init__(now)
        self.width, self.height, self.palette = width, height, palette
        self.look = palette.look
        self.region = Region(0, 0, width, height)
        self.glyphs = [[" "] * width for _ in range(height)]
        self.styles = [[palette.ground] * width for _ in range(height)]
        self.strips: list[Strip | None] = [None] * height
        self.window = self.region  # the whole window, as seen from this canvas
        self.spots: list[tuple[Region, str]] = []

    def middle(self, width: int, height: int, of: Region | None = None) -> Region:
        x, y, room, rows = of or self.region
        return Region(x + (room - width) // 2, y + (rows - height) // 2, width, height)

    def animate(self) -> None:
        self.before(self.now + ANIMATION_STEP)

    def spot(self, region: Region, action: str) -> None:
        """A click there runs this action of the screen."""
        self.spots.append((region, action))

    def action_at(self, x: int, y: int) -> str | None:
        return next((does for spot, does in reversed(self.spots) if spot.contains(x, y)), None)

    def write(self, x: int, y: int, text: str, style: Style, width: int | None = None) -> int:
        """Returns the column after the text."""
        row = cells(text if width is None else cut(text, width), self.look is Look.ASCII)
        if 0 <= y < self.height and x < self.width:
            if style.bgcolor is None:
                style = _over(style, self.styles[y][max(x, 0)].bgcolor)
            self._put(x, y, row, [style] * len(row))
        return x + len(row)

    def centre(self, region: Region, y: int, text: str, style: Style) -> Region:
        """Write on row `y`, midway across `region`. Returns where."""
        text = cut(text, region.width)
        x = region.x + (region.width - cell_len(text)) // 2
        return Region(x, y, self.write(x, y, text, style) - x, 1)

    def tag(self, region: Region, y: int, text: str, style: Style) -> None:
        """Centred, with a space on each side."""
        self.centre(region, y, f" {text} ", style)

    def right(self, end: int, y: int, text: str, style: Style) -> int:
        """Write up to column `end`. Returns the first column."""
        self.write(end - cell_len(text), y, text, style)
        return end - cell_len(text)

    def paragraph(self, region: Region, text: str, style: Style) -> int:
        """Returns the row after the text."""
        lines = wrapped(text, region.width)[: region.height]
        for y, line in enumerate(lines, region.y):
            self.centre(region, y, line, style)
        return region.y + len(lines)

    def fill(self, region: Region, style: Style) -> None:
        glyphs, styles = [" "] * region.width, [style] * region.width
        for y in region.line_range:
            self._put(region.x, y, glyphs, styles)

    def panel(self, region: Region, style: Style) -> None:
        """A rounded box, whose outermost cells are its edge."""
        x, y, width, height = region
        if style.bgcolor is None:
            self.fill(region, style)
            return self.border(region, style)
        self.fill(region.shrink((1, 0, 1, 0)), style)
        for row, corner in ((y, "▄"), (y + height - 1, "▀")):
            self.fill(Region(x + 1, row, width - 2, 1), style)
            for column in (x, x + width - 1):
                if self.look is not Look.ASCII:
                    self.write(column, row, corner, ink_of(style))
        return None

    def border(self, region: Region, style: Style) -> None:
        x, y, width, height = region
        self.write(x, y, f"╭{'─' * (width - 2)}╮", style)
        self.write(x, y + height - 1, f"╰{'─' * (width - 2)}╯", style)
        for row in range(y + 1, y + height - 1):
            self.write(x, row, "│", style)
            self.write(x + width - 1, row, "│", style)

    def blit(self, x: int, y: int, picture: Sprite, rows: int | None = None) -> None:
        for line, (glyphs, styles, clear) in enumerate(picture.rows[:rows], y):
            if clear and self.palette.solid and 0 <= line < self.height:
                styles, under = styles.copy(), self.styles[line]
                for column in clear:
                    if 0 <= x + column < self.width:
                        styles[column] = _over(styles[column], under[x + column].bgcolor)
            self._put(x, line, glyphs, styles)

    def blit_centred(self, region: Region, picture: Sprite) -> Region:
        """Returns where."""
        box = self.middle(picture.width, picture.height, region)
        self.blit(box.x, box.y, picture)
        return box

    def start_from(self, ready: "Canvas") -> None:
        """Before any other drawing: copy one of the same size."""
        self.glyphs, self.styles = [*map(list, ready.glyphs)], [*map(list, ready.styles)]
        self.strips, self.spots = [*ready.strips], [*ready.spots]
        self.before(ready.changes_at)

    def copy(self, region: Region) -> Cutting:
        x, _y, width, _height = region = region.intersection(self.region)
        rows = region.line_range if width else ()
        return [(x, y, self.glyphs[y][x : x + width], self.styles[y][x : x + width]) for y in rows]

    def paste(self, cutting: Cutting) -> None:
        for row in cutting:
            self._put(*row)

    def strip(self, y: int) -> Strip:
        """A finished row, as Textual wants it."""
        if (strip := self.strips[y]) is None:
            glyphs, styles = self.glyphs[y], self.styles[y]
            edges = [*compress(count(), map(is_not, styles, [None, *styles])), self.width]
            segments = [Segment("".join(glyphs[x:end]), styles[x]) for x, end in pairwise(edges)]
            if not self.palette.coloured:
                segments = [*map(without_colour, segments)]
            strip = self.strips[y] = _Strip(segments, self.width)
        return strip

    def _put(self, x: int, y: int, glyphs: Sequence[str], styles: Sequence[Style]) -> None:
        start, end = max(x, 0), min(x + len(glyphs), self.width)
        if start >= end or not 0 <= y < self.height:
            return
        row, self.strips[y] = self.glyphs[y], None
        # Half of a wide character would shift the rest of its row, so it becomes a space.
        if not row[start]:
            row[start - 1] = " "
        if end < self.width and not row[end]:
            row[end] = " "
        row[start:end] = glyphs[start - x : end - x]
        self.styles[y][start:end] = styles[start - x : end - x]
        row[start] = row[start] or " "
        if end - x < len(glyphs) and not glyphs[end - x]:
            row[end - 1] = " "
