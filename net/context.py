"""What the parts of one session share: who we are, our copy of the table, and the game's log."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from net.api.intents import SetProfile
from net.api.scene import Notification
from net.api.write_queue import WriteQueue
from net.model import seating
from net.model.fields import Contact
from net.model.log import Finished, GameLog, Opened, TableSeen
from net.model.restoring import SavedTable, facts_worth_saving
from net.model.shares import Share, id_of
from net.model.table import Setup, Table
from net.wire.messages import PeerStatus
from net.wire.peer_io import PeerIO
from net.wire.phone_link import PhoneLink


@dataclass(frozen=True, kw_only=True)
class Identity:
    """Who a laptop or a phone is at one table. None of this changes during a session."""

    token: bytes = field(repr=False)  # The secret from which the member id is derived.
    name: str  # The name that the player had given when the session began.
    owner: str = ""  # The `SetProfile.owner` of that player.
    other_tokens: tuple[bytes, ...] = field(default=(), repr=False)  # See `Member.other_ids`.
    earlier_visit: SavedTable | None = None  # Our last saved copy of this table.
    came_to_watch: bool = False
    solo: bool = False  # The table is for a game against bots, and is hidden from other laptops.


class TableCopy:
    """The table as this laptop or phone last knew it. The host's `Members` has the real one."""

    def __init__(self, identity: Identity, store: WriteQueue) -> None:
        self.table: Table | None = None
        self.saved: SavedTable | None = None  # The latest that was sent to the disk.
        self._identity, self._store = identity, store

    def save(self, table: Table) -> None:
        """Write the table to disk, if it has changed in a way that must outlast a restart."""
        identity = self._identity
        is_new = self.saved is None or facts_worth_saving(table) != facts_worth_saving(
            self.saved.table
        )
        if is_new and not identity.solo and table.member(me := id_of(identity.token)):
            self.saved = SavedTable(
                table=table,
                token=identity.token,
                name=identity.name,
                person=identity.owner,
                watching=table.seat_of(me) is None,
                came_to_watch=identity.came_to_watch,
            )
            self._store.tables.keep(self.saved)


@dataclass(kw_only=True)
class Context:
    """Handed to a session's host, guest and election, so that all act on the same facts."""

    io: PeerIO
    store: WriteQueue
    tell: Callable[[Notification], None]  # Passes a notification to the screen.
    changed: Callable[[], None]  # Asks the peer to look at everything again, and to redraw.
    # Asks the peer only for a new scene, after a change on which none of its decisions depend.
    redraw: Callable[[], None]
    identity: Identity
    profile: SetProfile
    contact: Contact
    spectate: bool = False
    # Given another laptop's status, this returns the player's earlier tokens at its table.
    earlier_tokens: Callable[[PeerStatus], Sequence[bytes]] = lambda there: ()
    phone: PhoneLink | None = None  # None for the laptop's own session.
    log: GameLog | None = None  # That of the running game, or of the game that has just finished.

    def __post_init__(self) -> None:
        self.id = id_of(self.identity.token)
        self.copy = TableCopy(self.identity, self.store)

    @property
    def table(self) -> Table | None:
        return self.copy.table

    @property
    def game(self) -> GameLog | None:
        """The log, while its game runs."""
        return self.log if self.log and not self.log.ending else None

    @property
    def game_id(self) -> str | None:
        return self.game.setup.id if self.game else None

    def see(self, table: Table) -> None:
        """Take a new copy of the table, and save whatever in it must outlast a restart."""
        self.copy.table, game = table, self.game
        is_our_game = game is not None and table.commitment == game.setup.commitment
        if game and is_our_game and _needed_to_resume(table) != _needed_to_resume(game.table):
            game.keep(TableSeen(table))
        self.copy.save(table)
        self.changed()

    def begin_game(
        self, setup: Setup, shares: Sequence[Share], key: bytes, seed: bytes | None = None
    ) -> GameLog:
        """Start the saved game of a new deal. Only the host that deals has the `seed`."""
        assert self.table
        if self.log:  # A phone may still have the file of the game that has just finished.
            self.log.close(discard=True)
        opened = Opened(
            setup=setup,
            table=seating.in_play(self.table, setup),
            name=self.profile.name,
            person=self.profile.owner,
            token=self.identity.token,
            shares=tuple(shares),
            key=key,
            seed=seed,
            solo=self.identity.solo,
        )
        self.log = self.store.create(opened)
        self.changed()
        return self.log

    def finish_game(self, game: GameLog, ending: Finished) -> None:
        if self.phone:  # A phone saves no moves, so `PhoneGuest` deletes its file instead.
            game.ending = ending
        else:
            game.keep(ending)
        self.changed()

    def give_up_game(self, keep_saved: bool = False) -> None:
        if self.game:
            self.game.close(discard=not keep_saved)
            self.log = None

    def drop_stopped_game(self, table: Table) -> None:
        """Save the table, which proves the stop, before deleting the game that was stopped.

        In the other order, a crash between the two would lose the proof that others need.
        """
        self.copy.save(table)
        self.give_up_game()

    def close(self, discard_game: bool = False) -> None:
        """Close the saved game, and let another copy of the app use our token."""
        if self.log:
            self.log.close(discard=discard_game)
        if self.copy.saved and not self.game:
            # Home offers a table for some hours after its file was last written.
            self.store.tables.keep(self.copy.saved)
        self.store.tables.release()


def _needed_to_resume(table: Table) -> object:
    """The facts for which a running game saves the table again when one of them changes."""
    seats = [
        (m.device.contact, m.presence if m.has_left else None, m.attendance.stepped_away)
        for m in table.seats
    ]
    spectators = [(member.id, member.wants_seat) for member in table.spectators]
    return table.options, table.revision, seats, spectators
