"""The canvas, which is the grid of cells that a widget draws on, and the sprites drawn there."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import lru_cache
from itertools import chain, compress, count, pairwise
from operator import is_not
from sys import intern
from typing import NamedTuple

from rich.cells import cell_len
from rich.color import Color
from rich.console import Console
from rich.segment import Segment
from rich.style import Style
from textual.geometry import Region
from textual.strip import Strip

from engine.cards import Card
from gorilla_tui.art import Look, Picture, Size, back_picture, card_picture
from gorilla_tui.state.render_time import RenderTime
from gorilla_tui.tui.drawing.glyphs import cells, cut, wrapped
from gorilla_tui.tui.drawing.palette import Palette

CopiedCells = list[tuple[int, int, list[str], list[Style]]]  # Each row has its x and its y.

ANIMATION_STEP = 1 / 30  # The number of seconds between two repaints of an animation.
# Cells with this style keep their colours and characters, even in the mono and ASCII looks.
AS_DRAWN = Style(meta={"as drawn": True})


def is_as_drawn(style: Style | None) -> bool:
    return bool(style and style.meta.get("as drawn"))


def without_colour(segment: Segment) -> Segment:
    text, style, _control = segment
    if style is None or is_as_drawn(style):
        return segment
    # The metadata is kept, because an `OptionList` uses it to tell which option is under the mouse.
    return Segment(text, style.without_color + Style(meta=style.meta or None))


class _SpriteRow(NamedTuple):
    """One row of a `Sprite`, with a character and a style for each column."""

    glyphs: tuple[str, ...]
    styles: Sequence[Style]
    clear: tuple[int, ...]  # The columns where the background shows through.


class Sprite:
    """A picture that has been split into cells, so that drawing it on a canvas is only copying."""

    def __init__(self, picture: Picture) -> None:
        self.rows = []
        for segments in picture:
            # Without `intern`, every half block would be a string of its own in memory.
            glyphs = [intern(glyph) for segment in segments for glyph in segment.text]
            styles = [s.style or Style.null() for s in segments for _ in s.text]
            clear = [x for x, style in enumerate(styles) if style.bgcolor is None]
            self.rows.append(_SpriteRow(tuple(glyphs), tuple(styles), tuple(clear)))
        self.height = len(self.rows)
        self.width = max((len(row.glyphs) for row in self.rows), default=0)


@lru_cache(maxsize=256)
def sprite(draw: Callable[..., Picture], *subject: Hashable, **options: Hashable) -> Sprite:
    """Call a picture function of `gorilla_tui.art`, and cache the result as a sprite."""
    return Sprite(draw(*subject, **options))


def card_sprite(card: Card | None, size: Size, look: Look, dim: bool = False) -> Sprite:
    """Return the sprite of a card's face. If `card` is None, return the back of a card."""
    if card is None:
        return sprite(back_picture, size, look)
    return sprite(card_picture, card, size, look, dim=dim)


# The cache holds about one screenful. It is bounded, because cards that fly over other cards keep
# making new combinations.
@lru_cache(maxsize=256)
def _on_background(style: Style, background: Color | None) -> Style:
    return Style(bgcolor=background) + style if background else style


@lru_cache(maxsize=64)
def ink_of(surface: Style) -> Style:
    """Return a style that draws characters in the background colour of `surface`."""
    return Style(color=surface.bgcolor)


class _AcyclicStrip(Strip):
    """A Textual `Strip` that avoids a reference cycle, so that it is freed as soon as it is unused.

    When Textual's own strip is divided into one piece, it stores itself in its own cache. The rows
    of old repaints would then pile up until a full garbage collection.
    """

    __slots__ = ()

    def divide(self, cuts: Iterable[int]) -> Sequence[Strip]:
        cuts = list(cuts)
        return [self] if cuts == [self.cell_length] else super().divide(cuts)


class _JoinedStrip(_AcyclicStrip):
    """A row that is made of other strips, and reuses the escape codes that those have cached."""

    __slots__ = ("_parts",)

    def __init__(self, parts: list[Strip], width: int) -> None:
        super().__init__(chain.from_iterable(parts), width)
        self._parts = parts

    def render(self, console: Console) -> str:
        return "".join([part.render(console) for part in self._parts])


