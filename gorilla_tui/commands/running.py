"""Starts the laptop's networking for a command, and stops it when the command ends."""

import errno
from collections.abc import Iterator
from contextlib import contextmanager

from gorilla_tui.commands import CommandFailure
from gorilla_tui.commands.console import on_close
from gorilla_tui.storage.saves import Saves
from gorilla_tui.storage.trouble import FailedWrites
from gorilla_tui.text.language import _
from net.runtime.laptop import Laptop
from net.runtime.tcp import LINGER, CannotListen


@contextmanager
def minding_the_disk(laptop: Laptop, saves: Saves, *others: FailedWrites) -> Iterator[None]:
    """Have the laptop warn of trouble with any file, and give failed writes a last try at the end.

    `others` are the failed writes of the files that are not in `saves`.
    """
    saves.file_problems.on_change = laptop.refresh
    for writes in others:
        saves.file_problems.watch(writes)
    try:
        yield
    finally:
        for writes in (*others, saves.failed_writes):
            writes.retry()


@contextmanager
def running(laptop: Laptop, patience: float = LINGER + 1) -> Iterator[None]:
    """Keep `laptop` running within this context. Raises `CommandFailure` if it cannot listen.

    `patience` is the most seconds to wait for the laptop to stop.
    """
    try:
        laptop.start()
    except CannotListen as error:
        if error.cause.errno == errno.EADDRINUSE:
            line = _("Port {port} is in use. Choose another with --port, or leave --port out.")
        elif error.cause.errno == errno.EADDRNOTAVAIL:
            line = _("{address} is not an address of this laptop. Check --interface.")
        else:
            line = _("Cannot listen on port {port}: {cause}.")
        # The error's own text is used, because `os.strerror` does not know Windows' socket errors.
        cause = str(error.cause.strerror).rstrip(".")
        raise CommandFailure(
            line.format(port=error.port, address=error.address, cause=cause)
        ) from None
    # Closing the console window also stops the laptop properly, so that a host hands its game over.
    with on_close(lambda: laptop.stop(patience)):
        try:
            yield
        finally:
            laptop.stop(patience)
