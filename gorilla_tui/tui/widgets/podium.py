"""The main widget of the result screen."""

from math import inf

from rich.cells import cell_len
from textual.geometry import Region

from gorilla_tui.art import FACE_WIDTH, Size, card_for_face, trophy_picture
from gorilla_tui.state.controls.options import options_summary
from gorilla_tui.state.effects import RIBBON_SECONDS
from gorilla_tui.state.journey import journey_of, next_stop, stop_just_won
from gorilla_tui.state.results import (
    ResultHeadline,
    progress,
    scoreboard,
    victory,
    viewer_is_child,
    wins_heading,
)
from gorilla_tui.text import words
from gorilla_tui.text.language import _
from gorilla_tui.tui.drawing.boarding import draw_boarding
from gorilla_tui.tui.drawing.canvas import Canvas, card_sprite, sprite
from gorilla_tui.tui.drawing.plate import draw_face
from gorilla_tui.tui.widgets.canvas_widget import CanvasWidget
from net.model.table import Table


class Podium(CanvasWidget):
    """Shows a game's winner with a trophy and the table's scores, or a match's champion."""

    def draw(self, canvas: Canvas) -> None:
        scene, palette = self.table.scene, canvas.palette
        if scene.table is None or scene.setup is None or (view := scene.view) is None:
            return
        player = self.state.player
        if stop := stop_just_won(player.person, scene):
            ahead, journey = next_stop(player.person, scene) or stop, journey_of(player.person)
            # The result is shown only once the winning card has been in sight for a moment.
            since = self.table.effects.won_at + RIBBON_SECONDS if player.animated else -inf
            draw_boarding(canvas, victory(self.table, view).text, journey, stop, ahead.level, since)
            return
        if on := options_summary(scene):
            canvas.tag(canvas.region, 0, on, palette.magic)
        won, large = victory(self.table, view), canvas.width >= 118
        winner, text = won.winner, f"★ ★ ★  {won.text}  ★ ★ ★"
        if cell_len(text) + 4 > canvas.width - 2 * FACE_WIDTH:
            text = won.text
        banner_height = 5 if canvas.height >= 30 else 3
        banner_width = max(canvas.width * 5 // 8, cell_len(text) + 4)
        banner = Region((canvas.width - banner_width) // 2, 1, banner_width, banner_height)
        style = palette.cheer if palette.coloured else palette.strong
        style = palette.lit if won.champion and palette.coloured else style
        canvas.panel(banner, style)
        canvas.centre(banner, banner.y + banner_height // 2, text, style)
        below = canvas.region.shrink((banner.bottom + 1, 1, 0, 1))
        if won.champion:
            _draw_champion(canvas, below, scene.table, won)
            return
        for x in (banner.x - FACE_WIDTH, banner.right + 1):
            draw_face(canvas, x, banner.y + banner_height // 2 - 1, won.face)
        stand, scores = below.split_vertical(below.width * 2 // 5 + 2 if large else 25)
        if won.praise:
            own = card_sprite(card_for_face(won.face), Size.MEDIUM, canvas.look)
            card = canvas.blit_centred(stand.shrink((0, 1, 2, 0)), own)
            room = Region(stand.x, card.bottom, stand.width - 1, 2)
            canvas.paragraph(room, won.praise, palette.title)
        else:
            picture = sprite(trophy_picture, canvas.look, large and stand.height > 21)
            trophy = canvas.blit_centred(stand.shrink((0, 1, 1, 0)), picture)
            canvas.centre(stand.shrink((0, 1, 0, 0)), trophy.bottom, winner, palette.title)
        _draw_scores(canvas, scores, scene.table, winner, viewer_is_child(self.table))


def _draw_champion(canvas: Canvas, area: Region, table: Table, won: ResultHeadline) -> None:
    """Draw the champion's card between two trophies, above each player's wins in the match."""
    large = area.width >= 150 and area.height > Size.LARGE.height + 2
    upper, size = area.shrink((0, 0, 2, 0)), Size.LARGE if large else Size.MEDIUM
    card = canvas.blit_centred(upper, card_sprite(card_for_face(won.face), size, canvas.look))
    left = upper.split_vertical(card.x - upper.x)[0]
    right = upper.split_vertical(card.right - upper.x)[1]
    for side in (left, right):
        canvas.blit_centred(side, sprite(trophy_picture, canvas.look, large))
    wins = table.wins_in(table.match)
    line = "   ".join(f"{name}\xa0{'★' * count}" for name, count in wins)
    canvas.paragraph(Region(area.x, upper.bottom, area.width, 2), line, canvas.palette.title)


def _draw_scores(canvas: Canvas, box: Region, table: Table, winner: str, for_child: bool) -> None:
    palette, margin = canvas.palette, max(box.width // 20, 2)
    canvas.panel(box, palette.panel)
    wins, lost = box.x + box.width * 20 // 53, box.x + box.width * 41 // 53
    fastest = box.right - margin
    canvas.write(wins, box.y + 2, wins_heading(table), palette.faint)
    if not for_child:
        # Translators: headings, in two lines of about 9 letters.
        for end, heading in ((lost, _("Races\nlost")), (fastest, _("Fastest\nslap"))):
            for y, line in enumerate(heading.split("\n"), box.y + 1):
                canvas.right(end, y, line, palette.faint)
    room = box.height - 5
    rows = scoreboard(table, winner, room)
    row_step = min(room // max(len(rows), 1), max(room // 5, 2))
    for n, (score, here) in enumerate(rows):
        y = box.y + 4 + n * row_step + (row_step - 1) // 2
        style = palette.text if here else palette.faint
        style = palette.title if score.name == winner else style
        canvas.write(box.x + margin, y, score.name, style, 16)
        canvas.write(wins, y, progress(table, score, 10), palette.title if here else style)
        if not for_child:
            canvas.right(lost, y, str(score.races_lost), style)
            canvas.right(fastest, y, words.fastest(score), style)
