"""The entry point of the one-file program that PyInstaller builds.

That program may be started by a double click. It has no separate Python interpreter, so it also
runs the helper processes itself, when started with `-m MODULE`.
"""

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

# Linux terminal emulators, each with the flag that tells it to run a command.
TERMINALS = {
    "x-terminal-emulator": "-e",
    "gnome-terminal": "--",
    "ptyxis": "--",
    "konsole": "-e",
    "xfce4-terminal": "-x",
    "xterm": "-e",
}
DUPLICATE_SIGNAL_SECONDS = 0.5  # A signal this soon after another is taken for a duplicate.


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
    return _run_cli()


def _run_cli() -> int:
    if sys.platform != "win32":
        _stop_once_for_each_signal(signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
    return cli.main()


def _stop_once_for_each_signal(*numbers: int) -> None:
    """Raise KeyboardInterrupt on each of these signals, but ignore duplicates.

    A terminal signals both this process and PyInstaller's launcher, and the launcher forwards its
    signal here. The duplicate would interrupt a host while it hands its game over.
    """
    last = -inf

    def stop(*_: object) -> None:
        nonlocal last
        before, last = last, time.monotonic()
        if last - before > DUPLICATE_SIGNAL_SECONDS:
            raise KeyboardInterrupt

    for number in numbers:
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, stop)


def _use_the_systems_libraries() -> None:
    """Make the programs that this process starts load the system's shared libraries.

    PyInstaller points them at the bundled libraries, which may be too old for a browser or a
    terminal.
    """
    if sys.platform == "linux":
        os.environ["LD_LIBRARY_PATH"] = os.environ.get("LD_LIBRARY_PATH_ORIG", "")
    elif sys.platform == "win32":
        import ctypes

        ctypes.windll.kernel32.SetDllDirectoryW(None)


def _double_clicked() -> int:
    if terminal := _terminal_to_open():
        _use_the_systems_libraries()
        environment = {**os.environ, "PYINSTALLER_RESET_ENVIRONMENT": "1"}
        # Some terminals split a lone argument at its spaces. Putting `env` first keeps a path with
        # spaces whole.
        return subprocess.call([*terminal, "env", sys.executable], env=environment)
    try:
        status = _run_cli()
    except Exception:
        traceback.print_exc()
        status = 1
    # The window closes when the program ends, so wait until the user has read the error.
    if status == 1 and sys.stdin and sys.stdin.isatty():
        with suppress(EOFError, KeyboardInterrupt, OSError):
            input(_("Press Enter to close.") + " ")
    return status


def _terminal_to_open() -> list[str]:
    """Return the command that opens a terminal, or [] if none is needed or installed.

    Windows and macOS open a terminal for a double-clicked program, but Linux's file managers do
    not.
    """
    has_desktop = os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    if sys.platform != "linux" or not has_desktop or any(map(os.isatty, (0, 1, 2))):
        return []
    return next(([name, flag] for name, flag in TERMINALS.items() if shutil.which(name)), [])


if __name__ == "__main__":
    sys.exit(main())
