"""The main widget of the result screen."""

from math import inf

from rich.cells import cell_len
from textual.geometry import Region

from engine.cards import Figure
from gorilla_tui.art import Size, card_for_face, small_trophy_picture, trophy_picture
from gorilla_tui.art.portraits import PortraitSize
from gorilla_tui.state.awards import awards
from gorilla_tui.state.controls.options import options_summary
from gorilla_tui.state.effects import RIBBON_SECONDS
from gorilla_tui.state.journey import journey_of, next_stop, stop_just_won
from gorilla_tui.state.results import ResultHeadline, victory
from gorilla_tui.tui.drawing.awards import awards_height, draw_awards
from gorilla_tui.tui.drawing.boarding import draw_boarding
from gorilla_tui.tui.drawing.canvas import Canvas, card_sprite, sprite
from gorilla_tui.tui.drawing.glyphs import wrapped
from gorilla_tui.tui.drawing.portraits import draw_portrait
from gorilla_tui.tui.drawing.scoreboard import draw_scoreboard
from gorilla_tui.tui.widgets.canvas_widget import CanvasWidget
from net.model.table import Table

HEADLINE_ROWS = 3  # The fewest rows for the table's options and the banner.
SCORES_WIDTH = 47  # The fewest columns for the scoreboard.
CHILDS_SCORES_WIDTH = 30


