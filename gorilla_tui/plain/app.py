"""Reads lines, and appends lines. It never moves the cursor."""

import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import NamedTuple

from gorilla_tui.plain.commands import Commands
from gorilla_tui.plain.enter import EnterKey
from gorilla_tui.plain.narrator import Narrator
from gorilla_tui.state.advice import onlookers_question
from gorilla_tui.state.app_state import AppState
from gorilla_tui.state.phones import PhonesStatus
from gorilla_tui.text.language import _
from net.api.scene import Notification, Scene
from net.model.names import JOINERS, clean

BELL = "\a"
LULL, BURST = 0.05, 50  # what comes within so many seconds is said together, up to so many items
_ORNAMENTS = "★✓×▌░►◄● "


class Typed(NamedTuple):
    line: str | None  # None at the end of the input
    at: float


class PlainApp:
    interrupted = False  # here a signal raises KeyboardInterrupt

    def __init__(self, state: AppState, write: Callable[[str, str], None]) -> None:
        """`write` takes a text and what ends it."""
        self.state, self._write = state, write
        state.player.animated = False
        self._inbox: SimpleQueue[tuple[Scene, tuple[Notification, ...]] | PhonesStatus | Typed] = (
            SimpleQueue()
        )
        self._narrator, self._enter = Narrator(state), EnterKey(state, self._say)
        self._commands = Commands(state, self._say)
        self._named = not state.needs_name
        self._shown: str | None = None  # the last race

    @property
    def return_code(self) -> int | None:
        return self.state.exit_status

    def tell(self, scene: Scene, notifications: tuple[Notification, ...]) -> None:
        """Safe from any thread, at any time. It never blocks."""
        self._inbox.put((scene, notifications))

    def tell_of_phones(self, phones_status: PhonesStatus) -> None:
        self._inbox.put(phones_status)

    def run(self) -> None:
        threading.Thread(target=self._read, daemon=True).start()
        self.begin()
        while self.return_code is None:
            with suppress(Empty):
                self.take(self._inbox.get(timeout=self._patience))
                # Who made a change arrives just after the change, but is said before it.
                for _item in range(BURST):
                    if self.state.table.gorilla or self.return_code is not None:
                        break
                    self.take(self._inbox.get(timeout=LULL))
            self.narrate()

    @property
    def _patience(self) -> float:
        """On Windows, Ctrl+C cannot end a wait that has no limit."""
        practice_round = self.state.player.practice_round
        return min(max(practice_round.due - self.state.clock(), 0), 1) if practice_round else 1

    def begin(self) -> None:
        self.state.look_again()
        if self._named:
            self._set_off()
        else:
            self._say(_("What is your name?"))

    def take(self, item: tuple[Scene, tuple[Notification, ...]] | PhonesStatus | Typed) -> None:
        state = self.state
        if isinstance(item, Typed):
            self._answer(*item)
        elif isinstance(item, PhonesStatus):
            state.follow_phones(item)
        elif state.follow(*item):
            self._write(BELL, "")

    def narrate(self) -> None:
        if self.return_code is None and self._named:
            self.state.advance_practice()
            self._say(*self._narrator.notifications())
            self._show_the_gorilla()

    def _set_off(self) -> None:
        greeting = _("Hello, {name}!").format(name=self.state.player.shown_name)
        self._say(
            greeting + " " + _("Enter does the obvious thing. For the rest, type ? and Enter.")
        )
        self.state.player.introduce()
        self.state.go_to_first_table()

    def _answer(self, line: str | None, at: float) -> None:
        if line is None:
            return self.state.quit()
        if self.state.press(at) and not line.strip():
            return None  # Enter only takes the seat back. A command is obeyed as well.
        if self._named:
            # In a race, Enter slaps even after a half-typed command. Only a call is obeyed.
            if line.strip() and (not self._enter.would_slap or self._commands.is_a_call(line)):
                self._commands.handle(line)
            else:
                self._commands.stay()
                self._enter.press(at)
        elif name := clean(line):
            self._named = True
            self.state.become(name)
            self._set_off()
        else:
            self._say(_("Type your name, in letters."))
        return None

    def _show_the_gorilla(self) -> None:
        gorilla = self.state.table.gorilla
        if gorilla and gorilla.race != self._shown:
            slap = _("Twins! Slap with Enter!") if gorilla.twins else _("Gorilla! Slap with Enter!")
            self._say(slap if gorilla.slapper else onlookers_question(gorilla))
            self._enter.gorilla_shown(gorilla.race, self.state.clock())
            if self.state.audio.roar(self.state.table):
                self._write(BELL, "")
        self._shown = gorilla.race if gorilla else None

    def _say(self, *lines: str) -> None:
        for line in filter(None, "\n".join(lines).splitlines()):
            safe = (c if c.isprintable() or c in JOINERS else " " for c in line.strip(_ORNAMENTS))
            self._write("".join(safe), "\n")

    def _read(self) -> None:
        # A file of our own: at exit, Python would wait for the lock of `sys.stdin`.
        with suppress(OSError):
            encoding = sys.stdin.encoding if sys.stdin else None
            with open(0, encoding=encoding, errors="replace", closefd=False) as lines:
                for line in lines:
                    self._inbox.put(Typed(line, self.state.clock()))
        self._inbox.put(Typed(None, self.state.clock()))
