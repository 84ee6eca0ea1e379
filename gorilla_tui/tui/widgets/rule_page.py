"""The main widget of the rules screen."""

from textual.geometry import Region

from engine.cards import Card
from gorilla_tui.art import Size
from gorilla_tui.text.language import _
from gorilla_tui.text.rules import BACK, FITS, MISFITS, PAGES
from gorilla_tui.tui.drawing.canvas import Canvas, card_sprite
from gorilla_tui.tui.widgets.canvas_widget import CanvasWidget


class RulePageView(CanvasWidget):
    """Shows one page of the rules: its title, its example cards and its text."""

    number = 0  # The index of the page on show.

    def draw(self, canvas: Canvas) -> None:
        palette, page = canvas.palette, PAGES[self.number]
        large = canvas.width >= 134 and canvas.height >= 35
        big, small = (Size.LARGE, Size.MEDIUM) if large else (Size.MEDIUM, Size.SMALL)
        area = canvas.middle(132 if large else 76, big.height + 12)
        canvas.spot(canvas.region, "turn(1)")
        canvas.centre(area, area.y, _(page.title), palette.title)
        lawn = Region(area.x, area.y + 1, area.width, big.height + 2)
        canvas.panel(lawn, palette.felt)
        x = lawn.x + (lawn.width - big.width - 3 - len(page.beside) * (small.width + 2)) // 2
        canvas.blit(x, lawn.y + 1, card_sprite(Card.named(page.card), big, canvas.look))
        x, y = x + big.width + 5, lawn.y + (lawn.height - small.height - 1) // 2
        for name, mark in page.beside:
            card = None if name == BACK else Card.named(name)
            canvas.blit(x, y, card_sprite(card, small, canvas.look))
            style = {FITS: palette.cheer, MISFITS: palette.alarm}.get(mark, palette.lit)
            text = {FITS: _("✓ yes"), MISFITS: _("× no")}.get(mark, mark)
            canvas.tag(Region(x, 0, small.width, 1), y + small.height + 1, text, style)
            x += small.width + 2
        text_area = canvas.middle(72, 5, Region(area.x, lawn.bottom + 1, area.width, 5))
        canvas.paragraph(text_area, _(page.text), palette.text)
        dots = " ".join("●" if n == self.number else "○" for n in range(len(PAGES)))
        canvas.centre(area, area.bottom - 2, dots, palette.faint)
        if (view := self.table.scene.view) and view.my_turn:
            canvas.tag(area, area.bottom - 1, _("Your turn!"), palette.lit)
