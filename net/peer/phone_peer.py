"""A peer that a laptop runs for one phone. It can be at a table while its player is not."""

from collections.abc import Callable

from msgspec.structs import replace

from engine.events import Dealt, Event
from net.api.intents import (
    GoOnWithout,
    Hop,
    Intent,
    JoinThem,
    Leave,
    Resume,
    SetAway,
    SetProfile,
    Sit,
)
from net.api.scene import Happened, News, Scene, Trouble, Troubled, Unfinished
from net.api.store import Store
from net.api.write_queue import Background
from net.model.table import Contact, Member, Phase, Presence
from net.peer.peer import Peer, Tell
from net.peer.stand_in import StandIn
from net.peer.states import Hosting
from net.wire.phone_link import PhoneLink
from net.wire.world import World


class PhonePeer:
    def __init__(
        self,
        world: World,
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
        self.peer = Peer(world, store, contact, self._told, attended, background, phone)
        self._world = world
        self._stopped = False
        self._scene = Scene()  # the peer's own
        self._shown: Scene | None = None
        self._news: list[News] = []
        self._events: list[Event] = []  # of the latest game, for a player who comes back to it
        self._stand_in: StandIn | None = None

    def do(self, intent: Intent) -> None:
        match intent:
            case _ if self._stopped:
                return
            case Hop(round_trip, heard):
                self.phone.measure(round_trip, heard)
                return
            case SetAway(on):
                if self.phone.asleep and not on:
                    self.phone.hear(self._world.now())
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
            self._news.append(Troubled(Trouble.REMOVED, sent_home=True, by=me.removed_by))
        self._stand_in_if_needed()
        self._show()

    def stop(self, then: Callable[[], object]) -> None:
        self._stopped = True
        self.on_stopping()
        if self._stand_in:
            self._stand_in.stop()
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
        self.peer.navigator.listings.left.clear()  # a saved game may call us back
        self.wish, self.follows = sit, True

    def _is_needed(self) -> bool:
        """It holds its laptop's vote, in a game that somebody else is at or may come back to."""
        session = self.peer.session
        if not (session and session.context.votes and (table := session.context.table)):
            return False
        if not isinstance(session.state, Hosting):
            return True
        others = (m for m in table.people + table.spectators if m.id != session.context.id)
        here = session.state.host.members.attendees
        # Someone who quit has no stand-in after a restart, since they are waited for again.
        return any(m.id in here or not (m.has_left and m.stand_in) for m in others)

    def _leave(self) -> None:
        self.wish, self.phone.left = None, self._is_needed()
        if not self.phone.left:
            self.peer.do(Leave())
            self._scene = self._at_home()
        self.peer.changed()

    def _come_back(self) -> None:
        me, self.released = self._member, False
        if me and me.presence is Presence.REMOVED:
            self._news.append(Troubled(Trouble.REMOVED, sent_home=True, by=me.removed_by))
            return
        self.phone.left = False
        self.phone.hear(self._world.now())
        if self._scene.setup and self._events:
            self._news.append(Happened(self._scene.setup, tuple(self._events), live=False))

    def _stand_in_if_needed(self) -> None:
        """An older host shows itself by dropping our carrier from its table."""
        session, me, table = self.peer.session, self._member, self._scene.table
        ignored = session and session.admitted and me and me.carrier is None
        if ignored and self.phone.away and table and table.phase is Phase.PLAYING:
            self._stand_in = self._stand_in or StandIn(self._world, self.peer.do, table.bot_level)
            self._stand_in.see(self._scene, waits=not self.phone.left)
        elif self._stand_in:
            self._stand_in.stop()
            self._stand_in = None

    def _told(self, scene: Scene, news: tuple[News, ...]) -> None:
        self._scene = scene
        for item in news:
            match item:
                case Happened(events=(Dealt(), *_)):
                    self._events = list(item.events)
                case Happened():
                    self._events += item.events
                case Troubled(Trouble.UNREACHABLE) if self.wish:
                    continue  # the laptop's table is changing host, and we try again
                case Troubled(sent_home=True):
                    self.wish = None
            if not self.phone.left:
                self._news.append(item)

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
        news, self._news = tuple(self._news), []
        if news or scene != self._shown:
            self._shown = scene
            self.tell(scene, news)