class Canvas(RenderTime):
    """A grid of styled cells that a widget draws on for one repaint.

    It also records the regions that respond to a click, and when the drawing will next change.
    Anything drawn outside the grid is clipped, and text is never read as markup.
    """

    def __init__(self, width: int, height: int, palette: Palette, now: float = 0.0) -> None:
        super().__init__(now)
        self.width, self.height, self.palette = width, height, palette
        self.look = palette.look
        self.region = Region(0, 0, width, height)
        self.glyphs = [[" "] * width for _ in range(height)]
        self.styles = [[palette.ground] * width for _ in range(height)]
        self.strips: list[Strip | None] = [None] * height  # Caches the results of `strip`.
        self.window = self.region  # The whole window, in this canvas's coordinates.
        self.spots: list[tuple[Region, str]] = []  # Clickable regions, with their Textual actions.

    def middle(self, width: int, height: int, of: Region | None = None) -> Region:
        """Return a region of this size, centred in `of` or else in the whole canvas."""
        x, y, room, rows = of or self.region
        return Region(x + (room - width) // 2, y + (rows - height) // 2, width, height)

    def animate(self) -> None:
        """Ask to be drawn again at the next step of an animation."""
        self.before(self.now + ANIMATION_STEP)

    def spot(self, region: Region, action: str) -> None:
        """Make a click in `region` run the screen's Textual action `action`."""
        self.spots.append((region, action))

    def action_at(self, x: int, y: int) -> str | None:
        return next((action for spot, action in reversed(self.spots) if spot.contains(x, y)), None)

    def write(self, x: int, y: int, text: str, style: Style, width: int | None = None) -> int:
        """Write one line of text, cut to `width` if given. Returns the column after the text."""
        row = cells(text if width is None else cut(text, width), self.look is Look.ASCII)
        if 0 <= y < self.height and x < self.width:
            if style.bgcolor is None:
                style = _on_background(style, self.styles[y][max(x, 0)].bgcolor)
            self._put(x, y, row, [style] * len(row))
        return x + len(row)

    def centre(self, region: Region, y: int, text: str, style: Style) -> Region:
        """Write on row `y`, centred between the sides of `region`. Returns the text's region."""
        text = cut(text, region.width)
        x = region.x + (region.width - cell_len(text)) // 2
        return Region(x, y, self.write(x, y, text, style) - x, 1)

    def tag(self, region: Region, y: int, text: str, style: Style) -> None:
        """Write centred text with a space on each side, so that its background forms a label."""
        self.centre(region, y, f" {text} ", style)

    def right(self, end: int, y: int, text: str, style: Style) -> int:
        """Write text that ends just before column `end`. Returns the text's first column."""
        self.write(end - cell_len(text), y, text, style)
        return end - cell_len(text)

    def paragraph(self, region: Region, text: str, style: Style) -> int:
        """Write text wrapped and centred in `region`. Returns the row after the text."""
        lines = wrapped(text, region.width)[: region.height]
        for y, line in enumerate(lines, region.y):
            self.centre(region, y, line, style)
        return region.y + len(lines)

    def fill(self, region: Region, style: Style) -> None:
        glyphs, styles = [" "] * region.width, [style] * region.width
        for y in region.line_range:
            self._put(region.x, y, glyphs, styles)

    def panel(self, region: Region, style: Style) -> None:
        """Draw a box with rounded corners: filled if `style` has a background, or else outlined."""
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
        """Draw a sprite with its top left corner at `x`, `y`. `rows` limits its height."""
        for line, (glyphs, styles, clear) in enumerate(picture.rows[:rows], y):
            if clear and self.palette.solid and 0 <= line < self.height:
                styles, under = [*styles], self.styles[line]
                for column in clear:
                    if 0 <= x + column < self.width:
                        styles[column] = _on_background(styles[column], under[x + column].bgcolor)
            self._put(x, line, glyphs, styles)

    def blit_centred(self, region: Region, picture: Sprite) -> Region:
        """Draw a sprite in the middle of `region`. Returns the region that the sprite covers."""
        box = self.middle(picture.width, picture.height, region)
        self.blit(box.x, box.y, picture)
        return box

    def start_from(self, ready: "Canvas") -> None:
        """Replace all that is on this canvas with a copy of `ready`, which has the same size."""
        self.glyphs, self.styles = [*map(list, ready.glyphs)], [*map(list, ready.styles)]
        self.strips, self.spots = [*ready.strips], [*ready.spots]
        self.before(ready.changes_at)

    def place_in_a_row(self, y: int, pieces: Sequence[tuple[int, "Canvas"]]) -> None:
        """Copy canvases of one height onto this one, each at its column, from left to right.

        The pieces must fit. Unlike with `blit`, no row has to be turned into escape codes again.
        """
        for line in range(pieces[0][1].height):
            under, parts, end = self.strip(y + line), [], 0
            for x, piece in pieces:
                self._put(x, y + line, piece.glyphs[line], piece.styles[line])
                parts += [under.crop(end, x), piece.strip(line)]
                end = x + piece.width
            self.strips[y + line] = _JoinedStrip([*parts, under.crop(end, self.width)], self.width)

    def copy(self, region: Region) -> CopiedCells:
        x, _y, width, _height = region = region.intersection(self.region)
        rows = region.line_range if width else ()
        return [(x, y, self.glyphs[y][x : x + width], self.styles[y][x : x + width]) for y in rows]

    def paste(self, copied: CopiedCells) -> None:
        for row in copied:
            self._put(*row)

    def strip(self, y: int) -> Strip:
        """Return row `y` as the `Strip` that Textual paints."""
        if (strip := self.strips[y]) is None:
            glyphs, styles = self.glyphs[y], self.styles[y]
            edges = [*compress(count(), map(is_not, styles, [None, *styles])), self.width]
            segments = [Segment("".join(glyphs[x:end]), styles[x]) for x, end in pairwise(edges)]
            if not self.palette.coloured:
                segments = [*map(without_colour, segments)]
            strip = self.strips[y] = _AcyclicStrip(segments, self.width)
        return strip

    def _put(self, x: int, y: int, glyphs: Sequence[str], styles: Sequence[Style]) -> None:
        start, end = max(x, 0), min(x + len(glyphs), self.width)
        if start >= end or not 0 <= y < self.height:
            return
        row, self.strips[y] = self.glyphs[y], None
        # A wide character takes two cells, and the second holds "". Half of such a character would
        # shift the rest of the row, so any half that is left becomes a space.
        if not row[start]:
            row[start - 1] = " "
        if end < self.width and not row[end]:
            row[end] = " "
        row[start:end] = glyphs[start - x : end - x]
        self.styles[y][start:end] = styles[start - x : end - x]
        row[start] = row[start] or " "
        if end - x < len(glyphs) and not glyphs[end - x]:
            row[end - 1] = " "
