"""Real processes on the pretend Wi-Fi, and what they have printed so far."""

import json
import os
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

from tests.lan import GORILLA, Lan

ROOT = Path(__file__).parents[2]
PATIENCE = 120.0
NAMES = {1: "Ana", 2: "Ben", 3: "Zoé", 4: "Dan", 5: "Eve"}


def patched(patch):
    """The command that runs the program after this line of Python."""
    return sys.executable, "-c", f"{patch}; import gorilla_tui.__main__"


class Program:
    """Both its outputs are read as they come, so it never blocks on a pipe."""

    def __init__(self, wifi, laptop, name, words):
        self.laptop, self.name = laptop, name
        self.timed_lines, self.complaints, self.status = [], [], None
        self._wifi = wifi
        self._process = subprocess.Popen(
            wifi.command(laptop, *map(str, words)),
            cwd=ROOT,
            env={**os.environ, "LANGUAGE": "en", "PYTHONUTF8": "1"},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
        )
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    @property
    def lines(self):
        return [line for _, line in self.timed_lines]

    @property
    def last(self):
        return self.timed_lines[-1][1] if self.timed_lines else {}

    @property
    def events(self):
        return [line for line in self.lines if line["event"] not in ("table", "phones")]

    @property
    def url(self):
        """Where its phones join, once it has said."""
        self._wifi.until(lambda: self.saw("phones"))
        return next(line["url"] for line in self.lines if line["event"] == "phones")

    @property
    def table(self):
        tables = [line for line in self.lines if line["event"] == "table"]
        return tables[-1] if tables else {"host": None, "seats": [], "spectators": []}

    def saw(self, kind):
        return any(line["event"] == kind for line in self.lines)

    def signal(self, number):
        self._process.send_signal(number)

    def kill(self):
        self._process.kill()
        self._reader.join()

    def finish(self):
        self._wifi.until(lambda: self.status is not None)
        return self

    def _read(self):
        def complaints():
            for line in self._process.stderr:
                self._note(self.complaints, line.rstrip())

        other = threading.Thread(target=complaints, daemon=True)
        other.start()
        with self._process:
            for line in self._process.stdout:
                value = json.loads(line) if line.startswith("{") else line.rstrip()
                self._note(self.timed_lines, (time.monotonic(), value))
            other.join()
        with self._wifi.changed:
            self.status = self._process.returncode
            self._wifi.changed.notify_all()

    def _note(self, lines, line):
        with self._wifi.changed:
            lines.append(line)
            self._wifi.changed.notify_all()

    def __repr__(self):
        last = "".join(f"\n    {line}" for line in self.lines[-6:] + self.complaints[-20:])
        return f"{self.name} on laptop {self.laptop}, exit status {self.status}:{last}"


class Wifi(Lan):
    def __init__(self, laptops):
        super().__init__(laptops)
        self.changed = threading.Condition()
        self.programs = []

    def down(self):
        for program in self.programs:
            program.signal(signal.SIGKILL)
        super().down()  # a program's children may hold its outputs open until then
        for program in self.programs:
            program.kill()

    def start(self, laptop, name, *words):
        self.programs.append(program := Program(self, laptop, name, words))
        return program

    def run(self, laptop, command, *flags, program=GORILLA):
        return self.start(laptop, command, *program, command, "--json", *flags).finish()

    def listed(self, laptop, tables):
        """`list` gives tables about a second to answer, which a busy machine can overrun."""
        for _ in range(5):
            if len(lines := self.run(laptop, "list").lines) >= tables:
                break
        return lines

    def bot(self, laptop, *flags, name=None, program=GORILLA):
        name = name or NAMES[laptop]
        usual = ("--json", "--name", name, "--pace", 0.04, "--reaction", 110)
        return self.start(laptop, name, *program, "bot", *usual, *flags)

    def host(self, laptop, *flags, **options):
        """A bot, once it has opened a table. Unless told otherwise it never deals."""
        host = self.bot(laptop, "--start-at", 7, *flags, **options)
        self.until(lambda: host.table["host"])
        return host

    def screen(self, laptop, *flags):
        """A laptop that prints its scenes, once it has printed the first."""
        screen = self.start(
            laptop, NAMES[laptop], sys.executable, "-m", "tests.wifi.screen", *flags
        )
        self.until(lambda: screen.lines)
        return screen

    def stranger(self, laptop, act):
        program = (sys.executable, "-m", "tests.wifi.stranger", act, self.address(laptop))
        stranger = self.start(laptop, act, *program)
        self.until(lambda: "ready" in stranger.lines)
        return stranger

    def until(self, condition, patience=PATIENCE):
        """`condition` is about what programs have printed, and is checked whenever that changes."""
        with self.changed:
            if not self.changed.wait_for(condition, patience):
                raise AssertionError("\n".join(["It never happened.", *map(repr, self.programs)]))
