"""The deal: a countdown, then a share for every seated laptop, and only then the cards."""

from collections.abc import Callable

from msgspec.structs import replace

from engine.shuffle import SEED_BYTES
from net.api.scene import Trouble, Troubled
from net.context import Place
from net.host.members import Room
from net.model import seating
from net.model.log import GameLog, Voted
from net.model.shares import commitment_to, share_of, table_key
from net.model.table import Phase, Setup, new_id
from net.wire.messages import Enrol
from net.wire.world import Alarms

MAX_COUNTDOWN = 10.0
SHARE_WAIT = 3.0
FIRST_TERM = 1


class Dealer:
    def __init__(self, place: Place, room: Room, dealt: Callable[[GameLog], None]) -> None:
        self._place, self._room, self._dealt = place, room, dealt
        self._alarms = Alarms(place.world)
        self._log: GameLog | None = None
        self._awaited: set[str] = set()

    @property
    def busy(self) -> bool:
        """Shares are on their way."""
        return self._log is not None

    def count_down(self, seconds: float) -> None:
        if self._room.table.deal_at is None:
            seconds = min(max(seconds, 0.0), MAX_COUNTDOWN)
            self._room.table = replace(self._room.table, deal_at=self._place.world.now() + seconds)
            self._alarms.set("deal", seconds, self._deal)

    def cancel(self) -> None:
        self._alarms.cancel("deal")
        self._room.table = replace(self._room.table, deal_at=None)

    def acknowledge(self, id: str, game: str) -> None:
        log = self._log
        if log and game == log.setup.id:
            self._awaited.discard(id)
            if not self._awaited:
                self._alarms.cancel("deal")
                self._log = None
                self._dealt(log)

    def lose(self, id: str) -> None:
        """That member's connection has ended."""
        if self._log and id in self._log.setup.roster:
            self._give_up()

    def stop(self) -> None:
        self.lose(self._place.id)
        self._alarms.stop()

    def _deal(self) -> None:
        place, room, dice = self._place, self._room, self._place.world.dice
        if any(member in room.table.seats for member in room.expected):
            self._alarms.set("deal", 0.05, self._deal)
            return
        room.publish()
        seed, table = dice.randbytes(SEED_BYTES), room.table
        setup = Setup(
            id=new_id(dice),
            commitment=commitment_to(seed),
            seats=seating.lined_up(table, dice),
            first=table.opener,
            roster=tuple(member.id for member in table.people),
            scores=table.scores,
        )
        key, place.table = table_key(seed), table
        for seat, member in enumerate(setup.seats):
            if member.id == place.id:
                self._log = place.enrol(setup, share_of(seed, seat), key, seed)
                self._log.keep(Voted(FIRST_TERM, place.id))
            elif attendee := room.attendees.get(member.id):
                attendee.link.send(Enrol(setup, FIRST_TERM, share_of(seed, seat), key), replies=1)
        room.table = seating.in_play(table, setup)
        self._awaited = set(setup.roster)
        self._alarms.set("deal", SHARE_WAIT, self._give_up)
        self.acknowledge(place.id, setup.id)

    def _give_up(self) -> None:
        self._alarms.cancel("deal")
        self._log = None
        self._place.give_up_game()
        self._place.tell(Troubled(Trouble.DEAL_FAILED))
        self._room.table = seating.reopened(self._room.table, Phase.LOBBY)
        self._room.publish(even_if_unchanged=True)
