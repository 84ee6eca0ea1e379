"""Starts helper processes, each of which runs one Python module."""

import os
import subprocess
import sys
import threading

MIXER = "gorilla_tui.sound.mixer"
DEMO_PEER = "gorilla_tui.commands.demo_peer"
BROWSER = "webbrowser"
# These are the only modules that the one-file program agrees to run with `-m`.
HELPERS = (MIXER, DEMO_PEER, BROWSER)


def start_module(module: str, *words: str, stdout: int) -> "subprocess.Popen[bytes]":
    """Run `module` in a new process, with `words` as its arguments.

    The process gets this process's import path, and -P keeps the current folder from being added.
    Its standard input is a pipe that closes when this process ends, so it can tell when to exit.
    """
    # In the one-file program, `sys.executable` is the game itself and not a Python interpreter.
    is_one_file = getattr(sys, "frozen", False)
    return subprocess.Popen(
        [sys.executable, *([] if is_one_file else ["-P"]), "-m", module, *words],
        env=None if is_one_file else {**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)},
        bufsize=0,
        stdin=subprocess.PIPE,
        stdout=stdout,
        stderr=subprocess.DEVNULL,
    )


def open_in_browser(url: str) -> None:
    """Open `url` from a helper process, because a browser may print, or take over the terminal."""
    opener = start_module(BROWSER, "-t", url, stdout=subprocess.DEVNULL)
    threading.Thread(target=opener.communicate, daemon=True).start()
