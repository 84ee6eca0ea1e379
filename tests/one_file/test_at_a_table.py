"""On the pretend Wi-Fi, beside a laptop that pip installed."""

import os
import shutil
import subprocess

import pytest

from tests.browsers.chromium import browsers, needs_chromium, play
from tests.browsers.test_games import phone_at
from tests.lan import needs_namespaces
from tests.one_file.program import UNDER_WINE, command_for, needs_the_program
from tests.wifi.games import assert_one_game

pytest.importorskip("termios", reason="needs a pseudo-terminal")

from tests.wifi.speakers import null_sink, recording
from tests.wifi.terminals import ENTER, App, Terminal, pump

pytestmark = [needs_the_program, needs_namespaces]
on_linux = pytest.mark.skipif(UNDER_WINE, reason="Wine's console can't show the app")


@needs_chromium
def test_it_plays_a_whole_game_with_its_phone_and_another_laptop(network):
    wifi = network(3)
    ours = wifi.host(1, "--phones", "--start-at", 3, program=command_for())
    other = wifi.bot(2)
    wifi.until(lambda: len(other.table["seats"]) == 2)
    with browsers() as launch:
        phone = phone_at(wifi, ours, launch(wifi, 3), "Mia")
        play([phone], lambda _: other.saw("win"))
        assert phone.errors == []
    assert_one_game(wifi, [other, ours])


@on_linux
@pytest.mark.skipif(not shutil.which("pulseaudio"), reason="needs PulseAudio")
def test_with_no_arguments_it_opens_the_game_and_has_sound(network):
    wifi = network(1)
    words = wifi.command(1, *command_for())
    with null_sink(wifi), recording(wifi) as chunks, Terminal(words) as app:
        app.wait_for("What is your name?")
        for keys, then in (
            (b"Ana" + ENTER, "young child?"),
            (ENTER, "Play alone"),
            (b"s", "Level 1"),
            (ENTER, "Catch"),
        ):
            app.press(keys)
            app.wait_for(then)
        assert pump([app], 20, lambda: any(max(samples) > 0.01 for _, samples in chunks[:]))


@on_linux
def test_every_screen_that_is_loaded_by_name_is_there(network):
    with App(network(1), 1, "Ana", program=command_for()) as app:
        app.wait_for("Play alone")
        for key, text in (
            (b"h", "Same colour"),
            (b"i", "All time"),
            (b"a", "47480"),
            (b"l", "Skip"),
        ):
            app.press(key)
            app.wait_for(text)
            app.press(b"q")
            app.wait_for("Play alone")


@on_linux
def test_a_failure_stays_on_the_screen_until_enter(network):
    piped = ("bash", "-c", 'set -o pipefail; "$@" | cat', "-", *command_for())
    with Terminal(network(1).command(1, *piped)) as app:
        app.wait_for("needs a terminal")
        app.wait_for("Press Enter to close.")
        assert not pump([app], 1, lambda: app.process.poll() is not None)
        app.press(ENTER)
        assert app.process.wait(30) == 1


@on_linux
def test_from_a_file_manager_it_opens_a_terminal_for_itself(network, tmp_path):
    (terminal := tmp_path / "konsole").write_text('#!/bin/sh\necho "$@" "[$LD_LIBRARY_PATH]"\n')
    terminal.chmod(0o755)
    program = command_for()[-1]
    words = network(1).command(1, "env", f"PATH={tmp_path}", "DISPLAY=:9", program)
    env = {"PATH": os.environ["PATH"]}
    done = subprocess.run(words, env=env, stdin=subprocess.DEVNULL, capture_output=True, text=True)
    assert done.stdout == f"-e env {program} []\n"
