"""The app on a real pseudo-terminal, read back by a terminal emulator that we did not write."""

import json
import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pyte
import pytest

from tests.gorilla_tui.scenes import WIDE_NAMES
from tests.gorilla_tui.staged_app import NEXT

termios = pytest.importorskip("termios", reason="needs a pseudo-terminal")


def output_of(home):
    ours, theirs = os.openpty()
    termios.tcsetwinsize(theirs, (24, 80))
    environment = {"TERM": "xterm-256color", "LANG": "C.UTF-8", "HOME": str(home)}
    command = [sys.executable, "-m", "tests.gorilla_tui.staged_app", str(home)]
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
    output = b""
    with subprocess.Popen(command, cwd=Path(__file__).parents[2], env=environment, **streams):
        os.close(theirs)
        with suppress(OSError):  # how Linux says that the other end has closed
            while chunk := os.read(ours, 65536):
                output += chunk
    os.close(ours)
    return output.decode()


def test_nothing_wraps_at_80x24_with_wide_names(tmp_path):
    # With wrapping left on, a row that is too long spills over, where it can be seen.
    frames = output_of(tmp_path).replace("\x1b[?7l", "").split(NEXT)[:-1]
    meant = json.loads((tmp_path / "meant.json").read_text())
    terminal = pyte.Screen(80, 24)
    stream = pyte.Stream(terminal)
    assert len(meant) > 10
    assert all(any(name in text for _, text in meant) for name in WIDE_NAMES)
    for frame, (name, text) in zip(frames, meant, strict=True):
        stream.feed(frame)
        assert terminal.display == text.split("\n"), name
