"""Printing for every command, which copes with an output that is full or closed."""

import errno
import os
import sys
from typing import TextIO

from gorilla_tui.commands import CommandFailure
from gorilla_tui.text.language import _


class ReaderGone(Exception):
    """Raised when the program that reads our output, such as `head`, has closed the pipe."""


def say(text: str, end: str = "\n") -> None:
    """Print to standard output. Raises `ReaderGone` on a closed pipe, or else `CommandFailure`."""
    try:
        print(text, end=end, flush=True)
    except OSError as error:
        _redirect_to_null(sys.stdout)
        # Windows reports a closed pipe as an invalid argument.
        if isinstance(error, ConnectionError) or (
            sys.platform == "win32" and error.errno == errno.EINVAL
        ):
            raise ReaderGone from None
        raise CommandFailure(
            _("Cannot write the output: {cause}.").format(cause=error.strerror)
        ) from None


def complain(text: str, program: str = "gorilla-tui") -> None:
    """Print an error message. If standard error cannot be written, the message is dropped."""
    try:
        if sys.stderr:
            print(f"{program}: {text}", file=sys.stderr, flush=True)
    except OSError:
        _redirect_to_null(sys.stderr)


def _redirect_to_null(stream: TextIO) -> None:
    """Send all further output of a broken stream to the null device.

    Otherwise Python would try to flush the stream as it exits, fail, and change the exit status.
    """
    nowhere = os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, stream.fileno())
    os.close(nowhere)
