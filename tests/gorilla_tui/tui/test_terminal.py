"""The app on a real pseudo-terminal, read back by a terminal emulator that we did not write."""

import json
import os
import subprocess
import sys
import unicodedata
from contextlib import suppress
from pathlib import Path

import pyte
import pytest

from tests.gorilla_tui.scenes import SCRIPT_NAMES, WIDE_NAMES
from tests.gorilla_tui.staged_app import NEXT

termios = pytest.importorskip("termios", reason="needs a pseudo-terminal")


def output_of(home, names):
    ours, theirs = os.openpty()
    termios.tcsetwinsize(theirs, (24, 80))
    environment = {"TERM": "xterm-256color", "LANG": "C.UTF-8", "HOME": str(home)}
    command = [sys.executable, "-m", "tests.gorilla_tui.staged_app", str(home), *names]
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
    output = b""
    with subprocess.Popen(command, cwd=Path(__file__).parents[3], env=environment, **streams):
        os.close(theirs)
        with suppress(OSError):  # how Linux says that the other end has closed
            while chunk := os.read(ours, 65536):
                output += chunk
    os.close(ours)
    return output.decode()


def test_nothing_wraps_at_80x24_with_wide_names(tmp_path):
    # With wrapping left on, a row that is too long spills over, where it can be seen.
    frames = output_of(tmp_path, WIDE_NAMES).replace("\x1b[?7l", "").split(NEXT)[:-1]
    meant = json.loads((tmp_path / "meant.json").read_text())
    terminal = pyte.Screen(80, 24)
    stream = pyte.Stream(terminal)
    assert len(meant) > 10
    assert all(any(name in text for _, text in meant) for name in WIDE_NAMES)
    for frame, (name, text) in zip(frames, meant, strict=True):
        stream.feed(frame)
        assert terminal.display == text.split("\n"), name


def test_rows_stay_in_line_whatever_width_a_terminal_gives_a_script(tmp_path, monkeypatch):
    frames = output_of(tmp_path, SCRIPT_NAMES).split(NEXT)[:-1]
    meant = json.loads((tmp_path / "meant.json").read_text())
    assert all(any(name in text for _, text in meant) for name in SCRIPT_NAMES)

    def screens(vowel_sign):
        widths = {"Mn": 0, "Cf": 0, "Mc": vowel_sign}
        monkeypatch.setattr(
            "pyte.screens.wcwidth", lambda c: widths.get(unicodedata.category(c), 1)
        )
        terminal = pyte.Screen(80, 24)
        stream = pyte.Stream(terminal)
        for frame in frames:
            # pyte gives up on a line at any mark that does not combine with a letter.
            stream.feed("".join(c for c in frame if widths.get(unicodedata.category(c)) != 0))
            yield [[terminal.buffer[y][x] for x in range(80)] for y in range(24)]

    for (name, _), narrow, wide in zip(meant, list(screens(0)), screens(1), strict=True):
        for one, other in zip(narrow, wide, strict=True):
            assert fixed_parts(one) == fixed_parts(other), (name, "".join(c.data for c in one))


def fixed_parts(row):
    """Where the pictures, the arrows and the link's bars are."""
    return [(x, cell.data) for x, cell in enumerate(row) if cell.data in "▄▀▁▃▅◄►│"]
