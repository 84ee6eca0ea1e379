"""A peer that a laptop runs for one phone. It can be at a table while its player is not."""

from collections.abc import Callable

from msgspec.structs import replace

from engine.events import Dealt, Event
from net.api.intents import (
    GoOnWithout,
    Intent,
    JoinThem,
    Leave,
    PhoneLatency,
    Resume,
    SetAway,
    SetProfile,
    Sit,
)
from net.api.scene import Happened, Notification, Problem, ProblemKind, Scene, Unfinished
from net.api.store import Store
from net.api.write_queue import Background
from net.model.fields import Contact
from net.model.member import Member, Presence
from net.peer.peer import Peer, Tell
from net.peer.states import Hosting
from net.wire.peer_io import PeerIO
from net.wire.phone_link import PhoneLink


class PhonePeer:
    def __init__(
        self,
        io: PeerIO,
        store: Store,
        contact: Contact,
        tell: Tell,
        attended: bool,
        background: Background,
        phone: PhoneLink,
    ) -> None:
        self.store, self.tell, self.phone = store, tell, phone
        self.wish: Sit | None = None  # to be at the laptop's table, until we are
        self.follows = True  # unless it was sent to a table of its own
        self.released = False
        self.about_to_move = False  # to its laptop, which is at another table
        self.on_join_them: Callable[[], None] = lambda: None
        self.on_stopping: Callable[[], None] = lambda: None
        self.peer = Peer(io, store, contact, self._told, attended, background, phone)
        self._io = io
        self._stopped = False
        self._scene = Scene()  # the peer's own
        self._shown: Scene | None = None
        self._notifications: list[Notification] = []
        self._events: list[Event] = []  # of the latest game, for a player who comes back to it

    def do(self, intent: Intent) -> None:
        match intent:
            case _ if self._stopped:
                return
            case PhoneLatency(round_trip, heard):
                self.phone.measure(round_trip, heard)
                return
            case SetAway(on):
                if self.phone.asleep and not on:
                    self.phone.hear(self._io.now())
                self.phone.asleep = on
            case Leave():
                self._leave()
                self._show()  # it may be stopped, or back, before its peer settles again
            case Sit() | Resume() if self.phone.left:
                self._come_back()
            case Sit(name=None, table_id=None, address=None):
                self._sit_with_laptop(intent)
            case Sit() | Resume():
                self.wish, self.follows = None, isinstance(intent, Resume)
                self.peer.do(intent)
            case _ if self.phone.left and not isinstance(intent, SetProfile):
                pass
            case GoOnWithout() if self.about_to_move:
                pass  # we would walk away from that fork at once
            case JoinThem() if self.follows:
                self.on_join_them()
            case _:
                self.peer.do(intent)
                return
        self.peer.changed()

    def release(self) -> None:
        self.released = True
        self.do(Leave())

    def show_afresh(self) -> None:
        self._shown = None
        self.peer.changed()

    def review(self) -> None:
        """After its peer has settled."""
        session, me = self.peer.session, self._member
        if session and (session.admitted or session.context.game):
            self.wish = None
        if self.phone.left and not self._is_needed():
            self._leave()
        elif me and me.presence is Presence.REMOVED and not self.phone.left:
            self._leave()
            self._notifications.append(
                Problem(ProblemKind.REMOVED, sent_home=True, by=me.attendance.removed_by)
            )
        self._show()

    def stop(self, then: Callable[[], object]) -> None:
        self._stopped = True
        self.on_stopping()
        self.peer.stop(then)

    @property
    def _member(self) -> Member | None:
        context = self.peer.session and self.peer.session.context
        return context.table.member(context.id) if context and context.table else None

    def _sit_with_laptop(self, sit: Sit) -> None:
        session = self.peer.session
        there = session and self.follows and session.context.spectate == sit.spectate
        if not (there or self._is_needed()):
            self.peer.do(Leave())
        self.peer.navigator.saved_games.left.clear()  # a saved game may call us back
        self.wish, self.follows = sit, True

    def _is_needed(self) -> bool:
        """It holds its laptop's vote, in a game that somebody else is at or may come back to."""
        session = self.peer.session
        if not (session and session.context.votes and (table := session.context.table)):
            return False
        if not isinstance(session.state, Hosting):
            return True
        others = (m for m in table.people + table.spectators if m.id != session.context.id)
        here = session.state.host.members.guests
        # Someone who quit has no stand-in after a restart, since they are waited for again.
        return any(m.id in here or not (m.has_left and m.attendance.stand_in) for m in others)

    def _leave(self) -> None:
        self.wish, self.phone.left = None, self._is_needed()
        if not self.phone.left:
            self.peer.do(Leave())
            self._scene = self._at_home()
        self.peer.changed()

    def _come_back(self) -> None:
        me, self.released = self._member, False
        if me and me.presence is Presence.REMOVED:
            self._notifications.append(
                Problem(ProblemKind.REMOVED, sent_home=True, by=me.attendance.removed_by)
            )
            return
        self.phone.left = False
        self.phone.hear(self._io.now())
        if self._scene.setup and self._events:
            self._notifications.append(Happened(self._scene.setup, tuple(self._events), live=False))

    def _told(self, scene: Scene, notifications: tuple[Notification, ...]) -> None:
        self._scene = scene
        for item in notifications:
            match item:
                case Happened(events=(Dealt(), *_)):
                    self._events = list(item.events)
                case Happened():
                    self._events += item.events
                case Problem(ProblemKind.UNREACHABLE) if self.wish:
                    continue  # the laptop's table is changing host, and we try again
                case Problem(sent_home=True):
                    self.wish = None
            if not self.phone.left:
                self._notifications.append(item)

    def _at_home(self) -> Scene:
        scene = self._scene
        return Scene(addresses=scene.addresses, port=scene.port, unfinished=scene.unfinished)

    def _show(self) -> None:
        scene, game = self._scene, self.peer.session and self.peer.session.context.game
        if self.phone.left:
            scene, me = self._at_home(), self._member
            if game and not (me and me.presence is Presence.REMOVED):
                names = tuple(member.name for member in game.setup.seats)
                ours = Unfinished(game.setup.id, game.opened.name, names, 0.0)
                scene = replace(scene, unfinished=(ours,))
        elif self.wish and scene.table is None:
            scene = replace(scene, joining=True)
        notifications, self._notifications = tuple(self._notifications), []
        if notifications or scene != self._shown:
            self._shown = scene
            self.tell(scene, notifications)
