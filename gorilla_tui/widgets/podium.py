"""The end of a game: the winner, the trophy and the evening's scores."""

from rich.cells import cell_len
from textual.geometry import Region

from gorilla_tui.art import trophy_picture
from gorilla_tui.state.results import scoreboard, victory
from gorilla_tui.text import words
from gorilla_tui.text.language import _
from gorilla_tui.widgets.canvas import Canvas, sprite
from gorilla_tui.widgets.canvas_widget import CanvasWidget
from net.model.table import Table


class Podium(CanvasWidget):
    def draw(self, canvas: Canvas) -> None:
        scene, palette = self.table.scene, canvas.palette
        if scene.table is None or scene.setup is None or (view := scene.view) is None:
            return
        (winner, text), large = victory(self.table, view), canvas.width >= 118
        text = f"★ ★ ★  {text}  ★ ★ ★"
        high = 5 if canvas.height >= 30 else 3
        banner = canvas.middle(
            max(canvas.width * 5 // 8, cell_len(text) + 4), high, Region(0, 1, canvas.width, high)
        )
        style = palette.cheer if palette.coloured else palette.strong
        canvas.panel(banner, style)
        canvas.centre(banner, banner.y + high // 2, text, style)
        below = canvas.region.shrink((banner.bottom + 1, 1, 0, 1))
        stand, scores = below.split_vertical(below.width * 2 // 5 + 2 if large else 25)
        picture = sprite(trophy_picture, canvas.look, large and stand.height > 21)
        trophy = canvas.blit_centred(stand.shrink((0, 1, 1, 0)), picture)
        canvas.centre(stand.shrink((0, 1, 0, 0)), trophy.bottom, winner, palette.title)
        _draw_scores(canvas, scores, scene.table, winner)


def _draw_scores(canvas: Canvas, box: Region, table: Table, winner: str) -> None:
    palette, margin = canvas.palette, max(box.width // 20, 2)
    canvas.panel(box, palette.panel)
    wins, lost = box.x + box.width * 20 // 53, box.x + box.width * 41 // 53
    fastest = box.right - margin
    canvas.write(wins, box.y + 2, _("Wins"), palette.faint)
    for end, heading in ((lost, _("Races\nlost")), (fastest, _("Fastest\nslap"))):
        for y, line in enumerate(heading.split("\n"), box.y + 1):
            canvas.right(end, y, line, palette.faint)
    room = box.height - 5
    kept = scoreboard(table, winner, room)
    pitch = min(room // max(len(kept), 1), max(room // 5, 2))
    for n, (score, here) in enumerate(kept):
        y = box.y + 4 + n * pitch + (pitch - 1) // 2
        style = palette.text if here else palette.faint
        style = palette.title if score.name == winner else style
        canvas.write(box.x + margin, y, score.name, style, 16)
        end = canvas.write(wins, y, f"{score.wins:<2} ", style)
        canvas.write(end, y, "★" * min(score.wins, 10), palette.title)
        canvas.right(lost, y, str(score.races_lost), style)
        canvas.right(fastest, y, words.fastest(score), style)
