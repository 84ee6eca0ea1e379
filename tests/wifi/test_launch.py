"""The real app paints home before it loads the rest, and nobody can tell."""

import pytest

from gorilla_tui.storage.saves import Saves
from tests.lan import needs_namespaces
from tests.simulator.recording import recorded_game

pytest.importorskip("termios", reason="needs a pseudo-terminal")

from tests.wifi.programs import patched
from tests.wifi.terminals import END_OF_FRAME, ENTER, App

pytestmark = needs_namespaces

# Writes the names of the loaded modules to ~/modules, as the first frame goes to the terminal.
# The garbage collector is paused until then, and must be running again when a table is listed.
NOTE_MODULES = """
import gc, os, pathlib, sys
def write(file, data, write=os.write):
    if b"Ana" in data and not (notes := pathlib.Path.home() / "modules").exists():
        notes.write_text(" ".join(sys.modules))
    assert gc.isenabled() or b"Attic" not in data
    return write(file, data)
os.write = write"""
# Holds up the import of the network until ~/go exists, or for a minute.
HOLD_THE_NETWORK = """
import pathlib, sys, time
def hold(event, arguments):
    if event == "import" and arguments[0] == "net.runtime.laptop":
        for _ in range(6000):
            if (pathlib.Path.home() / "go").exists():
                break
            time.sleep(0.01)
sys.addaudithook(hold)"""
NOT_FOR_HOME = (
    *("net.peer", "net.host", "net.guest", "net.takeover", "net.matchmaking", "net.bots"),
    *("net.runtime.laptop", "net.runtime.tcp", "net.wire.messages", "zeroconf", "ifaddr"),
    *("gorilla_tui.web", "gorilla_tui.phones", "gorilla_tui.plain", "gorilla_tui.doctor"),
    *("gorilla_tui.sound.speaker", "gorilla_tui.state.lessons", "gorilla_tui.state.results"),
    *("gorilla_tui.state.controls.game", "gorilla_tui.state.controls.lobby"),
    *("textual.command", "textual.widgets._input", "ssl", "segno"),
)


def test_home_is_painted_before_the_network_the_sound_and_the_other_screens_load(network):
    wifi = network(2)
    wifi.host(2, "--table", "Attic")
    with App(wifi, 1, "Ana", "--lang", "fr", program=patched(NOTE_MODULES)) as app:
        app.wait_for("Attic")  # No key was needed to load the network.
    loaded = (wifi.home(1) / "modules").read_text().split()
    assert [name for name in loaded if name.startswith(NOT_FOR_HOME)] == []
    screens = {name for name in loaded if name.startswith("gorilla_tui.tui.screens.")}
    assert {name.rpartition(".")[2] for name in screens} == {"base", "home", "route"}


def test_keys_pressed_before_the_network_has_loaded_are_kept_in_order(network):
    wifi = network(1)
    with App(wifi, 1, "Ana", program=patched(HOLD_THE_NETWORK)) as app:
        app.frame_with("Open a table")
        app.press(b"m\x1b[B" + ENTER + b"Garden shed" + ENTER)
        (wifi.home(1) / "go").touch()
        app.wait_for("Add a bot")
        assert [table["table"] for table in wifi.listed(1, 1)] == ["Garden shed"]


def test_an_unfinished_game_is_in_the_first_frame_and_enter_at_once_goes_on_with_it(network):
    wifi, (party, _frames) = network(1), recorded_game(seed=1)
    ((opened, *records, _end),) = party.players[1].disk.files.values()
    log = Saves(wifi.home(1) / ".local/share/gorilla-tui/games").create(opened)
    for record in records[: len(records) // 2]:
        log.keep(record)
    log.close()
    with App(wifi, 1, "Ben", program=patched(HOLD_THE_NETWORK)) as app:
        app.frame_with("Hello")
        output = b"".join(chunk for _, chunk in app.chunks)
        first_frame = output[output.index(b"Hello") :].partition(END_OF_FRAME)[0]
        assert first_frame.index(b"Go on with Ana") < first_frame.index(b"Start afresh")
        app.press(ENTER)
        (wifi.home(1) / "go").touch()
        app.wait_for("Waiting for")


def test_a_network_that_fails_behind_home_ends_the_app_with_the_reason(network):
    refuse = (
        "import socket, unittest.mock as mock;"
        "socket.create_server = mock.Mock(side_effect=OSError(13, 'Not allowed here'))"
    )
    with App(network(1), 1, "Ana", program=patched(refuse)) as app:
        app.wait_for("Not allowed here")
        assert app.shows("Hello") and app.process.wait(60) == 1
