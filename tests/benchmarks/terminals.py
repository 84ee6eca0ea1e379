"""What a distant or slow terminal adds to its player's slaps. It needs no network."""

import os
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from gorilla_tui.tui.widgets.reveal import SHOUT
from tests.benchmarks.probes import PROBE
from tests.benchmarks.verdicts import verdict
from tests.wifi.terminals import SPACE, Terminal, pump, settle

RACES, REACTION, TARGET_MS = 30, 0.25, 10
FAST = 10**9
# Seconds each way, bytes a second, and whether it says where its cursor is.
TERMINALS = {
    "on this laptop": (0, FAST, True),
    "60 ms away each way": (0.06, FAST, True),
    "slow: 500 kB/s": (0, 500_000, True),
    "60 ms away, and never answers": (0.06, FAST, False),
}


def errors(delay, rate, answers):
    """Reported less true reaction in ms: for a player who goes by the top row, and by the last."""
    top, last = [], []
    with tempfile.TemporaryDirectory() as home:
        os.mkfifo(fifo := Path(home, "races"))
        hop = [sys.executable, "-m", "tests.wifi.hop", str(delay), str(rate)]
        probe = [*PROBE, "gorillas", fifo]
        with Terminal(["env", f"HOME={home}", *hop, *probe]) as app, fifo.open("wb", 0) as pipe:
            app.answers = answers
            app.wait_for("Ben's turn")
            pump([app], 2)
            for _ in range(RACES):
                settle([app], 0.3)
                app.chunks.clear()
                pipe.write(b".")
                whole = app.wait_for(SHOUT)
                first = next(came for came, chunk in app.chunks if b"\n" in chunk)
                pump([app], first + REACTION - time.monotonic())
                pressed = app.press(SPACE)
                top.append(pressed - first)
                last.append(pressed - whole)
                pump([app], 0.3)
                pipe.write(b".")
        reported = list(map(float, fifo.with_suffix(".log").read_text().split()))
    return [[1000 * (r - t) for r, t in zip(reported, ts, strict=True)] for ts in (top, last)]


def main():
    missed = False
    print(f"{'ms added, median and worst':32}{'from the top row':>18}{'from the last row':>20}")
    for name, (delay, rate, answers) in TERMINALS.items():
        top, last = errors(delay, rate, answers)
        cells = "".join(f"{median(each):12.1f}{max(each, key=abs):7.1f}" for each in (top, last))
        missed |= not verdict(f"{name:32}{cells}", not answers or abs(median(top)) <= TARGET_MS)
    return missed


if __name__ == "__main__":
    sys.exit(main())
