"""`gorilla-tui demo`: real network play on one laptop, with bot peers as separate processes."""

import secrets
import subprocess
import tempfile
from argparse import Namespace
from contextlib import ExitStack
from pathlib import Path

from gorilla_tui.commands.play import require_terminal, show_app
from gorilla_tui.storage.saves import Saves
from gorilla_tui.subprocesses import DEMO_PEER, start_module
from net.api.intents import Sit
from net.runtime.adapters import LOOPBACK

PEERS = ("Ada", "Bruno", "Chloé")
PACE = "1.5"


def run(arguments: Namespace) -> None:
    require_terminal(arguments)
    # On loopback alone, so that it needs no network and disturbs nobody's.
    arguments.interface = LOOPBACK
    table = f"demo {secrets.token_hex(2)}"
    start_at = len(PEERS) + (not arguments.spectate)
    with ExitStack() as cleanup:
        # On Windows, a file cannot be deleted until its killed owner has quite gone.
        temporary = tempfile.TemporaryDirectory(prefix="gorilla-demo-", ignore_cleanup_errors=True)
        folder = cleanup.enter_context(temporary)
        for name in PEERS:
            flags = ["--name", name, "--table", table, "--interface", LOOPBACK, "--pace", PACE]
            flags += ["--start-at", str(start_at), "--games", "1000000"]
            peer = start_module(DEMO_PEER, folder, *flags, stdout=subprocess.DEVNULL)
            cleanup.enter_context(peer)
            cleanup.callback(peer.kill)
        sit = Sit(name=table, spectate=arguments.spectate)
        show_app(arguments, sit, Saves(Path(folder)), [], phones_interface=None)
