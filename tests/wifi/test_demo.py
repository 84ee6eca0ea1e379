import sys
from contextlib import suppress
from pathlib import Path

import pytest

from tests.lan import GORILLA, needs_namespaces

pytest.importorskip("termios", reason="needs a pseudo-terminal")

from tests.wifi.terminals import Terminal, pump

pytestmark = needs_namespaces


def is_running(pid):
    with suppress(OSError):
        return b"demo_peer" in Path(f"/proc/{pid}/cmdline").read_bytes()
    return False


@pytest.mark.parametrize(("flag", "leaving"), [("--name=Léa", "terminate"), ("--spectate", "kill")])
def test_the_demo_deals_among_its_own_peers_which_end_with_it(network, tmp_path, flag, leaving):
    with Terminal(network(1).command(1, f"TMPDIR={tmp_path}", *GORILLA, "demo", flag)) as demo:
        assert pump([demo], 90, lambda: demo.shows(" plays the ") or demo.shows("Your turn"))
        assert all(map(demo.shows, ("Ada", "Bruno", "Chloé")))
        # The row of keys is painted after the card and its caption, so it may still be on its way.
        is_a_player = "Léa" in flag
        assert pump([demo], 30 if is_a_player else 1, lambda: demo.shows("Catch")) == is_a_player
        pid = demo.process.pid
        peers = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
        assert sum(map(is_running, peers)) == 3
        getattr(demo.process, leaving)()
        with suppress(OSError):  # reading fails once it has exited
            pump([demo], 30)
        assert any(pump([], 0.1, lambda: not any(map(is_running, peers))) for _ in range(300))


def test_the_demos_peers_run_nothing_from_the_current_folder(network, tmp_path):
    for module in ("net", "engine", "json"):
        (tmp_path / f"{module}.py").write_text("open('ran', 'w'); raise SystemExit")
    installed = Path(sys.executable).with_name("gorilla-tui")
    words = ("env", f"--chdir={tmp_path}", f"TMPDIR={tmp_path}", installed, "demo", "--spectate")
    with Terminal(network(1).command(1, *words)) as demo:
        pump([demo], 90, lambda: demo.shows("Chloé") or (tmp_path / "ran").exists())
        assert demo.shows("Chloé") and not (tmp_path / "ran").exists()
