"""Keeps a library from loading the modules of features that this program never uses.

Textual loads a command palette, asyncio loads TLS, and miniaudio loads a client for internet radio.
None of them has an option to leave those out, and together they cost much time and memory.
"""

import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from types import ModuleType


@contextmanager
def skipping_imports(
    optional: Iterable[str] = (), unused: Mapping[str, Iterable[str]] | None = None
) -> Iterator[None]:
    """Within this context, importing any of these modules loads nothing. Afterwards it works again.

    An `optional` module seems not to be installed, which the library must allow for. An `unused`
    module is replaced by an empty one, in which each of the listed names is an empty class.
    """
    replacements: dict[str, ModuleType | None] = dict.fromkeys(optional)
    for name, members in (unused or {}).items():
        replacements[name] = empty = ModuleType(name)
        vars(empty).update({member: type(member, (), {}) for member in members})
    skipped = {name: each for name, each in replacements.items() if name not in sys.modules}
    # Python documents None in `sys.modules` as the way to make an import fail.
    sys.modules.update(skipped)  # type: ignore[arg-type]
    try:
        yield
    finally:
        for name in skipped:
            del sys.modules[name]
