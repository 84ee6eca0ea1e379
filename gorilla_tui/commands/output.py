"""Printing, for every command, to outputs that may be full or closed."""

import errno
import os
import sys
from typing import TextIO

from gorilla_tui.commands import Failure
from gorilla_tui.text.language import _


class ReaderGone(Exception):
    """Whoever read our output, such as `head`, has had enough."""


def say(text: str, end: str = "\n") -> None:
    """Raises `ReaderGone` or `Failure`."""
    try:
        print(text, end=end, flush=True)
    except OSError as error:
        _give_up_on(sys.stdout)
        # Windows calls a closed pipe an invalid argument.
        if isinstance(error, ConnectionError) or (
            sys.platform == "win32" and error.errno == errno.EINVAL
        ):
            raise ReaderGone from None
        raise Failure(_("Cannot write the output: {cause}.").format(cause=error.strerror)) from None


def complain(text: str, program: str = "gorilla-tui") -> None:
    """With nowhere to complain, the command goes on."""
    try:
        if sys.stderr:
            print(f"{program}: {text}", file=sys.stderr, flush=True)
    except OSError:
        _give_up_on(sys.stderr)


def _give_up_on(stream: TextIO) -> None:
    """Or Python would try what is left again as it exits, and change our exit status."""
    nowhere = os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, stream.fileno())
    os.close(nowhere)
