"""The winner, the evening's scores, and one key to play again."""

from math import inf
from typing import TYPE_CHECKING

from textual.geometry import Region

from gorilla_tui.art import trophy_picture
from gorilla_tui.screens.between_games import BetweenGames
from gorilla_tui.screens.lobby import Options
from gorilla_tui.screens.table_menus import Reactions, TableMenu, leave
from gorilla_tui.text.language import _
from gorilla_tui.widgets.canvas import Canvas, sprite
from gorilla_tui.widgets.confetti import draw_confetti
from gorilla_tui.widgets.keys import DOUBLE_PRESS, Key
from net.model.table import Table

if TYPE_CHECKING:
    from gorilla_tui.app import GorillaApp


class Result(BetweenGames):
    def __init__(self, app: "GorillaApp") -> None:
        super().__init__(app)
        self._since = app.clock() if self.sitting.effects.won_at > -inf else -inf

    def deal(self) -> None:
        # The winning card's key, pressed twice, must not sweep the result away.
        if self.app.clock() - self.sitting.effects.won_at > DOUBLE_PRESS:
            super().deal()

    def keys(self) -> list[Key]:
        return [
            self.main_key("")._replace(label=""),
            Key("o", self.opens(Options), _("Options")),
            Key("r", self.opens(Reactions), _("React")),
            Key("m", self.opens(TableMenu), _("Menu")),
            Key("q", leave(self), _("Leave")),
        ]

    def draw(self, canvas: Canvas) -> None:
        table, setup, view = self.scene.table, self.scene.setup, self.scene.view
        if table is None or setup is None or view is None:
            return
        palette, page = canvas.palette, canvas.page
        winner = setup.seats[view.turn].name
        text = _("You win, {name}!") if view.turn == view.seat else _("{name} wins!")
        banner = canvas.middle(50, 3, Region(page.x, page.y + 1, page.width, 3))
        style = palette.cheer if palette.coloured else palette.strong
        canvas.panel(banner, style)
        canvas.centre(banner, banner.y + 1, f"★ ★ ★  {text.format(name=winner)}  ★ ★ ★", style)
        trophy = sprite(trophy_picture, canvas.look)
        canvas.blit(page.x + 1 + (24 - trophy.width) // 2, page.y + 6, trophy)
        canvas.centre(Region(page.x + 1, 0, 24, 1), page.y + 16, winner, palette.title)
        _draw_scores(canvas, Region(page.x + 26, page.y + 5, 53, 13), table, winner)
        area = Region(page.x, page.y + 18, page.width, 4)
        self.draw_next_deal(canvas, area, self.main_key(_("Play again")))
        if self.app.player.settings.values.animation:
            draw_confetti(canvas, self._since)
        self.draw_footer(canvas)


def _draw_scores(canvas: Canvas, box: Region, table: Table, winner: str) -> None:
    palette = canvas.palette
    canvas.panel(box, palette.panel)
    wins, lost, fastest = box.x + 20, box.x + 41, box.right - 2
    canvas.write(wins, box.y + 2, _("Wins"), palette.faint)
    for end, heading in ((lost, _("Races\nlost")), (fastest, _("Fastest\nslap"))):
        for y, line in enumerate(heading.split("\n"), box.y + 1):
            canvas.right(end, y, line, palette.faint)
    here = {member.name for member in table.seats} | {winner}
    room = box.height - 5
    kept = sorted(table.scores, key=lambda score: (score.name not in here, -score.wins))[:room]
    kept.sort(key=lambda score: (-score.wins, score.races_lost))
    pitch = 2 if 2 * len(kept) <= room else 1
    for n, score in enumerate(kept):
        y = box.y + 4 + n * pitch
        style = palette.text if score.name in here else palette.faint
        style = palette.title if score.name == winner else style
        canvas.write(box.x + 2, y, score.name, style, 16)
        end = canvas.write(wins, y, f"{score.wins:<2} ", style)
        canvas.write(end, y, "★" * min(score.wins, 10), palette.title)
        canvas.right(lost, y, str(score.races_lost), style)
        time = "-" if score.fastest_ms is None else f"{score.fastest_ms:.0f} ms"
        canvas.right(fastest, y, time, style)
