"""On the home screen: whoever is playing, and the others who share this laptop."""

from gorilla_tui.art import on_its_bus
from gorilla_tui.tui.drawing.canvas import Canvas, card_sprite
from gorilla_tui.tui.drawing.glyphs import cut_apart
from gorilla_tui.tui.widgets.canvas_widget import CanvasWidget
from gorilla_tui.tui.widgets.emblems import tiled
from net.model.faces import face_for


class LaptopPlayers(CanvasWidget):
    def draw(self, canvas: Canvas) -> None:
        player, others, palette = self.state.player, self.state.others, canvas.palette
        size, (ours, theirs) = tiled(canvas.region, 2)
        people = (player.person, *others)
        names = cut_apart([person.name for person in people], ours.width)
        for box, person, name in zip((ours, theirs), people, names, strict=False):
            card, waiting = on_its_bus(face_for(person.name, person.face)), box is theirs
            canvas.blit(box.x, box.y, card_sprite(card, size, canvas.look, dim=waiting))
            style = palette.cap if waiting else palette.lit
            canvas.fill(box.shrink((box.height - 1, 0, 0, 0)), style)
            canvas.centre(box, box.bottom - 1, name, style)
        if not others:
            canvas.border(theirs, palette.faint)
            canvas.centre(theirs, theirs.y + (theirs.height - 1) // 2, "+", palette.faint)
        canvas.spot(ours, "use('face')")
        canvas.spot(theirs, "use('change player')")
