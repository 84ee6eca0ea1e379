"""One module for each command, imported on demand. Each has `run(arguments)`."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


class Failure(Exception):
    """Ends the program with this one line, and exit code 1."""


@contextmanager
def without_garbage_collection() -> Iterator[None]:
    """What is imported lives for ever: seeking garbage in it slows the launch, and later frames."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()
