"""`gorilla-tui demo`: real network play on one laptop, with bot peers as separate processes."""

import secrets
import subprocess
import tempfile
from argparse import Namespace
from contextlib import ExitStack
from pathlib import Path

from gorilla_tui.commands.play import require_terminal, show_app
from gorilla_tui.commands.resuming import read_people
from gorilla_tui.storage.saves import Saves
from gorilla_tui.subprocesses import DEMO_PEER, start_module
from net.api.intents import Sit
from net.model.fields import LOOPBACK

BOT_NAMES = ("Ada", "Bruno", "Chloé")
PACE = "1.5"  # How many seconds a bot waits before each move.


def run(arguments: Namespace) -> None:
    require_terminal(arguments)
    # The demo uses only the loopback address, so it needs no network and disturbs no real table.
    arguments.interface = LOOPBACK
    table = f"demo {secrets.token_hex(2)}"
    start_at = len(BOT_NAMES) if arguments.spectate else len(BOT_NAMES) + 1
    with ExitStack() as cleanup:
        # On Windows, deleting a file fails until the killed process that had it open has fully
        # exited.
        temporary = tempfile.TemporaryDirectory(prefix="gorilla-demo-", ignore_cleanup_errors=True)
        folder = cleanup.enter_context(temporary)
        for name in BOT_NAMES:
            flags = ["--name", name, "--table", table, "--interface", LOOPBACK, "--pace", PACE]
            flags += ["--start-at", str(start_at), "--games", "1000000"]
            peer = start_module(DEMO_PEER, folder, *flags, stdout=subprocess.DEVNULL)
            cleanup.enter_context(peer)
            cleanup.callback(peer.kill)
        sit = Sit(name=table, spectate=arguments.spectate)
        show_app(
            arguments,
            sit,
            Saves(Path(folder)),
            read_people(arguments.settings),
            [],
            phones_interface=None,
        )
