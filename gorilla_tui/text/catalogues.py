"""Compiles a language's `.po` file and keeps the result, so that a launch need not parse it.

The build runs this file as a script, so it must not import any other module of this project.
"""

import os
from contextlib import suppress
from pathlib import Path
from zlib import crc32

LOCALES = Path(__file__).with_name("locales")


def compiled(source: Path) -> bytes:
    """Return the contents of the `.mo` file for `source`, compiling it if need be."""
    # The compiled file's name holds the source's checksum, so an edit takes effect with no build.
    target = source.parent / "compiled" / f"{source.stem}.{crc32(source.read_bytes()):08x}.mo"
    if target.exists():
        return target.read_bytes()
    import polib

    data = polib.pofile(str(source)).to_binary()
    # If the folder is read-only, the result is not kept, and each launch compiles the file again.
    with suppress(OSError):
        target.parent.mkdir(exist_ok=True)
        for outdated in {*target.parent.glob(f"{source.stem}.*.mo")} - {target}:
            outdated.unlink()
        (draft := target.with_suffix(f".{os.getpid()}")).write_bytes(data)
        draft.replace(target)
    return data


if __name__ == "__main__":
    for each in LOCALES.glob("*.po"):
        compiled(each)
