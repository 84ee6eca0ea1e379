"""Compiles a language's `.po` file once, so that no launch has to parse it.

The build runs this file by itself, so it imports nothing else of ours.
"""

import os
from contextlib import suppress
from pathlib import Path
from zlib import crc32

LOCALES = Path(__file__).with_name("locales")


def compiled(source: Path) -> bytes:
    """The compiled file is named after its source's contents, so an edit takes effect at once."""
    # It is named after its source's checksum, so an edit needs no build.
    target = source.parent / "compiled" / f"{source.stem}.{crc32(source.read_bytes()):08x}.mo"
    if target.exists():
        return target.read_bytes()
    import polib

    data = polib.pofile(str(source)).to_binary()
    with suppress(OSError):  # In a read-only folder, it is compiled at each launch.
        target.parent.mkdir(exist_ok=True)
        for outdated in {*target.parent.glob(f"{source.stem}.*.mo")} - {target}:
            outdated.unlink()
        (draft := target.with_suffix(f".{os.getpid()}")).write_bytes(data)
        draft.replace(target)
    return data


if __name__ == "__main__":
    for each in LOCALES.glob("*.po"):
        compiled(each)
