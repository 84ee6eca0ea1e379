"""The program's commands. Each is a module with `run(arguments)`, imported only when needed."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


class CommandFailure(Exception):
    """An error that ends the program with exit status 1. Its message is shown to the user."""


@contextmanager
def without_garbage_collection() -> Iterator[None]:
    """Pause the garbage collector during imports, then exempt all that exists from collection.

    Imported objects are never freed. Scanning them would slow the launch, and later the repaints.
    """
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()
