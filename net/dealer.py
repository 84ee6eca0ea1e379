"""The deal: a countdown, then a share for every seated laptop, and only then the cards."""

from collections.abc import Callable

from msgspec.structs import replace

from engine.shuffle import SEED_BYTES
from net import lobby
from net.ledger import Ledger, Voted
from net.messages import Enrol
from net.place import Place
from net.room import Room
from net.scene import Trouble, Troubled
from net.shares import commitment_to, share_of, table_key
from net.table import Phase, Setup
from net.world import Alarms, new_id

MAX_COUNTDOWN = 10.0
SHARE_WAIT = 3.0
FIRST_TERM = 1


class Dealer:
    def __init__(self, place: Place, room: Room, dealt: Callable[[Ledger], None]) -> None:
        self._place, self._room, self._dealt = place, room, dealt
        self._alarms = Alarms(place.world)
        self._ledger: Ledger | None = None
        self._awaited: set[str] = set()

    @property
    def busy(self) -> bool:
        """Shares are on their way."""
        return self._ledger is not None

    def count_down(self, seconds: float) -> None:
        if self._room.table.deal_at is None:
            seconds = min(max(seconds, 0.0), MAX_COUNTDOWN)
            self._room.table = replace(self._room.table, deal_at=self._place.world.now() + seconds)
            self._alarms.set("deal", seconds, self._deal)

    def cancel(self) -> None:
        self._alarms.cancel("deal")
        self._room.table = replace(self._room.table, deal_at=None)

    def acknowledge(self, id: str, game: str) -> None:
        ledger = self._ledger
        if ledger and game == ledger.setup.id:
            self._awaited.discard(id)
            if not self._awaited:
                self._alarms.cancel("deal")
                self._ledger = None
                self._dealt(ledger)

    def lose(self, id: str) -> None:
        """That member's connection has ended."""
        if self._ledger and id in self._ledger.setup.roster:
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
            seats=lobby.lined_up(table, dice),
            first=table.opener,
            roster=tuple(member.id for member in table.people),
            scores=table.scores,
        )
        key, place.table = table_key(seed), table
        for seat, member in enumerate(setup.seats):
            if member.id == place.id:
                self._ledger = place.enrol(setup, share_of(seed, seat), key, seed)
                self._ledger.keep(Voted(FIRST_TERM, place.id))
            elif attendee := room.attendees.get(member.id):
                attendee.link.send(Enrol(setup, FIRST_TERM, share_of(seed, seat), key), replies=1)
        room.table = lobby.in_play(table, setup)
        self._awaited = set(setup.roster)
        self._alarms.set("deal", SHARE_WAIT, self._give_up)
        self.acknowledge(place.id, setup.id)

    def _give_up(self) -> None:
        self._alarms.cancel("deal")
        self._ledger = None
        self._place.give_up_game()
        self._place.tell(Troubled(Trouble.DEAL_FAILED))
        self._room.table = lobby.reopened(self._room.table, Phase.LOBBY)
        self._room.publish(even_if_unchanged=True)
