"""A phone at its laptop's table. It has a seat, a share and a view, and decides nothing.

A phone never listens, votes, hosts or announces. Whenever its laptop has been admitted by a host,
the phone opens a connection of its own to the same host.
"""

from collections.abc import Callable

from msgspec.structs import replace

from net.api.intents import (
    GoOnWithout,
    GorillaPainted,
    Intent,
    JoinThem,
    Leave,
    PhoneLatency,
    SetAsleep,
    SetProfile,
    Sit,
    SlapKey,
)
from net.api.scene import Notification, Problem, ProblemKind, Scene, Tell, WayOut
from net.api.write_queue import WriteQueue
from net.context import Context, Identity
from net.guest.guest import Guest
from net.guest.playback import GamePlayback
from net.matchmaking.saved_games import SavedGames
from net.model.actions import Action
from net.model.fields import new_id
from net.model.log import GameLog
from net.model.table import Table
from net.peer import session_status
from net.peer.earlier_visits import EarlierVisits
from net.peer.navigator import Navigator
from net.peer.session import Session
from net.wire.messages import VERSION, CloseReason, GoOn, Hello, PeerStatus
from net.wire.peer_io import PeerIO, Timers
from net.wire.phone_link import PhoneLink

RETRY_WAIT = 0.2  # Seconds between two attempts to join the host.


