"""The Textual app: it hears scenes from the laptop, and sends back intents."""

from collections import deque
from collections.abc import Callable
from typing import TYPE_CHECKING

from textual.app import App
from textual.message import Message

from gorilla_tui.director import Director
from gorilla_tui.screens.prompt import NamePrompt
from gorilla_tui.state.player import Player
from gorilla_tui.state.table_state import TableState
from gorilla_tui.storage.record import RecordFile
from gorilla_tui.storage.settings import SettingsFile
from gorilla_tui.text.troubles import explain
from gorilla_tui.widgets.stage import Stage
from net.api.intents import Intent, Sit
from net.api.scene import News, Scene, Trouble, Troubled
from net.runtime.crashes import crash_report
from net.wire.clock import now

if TYPE_CHECKING:
    from gorilla_tui.storage.saves import Saves


class Told(Message):
    """There is something in the inbox."""


class GorillaApp(App[None]):
    TITLE = "Gorilla"
    ENABLE_COMMAND_PALETTE = False

    def __init__(
        self,
        *,
        do: Callable[[Intent], None],
        settings: SettingsFile,
        saves: "Saves",
        first: Intent | None = None,
        name: str | None = None,
        interface: str | None = None,
        record: RecordFile | None = None,
        clock: Callable[[], float] = now,
    ) -> None:
        super().__init__(ansi_color=True)
        self.parting: str | None = None  # for the command line to print after exit
        self.saves, self.interface, self.clock = saves, interface, clock
        self.sitting = TableState(do)
        self.director = Director(self)
        self.player = Player(
            self.sitting, settings, record or RecordFile(), name, self.director.warn
        )
        self._first = first
        self._inbox: deque[tuple[Scene, tuple[News, ...]]] = deque()
        self._listening = False

    def tell(self, scene: Scene, news: tuple[News, ...]) -> None:
        """Safe from any thread, at any time. It never blocks."""
        self._inbox.append((scene, news))
        if self._listening:
            self.post_message(Told())

    def get_default_screen(self) -> Stage:
        return self.director.stage

    def on_mount(self) -> None:
        if self.player.name or (isinstance(self._first, Sit) and self._first.spectate):
            self.player.introduce()
            self._set_off()
        else:
            self.director.open(NamePrompt(self, then=self._set_off))
        self._listening = True
        self.on_told()

    def on_told(self) -> None:
        while self._inbox:
            scene, news = self._inbox.popleft()
            before, settings = self.sitting.scene.view, self.player.settings.values
            self.sitting.follow(scene, news, self.clock(), settings.animation)
            self.player.follow(news)
            view = scene.view
            turn_came = view and view.my_turn and not (before and before.turns == view.turns)
            if turn_came and settings.bell:
                self.bell()
            if scene.table:
                self._first = None
            for item in news:
                if isinstance(item, Troubled):
                    self._face(item)
        self.director.repaint()

    async def action_quit(self) -> None:
        self.director.press("ctrl+c", None, self.clock())

    def _set_off(self) -> None:
        if self._first is not None:
            self.sitting.do(self._first)

    def forget_first(self) -> None:
        """The player has given up on what the flags asked for, and takes over from here."""
        self._first = None

    def _face(self, troubled: Troubled) -> None:
        turned_away = troubled.sent_home and isinstance(self._first, Sit)
        if turned_away or troubled.trouble is Trouble.CRASHED:
            self.parting = explain(troubled)
            self.exit(return_code=1)
        else:
            self.director.warn(explain(troubled))

    def _fatal_error(self) -> None:
        # Textual's own report prints every local variable.
        self.parting = explain(Troubled(Trouble.CRASHED, crash_report(self._exception)))
        self.panic()
