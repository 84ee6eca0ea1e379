"""What gorilla_tui/tui/terminal.py relies on. If a new Textual fails these, mend that file.

.ci/check_source.py checks that no other file relies on a private member of Textual.
"""

import inspect

import pytest
import textual.screen
from textual._compositor import Compositor, CompositorUpdate
from textual._xterm_parser import XTermParser
from textual.app import App
from textual.screen import Screen
from textual.widget import Widget

from gorilla_tui.tui.terminal import TerminalApp
from tests.gorilla_tui import gallery
from tests.gorilla_tui.sitter import plays, staged


@pytest.mark.parametrize(
    ("method", "parameters"),
    [
        (App._display, "self screen renderable"),
        (App._fatal_error, "self"),
        (App._get_screen, "self screen"),
        (Screen._refresh_layout, "self size scroll"),
        (Widget._set_dirty, "self regions"),
        (Compositor.update_widgets, "self widgets"),
        (Compositor.render_update, "self full screen_stack simplify"),
        (App._handle_exception, "self error"),
        (CompositorUpdate.render_segments, "self console"),
        (XTermParser.feed, "self data"),
        (XTermParser.tick, "self"),
    ],
)
def test_the_private_methods_are_as_they_were(method, parameters):
    assert list(inspect.signature(method).parameters) == parameters.split()


def test_what_we_override_is_still_there_to_override():
    ours = set(vars(TerminalApp))
    assert {"_display", "_fatal_error", "_handle_exception"} <= ours & set(vars(App))
    assert "UPDATE_PERIOD" in inspect.getsource(textual.screen.Screen)


def test_the_driver_can_still_be_told_not_to_ask_for_kitty_keys():
    theirs = pytest.importorskip("textual.drivers.linux_driver", exc_type=ImportError).LinuxDriver
    assert "DISABLE_KITTY_KEY" in inspect.getsource(theirs.start_application_mode)


@plays
async def test_the_gorilla_is_laid_out_before_it_is_needed(tmp_path):
    async with staged(tmp_path) as sitter:
        await gallery.lobby(sitter)
        race = sitter.app.installed("Race")
        await sitter.until(lambda: race.outer_size == (80, 24))
        assert race.is_mounted and sitter.screen == "Lobby"
