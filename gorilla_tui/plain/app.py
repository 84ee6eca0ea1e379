"""The main loop of the plain mode. It reads lines and prints lines, and never moves the cursor."""

import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import NamedTuple

from gorilla_tui.plain.commands import Commands
from gorilla_tui.plain.enter import EnterKey
from gorilla_tui.plain.narrator import Narrator
from gorilla_tui.state.advice import name_twins, onlookers_question
from gorilla_tui.state.app_state import AppState
from gorilla_tui.state.phones import PhonesStatus
from gorilla_tui.text.language import _
from net.api.scene import Notification, Scene
from net.model.names import JOINERS, clean

BELL = "\a"
# Updates that come less than BATCH_GAP seconds apart are narrated together, up to BATCH_SIZE.
BATCH_GAP, BATCH_SIZE = 0.05, 50
# These are stripped from both ends of a line: a screen reader would name them.
_ORNAMENTS = "★✓×▌░►◄● "


class TypedLine(NamedTuple):
    """One line that the player typed, and the time at which it was read."""

    line: str | None  # None means that the input has ended.
    at: float


_InboxItem = tuple[Scene, tuple[Notification, ...]] | PhonesStatus | TypedLine


class PlainApp:
    """The plain mode's app: it obeys typed lines, and prints what happens at the table."""

    # The full-screen app sets this flag when a signal stops it. In the plain mode a signal raises
    # KeyboardInterrupt instead, so the flag stays false.
    interrupted = False

    def __init__(self, state: AppState, write: Callable[[str, str], None]) -> None:
        """`write` prints a text followed by an ending, such as a newline."""
        self.state, self._write = state, write
        state.player.animated = False
        self._inbox: SimpleQueue[_InboxItem] = SimpleQueue()
        self._narrator, self._enter_key = Narrator(state), EnterKey(state, self._say)
        self._commands = Commands(state, self._say)
        self._has_name = not state.needs_name
        self._shown_race: str | None = None  # The id of the race whose gorilla has been announced.

    @property
    def return_code(self) -> int | None:
        return self.state.exit_status

    def tell(self, scene: Scene, notifications: tuple[Notification, ...]) -> None:
        """Queue a new scene. This may be called from any thread at any time, and never blocks."""
        self._inbox.put((scene, notifications))

    def tell_of_phones(self, phones_status: PhonesStatus) -> None:
        self._inbox.put(phones_status)

    def run(self) -> None:
        threading.Thread(target=self._read_input, daemon=True).start()
        self.begin()
        while self.return_code is None:
            with suppress(Empty):
                self.take(self._inbox.get(timeout=self._longest_wait))
                # The notification of who made a change arrives just after the change, but should be
                # printed first. So gather more updates before narrating, unless a gorilla is
                # waiting to be shown.
                for _item in range(BATCH_SIZE):
                    if self.state.table.gorilla or self.return_code is not None:
                        break
                    self.take(self._inbox.get(timeout=BATCH_GAP))
            self.narrate()

    @property
    def _longest_wait(self) -> float:
        """How many seconds to wait for the next update or typed line.

        The wait is at most a second, because on Windows Ctrl+C cannot interrupt an endless wait.
        """
        practice_round = self.state.player.practice_round
        return min(max(practice_round.due - self.state.clock(), 0), 1) if practice_round else 1

    def begin(self) -> None:
        self.state.look_again()
        if self._has_name:
            self._greet_and_start()
        else:
            self._say(_("What is your name?"))

    def take(self, item: _InboxItem) -> None:
        state = self.state
        if isinstance(item, TypedLine):
            self._handle_line(*item)
        elif isinstance(item, PhonesStatus):
            state.follow_phones(item)
        elif state.follow(*item):
            self._write(BELL, "")

    def narrate(self) -> None:
        if self._has_name and self.state.must_choose_a_player:
            self._has_name = False
            self._say(_("What is your name?"))
        if self.return_code is None and self._has_name:
            self.state.advance_practice()
            self._say(*self._narrator.new_lines())
            self._show_the_gorilla()

    def _greet_and_start(self) -> None:
        greeting = _("Hello, {name}!").format(name=self.state.player.shown_name)
        hint = _("Enter does the obvious thing. For the rest, type ? and Enter.")
        self._say(f"{greeting} {hint}")
        self.state.go_to_first_table()

    def _handle_line(self, line: str | None, at: float) -> None:
        if line is None:
            return self.state.quit()
        if self.state.press(at) and not line.strip():
            # The player had stepped away. Enter alone only takes the seat back from the bot,
            # whereas a typed command is also obeyed.
            return None
        if self._has_name:
            # During a race, Enter slaps even after a half-typed command. The only command that is
            # still obeyed is the call of "Gorilla!".
            if line.strip() and (not self._enter_key.would_slap or self._commands.is_a_call(line)):
                self._commands.handle(line)
            else:
                self._commands.cancel_confirmation()
                self._enter_key.press(at)
        elif name := clean(line):
            self._has_name = True
            self.state.become_by_name(name)
            self._greet_and_start()
        else:
            self._say(_("Type your name, in letters."))
        return None

    def _show_the_gorilla(self) -> None:
        gorilla = self.state.table.gorilla
        if gorilla and gorilla.race != self._shown_race:
            slap = _("Twins! Slap with Enter!") if gorilla.twins else _("Gorilla! Slap with Enter!")
            cue = slap if gorilla.slapper else onlookers_question(gorilla)
            # The cards come second, so that a screen reader says to slap as soon as for a gorilla.
            self._say(cue, name_twins(gorilla))
            self._enter_key.gorilla_shown(gorilla.race, self.state.clock())
            if self.state.audio.roar(self.state.table):
                self._write(BELL, "")
        self._shown_race = gorilla.race if gorilla else None

    def _say(self, *lines: str) -> None:
        for line in filter(None, "\n".join(lines).splitlines()):
            safe = (c if c.isprintable() or c in JOINERS else " " for c in line.strip(_ORNAMENTS))
            self._write("".join(safe), "\n")

    def _read_input(self) -> None:
        # This thread opens its own file object. If it read `sys.stdin`, it would hold that object's
        # lock, and Python would wait for the lock at exit.
        with suppress(OSError):
            encoding = sys.stdin.encoding if sys.stdin else None
            with open(0, encoding=encoding, errors="replace", closefd=False) as lines:
                for line in lines:
                    self._inbox.put(TypedLine(line, self.state.clock()))
        self._inbox.put(TypedLine(None, self.state.clock()))
