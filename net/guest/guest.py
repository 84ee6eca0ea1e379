"""One connection to a host, which may be on this laptop."""

from collections.abc import Callable

from engine.moves import Reason
from net.api.scene import Denied, Reacted, Trouble, Troubled
from net.context import Place
from net.guest.playback import Showing
from net.model.actions import Denial, Message
from net.model.log import Appended, Forked, GameLog, SeedHeld, Voted
from net.model.shares import commitment_to, proof, sealed
from net.model.table import Phase, Setup, Table
from net.wire.connection import PLAYING, WATCHING, Outgoing
from net.wire.frames import Offence
from net.wire.messages import (
    Append,
    Claim,
    Enrol,
    Farewell,
    Follow,
    Handover,
    Hello,
    Holds,
    Join,
    Reacts,
    Refusal,
    Show,
    TableIs,
)

_REASONS: dict[str, Reason | Denial] = {reason: reason for reason in (*Reason, *Denial)}


class Guest:
    def __init__(
        self,
        place: Place,
        line: Outgoing,
        showing: Showing,
        on_lost: Callable[[Farewell], None],
    ) -> None:
        self.line = line
        self.admitted = False
        self.in_step = False  # this host has told us how any game at the table stands
        self.follow: Follow | None = None  # where a merging host has sent us
        self.handover: Handover | None = None
        self._place, self._showing = place, showing
        self._setup: Setup | None = None
        line.on_message = lambda _, message: self._heard(message)
        line.on_closed = lambda _, reason: on_lost(reason)
        if line.theirs:
            self._join()

    def _join(self) -> None:
        place, game = self._place, self._place.game
        self.line.ping_every(WATCHING if place.spectate else PLAYING)
        self.line.send(
            Join(
                token=place.token,
                name=place.profile.name,
                contact=place.contact,
                child=place.profile.child,
                spectate=place.spectate,
                claim=self._claim(game) if game else None,
                bookmark=self._showing.bookmark,
            )
        )

    def _claim(self, game: GameLog) -> Claim:
        challenge, standing = self.line.challenge, self.line.notice.standing
        share, key = game.opened.share, game.opened.key
        needed = standing and standing.needs_share and standing.game == game.setup.id
        return Claim(
            game=game.setup.id,
            commitment=game.setup.commitment,
            term=game.term,
            terms=game.terms,
            proof=proof(share, challenge, "claim", game.term),
            share=sealed(share, key, challenge, game.seat) if needed else None,
        )

    def _heard(self, message: Message) -> None:
        place, game = self._place, self._place.game
        match message:
            case Hello():
                self._join()
            case TableIs(table):
                self._see(table)
            case Enrol():
                self._enrol(message)
            case Append(start, entries) if game:
                self._keep(game, Appended(start, entries))
            case Show():
                self._setup = message.setup or self._setup
                if self._setup is None:
                    raise Offence
                self.in_step |= message.view is not None
                self._showing.receive(message, self._setup, self.line.clock.offset)
            case Refusal(reason):
                place.tell(Denied(_REASONS.get(reason, Denial.NOT_NOW)))
            case Reacts(id, reaction) if place.table and (member := place.table.member(id)):
                place.tell(Reacted(member.name, reaction))
            case Follow() if not game:
                self.follow = message
            case Handover(_, seed) if game and commitment_to(seed) == game.setup.commitment:
                game.keep(SeedHeld(seed))
                self.handover = message

    def _see(self, table: Table) -> None:
        place, game = self._place, self._place.game
        me = table.member(place.id)
        if me is None:
            raise Offence
        # Our own host is ahead of what it has told us, and gives up its games itself.
        if game and table.commitment != game.setup.commitment and not self.line.inner:
            played = game.moves or game.win_among(table.wins)
            place.tell(Troubled(Trouble.GAME_ENDED if played else Trouble.DEAL_FAILED))
            place.give_up_game()
        seated = me in table.seats
        place.spectate = not (seated or me.wants_seat)
        self.line.ping_every(PLAYING if seated else WATCHING)
        self.admitted = True
        self.in_step |= table.phase is not Phase.PLAYING
        place.see(table)

    def _enrol(self, enrol: Enrol) -> None:
        place, game, setup = self._place, self._place.game, enrol.setup
        if setup.seat_of(place.id) is None or place.table is None:
            raise Offence
        if game and game.setup.commitment == setup.commitment:
            self._keep(game, Forked(setup, enrol.term, ()))
        elif enrol.share and enrol.key:
            self._keep(place.enrol(setup, enrol.share, enrol.key), Voted(enrol.term, None))

    def _keep(self, game: GameLog, record: Appended | Forked | Voted) -> None:
        try:
            game.keep(record)
        except ValueError:
            raise Offence from None
        self.line.send(Holds(game.setup.id, len(game.entries)))
