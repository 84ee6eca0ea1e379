"""Joins a host over one connection, and handles every message that the host sends."""

from collections.abc import Callable

from engine.moves import Reason
from net.api.scene import (
    ActionDenied,
    Changed,
    OptionChanged,
    Problem,
    ProblemKind,
    ReactionSeen,
    TablesMerged,
    TooOften,
)
from net.context import Context
from net.guest.playback import GamePlayback
from net.model import seating
from net.model.actions import Denial, Message
from net.model.changes import TableChange
from net.model.identity import MAX_OTHER_TOKENS
from net.model.log import Appended, Forked, GameLog, SeedHeld, Voted, shares_fit
from net.model.options import TableOptions
from net.model.shares import commitment_to, proof_of_shares, sealed
from net.model.table import Phase, Setup, Table
from net.wire.connection import IDLE_PING_INTERVAL, PLAYING, WATCHING, Outgoing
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


# If the host closes the connection for one of these reasons, the guest leaves the table, and the
# screen shows the matching problem.
_SENT_HOME = {
    CloseReason.REMOVED: ProblemKind.REMOVED,
    CloseReason.REPLACED: ProblemKind.REPLACED,
    CloseReason.LOCKED: ProblemKind.LOCKED,
    CloseReason.TABLE_FULL: ProblemKind.TABLE_FULL,
}
# Every other change is made by a player, and is not reported without that player's name.
_BY_NOBODY = (TableChange.STOPPED, TableChange.TOO_LONG, TableChange.BOT_MOVED)


