"""The home screen's widget for the people who play on this laptop."""

from collections.abc import Sequence

from textual import geometry
from textual.geometry import Region

from gorilla_tui.art import Size, card_for_face
from gorilla_tui.storage.people import by_name
from gorilla_tui.storage.person import Person
from gorilla_tui.tui.drawing.canvas import Canvas, card_sprite
from gorilla_tui.tui.drawing.glyphs import cut_names_distinctly
from gorilla_tui.tui.widgets.canvas_widget import CanvasWidget

MARGIN = 2  # The free columns on each side of the player's card, in a window that has room.
OTHERS_ROWS = Size.SMALL.height + 1  # The other people's cards have a gap above them.


class ProfileCards(CanvasWidget):
    """Shows the current player's card, and below it the other people who play on this laptop.

    A click on the player's card changes their animal. A click below it changes the player.
    """

    def get_content_width(self, container: geometry.Size, viewport: geometry.Size) -> int:
        if viewport.width >= 130 and container.height >= Size.LARGE.height + 3:
            return Size.LARGE.width + 2 * MARGIN
        return Size.MEDIUM.width + (2 * MARGIN if viewport.width >= 100 else 2)

    def draw(self, canvas: Canvas) -> None:
        player, palette = self.state.player.person, canvas.palette
        others = [each for each in by_name(self.state.people.stored.people) if each.id != player.id]
        size = Size.LARGE if canvas.width >= Size.LARGE.width else Size.MEDIUM
        others_rows = OTHERS_ROWS if canvas.height > size.height + OTHERS_ROWS else 2
        whole = canvas.middle(size.width, size.height + 1 + others_rows)
        own, below = whole.split_horizontal(size.height + 1)
        canvas.blit(own.x, own.y, card_sprite(card_for_face(player.animal), size, canvas.look))
        canvas.fill(own.shrink((size.height, 0, 0, 0)), palette.lit)
        name, *_others = cut_names_distinctly([p.name for p in (player, *others)], own.width)
        canvas.centre(own, own.bottom - 1, name, palette.lit)
        _draw_others(canvas, below.shrink((1, 0, 0, 0)), player, others)
        canvas.spot(own, "use('face')")
        canvas.spot(below, "use('change player')")


def _draw_others(canvas: Canvas, area: Region, player: Person, others: Sequence[Person]) -> None:
    """Draw as many of the others as fit, then a plus sign. In a single row, they have no cards."""
    palette, size = canvas.palette, Size.SMALL
    room = (area.width + 2) // (size.width + 2)
    people: list[Person | None] = [*others, None][:room]
    _own, *names = cut_names_distinctly([each.name for each in (player, *others)], size.width)
    left = area.x + (area.width + 2 - len(people) * (size.width + 2)) // 2
    for index, person in enumerate(people):
        box = Region(left + index * (size.width + 2), area.y, size.width, area.height)
        picture, caption = box.split_horizontal(box.height - 1)
        if picture.height and not person:
            canvas.border(box, palette.faint)
            canvas.centre(box, box.y + box.height // 2, "+", palette.text)
            continue
        if picture.height and person:
            card = card_for_face(person.animal)
            canvas.blit(box.x, box.y, card_sprite(card, size, canvas.look, dim=True))
        canvas.fill(caption, palette.cap)
        canvas.centre(caption, caption.y, names[index] if person else "+", palette.cap)
