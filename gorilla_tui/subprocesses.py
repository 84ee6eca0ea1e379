"""Other processes that run a module."""

import os
import subprocess
import sys
import threading

# The one-file program can run these, and no others.
MIXER, DEMO_PEER, BROWSER = (
    "gorilla_tui.sound.mixer",
    "gorilla_tui.commands.demo_peer",
    "webbrowser",
)
HELPERS = (MIXER, DEMO_PEER, BROWSER)


def start_module(module: str, *words: str, stdout: int) -> "subprocess.Popen[bytes]":
    """It imports from where we do: -P keeps the current folder off its path.

    Its input stays open for as long as we live, so it can tell when to end.
    """
    is_one_file = getattr(sys, "frozen", False)  # Then `sys.executable` is the game itself.
    return subprocess.Popen(
        [sys.executable, *([] if is_one_file else ["-P"]), "-m", module, *words],
        env=None if is_one_file else {**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)},
        bufsize=0,
        stdin=subprocess.PIPE,
        stdout=stdout,
        stderr=subprocess.DEVNULL,
    )


def open_in_browser(url: str) -> None:
    """Through another process, since a browser may print, or take this terminal for itself."""
    opener = start_module(BROWSER, "-t", url, stdout=subprocess.DEVNULL)
    threading.Thread(target=opener.communicate, daemon=True).start()
