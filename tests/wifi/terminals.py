"""Programs in pseudo-terminals, and a driver that plays the real app from what it shows."""

import os
import re
import select
import subprocess
import termios
import time
from itertools import accumulate
from pathlib import Path

from gorilla_tui.tui.terminal import WHERE_IS_THE_CURSOR
from gorilla_tui.tui.widgets.reveal import SHOUT
from tests.lan import GORILLA
from tests.wifi.programs import NAMES, ROOT

ENVIRONMENT = {"TERM": "xterm-256color", "COLORTERM": "truecolor", "LANG": "C.UTF-8"}
SMALLEST = (80, 24)  # columns and rows
ENTER, SPACE, LEFT, RIGHT, ESCAPE = b"\r", b" ", b"\x1b[D", b"\x1b[C", b"\x1b"
END_OF_FRAME = b"\x1b[1;1H"  # Textual then puts the cursor back
OURS = (b"Your turn", b"Nothing fits", b"One card left", b"Play again")  # cues for Enter
NOT_OURS = (b"'s turn", b"not your turn", b"Slap! Space")
KEY_GAP = 0.42  # the app takes a quicker second press for a double one
ASKS = re.compile(b"Enter: Deal|These fit|Enter draws|Enter calls|Slap with Enter")
WON = re.compile(b" wins!")
A_LONG_GAME = 200  # seconds
ESCAPE_SEQUENCE = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]")


class Terminal:
    answers = True  # as real ones do, when asked where the cursor is

    def __init__(self, command, size=SMALLEST):
        self.fd, theirs = os.openpty()
        termios.tcsetwinsize(theirs, size[::-1])
        self.chunks = []  # each with the time that it came
        self.started = time.monotonic()
        self.process = subprocess.Popen(
            command,
            cwd=ROOT,
            env={"PATH": os.environ["PATH"], **ENVIRONMENT},
            **dict.fromkeys(("stdin", "stdout", "stderr"), theirs),
        )
        os.close(theirs)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self.close()

    def close(self):
        """As when its window is closed."""
        if self.fd is not None:
            os.close(self.fd)
            self.fd = None

    def press(self, key):
        self.chunks.clear()
        pressed = time.monotonic()
        os.write(self.fd, key)
        return pressed

    def read(self):
        self.chunks.append((time.monotonic(), chunk := os.read(self.fd, 1 << 20)))
        if self.answers and WHERE_IS_THE_CURSOR.encode() in chunk:
            os.write(self.fd, b"\x1b[1;1R")

    def shows(self, text):
        return text.encode() in b"".join(chunk for _, chunk in self.chunks)

    @property
    def words(self):
        """What it has written since the last key, without styles, borders or line breaks."""
        text = b"".join(chunk for _, chunk in self.chunks).decode(errors="replace")
        return " ".join(re.findall(r"[!-~]+", ESCAPE_SEQUENCE.sub(" ", text)))

    def has_said(self, sentence):
        """Unlike `shows`, this finds a sentence that is wrapped over several lines."""
        return sentence in self.words

    def wait_for(self, text):
        """When it appeared."""
        assert pump([self], 30, lambda: self.shows(text)), f"{text!r} never appeared"
        return self.chunks[-1][0]

    def frame_with(self, text):
        """When the frame that shows it had come to its last byte."""
        frame = re.compile(re.escape(text.encode()) + b".*?" + re.escape(END_OF_FRAME), re.DOTALL)

        def ended():
            output = accumulate(chunk for _, chunk in self.chunks)
            times = zip((came for came, _ in self.chunks), output, strict=True)
            return next((came for came, so_far in times if frame.search(so_far)), None)

        assert pump([self], 30, ended), f"{text!r} never appeared"
        return ended()

    @property
    def pids(self):
        """Its own, and its children's."""
        lists = Path(f"/proc/{self.process.pid}/task").glob("*/children")
        return [self.process.pid, *(pid for each in lists for pid in each.read_text().split())]

    def megabytes(self, field="VmRSS"):
        statuses = (Path(f"/proc/{pid}/status").read_text() for pid in self.pids)
        return sum(int(re.search(rf"{field}:\s*(\d+)", each)[1]) for each in statuses) / 1024

    def processor_seconds(self):
        """From each process's own clock, which Linux numbers so. /proc counts only hundredths."""
        return sum(time.clock_gettime(~int(pid) << 3 | 2) for pid in self.pids)


