"""The main widget of Who is playing."""

from collections.abc import Sequence

from textual.geometry import Region

from gorilla_tui.art import Size, card_for_face
from gorilla_tui.state.controls import Control
from gorilla_tui.tui.drawing.canvas import Canvas, card_sprite
from gorilla_tui.tui.drawing.glyphs import cut_names_distinctly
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
            size, boxes = card_grid(area, len(page), CAPTION_ROWS, CAPTION_WIDTH)
            self.across = sum(box.y == boxes[0].y for box in boxes)
            width = max(size.width, CAPTION_WIDTH)
            names = cut_names_distinctly([each.label for each in page], width - 2)
            for index, (control, name, box) in enumerate(
                zip(page, names, boxes, strict=True), first
            ):
                _draw_picture(canvas, box, size, control)
                caption = Region(box.x + (size.width - width) // 2, box.bottom, width, 1)
                is_chosen = index == self.chosen
                canvas.fill(caption, style := palette.lit if is_chosen else palette.cap)
                canvas.centre(caption, caption.y, f"► {name}" if is_chosen else name, style)
                canvas.centre(caption, caption.y + 1, control.value, palette.text)
                canvas.spot(box.union(caption), f"use({control.id!r})")
        for index, x, sign in ((first - 1, 1, "◄"), (first + room, canvas.width - 4, "►")):
            if 0 <= index < len(self.people):
                canvas.write(x, 1, f" {sign} ", palette.cap)
                canvas.spot(Region(x, 1, 3, 1), f"move({index - self.chosen})")
        if canvas.before((refusal := self.table.refusal).until):
            canvas.tag(canvas.region, canvas.height - 1, refusal.text, palette.bad)


def _draw_picture(canvas: Canvas, box: Region, size: Size, control: Control) -> None:
    if control.faces:
        canvas.blit(box.x, box.y, card_sprite(card_for_face(control.faces[0]), size, canvas.look))
    else:
        canvas.border(box, canvas.palette.text)
        canvas.centre(box, box.y + (box.height - 1) // 2, "+", canvas.palette.title)
