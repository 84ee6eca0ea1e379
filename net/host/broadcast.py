"""Keeps the part of a game that may be shown, and sends each guest what its screen still lacks."""

from collections.abc import Iterable, Iterator, Sequence
from hashlib import blake2b
from itertools import chain
from typing import Self

import msgspec
from msgspec.structs import replace

from engine.events import Event
from engine.game import Need
from engine.moves import Move
from engine.replay import replay
from engine.rules import deal
from engine.view import seen_by, view_of
from net.host.members import ConnectedGuest, Members
from net.model import seating
from net.model.log import GameLog
from net.model.table import Setup, Table
from net.wire.frames import frame
from net.wire.messages import Bookmark, Reveal, Show
from net.wire.peer_io import PeerIO, Timers

STEPS_PER_MESSAGE = 64
# Spectators are sent a move this many seconds after the players, so that a crowd of spectators
# cannot delay the players.
SPECTATOR_DELAY = 0.02


class ShownGame:
    """The part of a game that screens may be shown: the deal, and the moves that a quorum saved.

    The deal and each move count as one step. A `Bookmark` says how many steps a screen has shown.
    """

    def __init__(self, setup: Setup, seed: bytes) -> None:
        self.setup = setup
        self.game, events = deal(seed, len(setup.seats), setup.first, setup.rules)
        # The referee sets these four fields, and they are sent to the screens in `Show`.
        self.reveal: Reveal | None = None
        self.bot_moves_at: float | None = None
        self.waited = 0
        self.bot_won: str | None = None
        self._steps = [events]  # The events of each step.
        # Item n is a hash of the game's first n steps.
        self._digests = [b"", setup.commitment[:16]]

    @classmethod
    def of(cls, log: GameLog) -> Self:
        """Build the history of a finished game. Raises `IllegalMove` if a move breaks the rules."""
        assert log.ending
        history = cls(log.setup, log.ending.seed)
        history.extend(log.moves)
        history.bot_won = log.ending.bot_won
        return history

    @property
    def over(self) -> bool:
        return self.game.need is Need.NOTHING

    @property
    def events(self) -> list[Event]:
        return [*chain.from_iterable(self._steps)]

    @property
    def end(self) -> Bookmark:
        return self._bookmark(len(self._steps))

    def counted_in(self, table: Table) -> Table:
        """Return the table with this finished game added to its scores and its match."""
        return seating.won(table, self.setup, self.events, self.game.seed, self.bot_won)

    def extend(self, moves: Sequence[Move]) -> None:
        for move, step in zip(moves, replay(self.game, moves), strict=True):
            self.game = step.game
            self._steps.append(step.events)
            chained = self._digests[-1] + msgspec.msgpack.encode(move)
            self._digests.append(blake2b(chained, digest_size=16).digest())

    def steps_shown(self, bookmark: Bookmark | None) -> int:
        """How many of these steps a screen has shown, or 0 if it has shown a different step."""
        if bookmark is None or bookmark.steps > len(self._steps):
            return 0
        return bookmark.steps if bookmark.digest == self._digests[bookmark.steps] else 0

    def is_behind(self, bookmark: Bookmark | None) -> bool:
        """Whether the screen has shown moves of this game that we lack, which another host sent."""
        return bool(bookmark and bookmark.game == self.setup.id and not self.steps_shown(bookmark))

    def messages_for(self, seat: int | None, start: int, with_setup: bool) -> Iterator[Show]:
        """Yield the steps from `start` on, as the player in `seat` may see them.

        The last message also has the current view. A `seat` of None means a spectator.
        """
        length = len(self._steps)
        for first in range(start, max(length, start + 1), STEPS_PER_MESSAGE):
            last = min(first + STEPS_PER_MESSAGE, length)
            show = Show(
                start=first,
                events=tuple(seen_by(e, seat) for step in self._steps[first:last] for e in step),
                bookmark=self._bookmark(last),
                setup=self.setup if with_setup and first == start else None,
                live=not with_setup or length - start <= 2,
            )
            yield show if last < length else self._with_current_state(show, seat)

    def _with_current_state(self, show: Show, seat: int | None) -> Show:
        return replace(
            show,
            view=view_of(self.game, seat),
            reveal=self.reveal,
            bot_moves_at=self.bot_moves_at,
            waited=self.waited,
            seed=self.game.seed if self.over else None,
            bot_won=self.bot_won,
        )

    def _bookmark(self, steps: int) -> Bookmark:
        return Bookmark(self.setup.id, steps, self._digests[steps])


def tell(history: ShownGame, guests: Iterable[ConnectedGuest]) -> None:
    """Send each guest the steps that its screen has not shown yet."""
    # Spectators usually all need the same messages, so those are encoded only once.
    frames: dict[tuple[int | None, int, bool], bytes] = {}
    for guest in guests:
        if history.is_behind(guest.bookmark):
            continue
        seat = history.setup.seat_of(guest.id)
        needed = (seat, history.steps_shown(guest.bookmark), guest.game != history.setup.id)
        if needed not in frames:
            frames[needed] = b"".join(map(frame, history.messages_for(*needed)))
        guest.connection.send(frames[needed], replies=0 if seat is None else 2)
        guest.bookmark, guest.game = history.end, history.setup.id


class Broadcast:
    """Keeps every guest's screen up to date with a running game, the players' screens first."""

    def __init__(self, io: PeerIO, members: Members, history: ShownGame) -> None:
        self._members, self._history = members, history
        self._timers = Timers(io)
        # What was last sent to the players (under True) and to the spectators (under False).
        self._last_sent: dict[bool, object] = {}

    def update(self) -> None:
        self._tell(seated=True)
        if self._history.over or self._history.reveal:
            self._tell(seated=False)
        elif self._members.table.spectators:
            self._timers.ensure("spectators", SPECTATOR_DELAY, lambda: self._tell(seated=False))

    def stop(self) -> None:
        self._timers.stop()

    def _tell(self, seated: bool) -> None:
        history, table = self._history, self._members.table
        state = (history.end, history.reveal, history.bot_moves_at, history.waited)
        has_changed = state != self._last_sent.get(seated)
        self._last_sent[seated] = state
        viewers = table.seats if seated else table.spectators
        guests = filter(None, (self._members.guests.get(member.id) for member in viewers))
        tell(history, (guest for guest in guests if has_changed or guest.game != history.setup.id))
