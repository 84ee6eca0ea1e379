"""On any system. Where the pretend Wi-Fi can be made, the program runs only there."""

import json
import subprocess
from contextlib import ExitStack

import pytest

from gorilla_tui.text.language import _, in_language, languages
from tests.lan import Lan, needs_namespaces
from tests.one_file.program import PROGRAM, command_for, needs_the_program

pytestmark = needs_the_program


@pytest.fixture
def start():
    with ExitStack() as stack:
        is_on_its_own_wifi = not needs_namespaces.args[0]
        words = (
            stack.enter_context(Lan(1)).command(1, *command_for())
            if is_on_its_own_wifi
            else [PROGRAM]
        )

        def start(*flags):
            pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
            process = subprocess.Popen([*words, *flags], encoding="utf-8", **pipes)
            stack.callback(process.communicate, timeout=60)
            return process

        yield start


def said(process, count):
    return [process.stdout.readline().strip() for _line in range(count)]


def test_it_knows_its_version_and_plays_among_bots(start):
    assert said(version := start("--version"), 1)[0].startswith("gorilla-tui ")
    assert version.wait(60) == 0
    *_moves, last = start("simulate", "--json", "--rules", "twins").stdout
    assert json.loads(last)["event"] == "win"


@pytest.mark.parametrize("language", languages())
def test_it_speaks(start, language):
    with in_language(language):
        question = _("What is your name?").replace("\xa0", " ")
    assert said(start("--plain", "--solo", "--lang", language), 1) == [question]


def test_its_demo_has_peers(start):
    demo = start("demo", "--plain", "--spectate", "--lang", "en")
    dealt = next(line for line in demo.stdout if line.startswith("The cards are dealt"))
    assert all(name in dealt for name in ("Ada", "Bruno", "Chloé"))


def test_its_licences_are_beside_it():
    text = PROGRAM.with_name("LICENCES.txt").read_text("utf-8").lower()
    for name in ("python 3", "textual ", "zeroconf ", "miniaudio ", "pyinstaller "):
        assert f"\n{name}" in text
    assert "gnu lesser general public license" in text
