"""The widget that shows the gorilla, or the twins, during a race."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial

from rich.style import Style
from textual.geometry import Region

from engine.cards import DECK, Card
from engine.game import Rules
from gorilla_tui.art import fitted_card_picture, gorilla_picture, twins_rays_picture
from gorilla_tui.state.advice import race_advice
from gorilla_tui.text.language import _
from gorilla_tui.tui.drawing.canvas import Canvas, Sprite
from gorilla_tui.tui.drawing.keys import Key, draw_key
from gorilla_tui.tui.drawing.palette import PALETTES, Palette
from gorilla_tui.tui.drawing.pointer import draw_space_bar
from gorilla_tui.tui.widgets.canvas_widget import CanvasWidget

# This text is never translated and appears nowhere else, so a program can watch the terminal for
# it. It is on the last row, so by the time it appears, the whole picture has been painted.
SHOUT = "GORILLA!!!"
PLAIN_ANIMALS = tuple(card for card in DECK if card.is_plain)  # Only these cards make twins.
TWINS_GAP = 2  # The least number of columns between the two cards, and beside them.


@lru_cache(maxsize=2)
def _backdrop(width: int, height: int, palette: Palette, for_twins: bool) -> Canvas:
    """Draw the gorilla or the twins' rays, and `SHOUT`. The row that says what to do is empty."""
    canvas = Canvas(width, height, palette)
    picture = twins_rays_picture if for_twins else gorilla_picture
    canvas.blit(0, 0, Sprite(picture(width, height - 2, palette.look)))
    canvas.fill(Region(0, height - 2, width, 2), palette.alarm)
    canvas.centre(canvas.region, height - 1, SHOUT, palette.alarm)
    return canvas


@lru_cache(maxsize=len(PLAIN_ANIMALS))
def _twin(card: Card, width: int, height: int, palette: Palette) -> Canvas:
    """Draw the card at the size at which two of them fill a window of `width` by `height`."""
    room = (width - 3 * TWINS_GAP) // 2, height - 2
    picture = Sprite(fitted_card_picture(card, *room, palette.look))
    canvas = Canvas(picture.width, picture.height, palette)
    canvas.fill(canvas.region, palette.magic)  # This shows at the card's rounded corners.
    canvas.blit(0, 0, picture)
    return canvas


def _draw_picture(canvas: Canvas, twins: Sequence[Card]) -> None:
    """Draw the two cards of `twins`, or the gorilla if there are none."""
    width, height, palette = canvas.width, canvas.height, canvas.palette
    canvas.start_from(_backdrop(width, height, palette, bool(twins)))
    if not twins:
        return
    left, right = (_twin(card, width, height, palette) for card in twins)
    margin, spare_rows = (width - 2 * left.width) // 3, height - 2 - left.height
    if margin >= 0 and spare_rows >= 0:  # A race is shown even in a window that is too small.
        canvas.place_in_a_row(
            spare_rows // 2, [(margin, left), (width - margin - left.width, right)]
        )


class GorillaReveal(CanvasWidget):
    """The roaring gorilla, or the twins, filling the window during a race. A click is a slap."""

    def prepare_pictures(self) -> list[Callable[[], object]]:
        """Cache the pictures, which are too slow to make when a race starts.

        The gorilla is cached at once. Returns the steps that cache the twins, if they are played.
        """
        self._prepare(())
        table = self.table.scene.table
        if table is None or table.options.rules is not Rules.TWINS:
            return []
        return [partial(self._prepare, (card, card)) for card in PLAIN_ANIMALS]

    def _prepare(self, twins: Sequence[Card]) -> None:
        size, palette = self.app.size, PALETTES[self.app.theme]
        # The rows are made on the cached canvas, so that each later copy starts with them.
        backdrop, canvas = _backdrop(*size, palette, bool(twins)), Canvas(*size, palette)
        for y in range(backdrop.height):
            backdrop.strip(y)
        _draw_picture(canvas, twins)
        for y in range(canvas.height):
            canvas.strip(y).render(self.app.console)  # A strip caches its escape codes.

    def draw(self, canvas: Canvas) -> None:
        scene, palette = self.table.scene, canvas.palette
        if (gorilla := scene.gorilla) is None:
            return
        _draw_picture(canvas, gorilla.twins)
        if advice := race_advice(self.table, gorilla, canvas):
            style = palette.for_mood(advice.mood) if advice.mood else palette.plate
            _draw_advice(canvas, advice.text, style, prominent=advice.mood is not None)
        else:
            slap = _("►►► Slap! Space or click ◄◄◄")
            text = _("►►► Twins! Slap first! ◄◄◄") if gorilla.twins else slap
            _draw_advice(canvas, text, palette.lit)
            if self.state.player.practice_round:
                draw_space_bar(canvas, canvas.height - 2)
        canvas.spot(canvas.region, "app.slap")
        if scene.view and scene.view.may_call:
            key = Key((("G", "key('g')"),), _("Gorilla!"), lit=True)
            canvas.write(0, canvas.height - 2, " " * key.width, palette.panel)
            draw_key(canvas, 0, canvas.height - 2, key)


def _draw_advice(canvas: Canvas, advice: str, style: Style, prominent: bool = False) -> None:
    """Draw a line of advice under the picture. `prominent` advice gets a tall band."""
    band = Region(0, canvas.height - 6, canvas.width, 5)
    if not prominent:
        band = band.shrink((4, 0, 0, 0))
    canvas.fill(band, style)
    canvas.centre(band, band.y + band.height // 2, advice, style)
