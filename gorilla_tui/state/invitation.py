"""The invitation to the laptop's table, for a phone's player who is learning or playing alone."""

from math import inf

from gorilla_tui.state.render_time import RenderTime

# For this many seconds after the bell, a young child hears the invitation in place of any prompt.
SPOKEN_SECONDS = 4.0


class Invitation:
    """Knows whether one player is invited to the table, and when to ring the bell about it."""

    def __init__(self) -> None:
        self.has_seat = False  # The player would get a seat if they joined the table now.
        self.stands = False  # There is such a seat, and the player is busy with their own game.
        self._is_dealing = False
        self._rang_at = -inf

    def follow(self, has_seat: bool, is_dealing: bool, is_in_own_game: bool, now: float) -> bool:
        """Take in how things stand, and return whether to ring the bell.

        The bell rings when a seat becomes free, and again when the countdown to a deal starts. It
        does not ring for a player who has just chosen their own game over a free seat.
        """
        is_news = not self.has_seat or (is_dealing and not self._is_dealing)
        self.has_seat, self._is_dealing = has_seat, is_dealing
        self.stands = has_seat and is_in_own_game
        if rings := self.stands and is_news:
            self._rang_at = now
        return rings

    def is_spoken(self, render_time: RenderTime) -> bool:
        return self.stands and render_time.before(self._rang_at + SPOKEN_SECONDS)
