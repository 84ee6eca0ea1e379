"""The real app in a real pseudo-terminal that misbehaves, closes, or is taken away."""

import os
import signal
import sys
import time
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest

from tests.lan import GORILLA, needs_namespaces

termios = pytest.importorskip("termios", reason="needs a pseudo-terminal")

from tests.wifi.terminals import ENTER, App, Terminal, pump  # noqa: E402

pytestmark = needs_namespaces
PATIENCE = 60
# Each of these is turned on, and must be turned off: the other screen, the mouse, paste and focus.
MODES = ("1049", "1000", "1003", "1006", "2004", "1004")
OWN_TERMINAL = ("setsid", "--ctty")


def last_words(terminal):
    """All that it wrote since the last key, once it has ended."""
    with suppress(OSError):  # reading fails once it has exited
        pump([terminal], PATIENCE)
    terminal.process.wait(PATIENCE)
    return b"".join(chunk for _, chunk in terminal.chunks).decode(errors="replace")


def is_cooked(terminal):
    return bool(termios.tcgetattr(terminal.fd)[3] & termios.ICANON)


def assert_restored(terminal, output):
    assert is_cooked(terminal)
    for mode in MODES:
        assert output.rfind(f"\x1b[?{mode}l") > output.rfind(f"\x1b[?{mode}h"), mode
    assert "\x1b[?25h" in output.rpartition("\x1b[?1049l")[2]
    assert 'File "' not in output


def until(terminal, condition):
    assert any(pump([terminal], 0.05, condition) for _ in range(PATIENCE * 20))


def is_stopped(pid):
    return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] == "T"


def test_no_input_ends_the_app(network):
    rng = Random(1)
    numbers = (b"0", b"1", b"48", b"99999999999", b"", b"-1")
    sequences = [
        b"\x1b[" + lead + b";".join(rng.choices(numbers, k=count)) + end
        for lead, count, end in [(b"<", 3, b"M"), (b"", 2, b"R"), (b"", 3, b"u"), (b"?", 2, b"$y")]
        for _ in range(30)
    ]
    with Terminal(network(1).command(1, *GORILLA)) as app:
        app.wait_for("What is your name?")
        app.press(b"Zo\xe9 \xff\xfe\xc3")
        app.wait_for("Zo\ufffd")
        for junk in (*sequences, b"\x1b[48;;;;t", b"\x1b[48;24;80;0;0t\x1b[<0;5;5M", b"\0"):
            app.press(junk)
            pump([app], 0.002)
        pump([app], 0.5)
        app.press(b"\x05\x15Ana\r")  # go to the end, and erase to the start
        app.wait_for("young child?")
        app.press(b"\r")
        app.wait_for("Hello, Ana!")
        app.press(b"q")
        assert_restored(app, last_words(app))
        assert app.process.returncode == 0


@pytest.mark.parametrize("where", ["gorilla_tui.tui.terminal.PosixDriver.process_message", "draw"])
def test_a_crash_on_any_thread_exits_1_with_our_report(network, where):
    where = where.replace("draw", "gorilla_tui.tui.widgets.rule_page.RulePageView.draw")
    crash = (
        "import sys; from unittest.mock import patch; from gorilla_tui.cli import main;"
        f"patch({where!r}, side_effect=KeyError('top' + 'secret')).start();"
        "sys.exit(main(['--name', 'Ana']))"
    )
    with Terminal(network(1).command(1, sys.executable, "-c", crash)) as app:
        app.answers = False
        app.wait_for("Hello")
        app.press(b"h")
        output = last_words(app)
        assert (app.process.returncode, is_cooked(app)) == (1, True)
        assert "has crashed" in output and "KeyError" in output and "topsecret" not in output


@pytest.mark.parametrize("name", ["SIGTERM", "SIGINT", "SIGHUP", "SIGQUIT"])
def test_a_signal_while_keys_arrive_leaves_a_quiet_restored_terminal(network, name):
    with App(network(1), 1, "Ana", "--solo") as app:
        app.wait_for("Catch")
        for count in range(60):
            os.write(app.fd, b"\x1b[C")
            if count in (30, 31):
                app.process.send_signal(getattr(signal, name))
            with suppress(OSError):
                pump([app], 0.002)
        assert_restored(app, last_words(app))
        assert app.process.returncode == 130


@pytest.mark.parametrize("stall", [False, True])
@pytest.mark.parametrize("start", [OWN_TERMINAL, ("env", "--ignore-signal=HUP", *OWN_TERMINAL)])
def test_a_closed_terminal_quits_its_seat_and_a_restart_gets_it_back(network, start, stall):
    wifi = network(2)
    command = wifi.command(2, *start, *GORILLA, "--name", "Ben", "--join", wifi.address(1))
    with App(wifi, 1, "Ana", "--table", "den") as host:
        host.wait_for("Add a bot")
        with Terminal(command) as app:
            assert pump([host, app], PATIENCE, lambda: host.shows("Ben"))
            host.press(ENTER)
            assert pump([host, app], PATIENCE, lambda: app.shows("Catch"))  # cards are in the air
            if stall:
                jam(app)
            app.close()
            host.wait_for("quit")
            assert app.process.wait(PATIENCE) == 130
        with App(wifi, 2, "Ben") as app:
            assert pump([host, app], PATIENCE, lambda: app.shows("Catch"))


def jam(app):
    """Stop reading, and make it draw until it can write no more."""
    for _ in range(40):
        os.write(app.fd, b"h")
        time.sleep(0.02)


def test_a_stalled_terminal_does_not_hold_up_a_signal_to_stop(network):
    with App(network(1), 1, "Ana") as app:
        app.wait_for("Hello")
        jam(app)
        app.process.terminate()
        assert app.process.wait(PATIENCE) == 130
        assert is_cooked(app)


@pytest.mark.parametrize("name", ["SIGTSTP", "SIGSTOP"])
def test_a_suspended_app_comes_back_whole_and_still_restores_the_terminal(network, name):
    with App(network(1), 1, "Ana") as app:
        app.wait_for("Hello")
        app.process.send_signal(getattr(signal, name))
        until(app, lambda: is_stopped(app.process.pid))
        assert is_cooked(app) == (name == "SIGTSTP")
        app.chunks.clear()
        app.process.send_signal(signal.SIGCONT)
        app.wait_for("Hello")
        app.press(b"q")
        assert_restored(app, last_words(app))


def test_a_background_job_waits_to_be_brought_forward_and_can_be_killed(network):
    job = " ".join(GORILLA) + " --name Ana"
    bash = network(1).command(1, *OWN_TERMINAL, "bash", "--norc", "-i", "-b")
    with Terminal(bash) as shell:
        shell.press(f"{job} 2>/dev/null &\n".encode())
        shell.wait_for("Stopped")
        assert not shell.shows("\x1b[?1049h")
        shell.press(b"fg\n")
        shell.wait_for("Hello")
        pid = shell.process.pid
        os.kill(int(Path(f"/proc/{pid}/task/{pid}/children").read_text()), signal.SIGTSTP)
        shell.wait_for("\x1b[?1049l")
        shell.wait_for("Stopped")
        shell.press(b"kill %1\n")
        shell.wait_for("Exit 130")
