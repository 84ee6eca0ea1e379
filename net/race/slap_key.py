"""What a press of the slap key means: a slap, a harmless repeat, or a jammed hand."""

from math import inf

JAM = 1.0
REPEAT_GAP = 0.7  # longer than a keyboard waits before it repeats a held key


class SlapKeyState:
    def __init__(self) -> None:
        self.jammed_until = 0.0
        self.slapped = False
        self._painted: float | None = None
        self._repeats_until = self._forgiven_until = -inf
        self._repeating = False

    def gorilla_painted(self, at: float) -> None:
        if self._painted is None:
            if at < self.jammed_until or (self._repeating and at < self._repeats_until):
                self.jammed_until = at + JAM
            self._painted, self._repeats_until, self._forgiven_until = at, -inf, -inf

    def gorilla_gone(self) -> None:
        self._painted, self.slapped = None, False

    def forgive_until(self, time: float) -> None:
        """A race for twins can end while a slower hand is still on its way."""
        self._forgiven_until = time

    def press(self, at: float) -> float | None:
        """When the gorilla was painted, if this press slaps it."""
        if self.slapped or at < self._repeats_until:
            self._repeats_until, self._repeating = at + REPEAT_GAP, True
        elif at < self._forgiven_until:
            self._forgiven_until, self._repeats_until, self._repeating = (
                -inf,
                at + REPEAT_GAP,
                False,
            )
        elif self._painted is None or at < self._painted or at < self.jammed_until:
            self.jammed_until = max(self.jammed_until, at + JAM)
        else:
            self.slapped, self._repeats_until, self._repeating = True, at + REPEAT_GAP, False
            return self._painted
        return None
