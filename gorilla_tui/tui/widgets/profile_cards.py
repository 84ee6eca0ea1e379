"""The home screen's widget for the people who play on this laptop."""

from gorilla_tui.art import card_for_face
from gorilla_tui.storage.people import by_name
from gorilla_tui.tui.drawing.canvas import Canvas, card_sprite
from gorilla_tui.tui.drawing.glyphs import cut_names_distinctly
from gorilla_tui.tui.widgets.canvas_widget import CanvasWidget
from gorilla_tui.tui.widgets.emblems import card_grid


class ProfileCards(CanvasWidget):
    """Shows the current player and one other person who plays on this laptop, each as a card.

    A click on the first card changes the player's animal, and on the second changes the player.
    """

    def draw(self, canvas: Canvas) -> None:
        player, palette = self.state.player, canvas.palette
        others = [p for p in by_name(self.state.people.stored.people) if p.id != player.person.id]
        size, (own_box, other_box) = card_grid(canvas.region, 2)
        people = (player.person, *others)
        names = cut_names_distinctly([person.name for person in people], own_box.width)
        for box, person, name in zip((own_box, other_box), people, names, strict=False):
            card, is_other = card_for_face(person.animal), box is other_box
            canvas.blit(box.x, box.y, card_sprite(card, size, canvas.look, dim=is_other))
            style = palette.cap if is_other else palette.lit
            canvas.fill(box.shrink((box.height - 1, 0, 0, 0)), style)
            canvas.centre(box, box.bottom - 1, name, style)
        if not others:
            canvas.border(other_box, palette.faint)
            middle_row = other_box.y + (other_box.height - 1) // 2
            canvas.centre(other_box, middle_row, "+", palette.faint)
        canvas.spot(own_box, "use('face')")
        canvas.spot(other_box, "use('change player')")
