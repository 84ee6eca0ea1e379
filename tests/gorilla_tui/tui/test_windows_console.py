"""The app in a Windows console of its own, drawing into a pipe that we can read."""

import subprocess
import sys
from pathlib import Path
from threading import Timer

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "win32", reason="needs Windows' console")

PATIENCE = 90  # only ends a hang: under Wine, on a busy machine, starting alone can take 10 s


class Console:
    def __init__(self, process):
        self.process, self.output = process, b""

    def send(self, keys):
        self.process.stdin.write(f"{keys!a}\n".encode())

    def wait_for(self, text):
        while text not in self.output:
            chunk = self.process.stdout.read(65536)
            assert chunk, f"{text} never appeared"
            self.output += chunk

    def assert_restored(self, status):
        self.wait_for(b"\x1b[?1049l")
        output = self.output + self.process.stdout.read()
        assert self.process.wait() == status
        assert output.rfind(b"\x1b[?1003l") > output.rfind(b"\x1b[?1003h")  # the mouse
        assert b'File "' not in output


@pytest.fixture
def console(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONUTF8", "1")  # as a console's own output is
    with subprocess.Popen(
        [sys.executable, "-m", "tests.gorilla_tui.console_app", tmp_path],
        cwd=Path(__file__).parents[3],
        bufsize=0,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        creationflags=subprocess.CREATE_NO_WINDOW,
    ) as process:
        (limit := Timer(PATIENCE, process.kill)).start()
        try:
            (console := Console(process)).wait_for(b"What is your name?")
            yield console
        finally:
            limit.cancel()
            process.kill()


def test_keys_still_work_after_half_a_surrogate_pair(console):
    console.send("\ud83d")
    console.send("Ana\r")
    console.wait_for(b"young child?")
    console.send("\r")
    console.wait_for(b"Hello, Ana!")
    console.send("q")
    console.assert_restored(0)


def test_ctrl_break_restores_the_console_and_the_kitty_protocol_was_never_on(console):
    console.send(None)
    console.assert_restored(130)
    assert b"\x1b[>1u" not in console.output
