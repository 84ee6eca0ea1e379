"""`--plain` as a real process, on the barest of terminals."""

import re
import subprocess
import sys

import pytest

if sys.platform == "win32":
    pytest.skip("needs a pseudo-terminal", allow_module_level=True)

from tests.lan import GORILLA, needs_namespaces
from tests.wifi.games import assert_one_game
from tests.wifi.terminals import ROOT, Plain

pytestmark = needs_namespaces


def test_enter_alone_plays_a_whole_networked_game_and_no_escape_sequence_is_written(network):
    wifi = network(3)
    bots = [wifi.host(1), wifi.bot(2, "--start-at", 7)]
    wifi.until(lambda: len(bots[0].table["seats"]) == 2)
    with Plain(wifi, 3, "--name", "Mei") as mei:
        mei.wait_for("'s table, 2 seats")
        mei.say("", then="Enter: Deal")
        mei.play_out()
        game = assert_one_game(wifi, bots)
    text = mei.output.decode().replace("\r\n", "")
    assert text.isprintable()
    cards = [event["card"] for event in game if event["event"] == "play"]
    assert re.findall(r"(?:plays|draws) the ([a-z ]+)[.,]", text) == cards


def test_it_reads_a_pipe_outlives_bad_bytes_and_quits_at_its_end(network):
    words = network(1).command(1, *GORILLA, "--plain")
    done = subprocess.run(words, cwd=ROOT, input=b"Zo\xe9\n?\n", capture_output=True, timeout=60)
    assert (done.returncode, done.stderr) == (0, b"")
    assert all(text in done.stdout for text in (b"Hello, Zo", b"r: the rules"))
