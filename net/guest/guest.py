"""One connection to a host, which may be on this laptop."""

from collections.abc import Callable

from engine.moves import Reason
from net.api.scene import (
    Changed,
    Denied,
    Merged,
    OptionChanged,
    Problem,
    ProblemKind,
    Reacted,
    TooOften,
)
from net.context import Context
from net.guest.playback import Playback
from net.model import seating
from net.model.actions import Denial, Message
from net.model.changes import TableChange
from net.model.log import Appended, Forked, GameLog, SeedHeld, Voted, shares_fit
from net.model.options import TableOptions
from net.model.shares import commitment_to, proof_of_shares, sealed
from net.model.table import Phase, Setup, Table
from net.wire.connection import PASSING, PLAYING, WATCHING, Outgoing
from net.wire.frames import ProtocolError
from net.wire.messages import (
    AppendAck,
    AppendEntries,
    AssignShares,
    CloseReason,
    Handover,
    Hello,
    Join,
    MergeInto,
    OptionSet,
    PhoneStatus,
    ReactionShown,
    Refusal,
    SeatProof,
    Show,
    TableChanged,
    TableIs,
)

_REASONS: dict[str, Reason | Denial] = {reason: reason for reason in (*Reason, *Denial)}


# The reasons for which a host's goodbye sends a guest home, and what the screen then says.
_SENT_HOME = {
    CloseReason.REMOVED: ProblemKind.REMOVED,
    CloseReason.REPLACED: ProblemKind.REPLACED,
    CloseReason.LOCKED: ProblemKind.LOCKED,
    CloseReason.TABLE_FULL: ProblemKind.TABLE_FULL,
}


