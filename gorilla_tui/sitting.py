"""A screen's side of a table: the scene, the moments laid over it, and the way to answer."""

from collections.abc import Callable
from math import inf

from engine.moves import Reason
from gorilla_tui import words
from gorilla_tui.language import _
from gorilla_tui.moments import Moment, Moments, Mood
from net.actions import Denial
from net.intents import Intent
from net.scene import Denied, Gorilla, Happened, News, Reacted, Scene
from net.table import Member, Phase

REFUSAL = 2.5  # seconds on the screen
UNSAID = (Denial.STALE, Reason.GAME_OVER)  # one press too many is no mistake


class Sitting:
    def __init__(self, do: Callable[[Intent], None]) -> None:
        self.do = do
        self.scene = Scene()
        self.moments = Moments()
        self.refusal = Moment("", Mood.BAD, -inf)
        self._game: bytes | None = None  # the commitment of the game that the moments belong to

    @property
    def me(self) -> Member | None:
        return self.scene.table.member(self.scene.me) if self.scene.table else None

    @property
    def seated(self) -> bool:
        table = self.scene.table
        return table is not None and table.seat_of(self.scene.me) is not None

    @property
    def playing(self) -> bool:
        """Whether we hold a seat in a game that is running."""
        table = self.scene.table
        return table is not None and table.phase is Phase.PLAYING and self.seated

    @property
    def gorilla(self) -> Gorilla | None:
        """The gorilla on show. It gives way when the game stalls, or nobody would know why."""
        return None if self.scene.waiting else self.scene.gorilla

    @property
    def seats(self) -> tuple[Member, ...]:
        """The game's seats, each with the latest news of its presence and its link."""
        table, setup = self.scene.table, self.scene.setup
        dealt = setup.seats if setup else ()
        return tuple((table and table.member(member.id)) or member for member in dealt)

    def follow(self, scene: Scene, news: tuple[News, ...], now: float, animated: bool) -> None:
        game = scene.setup.commitment if scene.setup else self._game if scene.table else None
        if game != self._game:
            self._game, self.moments = game, Moments()
        self.scene = scene
        for item in news:
            match item:
                case Happened(setup) if setup.commitment == game:
                    self.moments.follow(item, now, animated)
                case Reacted():
                    self.moments.react(item, now)
                case Denied(reason):
                    self.refuse(reason, now)

    def refuse(self, reason: Reason | Denial, now: float) -> None:
        if reason not in UNSAID:
            self.refuse_with(_(words.REFUSALS[reason]), now)

    def refuse_with(self, text: str, now: float) -> None:
        self.refusal = Moment(text, Mood.BAD, now + REFUSAL)

    def forget_refusal(self) -> None:
        self.refusal = self.refusal._replace(until=-inf)
