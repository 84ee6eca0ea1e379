"""The practice round with every letter and digit blanked, one picture for each key that is given.

Time stands still between keys. `wait` lets four seconds pass.
"""

import argparse
import asyncio
from pathlib import Path
from tempfile import TemporaryDirectory

from rich.segment import Segment

from gorilla_tui.state.lessons import ADMIRE_SECONDS
from tests.gorilla_tui.sitter import staged
from tests.picture import draw


def blanked(segment):
    return Segment("".join(" " if c.isalnum() else c for c in segment.text), segment.style)


async def play(home, keys, picture):
    async with staged(home) as sitter:
        await sitter.press("l")
        for key in keys:
            await (sitter.wait(4) if key == "wait" else sitter.press(key))
            await sitter.wait(0.5)
            if (gorilla := sitter.state.table.gorilla) and not gorilla.slapper:
                await sitter.wait(3)
            if sitter.state.player.practice_round and sitter.state.player.practice_round.passed:
                await sitter.wait(ADMIRE_SECONDS)
        draw(map(blanked, row) for row in sitter.rows).save(picture)
        return bool(
            sitter.state.player.practice_round and sitter.state.player.practice_round.finished
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="keeps the keys so far, and gets the pictures")
    parser.add_argument("key", nargs="?")
    arguments = parser.parse_args()
    arguments.folder.mkdir(exist_ok=True)
    with (arguments.folder / "keys").open("a+") as log:
        print(arguments.key or "", file=log)
        log.seek(0)
        keys = log.read().split()
    with TemporaryDirectory() as home:
        finished = asyncio.run(
            play(Path(home), keys, picture := arguments.folder / f"{len(keys)}.png")
        )
    print("finished" if finished else picture)


if __name__ == "__main__":
    main()
