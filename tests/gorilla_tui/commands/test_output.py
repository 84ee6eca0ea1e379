"""Outputs that are full or closed. `tests/wifi/test_tables.py` has the commands that need Wi-Fi."""

import os
import subprocess
import sys

import pytest

from tests.lan import GORILLA

LINES = [
    "simulate",
    "simulate --json",
    "replay tests/released/v1/guest.gorilla",
    "replay tests/released/v1/guest.gorilla --json",
    "--version",
    "--help",
    "bot --help",
]
needs_a_full_disk = pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")


def run(line, **streams):
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **streams}
    done = subprocess.run([*GORILLA, *line.split()], stdin=subprocess.DEVNULL, text=True, **streams)
    return done.returncode, done.stderr


@needs_a_full_disk
@pytest.mark.parametrize("line", LINES)
def test_a_full_disk_gets_one_line_and_status_1(line):
    with open("/dev/full", "w") as full:
        complaint = "gorilla-tui: Cannot write the output: No space left on device.\n"
        assert run(line, stdout=full) == (1, complaint)


@needs_a_full_disk
@pytest.mark.parametrize(("line", "status"), [("simulate", 1), ("--frobnicate", 2)])
def test_the_status_stands_with_nowhere_to_complain(line, status):
    with open("/dev/full", "w") as full:
        assert run(line, stdout=full, stderr=full) == (status, None)


@pytest.mark.parametrize("line", ["simulate --json", LINES[2], "--help"])
def test_a_reader_that_has_had_enough_ends_the_command_quietly(line):
    reader, writer = os.pipe()
    os.close(reader)
    with open(writer, "w") as pipe:
        assert run(line, stdout=pipe) == (0, "")


@pytest.mark.skipif(sys.platform == "win32", reason="needs fork")
def test_a_command_runs_with_no_output_at_all():
    assert run("simulate", preexec_fn=lambda: os.close(1)) == (0, "")