class ResultView(CanvasWidget):
    """Shows a game's winner beside the table's scores, or a match's champion, above the awards."""

    def draw(self, canvas: Canvas) -> None:
        scene, player = self.table.scene, self.state.player
        if scene.table is None or scene.setup is None or (view := scene.view) is None:
            return
        won, given = victory(self.table, view), awards(self.table)
        if stop := stop_just_won(player.person, scene):
            ahead, journey = next_stop(player.person, scene) or stop, journey_of(player.person)
            # The result is shown only once the winning card has been in sight for a moment.
            since = self.table.effects.won_at + RIBBON_SECONDS if player.animated else -inf
            own = next((award.in_one_line for award in given if award.name == won.winner), "")
            draw_boarding(canvas, won.text, own, journey, stop, ahead.level, since)
            return
        size = Size.LARGE if canvas.width >= 156 and canvas.height >= 34 else Size.MEDIUM
        top, middle, foot = _rows(canvas.region, size, has_awards=bool(given))
        draw_awards(canvas, foot, given)
        if won.champion:
            _draw_champion(canvas, top, middle, size, scene.table, won)
        elif won.praise:
            self._draw_gentle_loss(canvas, top, middle, size, scene.table, won)
        else:
            if on := options_summary(scene):
                canvas.tag(top, 0, on, canvas.palette.magic)
            _draw_banner(canvas, top.shrink((1 if on else 0, 0, 0, 0)), won)
            self._draw_winner(canvas, middle, size, scene.table, won)

    def _draw_winner(
        self, canvas: Canvas, area: Region, size: Size, table: Table, won: ResultHeadline
    ) -> None:
        trophy = sprite(trophy_picture, canvas.look, size is Size.LARGE)
        margin = max(area.width - 2 * size.width - SCORES_WIDTH, 0) // 12
        card = _draw_card(canvas, area.shrink((0, 0, 0, margin)), won.face, size)
        if area.right - card.right >= size.width + SCORES_WIDTH:
            stand = Region(card.right + margin, area.y, size.width, area.height)
            canvas.blit_centred(stand, trophy)
            scores = area.shrink((0, margin, 0, stand.right + margin))
        else:
            scores = area.shrink((0, 0, 0, _draw_small_trophy(canvas, card)))
        draw_scoreboard(canvas, scores, self.table, table, won.winner)

    def _draw_gentle_loss(
        self,
        canvas: Canvas,
        top: Region,
        area: Region,
        size: Size,
        table: Table,
        won: ResultHeadline,
    ) -> None:
        """Draw kind words for a young child who lost.

        The child cannot read, and must not think that they won. So the banner is not green, and
        the trophy is with the winner's animal.
        """
        palette = canvas.palette
        width = max(canvas.width * 5 // 8, cell_len(won.praise) + 4)
        banner = canvas.middle(min(width, canvas.width), 4 if top.height > 4 else 2, top)
        canvas.fill(banner, palette.plate)
        y = banner.y + banner.height // 2
        canvas.centre(banner, y - 1, won.text, palette.strong + palette.plate)
        canvas.centre(banner, y, won.praise, palette.plate)
        portrait = PortraitSize.LARGE if size is Size.LARGE else PortraitSize.MEDIUM
        margin = max(area.width - size.width - portrait.width - CHILDS_SCORES_WIDTH - 6, 0) // 8
        card = _draw_card(canvas, area.shrink((0, 0, 0, margin)), won.face, size)
        x, y = card.right + 1 + margin, card.bottom - portrait.height - 1
        winner = draw_portrait(canvas, x, y, won.winners_face, portrait)
        canvas.centre(winner, winner.bottom, won.winner, palette.title)
        trophy = sprite(trophy_picture, canvas.look, False)
        if area.right - winner.right - 2 * margin >= trophy.width + CHILDS_SCORES_WIDTH:
            canvas.blit(winner.right, winner.bottom - trophy.height, trophy)
            end = winner.right + trophy.width
        else:
            end = _draw_small_trophy(canvas, winner.translate((-2, 0)))
        scores = area.shrink((0, margin, 0, end + margin))
        draw_scoreboard(canvas, scores, self.table, table, won.winner)


def _rows(area: Region, card: Size, has_awards: bool) -> tuple[Region, Region, Region]:
    """Share out the rows among the headline, the winner's card and the awards."""
    spare = area.height - HEADLINE_ROWS - card.height - 1
    awards_rows = awards_height(area.width, spare) if has_awards else 0
    top, below = area.split_horizontal(HEADLINE_ROWS + min(spare - awards_rows, 3))
    middle, foot = below.split_horizontal(below.height - awards_rows)
    return top, middle.shrink((0, 0, 1, 0)), foot


def _draw_banner(canvas: Canvas, rows: Region, won: ResultHeadline) -> None:
    palette, text = canvas.palette, f"★ ★ ★  {won.text}  ★ ★ ★"
    if cell_len(text) + 4 > canvas.width:
        text = won.text
    height = (rows.height - 1) // 2 * 2 + 1  # An odd height has a middle row for the text.
    banner = canvas.middle(max(canvas.width * 5 // 8, cell_len(text) + 4), height, rows)
    style = palette.lit if won.champion else palette.cheer
    if banner.height < 3:
        canvas.fill(banner, style)
    else:
        canvas.panel(banner, style := style if palette.coloured else palette.strong)
    canvas.centre(banner, banner.y + banner.height // 2, text, style)


def _draw_card(canvas: Canvas, area: Region, face: Figure, size: Size) -> Region:
    """Draw a player's card at the left of `area`. Returns the region that the card covers."""
    column = Region(area.x, area.y, size.width, area.height)
    return canvas.blit_centred(column, card_sprite(card_for_face(face), size, canvas.look))


def _draw_small_trophy(canvas: Canvas, owner: Region) -> int:
    """Draw a trophy over the bottom right corner of a picture. Returns the column after it."""
    trophy = sprite(small_trophy_picture, canvas.look)
    x = owner.right - 2
    canvas.blit(x, owner.bottom - trophy.height, trophy)
    return x + trophy.width


def _draw_champion(
    canvas: Canvas, top: Region, area: Region, size: Size, table: Table, won: ResultHeadline
) -> None:
    """Draw the champion's card between two trophies, below each player's wins in the match."""
    wins = "   ".join(f"{name}\xa0{'★' * count}" for name, count in table.wins_in(table.match))
    banner, lines = top.split_horizontal(top.height - min(len(wrapped(wins, top.width)), 2))
    _draw_banner(canvas, banner, won)
    canvas.paragraph(lines, wins, canvas.palette.title)
    card = canvas.blit_centred(area, card_sprite(card_for_face(won.face), size, canvas.look))
    for side in (area.split_vertical(card.x)[0], area.split_vertical(card.right)[1]):
        canvas.blit_centred(side, sprite(trophy_picture, canvas.look, size is Size.LARGE))
