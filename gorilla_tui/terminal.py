"""All that touches Textual's drivers or private members. Its tests fail if those change."""

from collections.abc import Callable
from typing import Any

import textual.screen
from rich.console import RenderableType
from textual.app import App
from textual.screen import Screen
from textual.strip import Strip

# A change that follows a frame would wait up to two sixtieths of a second. We pace our own frames.
setattr(textual.screen, "UPDATE_PERIOD", 0.001)  # noqa: B010


def rows_of(screen: Screen[Any]) -> list[Strip]:
    """What a screen shows, or would show if it were on top."""
    return screen._compositor.render_strips()


class TerminalApp(App[None]):
    def __init__(self, clock: Callable[[], float]) -> None:
        super().__init__()
        self._clock = clock
        self._stamping: tuple[Screen[Any], Callable[[float], object]] | None = None

    def report_crash(self, error: BaseException | None) -> None:
        """Called in place of Textual's own report, which prints every local variable."""

    async def prepare(self, screen: Screen[Any]) -> None:
        """Mount an installed screen and lay it out, which Textual leaves until it is shown."""
        await self._get_screen(screen)[1]
        if screen.outer_size != self.size:
            screen._refresh_layout(self.size)

    def when_painted(self, screen: Screen[Any], then: Callable[[float], object]) -> None:
        """Paint all of `screen` again, and say when that has reached the terminal."""
        self._stamping = screen, then
        screen.refresh()

    def _display(self, screen: Screen[Any], renderable: RenderableType | None) -> None:
        super()._display(screen, renderable)
        if self._stamping and self._stamping[0] is screen and renderable and not self._batch_count:
            (_screen, then), self._stamping = self._stamping, None
            then(self._clock())

    def _fatal_error(self) -> None:
        self.report_crash(self._exception)
        self.panic()
