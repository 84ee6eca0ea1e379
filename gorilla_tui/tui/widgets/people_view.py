"""The main widget of Who is playing."""

from collections.abc import Sequence
from math import inf

from textual.geometry import Region

from gorilla_tui.art import Size, card_for_face
from gorilla_tui.state.controls import Control
from gorilla_tui.text.language import _
from gorilla_tui.tui.drawing.canvas import Canvas, card_sprite
from gorilla_tui.tui.drawing.glyphs import cut_names_distinctly, wrapped
from gorilla_tui.tui.drawing.keys import Key, draw_keys
from gorilla_tui.tui.drawing.landscape import draw_landscape
from gorilla_tui.tui.widgets.canvas_widget import CanvasWidget
from gorilla_tui.tui.widgets.emblems import card_grid

CAPTION_ROWS = 3  # Below each picture come a name, a level and a gap.
CAPTION_WIDTH = 14


class PeopleView(CanvasWidget):
    """Shows each person as a card with their name and level, as large as the window allows.

    If they do not all fit, it shows the page that has the chosen person.
    """

    title = ""
    people: Sequence[Control] = ()
    chosen = 0  # The index of the highlighted picture.
    across = 1  # How many pictures the first row had when it was last drawn.

    def draw(self, canvas: Canvas) -> None:
        palette, area = canvas.palette, canvas.region.shrink((3, 1, 1, 1))
        canvas.centre(canvas.region, 1, self.title, palette.title)
        rows = max(area.height // (Size.SMALL.height + CAPTION_ROWS), 1)
        room = rows * max((area.width + 1) // (CAPTION_WIDTH + 1), 1)
        first = self.chosen // room * room
        if page := self.people[first : first + room]:
            self._draw_page(canvas, area, page, self.chosen - first)
        foot = Region(0, canvas.height - 2, canvas.width, 2)
        # The reason is a long sentence, so it stays until the player does something else.
        if (refusal := self.table.refusal).until > -inf:
            canvas.paragraph(foot.shrink((0, 1, 0, 1)), refusal.text, palette.bad)
        else:
            turns = (first - 1, "◄", _("Previous")), (first + room, "►", _("More"))
            keys = [
                Key(((sign, f"move({index - self.chosen})"),), label)
                for index, sign, label in turns
                if 0 <= index < len(self.people)
            ]
            draw_keys(canvas, foot, keys)

    def _draw_page(
        self, canvas: Canvas, area: Region, page: Sequence[Control], chosen: int
    ) -> None:
        size, boxes = card_grid(area, len(page), CAPTION_ROWS, CAPTION_WIDTH)
        self.across = sum(box.y == boxes[0].y for box in boxes)
        if self.across == len(boxes):  # A single row stands low, which leaves room for the sky.
            boxes = [box.translate((0, (box.y - area.y) // 2)) for box in boxes]
        palette, width = canvas.palette, max(size.width, CAPTION_WIDTH)
        _draw_roads(canvas, boxes)
        # Without colour, a name on a bar would look the same as the highlighted name.
        unchosen_style = palette.cap if palette.coloured else palette.text
        names = cut_names_distinctly([each.label for each in page if each.faces], width - 2)
        for index, (control, box) in enumerate(zip(page, boxes, strict=True)):
            if control.faces:
                card = card_for_face(control.faces[0])
                canvas.blit(box.x, box.y, card_sprite(card, size, canvas.look))
                lines = [names[index]]
            else:  # "Someone new" has no level, so its words may take both rows.
                _draw_plus(canvas, box)
                lines = [*wrapped(control.label, width - 2)[:2]]
            caption = Region(box.x + (size.width - width) // 2, box.bottom, width, len(lines))
            canvas.fill(caption, style := palette.lit if index == chosen else unchosen_style)
            if index == chosen:
                lines[0] = f"► {lines[0]}"
            for y, line in enumerate(lines, caption.y):
                canvas.centre(caption, y, line, style)
            level_style = palette.road if palette.solid else palette.text
            canvas.centre(caption, caption.bottom, control.value, level_style)
            canvas.spot(box.union(caption), f"use({control.id!r})")


def _draw_roads(canvas: Canvas, boxes: Sequence[Region]) -> None:
    """Draw the landscape, with a road under each row of buses. The captions go on that road."""
    area = canvas.region.shrink((3, 0, 2, 0))
    draw_landscape(canvas, area, area.bottom - boxes[0].bottom + 2, Region.from_union(boxes))
    if canvas.palette.solid:
        for y in {box.bottom for box in boxes}:
            canvas.fill(Region(0, y, canvas.width, CAPTION_ROWS - 1), canvas.palette.road)


def _draw_plus(canvas: Canvas, box: Region) -> None:
    """Draw an empty card with a large plus sign. A cell is twice as high as it is wide."""
    canvas.panel(box, canvas.palette.panel)
    stroke = max(box.height // 10, 1)
    for width, height in ((6 * stroke, stroke), (2 * stroke, 3 * stroke)):
        canvas.fill(canvas.middle(width, height, box), canvas.palette.cheer)
