"""One laptop, with no sockets or clock of its own: intents and messages in, scenes out."""

from collections import deque
from collections.abc import Callable

from msgspec.structs import replace

from net.api.intents import (
    Discard,
    GoOnWithout,
    Intent,
    JoinThem,
    Leave,
    Painted,
    PlaySolo,
    Resume,
    SetProfile,
    Sit,
    SlapKey,
)
from net.api.scene import News, Scene, Trouble, Troubled
from net.api.store import Store
from net.api.write_queue import Background, WriteQueue, at_once
from net.context import Context
from net.matchmaking.joining import Joining, Leaving, Outcome
from net.matchmaking.listings import Listings
from net.matchmaking.merging import same_name
from net.model.actions import Deal, Message
from net.model.log import GameLog
from net.model.names import clean
from net.model.table import Contact, Endpoint, new_id
from net.peer import status
from net.peer.session import Session
from net.peer.states import Connected, Ended, Rejoining
from net.wire.connection import Connection, Incoming, Outgoing
from net.wire.dialer import Dialer, Neighbour
from net.wire.frames import Offence
from net.wire.listener import Listener
from net.wire.messages import OLDEST_VERSION, VERSION, Farewell, Hello, Join, Notice, Relocate
from net.wire.world import Alarms, Pipe, World

Tell = Callable[[Scene, tuple[News, ...]], None]

# How often waits are looked at again, when nothing else happens.
SEEKING_TICK, IDLE_TICK = 0.1, 0.5
ABANDONED = 5.0


