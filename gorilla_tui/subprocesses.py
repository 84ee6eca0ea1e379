"""Other processes that run a module."""

import os
import subprocess
import sys
import threading


def start_module(module: str, *words: str, stdout: int) -> "subprocess.Popen[bytes]":
    """It imports from where we do: -P keeps the current folder off its path.

    Its input stays open for as long as we live, so it can tell when to end.
    """
    return subprocess.Popen(
        [sys.executable, "-P", "-m", module, *words],
        env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)},
        bufsize=0,
        stdin=subprocess.PIPE,
        stdout=stdout,
        stderr=subprocess.DEVNULL,
    )


def open_in_browser(url: str) -> None:
    """Through another process, since a browser may print, or take this terminal for itself."""
    opener = start_module("webbrowser", "-t", url, stdout=subprocess.DEVNULL)
    threading.Thread(target=opener.communicate, daemon=True).start()
