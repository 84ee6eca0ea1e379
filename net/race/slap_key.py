"""Decides whether a press of the slap key is a slap, a harmless repeat, or a false start."""

from math import inf

JAM = 1.0  # After a false start, the slap key does nothing for this many seconds.
# Presses that are less than this many seconds apart count as one held key. It is longer than a
# keyboard waits before it repeats a key.
REPEAT_GAP = 0.7


class SlapKeyState:
    """One player's slap key. A press with no gorilla showing jams the key for `JAM` seconds."""

    def __init__(self) -> None:
        self.jammed_until = 0.0
        self.slapped = False
        self._painted_at: float | None = None  # When the gorilla that is showing was painted.
        self._repeats_until = self._forgiven_until = -inf
        self._repeating = False

    def gorilla_painted(self, at: float) -> None:
        """Start a race. A key that is still jammed, or is held down, is jammed afresh."""
        if self._painted_at is None:
            if at < self.jammed_until or (self._repeating and at < self._repeats_until):
                self.jammed_until = at + JAM
            self._painted_at, self._repeats_until, self._forgiven_until = at, -inf, -inf

    def gorilla_gone(self) -> None:
        self._painted_at, self.slapped = None, False

    def forgive_until(self, time: float) -> None:
        """Let one press before `time` pass without a jam.

        A race can end while a player is still reaching for the key, or is about to press it again.
        """
        self._forgiven_until = time

    def press(self, at: float) -> float | None:
        """If this press is a slap, return when the gorilla was painted. Otherwise return None."""
        if self.slapped or at < self._repeats_until:
            self._repeats_until, self._repeating = at + REPEAT_GAP, True
        elif at < self._forgiven_until:
            self._forgiven_until = -inf
            self._repeats_until, self._repeating = at + REPEAT_GAP, False
        elif self._painted_at is None or at < self._painted_at or at < self.jammed_until:
            self.jammed_until = max(self.jammed_until, at + JAM)
        else:
            self.slapped, self._repeats_until, self._repeating = True, at + REPEAT_GAP, False
            return self._painted_at
        return None
