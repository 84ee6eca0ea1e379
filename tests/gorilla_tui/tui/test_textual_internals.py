"""What gorilla_tui/tui/terminal.py relies on. If a new Textual fails these, mend that file."""

import inspect
import re
from functools import cache
from pathlib import Path

import pytest
import textual.screen
from textual._compositor import CompositorUpdate
from textual._xterm_parser import XTermParser
from textual.app import App
from textual.dom import DOMNode
from textual.screen import Screen

import gorilla_tui
from gorilla_tui.tui import terminal
from gorilla_tui.tui.app import GorillaApp
from gorilla_tui.tui.screens.route import SCREENS, screen_class
from gorilla_tui.tui.terminal import TerminalApp
from tests.gorilla_tui import gallery
from tests.gorilla_tui.sitter import plays, staged

SOURCE = Path(gorilla_tui.__file__).parent


@pytest.mark.parametrize(
    ("method", "parameters"),
    [
        (App._display, "self screen renderable"),
        (App._fatal_error, "self"),
        (App._get_screen, "self screen"),
        (Screen._refresh_layout, "self size scroll"),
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


def test_the_driver_still_has_what_ours_replaces():
    theirs = pytest.importorskip("textual.drivers.linux_driver", exc_type=ImportError).LinuxDriver
    hooks = {"_run_input_thread", "_sigtstp_application", "_sigcont_application"}
    assert inherited_names(terminal.PosixDriver) == hooks | {"_loop"}
    assert "DISABLE_KITTY_KEY" in inspect.getsource(theirs.start_application_mode)


@plays
async def test_the_gorilla_is_laid_out_before_it_is_needed(tmp_path):
    async with staged(tmp_path) as sitter:
        await gallery.lobby(sitter)
        race = sitter.app.installed("Race")
        await sitter.until(lambda: race.outer_size == (80, 24))
        assert race.is_mounted and sitter.screen == "Lobby"


def test_no_other_file_imports_a_driver_or_reaches_for_a_private_member():
    for file in set(SOURCE.rglob("*.py")) - {SOURCE / "tui" / "terminal.py"}:
        text = file.read_text(encoding="utf-8")
        if "textual" in text:
            assert not re.search(r"textual(\.\w+)*\.(_|driver)", text), file
            assert not re.search(r"(?<!\bself)\._[a-z]", text), file


def test_no_other_class_uses_or_hides_a_private_member_that_it_inherits():
    assert {"_display", "_fatal_error"} <= inherited_names(TerminalApp)
    screens = {screen_class(name) for names in SCREENS.values() for name in names}  # imports them
    ours = [kind for kind in subclasses(DOMNode) if kind.__module__.startswith("gorilla_tui.")]
    assert {GorillaApp, *screens} < set(ours)
    for kind in set(ours) - {TerminalApp}:
        assert inherited_names(kind) == set(), kind


def subclasses(kind):
    return [each for child in kind.__subclasses__() for each in (child, *subclasses(child))]


def inherited_names(kind):
    bases = [base for base in kind.__mro__ if base.__module__.startswith("textual")]
    return private_names(kind) & set().union(*map(private_names, bases))


@cache
def private_names(kind):
    return set(re.findall(r"(?:def |\bself\.|^    )(_[a-z]\w*)", inspect.getsource(kind), re.M))
