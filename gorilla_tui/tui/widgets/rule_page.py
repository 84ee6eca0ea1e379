"""The main widget of the rules screen."""

from textual.geometry import Region

from engine.cards import Card
from gorilla_tui.art import Size
from gorilla_tui.text.language import _
from gorilla_tui.text.rules import BACK, FITS, MISFITS, PAGES, RulePage
from gorilla_tui.tui.drawing.canvas import Canvas, card_sprite
from gorilla_tui.tui.drawing.keys import draw_tile
from gorilla_tui.tui.widgets.canvas_widget import CanvasWidget

# The sizes of a page's main card and of the cards beside it, from the largest pair to the smallest.
CARD_SIZES = ((Size.LARGE, Size.MEDIUM), (Size.MEDIUM, Size.MEDIUM), (Size.MEDIUM, Size.SMALL))
TITLE_COLUMNS = 18  # With this much room for each page, the contents also show the pages' titles.


class RulePageView(CanvasWidget):
    """Shows one page of the rules: its title, its example cards and its text.

    Below the page come the contents, which are a dot or a small card for each page.
    """

    number = 0  # The index of the page on show.

    def draw(self, canvas: Canvas) -> None:
        palette, page = canvas.palette, PAGES[self.number]
        canvas.spot(canvas.region, "turn(1)")
        margin = max(canvas.height - 29, 0) // 10
        area = canvas.region.shrink((margin, 2 + 2 * margin, 1, 2 + 2 * margin))
        canvas.centre(area, area.y, _(page.title), palette.title)
        text_width, text_rows = (72, 5) if area.width < 104 else (100, 4)
        contents_rows = _contents_rows(canvas)
        lawn = area.shrink((1 + margin // 2, 0, 1 + text_rows + contents_rows + margin, 0))
        _draw_cards(canvas, lawn, page)
        text_area = Region((canvas.width - text_width) // 2, lawn.bottom + 1, text_width, text_rows)
        canvas.paragraph(text_area, _(page.text), palette.text)
        self._draw_contents(
            canvas, Region(0, area.bottom - contents_rows, canvas.width, contents_rows)
        )
        if (view := self.table.scene.view) and view.my_turn:
            canvas.tag(area, area.bottom, _("Your turn!"), palette.lit)

    def _draw_contents(self, canvas: Canvas, area: Region) -> None:
        palette, size = canvas.palette, Size.SMALL
        if area.height == 1:
            dots = " ".join("●" if n == self.number else "○" for n in range(len(PAGES)))
            canvas.centre(area, area.y, dots, palette.faint)
            return
        step = area.width // len(PAGES)
        left = (area.width - step * len(PAGES)) // 2
        for number, page in enumerate(PAGES):
            box, is_shown = (
                Region(left + number * step, area.y, step, area.height),
                number == self.number,
            )
            card = card_sprite(Card.named(page.card), size, canvas.look, dim=not is_shown)
            picture, caption = box.split_horizontal(size.height)
            canvas.blit_centred(picture, card)
            style = palette.title if is_shown else palette.faint
            canvas.centre(caption, caption.y, "●" if is_shown else "○", style)
            if caption.height > 1:
                canvas.paragraph(caption.shrink((1, 1, 0, 1)), _(page.title), style)
            canvas.spot(box, f"turn({number - self.number})")


def _contents_rows(canvas: Canvas) -> int:
    columns = canvas.width // len(PAGES)
    if columns >= TITLE_COLUMNS and canvas.height >= 48:
        return Size.SMALL.height + 4
    has_room = columns > Size.SMALL.width and canvas.height >= 29
    return Size.SMALL.height + 1 if has_room else 1


def _draw_cards(canvas: Canvas, lawn: Region, page: RulePage) -> None:
    palette = canvas.palette
    canvas.panel(lawn, palette.felt)
    for main, other in CARD_SIZES:
        spare = lawn.width - main.width - 3 * other.width
        if spare >= 12 and lawn.height >= max(main.height + 2, other.height + 4):
            break
    gap, mark_rows = max(spare // 9, 2), 3 if main is Size.LARGE else 1
    x = lawn.x + (lawn.width - main.width - gap - len(page.beside) * (other.width + gap)) // 2
    y = lawn.y + (lawn.height - main.height) // 2
    canvas.blit(x, y, card_sprite(Card.named(page.card), main, canvas.look))
    x += main.width + 2 * gap
    if other is not main:
        y = lawn.y + (lawn.height - other.height - mark_rows) // 2
    for name, mark in page.beside:
        card = None if name == BACK else Card.named(name)
        canvas.blit(x, y, card_sprite(card, other, canvas.look))
        style = {FITS: palette.cheer, MISFITS: palette.alarm}.get(mark, palette.lit)
        text = {FITS: _("✓ yes"), MISFITS: _("× no")}.get(mark, mark)
        below = y + other.height + (1 if other is Size.SMALL else 0)
        draw_tile(canvas, Region(x, below, other.width, mark_rows), text, style)
        x += other.width + gap