class Guest:
    def __init__(
        self,
        context: Context,
        connection: Outgoing,
        playback: Playback,
        on_lost: Callable[[CloseReason], None],
    ) -> None:
        self.connection = connection
        self.admitted = False
        self.in_step = False  # this host has told us how any game at the table stands
        self.merge: MergeInto | None = None  # where a merging host has sent us
        self.handover: Handover | None = None
        self.removed_by: tuple[str, ...] = ()
        self._context, self._playback = context, playback
        self._setup: Setup | None = None
        self._reported: PhoneStatus | None = None
        connection.phone = context.phone
        connection.on_message = lambda _, message: self._heard(message)
        connection.on_closed = lambda _, reason: on_lost(reason)
        if connection.theirs:
            self._join()

    def send(self, message: Message) -> None:
        """A message from before the host has admitted us is dropped."""
        if self.admitted:
            self.connection.send(message)

    def problem_for(self, reason: CloseReason) -> Problem | None:
        """What to tell the player, if a connection that ends for this reason sends them home."""
        kind = _SENT_HOME.get(reason)
        if kind is ProblemKind.TABLE_FULL and self._context.spectate:
            kind = ProblemKind.NO_ROOM_TO_WATCH
        return Problem(kind, sent_home=True, by=self.removed_by) if kind else None

    def report_phone(self) -> None:
        """If it has changed since we joined."""
        phone = self._context.phone
        if phone and self._reported not in (None, phone.status):
            self._reported = phone.status
            self.connection.send(phone.status)

    def _join(self) -> None:
        context, game = self._context, self._context.game
        table, earlier, status = (
            context.table,
            context.identity.earlier_visit,
            self.connection.status,
        )
        known = table or (earlier.table if earlier else None)
        self._reported = context.phone.status if context.phone else None
        self.connection.ping_every(WATCHING if context.spectate else PLAYING)
        self.connection.send(
            Join(
                token=context.identity.token,
                name=context.profile.name,
                contact=context.contact,
                child=context.profile.child,
                face=context.profile.face,
                spectate=context.spectate,
                seat_proof=self._seat_proof(game) if game else None,
                bookmark=self._playback.bookmark,
                earlier_ids=context.identity.earlier_ids,
                score=table.score_of(context.id) if table and not table.just_restored else None,
                phone=self._reported,
                earlier_token=earlier.token if earlier and status.is_of(earlier.table) else b"",
                copy=self._copy(known),
                options=known.options if known and status.is_of(known) else None,
            )
        )

    def _copy(self, table: Table | None) -> Table | None:
        """For a lobby that was restored from another copy. A crowd would not fit in the frame."""
        status = self.connection.status
        lobby = status.hosted and status.hosted.phase is Phase.LOBBY
        if table and lobby and status.is_of(table) and status.table != table.id:
            return seating.sent_away(table, table.spectators)
        return None

    def _seat_proof(self, game: GameLog) -> SeatProof:
        challenge, raft = self.connection.challenge, self.connection.status.raft
        needed = raft and raft.needs_share and raft.game == game.setup.id
        return SeatProof(
            game=game.setup.id,
            commitment=game.setup.commitment,
            seats=tuple(game.shares),
            term=game.term,
            terms=game.terms,
            proof=proof_of_shares(game.shares, challenge, game.term),
            share=sealed(game.opened.shares[0], game.opened.key, challenge) if needed else None,
        )

    def _heard(self, message: Message) -> None:
        context, game = self._context, self._context.game
        match message:
            case Hello():
                self._join()
            case TableIs(table):
                self._see(table)
            case AssignShares():
                self._take_shares(message)
            case AppendEntries(start, entries) if game and not context.phone:
                self._keep(game, Appended(start, entries))
            case Show():
                self._setup = message.setup or self._setup
                if self._setup is None:
                    raise ProtocolError
                self.in_step |= message.view is not None
                self._playback.receive(message, self._setup, self.connection.clock.offset)
            case TableChanged():
                self._tell_change(message)
            case OptionSet(id, option) if context.table and (member := context.table.member(id)):
                if option in TableOptions.__struct_fields__:
                    context.tell(OptionChanged(member.name, option, context.table.options))
            case Refusal(_, TableChange() as change, wait):
                context.tell(TooOften(change, context.io.now() + wait))
            case Refusal(reason):
                context.tell(Denied(_REASONS.get(reason, Denial.NOT_NOW)))
            case ReactionShown(id, reaction) if context.table and (
                member := context.table.member(id)
            ):
                context.tell(Reacted(member.name, reaction))
            case MergeInto() if not game:
                self.merge = message
            case Handover(seed=seed) if game and commitment_to(seed) == game.setup.commitment:
                game.keep(SeedHeld(seed))
                self.handover = message

    def _tell_change(self, done: TableChanged) -> None:
        change, table = done.change, self._context.table
        me = table and table.member(self._context.id)
        # All that a host tells of before it admits us is our own removal.
        if change is TableChange.REMOVED and (not self.admitted or (me and me.name == done.whom)):
            self.removed_by = done.by
        elif done.by or change is TableChange.STOPPED:
            self._context.tell(Changed(change, done.by, done.whom, done.amount))

    def _see(self, table: Table) -> None:
        context = self._context
        if context.game and context.game.is_stopped_by(table.game_ends):
            context.drop_stopped_game(table)
            if not self.admitted:  # Those who were there are told who stopped it.
                context.tell(Problem(ProblemKind.GAME_ENDED))
        if table.phase is Phase.LOBBY:
            self._playback.interrupt()  # A game may be stopped in the middle of a race.
        game, me = context.game, table.member(context.id)
        if me is None:
            raise ProtocolError
        # Our own host is ahead of what it has told us, and gives up its games itself.
        is_hosting = table.host == context.id
        if game and table.commitment != game.setup.commitment and not is_hosting:
            was_shown = self._playback.setup and self._playback.setup.id == game.setup.id
            played = game.moves or was_shown or game.end_among(table.game_ends)
            failed = Problem(ProblemKind.DEAL_FAILED, by=table.deal_failed_by)
            context.tell(Problem(ProblemKind.GAME_ENDED) if played else failed)
            context.give_up_game()
        if self.removed_by:  # from a game that has ended since
            context.tell(Changed(TableChange.REMOVED, self.removed_by, me.name))
            self.removed_by = ()
        before, host = context.table, table.name_for(table.host)
        has_merged = before and before.games and before.origin != table.origin
        if has_merged and host and me.laptop != table.host:
            context.tell(Merged(host))
        seated = me in table.seats
        context.spectate = not (seated or me.wants_seat)
        in_a_game = PLAYING if seated else WATCHING
        self.connection.ping_every(in_a_game if table.may_race_soon else PASSING)
        self.admitted = True
        self.in_step |= table.phase is not Phase.PLAYING
        context.see(table)

    def _take_shares(self, assigned: AssignShares) -> None:
        context, game, setup = self._context, self._context.game, assigned.setup
        if game and game.setup.commitment == setup.commitment:
            if setup.forked_by and setup.id not in game.setup.forked_from:
                context.tell(Changed(TableChange.WENT_ON, setup.forked_by))
            self._keep(game, Forked(setup, assigned.term, ()))
        elif assigned.shares:
            seats = [share.seat for share in assigned.shares]
            if not (context.table and shares_fit(setup, seats, context.id)):
                raise ProtocolError
            game = context.begin_game(setup, assigned.shares, assigned.key)
            self._keep(game, Voted(assigned.term, None))

    def _keep(self, game: GameLog, record: Appended | Forked | Voted) -> None:
        try:
            game.keep(record)
        except ValueError:
            raise ProtocolError from None
        holds = AppendAck(game.setup.id, len(game.entries))
        game.when_written(lambda: self.connection.send(holds))
