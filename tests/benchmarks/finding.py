"""How soon a laptop finds a table, beside the packets that it cannot do without."""

import subprocess
import time
from statistics import median

from tests.benchmarks.probes import PROBE
from tests.benchmarks.verdicts import MS, beside
from tests.wifi.programs import ROOT, Wifi


def probe(wifi, laptop, *words):
    return float(
        subprocess.check_output(wifi.command(laptop, *PROBE, *words), cwd=ROOT, timeout=30)
    )


def listing():
    times = {"bare_question": [], "our_browse": []}
    with Wifi(2) as wifi:
        wifi.host(1)
        for name in [*times] * 9:
            time.sleep(1.5)  # a responder holds back a record that it has just sent
            times[name].append(probe(wifi, 2, name) * MS)
    yield beside("a table appears in the list", *map(median, times.values()), "ms", most=150)
