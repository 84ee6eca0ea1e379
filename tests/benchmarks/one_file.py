"""The size of each one-file program, and how soon it asks its first question in the plain mode."""

import argparse
import os
import subprocess
import time
from pathlib import Path
from statistics import median

from tests.benchmarks.needs import require_wifi
from tests.lan import GORILLA, Lan
from tests.one_file.program import command_for
from tests.wifi.programs import ROOT

LAUNCHES = 7


def seconds_to_launch(words):
    times = []
    with Lan(1) as lan:
        for _ in range(LAUNCHES):
            pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
            started = time.monotonic()
            with subprocess.Popen(lan.command(1, *words, "--plain", "--solo"), **pipes) as app:
                assert b"name" in app.stdout.readline()
                times.append(time.monotonic() - started)
                app.communicate()
    return median(times)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("programs", nargs="+", type=Path)
    programs = parser.parse_args().programs
    require_wifi()
    for program in programs:
        is_for_windows = program.suffix == ".exe"
        assert not is_for_windows or "GORILLA_WINE" in os.environ, (
            "set GORILLA_WINE, as .ci/wine does"
        )
        usual = (
            (ROOT / ".ci" / "wine", "laptop", "-m", "gorilla_tui") if is_for_windows else GORILLA
        )
        ours, floor = map(seconds_to_launch, (command_for(program.resolve()), usual))
        size = program.stat().st_size / 1e6
        print(f"{program}: {size:.1f} MB; launch {ours:.2f} s, beside {floor:.2f} s with Python")


if __name__ == "__main__":
    main()
