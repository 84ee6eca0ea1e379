"""What a session's host, guest and takeover share: who we are, the table and the game's log."""

from collections.abc import Callable
from dataclasses import dataclass, field

from net.api.intents import SetProfile
from net.api.scene import News
from net.api.store import Store
from net.model import seating
from net.model.log import GameLog, Opened, TableSeen
from net.model.shares import id_of
from net.model.table import Contact, Presence, Setup, Table
from net.wire.world import World


@dataclass(kw_only=True)
class Context:
    world: World
    store: Store
    profile: SetProfile
    contact: Contact
    token: bytes = field(repr=False)
    tell: Callable[[News], None]
    changed: Callable[[], None]
    spectate: bool = False
    solo: bool = False
    table: Table | None = None
    log: GameLog | None = None  # of the running game, or of the one just finished

    def __post_init__(self) -> None:
        self.id = id_of(self.token)

    @property
    def game(self) -> GameLog | None:
        """The log, while its game runs."""
        return self.log if self.log and not self.log.ending else None

    def enrol(self, setup: Setup, share: bytes, key: bytes, seed: bytes | None = None) -> GameLog:
        assert self.table
        self.give_up_game()
        opened = Opened(
            setup=setup,
            table=seating.in_play(self.table, setup),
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
        self.table = table
        game = self.game
        ours = game and table.commitment == game.setup.commitment
        if game and ours and _lasting(table) != _lasting(game.table):
            game.keep(TableSeen(table))
        self.changed()


def _lasting(table: Table) -> object:
    """What is worth a write: how to find the others again, and who may not come back."""
    return table.locked, [(m.contact, m.presence is Presence.REMOVED) for m in table.seats]
