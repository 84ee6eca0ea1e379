"""The entry point of the `gorilla-tui` program: runs a command and returns its exit status."""

import io
import signal
import sys
from collections.abc import Sequence
from importlib import import_module

from gorilla_tui.commands import CommandFailure, without_garbage_collection
from gorilla_tui.commands.output import ReaderGone, complain
from gorilla_tui.text.language import set_language, system_language

INTERRUPTED = 130  # The shell's usual exit status for a program ended by Ctrl+C.


def main(words: Sequence[str] | None = None) -> int:
    try:
        _run(words)
    except CommandFailure as failure:
        complain(str(failure))
        return 1
    except KeyboardInterrupt:
        return INTERRUPTED
    except ReaderGone:
        pass
    return 0


def _run(words: Sequence[str] | None) -> None:
    with without_garbage_collection():
        from gorilla_tui.commands.arguments import parse
        from gorilla_tui.storage.settings import SettingsFile

        arguments = parse(words)
        command = import_module(f"gorilla_tui.commands.{arguments.command or 'play'}")
    arguments.settings = SettingsFile()
    set_language(arguments.lang or arguments.settings.values.language or system_language())
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A player's name may have characters that the terminal's encoding lacks.
        sys.stdout.reconfigure(errors="replace")
    # Treat these signals like Ctrl+C, so that a host hands its game over before it exits.
    for name in ("SIGTERM", "SIGHUP"):
        if (stop := getattr(signal, name, None)) and signal.getsignal(stop) == signal.SIG_DFL:
            signal.signal(stop, signal.default_int_handler)
    command.run(arguments)