class Guest:
    """A laptop's or a phone's connection to one host, which may be on this same laptop.

    It asks to join, saves the shares and log entries that the host sends, and passes the game on to
    `GamePlayback`. Each new connection gets a new `Guest`.
    """

    def __init__(
        self,
        context: Context,
        connection: Outgoing,
        playback: GamePlayback,
        on_lost: Callable[[CloseReason], None],
    ) -> None:
        self.connection = connection
        self.admitted = False
        # This becomes True once the host has sent the current view of the running game, or a table
        # with no game running. Until then, the screen may be out of date.
        self.in_step = False
        self.merge: MergeInto | None = None  # The table into which the host is merging ours.
        self.handover: Handover | None = None  # Set if the host quits and picks us to succeed it.
        self.removed_by: tuple[str, ...] = ()  # The names of the players who removed us.
        self._context, self._playback = context, playback
        self._setup: Setup | None = None
        self._sent_phone_status: PhoneStatus | None = None
        connection.phone = context.phone
        connection.on_message = lambda _, message: self._receive(message)
        connection.on_closed = lambda _, reason: on_lost(reason)
        if connection.theirs:
            self._join()

    def send(self, message: Message) -> None:
        """Send a message to the host, or drop the message if the host has not admitted us yet."""
        if self.admitted:
            self.connection.send(message)

    def problem_for(self, reason: CloseReason) -> Problem | None:
        """What to tell the player, if a connection that ends for this reason sends them home."""
        kind = _SENT_HOME.get(reason)
        if kind is ProblemKind.TABLE_FULL and self._context.spectate:
            kind = ProblemKind.NO_ROOM_TO_WATCH
        return Problem(kind, sent_home=True, by=self.removed_by) if kind else None

    def report_phone(self) -> None:
        """Tell the host if the phone has fallen asleep or woken since we last told it."""
        phone = self._context.phone
        if phone and self._sent_phone_status not in (None, phone.status):
            self._sent_phone_status = phone.status
            self.connection.send(phone.status)

    def _join(self) -> None:
        context, game = self._context, self._context.game
        table, earlier_visit = context.table, context.identity.earlier_visit
        status = self.connection.status
        known = table or (earlier_visit.table if earlier_visit else None)
        seen = known if known and status.is_of(known) else None
        me = seen.member(context.id) if seen else None
        self._sent_phone_status = context.phone.status if context.phone else None
        self.connection.ping_every(WATCHING if context.spectate else PLAYING)
        self.connection.send(
            Join(
                token=context.identity.token,
                name=context.profile.name,
                contact=context.contact,
                child=context.profile.child,
                face=context.profile.face,
                given_face=context.profile.given_face,
                spectate=context.spectate,
                seat_proof=self._seat_proof(game) if game else None,
                bookmark=self._playback.bookmark,
                person=context.profile.person,
                score=table.score_of(context.id) if table and not table.just_restored else None,
                phone=self._sent_phone_status,
                other_tokens=self._other_tokens(is_moving=bool(table and not seen)),
                copy=self._copy_for_restored_lobby(known),
                is_a_program=context.profile.is_a_program,
                options=seen.options if seen else None,
                revision=seen.revision if seen else 0,
                stepped_away=bool(me and me.attendance.stepped_away),
                split_results=seen.split_results if seen else (),
            )
        )

    def _other_tokens(self, is_moving: bool) -> tuple[bytes, ...]:
        """The player's other tokens, under which the host may have a score for them.

        A guest whose table is merging into another keeps its token. If the player has been at that
        other table before, they had a different token there.
        """
        context = self._context
        earlier = context.earlier_tokens(self.connection.status) if is_moving else ()
        tokens = dict.fromkeys((*earlier, *context.identity.other_tokens))
        return tuple(each for each in tokens if each != context.identity.token)[-MAX_OTHER_TOKENS:]

    def _copy_for_restored_lobby(self, table: Table | None) -> Table | None:
        """Our copy of the table, if the host has restored that table from a copy that may be older.

        The spectators are left out, since a crowd of them would not fit in one frame.
        """
        status = self.connection.status
        is_a_lobby = status.hosted and status.hosted.phase is Phase.LOBBY
        if table and is_a_lobby and status.is_of(table) and status.table != table.id:
            return seating.sent_away(table, table.spectators)
        return None

    def _seat_proof(self, game: GameLog) -> SeatProof:
        challenge, raft = self.connection.challenge, self.connection.status.raft
        # An elected host that lacks the seed can rebuild it from its own share and one of ours.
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

    def _receive(self, message: Message) -> None:
        context, game, table = self._context, self._context.game, self._context.table
        match message:
            case Hello():
                self._join()
            case TableIs():
                self._take_table(message.table)
            case AssignShares():
                self._take_shares(message)
            case AppendEntries(start, entries) if game and not context.phone:
                self._save_and_acknowledge(game, Appended(start, entries))
            case Show():
                self._setup = message.setup or self._setup
                if self._setup is None:
                    raise ProtocolError
                self.in_step |= message.view is not None
                self._playback.receive(message, self._setup, self.connection.clock.offset)
            case TableChanged():
                self._tell_change(message)
            case OptionSet(id, option) if table and (member := table.member(id)):
                if option in TableOptions.__struct_fields__:
                    context.tell(OptionChanged(member.name, option, table.options))
            case Refusal(_, wait) if wait:
                context.tell(TooOften(context.io.now() + wait))
            case Refusal(reason):
                context.tell(ActionDenied(_REASONS.get(reason, Denial.NOT_NOW)))
            case ReactionShown(id, reaction) if table and (member := table.member(id)):
                context.tell(ReactionSeen(member.name, reaction))
            case MergeInto() if not game:
                self.merge = message
            case Handover(seed=seed) if game and commitment_to(seed) == game.setup.commitment:
                game.keep(SeedHeld(seed))
                self.handover = message

    def _tell_change(self, message: TableChanged) -> None:
        change, table = message.change, self._context.table
        me = table and table.member(self._context.id)
        # Before a host has admitted us, the only removal that it tells us of is our own.
        is_about_us = not self.admitted or (me and me.name == message.whom)
        if change is TableChange.REMOVED and is_about_us:
            self.removed_by = message.by
        elif message.by or change in _BY_NOBODY:
            self._context.tell(Changed(change, message.by, message.whom, message.amount))

    def _take_table(self, table: Table) -> None:
        context = self._context
        if context.game and context.game.is_stopped_by(table.game_ends):
            context.drop_stopped_game(table)
            if not self.admitted:  # A guest that was connected at the stop gets a `TableChanged`.
                context.tell(Problem(ProblemKind.GAME_ENDED))
        if table.phase is Phase.LOBBY:
            self._playback.interrupt()  # A game may be stopped in the middle of a race.
        game, me = context.game, table.member(context.id)
        if me is None:
            raise ProtocolError
        # If this laptop is the host, its log may be newer than the table that has just arrived. The
        # host gives up its own games, so its guest must not.
        is_hosting = table.host == context.id
        if game and table.commitment != game.setup.commitment and not is_hosting:
            was_shown = self._playback.setup and self._playback.setup.id == game.setup.id
            played = game.moves or was_shown or game.end_among(table.game_ends)
            failed = Problem(ProblemKind.DEAL_FAILED, by=table.deal_failed_by)
            context.tell(Problem(ProblemKind.GAME_ENDED) if played else failed)
            context.give_up_game()
        if self.removed_by:  # We were removed from a game that has ended since, and may join again.
            context.tell(Changed(TableChange.REMOVED, self.removed_by, me.name))
            self.removed_by = ()
        before, host = context.table, table.name_for(table.host)
        if before and (before.id, before.commitment) == (table.id, table.commitment):
            self._tell_of_lapsed_requests(before, table)
        has_merged = before and before.games and before.origin != table.origin
        if has_merged and host and me.laptop != table.host:
            context.tell(TablesMerged(host))
        seated = me in table.seats
        context.spectate = not (seated or me.wants_seat)
        interval_in_a_game = PLAYING if seated else WATCHING
        self.connection.ping_every(
            interval_in_a_game if table.may_race_soon else IDLE_PING_INTERVAL
        )
        self.admitted = True
        self.in_step |= table.phase is not Phase.PLAYING
        context.see(table)

    def _tell_of_lapsed_requests(self, before: Table, table: Table) -> None:
        """A host cannot announce these, since the asker who has left may have been the host."""
        for request in before.requests:
            asker, target = table.member(request.by), table.member(request.remove)
            target_has_gone = request.remove and (target is None or target.has_left)
            if not (table.request(request.remove) or target_has_gone):
                is_here = asker and asker.is_connected
                why = TableChange.NOBODY_AGREED if is_here else TableChange.ASKER_LEFT
                self._context.tell(Changed(why, before.names_of([request.by])))

    def _take_shares(self, assigned: AssignShares) -> None:
        """Save our shares of a new game, or move our saved game over to a fork of that game."""
        context, game, setup = self._context, self._context.game, assigned.setup
        if game and game.setup.commitment == setup.commitment:
            if setup.forked_by and setup.id not in game.setup.forked_from:
                context.tell(Changed(TableChange.WENT_ON, setup.forked_by))
            self._save_and_acknowledge(game, Forked(setup, assigned.term, ()))
        elif assigned.shares:
            seats = [share.seat for share in assigned.shares]
            if not (context.table and shares_fit(setup, seats, context.id)):
                raise ProtocolError
            game = context.begin_game(setup, assigned.shares, assigned.key)
            self._save_and_acknowledge(game, Voted(assigned.term, None))

    def _save_and_acknowledge(self, game: GameLog, record: Appended | Forked | Voted) -> None:
        try:
            game.keep(record)
        except ValueError:
            raise ProtocolError from None
        ack = AppendAck(game.setup.id, len(game.entries))
        game.when_written(lambda: self.connection.send(ack))
