"""The process of one bot in the demo. It saves in the demo's folder, and exits with the demo.

Any peer of the demo may become the host, so this bot asks for a deal even when it is a guest.
"""

import os
import sys
import threading
from pathlib import Path

from gorilla_tui.commands import bot
from gorilla_tui.commands.arguments import parse


def _end_with_the_demo() -> None:
    """Exit when standard input closes, which happens when the demo's process ends."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(0)


if __name__ == "__main__":
    threading.Thread(target=_end_with_the_demo, daemon=True).start()
    folder, *flags = sys.argv[1:]
    bot.run(parse(["bot", *flags]), demo_folder=Path(folder))