def pump(terminals, seconds, until=lambda: False):
    """Read whatever comes, for that long or until the condition holds."""
    end, by_fd = time.monotonic() + seconds, {terminal.fd: terminal for terminal in terminals}
    while not until():
        if (left := end - time.monotonic()) <= 0:
            return False
        for fd in select.select(list(by_fd), [], [], left)[0]:
            by_fd[fd].read()
    return True


def settle(terminals, quiet=0.15):
    """Until no screen has changed for a moment."""
    while select.select([terminal.fd for terminal in terminals], [], [], quiet)[0]:
        pump(terminals, 0.01)


class App(Terminal):
    """The real app. `step` plays as a young child would: Enter, Space and G."""

    CUES = re.compile(b"|".join((*OURS, *NOT_OURS)))

    def __init__(self, lan, laptop, name, *flags, program=GORILLA):
        super().__init__(lan.command(laptop, *program, "--name", name, *flags))
        self.name = name
        self.reaction = lambda: 0.15
        self.on_slap = lambda seen, pressed: None
        self.wants_enter = False
        self._entered = 0.0
        self._cue = self._seen = self._slap_at = None
        self._tail = b""

    def read(self):
        super().read()
        came, chunk = self.chunks[-1]
        text, old = self._tail + chunk, len(self._tail)
        self._tail = text[-16:]
        for cue in (found[0] for found in self.CUES.finditer(text) if found.end() > old):
            self._cue, self.wants_enter = cue, cue in OURS
        if self._cue == b"Slap! Space" and SHOUT.encode() in text:
            self._cue, self._seen, self._slap_at = None, came, came + self.reaction()

    def slap_if_due(self):
        if self._slap_at and time.monotonic() >= self._slap_at:
            self._slap_at = None
            self.on_slap(self._seen, self.press(SPACE))

    def enter_if_due(self):
        """Returns when it pressed, if it did."""
        if self._cue == b"One card left":
            self._cue = None
            self.press(b"g")
        elif self.wants_enter and time.monotonic() > self._entered + KEY_GAP:
            self._entered = self.press(ENTER)
            return self._entered
        return None


class Plain(Terminal):
    """The real app with `--plain`, on the barest of terminals."""

    def __init__(self, wifi, laptop, *flags, program=GORILLA):
        super().__init__(wifi.command(laptop, "env", "TERM=dumb", *program, "--plain", *flags))
        self.output, self.answered = b"", 0

    def read(self):
        super().read()
        self.output += self.chunks[-1][1]

    def say(self, line, then):
        self.press(line.encode() + ENTER)
        self.answered = len(self.output)
        self.wait_for(then)

    def play_out(self):
        """By Enter alone, whenever a line asks for it."""
        start, end, quiet = len(self.output), time.monotonic() + A_LONG_GAME, 0
        while time.monotonic() < end:
            shown = len(self.output)
            pump([self], 0.45)
            quiet = quiet + 1 if len(self.output) == shown else 0
            if WON.search(self.output, start):
                pump([self], 1)
                return
            # After a long quiet, the last press was taken for a slip of the finger.
            if ASKS.search(self.output, self.answered) or quiet > 6:
                self.press(ENTER)
                self.answered = len(self.output)
        raise AssertionError(self.output.decode()[-2000:])


def seated(wifi, stack, laptops, **options):
    """Apps in one lobby. The first hosts."""
    apps = []
    for laptop in laptops:
        app = stack.enter_context(App(wifi, laptop, NAMES[laptop], "--table", "bench", **options))
        app.wait_for("Add a bot")
        apps.append(app)
    return apps


def play(apps, until, seconds=3600, moves=True):
    end = time.monotonic() + seconds
    while not until():
        assert time.monotonic() < end, "the game is stuck"
        slaps = [app._slap_at - time.monotonic() for app in apps if app._slap_at]
        for fd in select.select([app.fd for app in apps], [], [], max(min([0.02, *slaps]), 0))[0]:
            next(app for app in apps if app.fd == fd).read()
        for app in apps:
            app.slap_if_due()
            if moves:
                app.enter_if_due()
