"""Where the one-file program starts. It has no Python beside it, and may be double-clicked."""

import os
import runpy
import shutil
import signal
import subprocess
import sys
import time
import traceback
from contextlib import suppress
from math import inf

from gorilla_tui import cli
from gorilla_tui.subprocesses import BROWSER, HELPERS
from gorilla_tui.text.language import _

# Linux's terminals, each with the flag that comes before a command.
TERMINALS = {
    "x-terminal-emulator": "-e",
    "gnome-terminal": "--",
    "ptyxis": "--",
    "konsole": "-e",
    "xfce4-terminal": "-x",
    "xterm": "-e",
}
ECHO = 0.5  # seconds within which a second signal is a copy of the first


def main() -> int:
    match sys.argv[1:]:
        case ["-m", module, *words] if module in HELPERS:
            if module == BROWSER:
                _use_the_systems_libraries()
            sys.argv[1:] = words
            runpy.run_module(module, run_name="__main__")
            return 0
        case []:
            return _double_clicked()
    return _play()


def _play() -> int:
    if sys.platform != "win32":
        _stop_once_for_each_signal(signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
    return cli.main()


def _stop_once_for_each_signal(*numbers: int) -> None:
    """A terminal also signals PyInstaller's launcher, which passes it on to us.

    That copy would interrupt a host while it hands its game over.
    """
    last = -inf

    def stop(*_: object) -> None:
        nonlocal last
        before, last = last, time.monotonic()
        if last - before > ECHO:
            raise KeyboardInterrupt

    for number in numbers:
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, stop)


def _use_the_systems_libraries() -> None:
    """For a browser or a terminal that we are about to start. Ours may be too old for it."""
    if sys.platform == "linux":
        os.environ["LD_LIBRARY_PATH"] = os.environ.get("LD_LIBRARY_PATH_ORIG", "")
    elif sys.platform == "win32":
        import ctypes

        ctypes.windll.kernel32.SetDllDirectoryW(None)


def _double_clicked() -> int:
    if terminal := _terminal_to_open():
        _use_the_systems_libraries()
        fresh = {**os.environ, "PYINSTALLER_RESET_ENVIRONMENT": "1"}
        # Some terminals split a command of one word at its spaces.
        return subprocess.call([*terminal, "env", sys.executable], env=fresh)
    try:
        status = _play()
    except Exception:
        traceback.print_exc()
        status = 1
    if status == 1 and sys.stdin and sys.stdin.isatty():  # The window closes when we end.
        with suppress(EOFError, KeyboardInterrupt, OSError):
            input(_("Press Enter to close.") + " ")
    return status


def _terminal_to_open() -> list[str]:
    """Windows and macOS open one by themselves. Linux's file managers don't."""
    has_desktop = os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    if sys.platform != "linux" or not has_desktop or any(map(os.isatty, (0, 1, 2))):
        return []
    return next(([name, flag] for name, flag in TERMINALS.items() if shutil.which(name)), [])


if __name__ == "__main__":
    sys.exit(main())