class Peer:
    def __init__(
        self,
        world: World,
        store: Store,
        contact: Contact,
        tell: Tell,
        attended: bool = True,
        background: Background = at_once,
    ) -> None:
        """`attended` means that a person is there to choose whether to wait for the others.

        Saved games are written in the `background`.
        """
        self.process = new_id(world.dice)
        self.session: Session | None = None
        self._world, self._contact, self._tell = world, contact, tell
        self._store = WriteQueue(store, background, self._changed)
        self._attended = attended
        self._alarms = Alarms(world)
        self._profile: SetProfile | None = None
        self._joining: Joining | None = None
        self._resuming: Resume | None = None  # once the disk has caught up
        self._fallback: Joining | None = None  # if nobody of a resumed game answers
        self._last_sit = Sit(spectate=True)
        self._listings = Listings(self._store, self._changed)
        self._found: list[Endpoint] = []
        self._table_mates: deque[Endpoint] = deque(maxlen=8)  # heard from, so worth calling
        self._mismatched: set[str] = set()
        self._looking_since = world.now()
        self._news: list[News] = []
        self._scene: Scene | None = None
        self.listener = Listener(world, self._hello)
        self.listener.on_message = self._heard
        self.listener.on_closed = lambda caller, why: self._check_version(
            caller, caller.address, why
        )
        self._dialer = Dialer(world, self._hello)
        self._dialer.on_change = self._changed
        self._dialer.on_message = self._heard
        self._dialer.on_failure = self._call_failed
        self._changed()

    def do(self, intent: Intent) -> None:
        session = self.session
        match intent:
            case SetProfile(name, child):
                self._profile = SetProfile(clean(name) or "?", child)
                if session:
                    session.context.profile = self._profile
            case Sit():
                self._go_home()
                sit = replace(intent, name=clean(intent.name or "") or None)
                self._joining = self._joining_for(sit)
                self._last_sit = sit
            case PlaySolo():
                self._go_home()
                self._start_session(solo=True).open_table(None, then=Deal(0))
            case Resume():
                self._go_home()
                self._resuming = intent
                self._open_saved_game()
            case Discard(game):
                self._store.when_written(lambda: self._listings.discard(game))
            case Leave():
                self._go_home()
            case _ if session is None:
                pass
            case GoOnWithout():
                shown = self._scene and self._scene.waiting
                session.go_on(shown.way_out if shown else None)
            case JoinThem():
                self._join_them(session)
            case Painted(race, at):
                session.playback.painted(race, at)
            case SlapKey(at):
                if slap := session.playback.press(at):
                    session.send(slap)
            case _:
                session.send(intent)
                return
        self._changed()

    def accept(self, pipe: Pipe) -> None:
        self.listener.accept(pipe)

    def found(self, endpoints: list[Endpoint]) -> None:
        """Every endpoint that discovery knows of, newest first."""
        self._found = endpoints
        if endpoints:
            self._dialer.hurry(endpoints[0])
        self._changed()

    def relocate(self, contact: Contact) -> None:
        self._contact = contact
        if self.session:
            self.session.context.contact = contact
            self.session.send(Relocate(contact))
        self._changed()

    def report(self, news: News) -> None:
        self._news.append(news)
        self._changed()

    def stop(self, then: Callable[[], object] = lambda: None) -> None:
        """`then` is called once all is written, and the last goodbye said."""
        self._alarms.stop()
        if self.session:
            self.session.leave()
        self._dialer.watch([])
        self._store.when_written(self.listener.close)  # an heir may be waiting for our vote
        self._store.when_written(then)

    def _hello(self) -> Hello:
        table = self.session and self.session.context.table
        return Hello(
            version=VERSION,
            oldest=OLDEST_VERSION,
            process=self.process,
            port=self._contact.port,
            table=table.id if table else None,
        )

    def _joining_for(self, sit: Sit) -> Joining:
        return Joining(sit, self._world.now(), self._looking_since)

    def _changed(self) -> None:
        self._alarms.ensure("settle", 0, self._settle)

    def _settle(self) -> None:
        """Runs once after any number of changes: decide, then tell the network and the screen."""
        self._decide()
        looking = self.session is None or status.is_looking(self.session)
        self._dial(looking)
        self._announce(looking)
        self._set_tick(looking)
        self._show()

    def _decide(self) -> None:
        if self.session:
            self.session.consider()
            self._review(self.session)
        if self._store.busy and not self.session:
            return  # where we go may depend on the game that is still being written
        self._open_saved_game()
        if not self._joining and not self._store.busy:
            for neighbour in filter(self._calls_us_back, self._dialer.neighbours):
                if self._return_to(neighbour):
                    break
        if self._joining and not self._connected:
            self._join(self._joining)

    def _open_saved_game(self) -> None:
        resume = self._resuming
        if resume is None or self._store.busy:
            return
        self._resuming = None
        if log := self._listings.take(resume.game):
            self._resume(log)
            self._fallback = self._joining_for(resume.otherwise) if resume.otherwise else None
        elif resume.otherwise:
            self.do(resume.otherwise)
        else:
            self.report(Troubled(Trouble.CANNOT_RESUME, sent_home=True))

    def _calls_us_back(self, neighbour: Neighbour) -> bool:
        """Whether we would leave where we are for a game that we have saved at its table."""
        notice, session = neighbour.notice, self.session
        if notice.table in self._listings.left:
            return False
        if session is None:
            return True
        ours, theirs = session.lonely_lobby, notice.poster or notice.waiting
        return bool(ours and theirs and notice.standing and same_name(ours.name, theirs.name))

    def _dial(self, looking: bool) -> None:
        session, joining = self.session, self._joining or self._fallback
        endpoints = list(joining.endpoints if joining else [])
        endpoints += status.acquaintances(session) if session else self._listings.endpoints
        endpoints += [*self._table_mates, *self._found] if looking else []
        self._dialer.watch(endpoints, quietly=not looking)

    def _announce(self, looking: bool) -> None:
        session, wins = self.session, self._listings.wins
        game = session and session.context.game
        notice = status.notice_of(session, wins) if session else Notice(wins=wins)
        key = game.opened.key if game else b""
        self.listener.announce(notice, key)
        self._dialer.announce(notice, key)
        self._world.discover(looking, status.advert_of(session) if session else None)

    def _set_tick(self, looking: bool) -> None:
        if self._joining or self._fallback or (self.session and looking):
            self._alarms.set("tick", IDLE_TICK if self._connected else SEEKING_TICK, self._settle)

    def _show(self) -> None:
        scene = Scene(addresses=self._contact.addresses, port=self._contact.port)
        scene = status.scene_of(self.session, scene) if self.session else scene
        if scene.table is None:
            scene = replace(scene, joining=bool(scene.joining or self._joining or self._resuming))
            scene = self._listings.shown_in(scene, self._dialer.neighbours)
        news, self._news = (*self._news, *self._store.troubles()), []
        if news or scene != self._scene:
            self._scene = scene
            self._tell(scene, news)

    @property
    def _connected(self) -> bool:
        return self.session is not None and isinstance(self.session.state, Connected)

    def _review(self, session: Session) -> None:
        """Stay in the session, or look for another table, or go home."""
        match session.state:
            case Ended(trouble, by):
                self._go_home(Troubled(trouble, sent_home=True, by=by) if trouble else None)
            case Rejoining(sit):
                self.do(self._fallback.sit if self._fallback else sit)
            case _ if session.admitted:
                self._joining = self._fallback = None
                self._table_mates.clear()
            case _ if self._fallback and self._is_abandoned(session, self._fallback):
                self.do(self._fallback.sit)
            case _ if session.adrift and not self._joining:
                again = replace(self._last_sit, table_id=None, address=None, spectate=True)
                self._joining = self._joining_for(again)

    def _is_abandoned(self, session: Session, fallback: Joining) -> bool:
        """Nobody of the resumed game answers, and another table has long been waiting."""
        neighbours, now, table = self._dialer.neighbours, self._world.now(), session.context.table
        if table is None or any(n.notice.table == table.id for n in neighbours):
            return False
        host = fallback.consider(self._dialer, neighbours, now)
        return isinstance(host, Neighbour) and now - host.since > ABANDONED

    def _join_them(self, session: Session) -> None:
        other, context, table = session.other_table, session.context, session.context.table
        if other is None or table is None:
            return
        leaving = Leaving(
            table.name, context.game.setup.id if context.game else None, context.token
        )
        # A new deal against bots only filled the wait, and must not be tomorrow's first offer.
        stopgap = context.game if session.set_aside and len(table.people) == 1 else None
        if stopgap:
            stopgap.close(discard=True)
        self._go_home()
        address = next(iter(other.contact.endpoints), None) if other.phase else None
        if address:  # if they have set out to join us too, our game may yet call us back
            self._listings.left.discard(table.id)
        sit = Sit(name=table.name, address=address, spectate=context.spectate)
        self._joining = self._joining_for(sit)
        self._joining.leaving = leaving

    def _join(self, joining: Joining) -> None:
        session, sit, leaving = self.session, joining.sit, joining.leaving
        neighbours = session.neighbours if session else self._dialer.neighbours
        token = leaving.token if leaving else None
        match joining.consider(self._dialer, neighbours, self._world.now()):
            case Neighbour() as host if not (sit.spectate or session) and self._return_to(host):
                if leaving and self.session:  # by itself, a game never follows another branch
                    self.session.follow(host)
            case Neighbour() as host:
                (session or self._start_session(sit.spectate, token=token)).follow(host)
            case Outcome.OPEN:
                (session or self._start_session(token=token)).open_table(sit.name)
            case Outcome.UNREACHABLE if leaving:  # they may have set out to join us
                self._joining = self._joining_for(replace(sit, address=None))
                self._joining.leaving = leaving
            case Outcome.UNREACHABLE:
                detail = "{}:{}".format(*sit.address) if sit.address else ""
                self._go_home(Troubled(Trouble.UNREACHABLE, detail, sent_home=True))

    def _return_to(self, neighbour: Neighbour) -> bool:
        """Resume the game that we have saved at this neighbour's table, if there is one."""
        profile = self._profile
        if log := profile and self._listings.take_game_at(neighbour.notice, profile.name):
            self._resume(log)
            self._table_mates.append(neighbour.endpoint)
        return bool(log)

    def _resume(self, log: GameLog) -> None:
        self._go_home()
        self._start_session(log=log, solo=log.opened.solo).resume(gather=self._attended)

    def _start_session(
        self,
        spectate: bool = False,
        solo: bool = False,
        log: GameLog | None = None,
        token: bytes | None = None,
    ) -> Session:
        context = Context(
            world=self._world,
            store=self._store,
            profile=self._profile or SetProfile(log.opened.name if log else "?"),
            contact=self._contact,
            token=log.opened.token if log else token or self._world.dice.randbytes(16),
            tell=self.report,
            changed=self._changed,
            earlier_ids=self._listings.ids,
            spectate=spectate,
            solo=solo,
            log=log,
        )
        self.session = Session(context, self._dialer, self.listener)
        self._changed()
        return self.session

    def _go_home(self, trouble: Troubled | None = None) -> None:
        session, self.session = self.session, None
        self._joining = self._fallback = self._resuming = None
        if session:
            session.leave()
            if session.context.table:
                self._listings.left.add(session.context.table.id)
            self._listings.reload()
            self._looking_since = self._world.now()
        if trouble:
            self.report(trouble)

    def _heard(self, connection: Connection, message: Message) -> None:
        table = self.session and self.session.context.table
        if isinstance(message, Hello):
            if (
                table
                and message.table == table.id
                and isinstance(connection, Incoming)
                and not connection.inner
            ):
                endpoint = (connection.address, message.port)
                if endpoint not in self._table_mates:
                    self._table_mates.append(endpoint)
                self._dialer.hurry(endpoint)
                self._changed()
        elif self.session:
            self.session.heard(connection, message)
        elif isinstance(message, Join):
            raise Offence(Farewell.NOT_HOSTING)

    def _call_failed(self, endpoint: Endpoint, reason: Farewell) -> None:
        asked_for = self._joining is not None and endpoint in self._joining.endpoints
        self._check_version(Outgoing, endpoint[0], reason, asked_for)

    def _check_version(
        self, side: Incoming | type[Outgoing], address: str, reason: Farewell, fatal: bool = False
    ) -> None:
        if reason not in (side.WE_ARE_OLD, side.THEY_ARE_OLD):
            return
        ours = reason is side.WE_ARE_OLD
        trouble = Trouble.WE_MUST_UPDATE if ours else Trouble.THEY_MUST_UPDATE
        if fatal:
            self._go_home(Troubled(trouble, address, sent_home=True))
        elif address not in self._mismatched:
            self.report(Troubled(trouble, address))
        self._mismatched.add(address)
