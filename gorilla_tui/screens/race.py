"""A gorilla is showing: the whole window is the slap button."""

from gorilla_tui.screens.screen import Screen
from gorilla_tui.text.language import _
from gorilla_tui.widgets.canvas import Canvas
from gorilla_tui.widgets.keys import Key, draw_key
from gorilla_tui.widgets.reveal import draw_reveal
from net.model.actions import CallGorilla


class Race(Screen):
    def keys(self) -> list[Key]:
        view = self.scene.view
        if view and view.may_call:
            return [Key("g", self.sends(CallGorilla()), _("Gorilla!"), lit=True)]
        return []

    def draw(self, canvas: Canvas) -> None:
        gorilla, palette = self.scene.gorilla, canvas.palette
        if gorilla is None or not gorilla.slapper:
            draw_reveal(canvas, _("Who will be the slowest?"), palette.plate)
        elif gorilla.slapped:
            draw_reveal(canvas, _("✓ Slapped!"), palette.cheer, stamped=True)
        elif canvas.before(self.scene.jammed_until):
            draw_reveal(canvas, _("× Too early! Your hand is stuck."), palette.magic, stamped=True)
        else:
            draw_reveal(canvas, _("►►► Slap! Space or click ◄◄◄"), palette.lit)
        if self.sitting.playing:
            canvas.spot(canvas.region, self.app.director.slap)
        for key in self.keys():
            row = canvas.height - 2
            canvas.write(0, row, " " * key.width, canvas.palette.panel)
            draw_key(canvas, 0, row, key)
