"""What a session's host, guest and takeover share: who we are, the table and the game's log."""

from collections.abc import Callable
from dataclasses import dataclass, field

from net.api.intents import SetProfile
from net.api.scene import Notification
from net.api.write_queue import WriteQueue
from net.model import seating
from net.model.fields import Contact
from net.model.log import GameLog, Opened, TableSeen
from net.model.member import Presence
from net.model.restoring import SavedTable, lasting
from net.model.shares import id_of
from net.model.table import Setup, Table
from net.wire.peer_io import PeerIO
from net.wire.phone_link import PhoneLink


@dataclass(kw_only=True)
class Context:
    io: PeerIO
    store: WriteQueue
    profile: SetProfile
    contact: Contact
    token: bytes = field(repr=False)
    tell: Callable[[Notification], None]
    changed: Callable[[], None]
    earlier_ids: tuple[str, ...] = ()
    earlier: SavedTable | None = None  # our latest stay at this table, under any name
    spectate: bool = False
    came_to_watch: bool = False
    solo: bool = False
    phone: PhoneLink | None = None  # if a laptop carries us for one
    log: GameLog | None = None  # of the running game, or of the one just finished
    _table: Table | None = field(default=None, init=False)
    saved: SavedTable | None = field(default=None, init=False)  # the latest written

    def __post_init__(self) -> None:
        self.id = id_of(self.token)
        self._name = self.profile.name

    @property
    def table(self) -> Table | None:
        """This laptop's copy. A host's `Members` owns the table; with no host, the copy stands."""
        return self._table

    @property
    def game(self) -> GameLog | None:
        """The log, while its game runs."""
        return self.log if self.log and not self.log.ending else None

    @property
    def game_id(self) -> str | None:
        return self.game.setup.id if self.game else None

    @property
    def votes(self) -> bool:
        return self.game is not None and self.id in self.game.setup.roster

    @property
    def may_host(self) -> bool:
        """Between games: we have a seat, and are not a phone whose laptop has one too."""
        table, carrier = self._table, self.phone.carrier if self.phone else None
        return bool(table and table.seat_of(self.id) is not None and table.seat_of(carrier) is None)

    def begin_game(
        self, table: Table, setup: Setup, share: bytes, key: bytes, seed: bytes | None = None
    ) -> GameLog:
        self._table = table
        self.give_up_game()
        opened = Opened(
            setup=setup,
            table=seating.in_play(table, setup),
            name=self.profile.name,
            token=self.token,
            share=share,
            key=key,
            seed=seed,
            solo=self.solo,
        )
        self.log = self.store.create(opened)
        self.changed()
        return self.log

    def give_up_game(self, keep_saved: bool = False) -> None:
        if self.game:
            self.game.close(discard=not keep_saved)
            self.log = None

    def see(self, table: Table) -> None:
        """Take a new copy, and save it if it says something that must outlast a restart."""
        self._table = table
        game = self.game
        ours = game and table.commitment == game.setup.commitment
        if game and ours and _for_a_game(table) != _for_a_game(game.table):
            game.keep(TableSeen(table))
        self._save(table)
        self.changed()

    def drop_stopped_game(self, table: Table) -> None:
        """That table has the proof. It is saved first, so that no crash brings the game back."""
        self._save(table)
        self.give_up_game()

    def _save(self, table: Table) -> None:
        is_new = self.saved is None or lasting(table) != lasting(self.saved.table)
        if is_new and not self.solo and table.member(self.id):
            self.saved = SavedTable(
                table=table,
                token=self.token,
                name=self._name,
                watching=table.seat_of(self.id) is None,
                came_to_watch=self.came_to_watch,
            )
            self.store.tables.keep(self.saved)

    def put_table_away(self) -> None:
        """It is written once more, since it is offered for a time from then. So is a game."""
        if self.saved and not self.game:
            self.store.tables.keep(self.saved)
        self.store.tables.release()

    def take_table(self, table: Table) -> None:
        """From our own host as it closes, or from a fork that we are about to host."""
        self._table = table

    def restore_table(self, game: GameLog) -> None:
        self._table = seating.resumed(game.table, game.setup, self.id)

    def lose_host(self, presence: Presence | None) -> None:
        """`presence` is the host's, if it has gone and not merely stopped hosting."""
        if game := self.game:
            self._table = seating.in_play(self._table or game.table, game.setup)
        host = self._table and self._table.member(self._table.host)
        if self._table and host and presence and not (host.device.phone_of and host.has_left):
            self._table = seating.with_attendance(self._table, host.id, presence=presence)


def _for_a_game(table: Table) -> object:
    """What is worth a write: how to find the others, who has left or watches, and the options."""
    seats = [
        (m.device.contact, m.presence if m.has_left else None, m.attendance.stepped_away)
        for m in table.seats
    ]
    watchers = [member.id for member in table.spectators]
    return table.options, table.revision, seats, watchers
