"""The real table, with a coach's words above it."""

from typing import TYPE_CHECKING

from textual.geometry import Region

from gorilla_tui.screens.table import Table
from gorilla_tui.state.effects import Effects
from gorilla_tui.state.lessons import LESSONS, Coach
from gorilla_tui.state.table_state import TableState
from gorilla_tui.text.language import _
from gorilla_tui.widgets.canvas import Canvas
from gorilla_tui.widgets.confetti import draw_confetti
from gorilla_tui.widgets.keys import Key
from gorilla_tui.widgets.ring import Ring
from net.api.intents import PlaySolo
from net.api.scene import News, Scene

if TYPE_CHECKING:
    from gorilla_tui.app import GorillaApp


class Practice(Table):
    def __init__(self, app: "GorillaApp") -> None:
        super().__init__(app)
        self.sitting = TableState(lambda intent: self.coach.do(intent))
        self.coach = Coach(app.player.name or _("TV"), self._hear, app.clock)

    def keys(self) -> list[Key]:
        back = Key("escape q", self.close, _("Back"))
        if self.coach.finished:
            return [Key("s", self._play_for_real, _("Play against bots"), lit=True), back]
        wanted = None if self.coach.passed else self.coach.lesson.key
        keys = [key._replace(lit=key.names.split()[0] == wanted) for key in self.game_keys()]
        return [*keys, back, Key("n", self._skip, _("Next"))]

    def advance(self, canvas: Canvas) -> None:
        if not canvas.before(self.coach.due):
            self.coach.wake()
            canvas.before(self.coach.due)

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        if self.coach.finished and self.app.player.settings.values.animation:
            draw_confetti(canvas, self.sitting.effects.won_at)

    def draw_commentary(self, canvas: Canvas, ring: Ring) -> None:
        coach, palette = self.coach, canvas.palette
        style = palette.cheer if coach.passed else palette.magic
        box = canvas.middle(60, 3, Region(ring.road.x, ring.road.y - 1, ring.road.width, 3))
        canvas.fill(box, style)
        dots = " ".join(
            "●" if n < coach.number + coach.passed else "○" for n in range(len(LESSONS))
        )
        canvas.centre(box, box.y, dots, style)
        text = _(coach.lesson.praise if coach.passed else coach.lesson.task)
        canvas.paragraph(box.shrink((1, 1, 0, 1)), text, style)

    def _hear(self, scene: Scene, news: tuple[News, ...]) -> None:
        before, view = self.sitting.scene.view, scene.view
        if not news and before != view:  # a new lesson
            self.sitting.effects = Effects()
        self.sitting.follow(
            scene, news, self.app.clock(), self.app.player.settings.values.animation
        )

    def _skip(self) -> None:
        self.coach.start(self.coach.number + 1)

    def _play_for_real(self) -> None:
        self.close()
        self.app.sitting.do(PlaySolo())