class PhoneGuest:
    """One phone's seat, from when `PhoneRegistry` sends the phone to the table until `Leave`."""

    def __init__(
        self,
        io: PeerIO,
        store: WriteQueue,
        laptop: Navigator,
        tell: Tell,
        changed: Callable[[], None],
        redraw: Callable[[], None],
    ) -> None:
        self.store, self.has_left = store, False
        self.context: Context | None = None  # None until the laptop has a table.
        self._io, self._laptop, self._tell, self._changed = io, laptop, tell, changed
        self._redraw, self._timers = redraw, Timers(io)
        self._hello = Hello(version=VERSION, oldest=VERSION, process=new_id(io.rng))
        self._link, self._profile = PhoneLink(), SetProfile("?")
        self._sit: Sit | None = None  # The phone joins no table until it has said how it sits.
        self._saved_games = SavedGames(store, changed)
        self._visits = EarlierVisits(self._saved_games, io.rng)
        self._prepared_for: object = None
        self._playback: GamePlayback | None = None
        self._guest: Guest | None = None
        self._guest_of_laptop: Guest | None = None  # The laptop's connection that ours follows.
        self._notifications: list[Notification] = []
        self._scene = Scene()

    @property
    def wants_a_seat(self) -> bool:
        role = self.context or self._sit
        return not (self.has_left or role is None or role.spectate)

    def do(self, intent: Intent) -> None:
        guest, playback, session = self._guest, self._playback, self._laptop.session
        match intent:
            case PhoneLatency(round_trip, heard):
                self._link.measure(round_trip, heard)
                return
            case _ if isinstance(intent, Action):
                if guest:
                    guest.send(intent)
                return
            case SetProfile():
                self._profile = intent.cleaned()
                if self.context:
                    self.context.profile = self._profile
            case Sit():
                self._sit = intent
            case SetAsleep(asleep):
                self._link.set_asleep(asleep, self._io.now())
            case Leave():
                self.leave()
            case GorillaPainted(race, at) if playback:
                playback.painted(race, at)
            case SlapKey(at) if playback:
                if (slap := playback.press(at)) and guest:
                    guest.send(slap)
            case GoOnWithout() if session and self.context and (waiting := self._scene.waiting):
                if guest and waiting.way_out is not WayOut.NEW_DEAL:
                    guest.send(GoOn())
                else:
                    session.go_on(waiting.way_out, by=self.context.id)
            case JoinThem() if self._scene.elsewhere:
                self._laptop.go(intent)
        self._changed()

    def follow(self, laptops_scene: Scene) -> None:
        """Connect or disconnect as the laptop has, and tell the phone what has changed."""
        session = self._laptop.session
        session = None if laptops_scene.solo or not laptops_scene.table else session
        if self._sit and not self.has_left:
            self._keep_up_with(session)
        scene = replace(self._scene_at(session, laptops_scene), cannot_save=self.store.is_failing)
        notifications, self._notifications = (*self._notifications, *self.store.problems()), []
        if notifications or scene != self._scene:
            self._scene = scene
            self._tell(scene, notifications)

    def leave(self, problem: Problem | None = None) -> None:
        """Leave for good. The cards of a running game stay saved, unless the player was removed."""
        if self.has_left:
            return
        self.has_left = True
        self._timers.stop()
        self._disconnect(CloseReason.QUIT)
        if context := self.context:
            is_removed = problem is not None and problem.kind is ProblemKind.REMOVED
            if laptop := self._laptop.session:
                self._delete_finished_game(laptop.context)
            context.close(discard_game=is_removed)
            saved = context.copy.saved or context.identity.earlier_visit
            if is_removed and saved:
                self.store.tables.discard(saved.table.id)
        if problem:
            self._notify(problem)

    def _keep_up_with(self, session: Session | None) -> None:
        guest_of_laptop = session.admitted_guest if session else None
        if self._guest and guest_of_laptop is not self._guest_of_laptop:
            self._disconnect(CloseReason.NOT_HOSTING if session else CloseReason.QUIT)
        if session is None or (table := session.context.table) is None:
            return
        self._delete_finished_game(session.context)
        game = self.context.game if self.context else None
        if self._guest:
            self._guest.report_phone()
        elif self.store.busy and not (game and game.setup.commitment == table.commitment):
            # Which seat is ours may depend on a file that is still being written.
            self.store.when_written(self._changed)
        else:
            context, playback = self._prepare(session, table)
            if guest_of_laptop and "retry" not in self._timers:
                self._link.laptop, context.contact = session.context.id, self._laptop.contact
                connection = session.connect_a_phone(self._hello)
                self._guest = Guest(context, connection, playback, self._lost)
                self._guest_of_laptop = guest_of_laptop

    def _prepare(self, session: Session, table: Table) -> tuple[Context, GamePlayback]:
        """Choose the token, and any saved game, with which the phone joins this table."""
        context, playback = self.context, self._playback
        situation = table.id, table.commitment, table.game_ends
        if context and playback and situation == self._prepared_for:
            return context, playback
        self._prepared_for = situation
        if context and context.game and self._is_set_aside(context.game, session, table):
            context.give_up_game(keep_saved=True)
        log = (context and context.game) or self._saved_games.take_game_known_to(table)
        if log and log.me == session.context.id:
            # The player has moved to the laptop itself, which has their token, since that game.
            log.close(discard=log.setup.commitment != table.commitment)
            log = None
        if not (context and playback) or (log and log.me != context.id):
            context = self.context = self._new_context(table, log, session.context.id)
            playback = self._playback = GamePlayback(context)
        context.log = log or context.log
        return context, playback

    def _is_set_aside(self, game: GameLog, session: Session, table: Table) -> bool:
        """Whether the laptop has left this game unfinished, and may go back to it later."""
        commitment = game.setup.commitment
        if commitment == table.commitment or game.end_among(table.game_ends):
            return False
        return commitment == session.set_aside or self._laptop.saved_games.has(commitment)

    def _new_context(self, table: Table, log: GameLog | None, laptop: str) -> Context:
        there, player = PeerStatus(table=table.id, origin=table.origin), self._profile
        visits = self._visits.at(there, None)  # A phone's saved tables are all one person's.
        tokens = self._visits.tokens_for(player, table.origin, visits, table.commitment, laptop)
        return Context(
            io=self._io,
            store=self.store,
            tell=self._notify,
            changed=self._changed,
            redraw=self._redraw,
            identity=Identity(
                token=log.opened.token if log else tokens.own,
                other_tokens=tokens.others,
                name=player.name,
                owner=player.owner,
                earlier_visit=visits[0] if visits else None,
            ),
            profile=self._profile,
            contact=self._laptop.contact,
            spectate=not self.wants_a_seat,
            phone=self._link,
        )

    def _delete_finished_game(self, laptop: Context) -> None:
        """Delete the phone's share only after the laptop has saved the win.

        Until then, a crash would bring the game back, and the phone would need its share.
        """
        log = self.context.log if self.context else None
        if not (self.context and log and log.ending):
            return
        if not (laptop.game and laptop.game.setup.commitment == log.setup.commitment):
            self.context.log = None
            laptop.store.when_written(lambda: log.close(discard=True))

    def _lost(self, reason: CloseReason) -> None:
        guest, context = self._guest, self.context
        assert guest and context
        self._disconnect(reason)
        if problem := guest.problem_for(reason):
            self.leave(problem)
        elif reason is CloseReason.NO_SHARE and not context.game:
            # Our token has a seat whose share we have lost, so we join as somebody new.
            self._visits.give_up(context.identity.token)
            self._sit, self.context = Sit(spectate=context.spectate), None
        self._timers.set("retry", RETRY_WAIT, self._changed)
        self._changed()

    def _disconnect(self, reason: CloseReason) -> None:
        guest, self._guest = self._guest, None
        if guest and self._playback:
            guest.connection.close(reason)
            self._playback.interrupt()

    def _notify(self, notification: Notification) -> None:
        self._notifications.append(notification)
        self._redraw()

    def _scene_at(self, session: Session | None, laptops: Scene) -> Scene:
        blank = Scene(addresses=laptops.addresses, port=laptops.port, joining=not self.has_left)
        context, playback, guest = self.context, self._playback, self._guest
        if self.has_left or not (session and context and playback and laptops.table):
            return blank
        table, waiting = context.table, laptops.waiting
        if guest and guest.admitted and table:
            waiting = session_status.waiting_at(table, context.id)
        else:
            # With no host to tell the phone anything, it sees the table as its laptop does.
            is_open_to_all = waiting and not laptops.table.keeps_newcomers_out
            table = laptops.table if laptops.table.member(context.id) or is_open_to_all else table
            waiting = replace(waiting, way_out=None) if waiting and context.spectate else waiting
        if table is None:  # A host shows a game that has ended before it sends its table.
            return replace(blank, me=context.id)
        # A phone may take its laptop to another table only if the laptop has no seat to lose.
        elsewhere = laptops.elsewhere if laptops.table.seat_of(laptops.me) is None else None
        scene = session_status.scene_at(table, context, playback, guest, waiting)
        return replace(scene, addresses=blank.addresses, port=blank.port, elsewhere=elsewhere)
