"""The peer: it takes a screen's intents and other laptops' messages, and produces scenes."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from net.api.intents import (
    DiscardGame,
    DiscardTable,
    GoOnWithout,
    GorillaPainted,
    Intent,
    JoinThem,
    Leave,
    PhoneLatency,
    PlaySolo,
    ReloadSavedGames,
    Resume,
    SetAsleep,
    SetProfile,
    Sit,
    SlapKey,
)
from net.api.scene import Notification, Problem, ProblemKind, Scene, Tell
from net.api.store import Store
from net.api.write_queue import Background, WriteQueue, at_once
from net.model.actions import Message
from net.model.fields import Contact, Endpoint, new_id
from net.peer import session_status
from net.peer.navigator import Navigator
from net.peer.phone_guest import PhoneGuest
from net.peer.session import Session
from net.wire.connection import Connection, Incoming, Outgoing
from net.wire.dialer import Dialer
from net.wire.frames import ProtocolError
from net.wire.listener import Listener
from net.wire.messages import VERSION, CloseReason, Hello, Join, PeerStatus, Relocate
from net.wire.peer_io import Found, PeerIO, Pipe, Timers

# While a laptop looks for tables or hosts, it checks its timeouts every so many seconds: more often
# if it has no host, and less often if it has one.
SEEKING_TICK, IDLE_TICK = 0.1, 0.5


class Peer:
    """The network side of one running copy of the game, for the laptop and for all of its phones.

    It connects the listener, the dialer and the `Navigator`. After any change, it lets them decide
    what to do, and then sends the other laptops its status and each screen its scene. A move gives
    them nothing to decide, so it only brings new scenes.
    """

    def __init__(
        self,
        io: PeerIO,
        store: Store,
        contact: Contact,
        tell: Tell,
        attended: bool = True,
        background: Background = at_once,
    ) -> None:
        """`attended` means that a person is at the laptop, and can choose to stop waiting.

        `background` runs the writes to the disk, so that a slow disk does not hold up the peer.
        """
        self.process = new_id(io.rng)
        # Each phone is identified by the store that holds its files.
        self.phones: dict[Store, PhoneGuest] = {}
        self._io, self._tell, self._background = io, tell, background
        self._store = WriteQueue(store, background, self.changed)
        self._timers = Timers(io)
        self._found: Found = {}
        self._version_warned: set[str] = set()  # The addresses whose version we have warned about.
        self._notifications: list[Notification] = []
        self._scene: Scene | None = None
        self._must_decide = False
        self.listener = Listener(io, self._hello)
        self.listener.on_message = self._heard
        self.listener.on_closed = self._caller_closed
        self._dialer = Dialer(io, self._hello)
        self._dialer.on_change = self.changed
        self._dialer.on_message = self._heard
        self._dialer.on_failure = self._call_failed
        self.navigator = Navigator(
            io,
            self._store,
            self._dialer,
            self.listener,
            contact,
            attended,
            lambda: any(phone.wants_a_seat for phone in self.phones.values()),
            self.report,
            self.changed,
            self.redraw,
        )
        self.changed()

    @property
    def session(self) -> Session | None:
        return self.navigator.session

    def do(self, intent: Intent) -> None:
        session, navigator = self.session, self.navigator
        match intent:
            case SetProfile():
                navigator.introduce(intent)
            case Sit() | PlaySolo() | Resume() | Leave() | JoinThem():
                navigator.go(intent)
            case DiscardGame(game):
                self._store.when_written(lambda: navigator.saved_games.discard(game))
            case DiscardTable(table_id):
                navigator.saved_games.discard_table(table_id)
            case ReloadSavedGames():
                if session is None:  # Otherwise they are read when the laptop leaves its table.
                    navigator.saved_games.reload()
            case SetAsleep() | PhoneLatency():
                return  # Only a phone sends these.
            case _ if session is None:
                pass
            case GoOnWithout():
                shown = self._scene and self._scene.waiting
                session.go_on(shown.way_out if shown else None, by=session.context.id)
            case GorillaPainted(race, at):
                session.playback.painted(race, at)
            case SlapKey(at):
                if slap := session.playback.press(at):
                    session.send(slap)
            case _:
                session.send(intent)
                return
        self.changed()

    def add_phone(self, store: Store, tell: Tell) -> None:
        """Bring a phone to whichever table this laptop is at, until the phone sends `Leave`."""
        # A phone that has only just left may still be writing, so its writes stay in one queue.
        before = self.phones.get(store)
        queue = before.store if before else WriteQueue(store, self._background, self.changed)
        self.phones[store] = PhoneGuest(
            self._io, queue, self.navigator, tell, self.changed, self.redraw
        )

    def do_for_phone(self, store: Store, intent: Intent) -> None:
        if (phone := self.phones.get(store)) and not phone.has_left:
            phone.do(intent)

    def accept(self, pipe: Pipe) -> None:
        self.listener.accept(pipe)

    def found(self, found: Found) -> None:
        """Take the endpoints at which mDNS says that there are tables, the newest first."""
        self._found = found
        if found:
            self._dialer.hurry(next(iter(found)))
        self.changed()

    def relocate(self, contact: Contact) -> None:
        """Take the laptop's new addresses, and tell the host of them."""
        self.navigator.contact = contact
        if self.session:
            self.session.context.contact = contact
            self.session.send(Relocate(contact))
        self.changed()

    def report(self, notification: Notification) -> None:
        self._notifications.append(notification)
        self.redraw()

    def stop(self, then: Callable[[], object] = lambda: None) -> None:
        """Leave the table, and call `then` once all is on disk and the connections are closed."""
        self._timers.stop()
        if self.session:
            self.session.leave()
        self._dialer.watch([])
        # A host that quits sends its `Handover` only once its vote is on the disk, so the
        # connections stay open until then.
        self._store.when_written(self.listener.close)
        for phone in self.phones.values():
            phone.leave()
            then = partial(phone.store.when_written, then)
        self._store.when_written(then)

    def _hello(self) -> Hello:
        table = self.session and self.session.context.table
        return Hello(
            version=VERSION,
            oldest=VERSION,
            process=self.process,
            port=self.navigator.contact.port,
            table=table.id if table else None,
        )

    def changed(self) -> None:
        """Soon decide again what to do, and then tell the other laptops and the screens."""
        self._must_decide = True
        self.redraw()

    def redraw(self) -> None:
        """Soon give each screen its scene, if that has changed."""
        self._timers.ensure("update", 0, self._update)

    def _update(self) -> None:
        """This runs once after any number of changes."""
        if self._must_decide:
            self._must_decide = False
            self._decide()
        self._show()

    def _decide(self) -> None:
        self.navigator.decide()
        looking = self.session is None or session_status.is_looking(self.session)
        self._dial(looking)
        self._announce(looking)
        self._set_tick(looking)

    def _dial(self, looking: bool) -> None:
        session, navigator = self.session, self.navigator
        sought = navigator.sought.endpoints if navigator.sought else []
        others = (
            session_status.known_endpoints(session) if session else navigator.saved_games.endpoints
        )
        if looking:
            others += navigator.recently_heard
            others += session_status.worth_calling(session, self._found) if session else self._found
        self._dialer.watch([*sought, *others], quietly=not looking)

    def _announce(self, looking: bool) -> None:
        session, ends = self.session, self.navigator.saved_games.game_ends
        game = session and session.context.game
        status = session_status.status_of(session, ends) if session else PeerStatus(game_ends=ends)
        key = game.opened.key if game else b""
        self.listener.announce(status, key)
        self._dialer.announce(status, key)
        self._io.discover(looking, session_status.announced_summary(session) if session else None)

    def _set_tick(self, looking: bool) -> None:
        if self.navigator.sought or (self.session and looking):
            tick = IDLE_TICK if self.navigator.connected else SEEKING_TICK
            self._timers.set("tick", tick, self.changed)

    def _show(self) -> None:
        contact = self.navigator.contact
        scene = session_status.scene_of(self.session) if self.session else Scene()
        scene = replace(
            scene,
            addresses=contact.addresses,
            port=contact.port,
            cannot_save=self._store.is_failing,
        )
        if scene.table is None:
            joining, sought = scene.joining or self.navigator.on_the_way, self.navigator.sought
            scene = replace(scene, joining=joining, back_to=sought.sit.back_to if sought else None)
            scene = self.navigator.saved_games.shown_in(scene, self._dialer.remotes)
        notifications, self._notifications = (*self._notifications, *self._store.problems()), []
        if notifications or scene != self._scene:
            self._scene = scene
            self._tell(scene, notifications)
        for store, phone in list(self.phones.items()):
            phone.follow(scene)
            if phone.has_left and not phone.store.busy:
                del self.phones[store]

    def _heard(self, connection: Connection, message: Message) -> None:
        table = self.session and self.session.context.table
        if isinstance(message, Hello):
            is_a_caller = isinstance(connection, Incoming) and not connection.inner
            if is_a_caller and table and message.table == table.id:
                # A laptop of our table has called us, so we know where to call it back.
                endpoint = (connection.address, message.port)
                if endpoint not in self.navigator.recently_heard:
                    self.navigator.recently_heard.append(endpoint)
                self._dialer.hurry(endpoint)
                self.changed()
        elif self.session:
            self.session.heard(connection, message)
        elif isinstance(message, Join):
            raise ProtocolError(CloseReason.NOT_HOSTING)

    def _caller_closed(self, caller: Incoming, reason: CloseReason) -> None:
        if problem := _version_problem(Incoming, caller.address, reason):
            self._warn_once(problem)

    def _call_failed(self, endpoint: Endpoint, reason: CloseReason) -> None:
        if problem := _version_problem(Outgoing, endpoint[0], reason):
            if self.navigator.is_going_to(endpoint):
                self._version_warned.add(problem.detail)
                self.navigator.go_home(replace(problem, sent_home=True))
            self._warn_once(problem)

    def _warn_once(self, problem: Problem) -> None:
        if problem.detail not in self._version_warned:
            self._version_warned.add(problem.detail)
            self.report(problem)


def _version_problem(side: type[Connection], address: str, reason: CloseReason) -> Problem | None:
    """Say who must update, if a connection of this kind closed because the versions differ."""
    if reason is side.WE_ARE_OLD:
        return Problem(ProblemKind.WE_MUST_UPDATE, address)
    return Problem(ProblemKind.THEY_MUST_UPDATE, address) if reason is side.THEY_ARE_OLD else None
