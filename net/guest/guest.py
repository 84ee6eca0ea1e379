"""One connection to a host, which may be on this laptop."""

from collections.abc import Callable

from engine.moves import Reason
from net.api.scene import Changed, Denied, Merged, Reacted, TooOften, Trouble, Troubled
from net.context import Context
from net.guest.playback import Playback
from net.model import seating
from net.model.actions import Denial, Message
from net.model.changes import TableChange
from net.model.log import Appended, Forked, GameLog, SeedHeld, Voted
from net.model.shares import commitment_to, proof, sealed
from net.model.table import EDITION, Phase, Setup, Table
from net.wire.connection import PASSING, PLAYING, WATCHING, Outgoing
from net.wire.frames import Offence
from net.wire.messages import (
    Append,
    Claim,
    Done,
    Enrol,
    Farewell,
    Follow,
    Handover,
    Hello,
    Holds,
    Join,
    PhoneIs,
    Reacts,
    Refusal,
    Show,
    TableIs,
)

_REASONS: dict[str, Reason | Denial] = {reason: reason for reason in (*Reason, *Denial)}
_CHANGES: dict[str | None, TableChange] = {change: change for change in TableChange}


class Guest:
    def __init__(
        self,
        context: Context,
        connection: Outgoing,
        playback: Playback,
        on_lost: Callable[[Farewell], None],
    ) -> None:
        self.connection = connection
        self.admitted = False
        self.in_step = False  # this host has told us how any game at the table stands
        self.follow: Follow | None = None  # where a merging host has sent us
        self.handover: Handover | None = None
        self.removed_by: tuple[str, ...] = ()
        self._context, self._playback = context, playback
        self._setup: Setup | None = None
        self._reported: PhoneIs | None = None
        connection.phone = context.phone
        connection.on_message = lambda _, message: self._heard(message)
        connection.on_closed = lambda _, reason: on_lost(reason)
        if connection.theirs:
            self._join()

    def report_phone(self) -> None:
        """If it has changed since we joined."""
        phone = self._context.phone
        if phone and self._reported not in (None, phone.status):
            self._reported = phone.status
            self.connection.send(phone.status)

    def _join(self) -> None:
        context, game = self._context, self._context.game
        table, earlier, notice = context.table, context.earlier, self.connection.notice
        self._reported = context.phone.status if context.phone else None
        self.connection.ping_every(WATCHING if context.spectate else PLAYING)
        self.connection.send(
            Join(
                token=context.token,
                name=context.profile.name,
                contact=context.contact,
                child=context.profile.child,
                face=context.profile.face,
                spectate=context.spectate,
                claim=self._claim(game) if game else None,
                bookmark=self._playback.bookmark,
                earlier_ids=context.earlier_ids,
                score=table.score_of(context.id) if table and not table.tentative else None,
                phone=self._reported,
                earlier_token=earlier.token if earlier and notice.is_of(earlier.table) else b"",
                copy=self._copy(table or (earlier.table if earlier else None)),
                edition=EDITION,
            )
        )

    def _copy(self, table: Table | None) -> Table | None:
        """For a lobby that was restored from another copy. A crowd would not fit in the frame."""
        notice = self.connection.notice
        lobby = notice.poster and notice.poster.phase is Phase.LOBBY
        if table and lobby and notice.is_of(table) and notice.table != table.id:
            return seating.sent_away(table, table.spectators)
        return None

    def _claim(self, game: GameLog) -> Claim:
        challenge, standing = self.connection.challenge, self.connection.notice.standing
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
        context, game = self._context, self._context.game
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
                self._playback.receive(message, self._setup, self.connection.clock.offset)
            case Done():
                self._tell_change(message)
            case Refusal(_, change, wait) if change in _CHANGES:
                context.tell(TooOften(_CHANGES[change], context.world.now() + wait))
            case Refusal(reason):
                context.tell(Denied(_REASONS.get(reason, Denial.NOT_NOW)))
            case Reacts(id, reaction) if context.table and (member := context.table.member(id)):
                context.tell(Reacted(member.name, reaction))
            case Follow() if not game:
                self.follow = message
            case Handover(_, seed) if game and commitment_to(seed) == game.setup.commitment:
                game.keep(SeedHeld(seed))
                self.handover = message

    def _tell_change(self, done: Done) -> None:
        change, table = _CHANGES.get(done.change), self._context.table
        me = table and table.member(self._context.id)
        # All that a host tells of before it admits us is our own removal.
        if change is TableChange.REMOVED and (not self.admitted or (me and me.name == done.whom)):
            self.removed_by = done.by
        elif change and (done.by or change is TableChange.STOPPED):
            self._context.tell(Changed(change, done.by, done.whom, done.amount))

    def _see(self, table: Table) -> None:
        context = self._context
        if context.game and context.game.is_stopped_by(table.wins):
            context.drop_stopped_game(table)
            if not self.admitted:  # Those who were there are told who stopped it.
                context.tell(Troubled(Trouble.GAME_ENDED))
        if table.phase is Phase.LOBBY:
            self._playback.interrupt()  # A game may be stopped in the middle of a race.
        game, me = context.game, table.member(context.id)
        if me is None:  # a phone that stayed only to vote has no place once the game is over
            raise Offence(Farewell.QUIT) if context.phone and context.phone.left else Offence()
        # Our own host is ahead of what it has told us, and gives up its games itself.
        if game and table.commitment != game.setup.commitment and not self.connection.inner:
            played = game.moves or game.win_among(table.wins)
            failed = Troubled(Trouble.DEAL_FAILED, by=table.undealt)
            context.tell(Troubled(Trouble.GAME_ENDED) if played else failed)
            context.give_up_game()
        if self.removed_by:  # from a game that has ended since
            context.tell(Changed(TableChange.REMOVED, self.removed_by, me.name))
            self.removed_by = ()
        before, host = context.table, table.member(table.host)
        if before and before.games and before.origin != table.origin and host and host is not me:
            context.tell(Merged(host.name))
        seated = me in table.seats
        context.spectate = not (seated or me.wants_seat)
        in_a_game = PLAYING if seated else WATCHING
        self.connection.ping_every(in_a_game if table.may_race_soon else PASSING)
        self.admitted = True
        self.in_step |= table.phase is not Phase.PLAYING
        context.see(table)

    def _enrol(self, enrol: Enrol) -> None:
        context, game, setup = self._context, self._context.game, enrol.setup
        if setup.seat_of(context.id) is None or context.table is None:
            raise Offence
        if game and game.setup.commitment == setup.commitment:
            if setup.forked_by and setup.id not in game.setup.forked_from:
                context.tell(Changed(TableChange.WENT_ON, setup.forked_by))
            self._keep(game, Forked(setup, enrol.term, ()))
        elif enrol.share and enrol.key:
            game = context.enrol(context.table, setup, enrol.share, enrol.key)
            self._keep(game, Voted(enrol.term, None))

    def _keep(self, game: GameLog, record: Appended | Forked | Voted) -> None:
        try:
            game.keep(record)
        except ValueError:
            raise Offence from None
        holds = Holds(game.setup.id, len(game.entries))
        game.when_written(lambda: self.connection.send(holds))
