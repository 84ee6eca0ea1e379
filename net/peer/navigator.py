"""Where a laptop is, and where it goes next.

The states, and every transition between them:

    any      -> Home       The player leaves, or is sent home with a reason.
    any      -> Finding    The player asks for a table, or a session has to start again.
    any      -> Resuming   The player asks for a saved game.
    any      -> AtTable    The player starts a game alone, or a saved game's table is heard of.
    Finding  -> AtTable    A table answers, or we open or restore one.
    Resuming -> AtTable    The saved game has been opened.
"""

from collections import deque
from collections.abc import Callable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from net.api.intents import JoinThem, Leave, PlaySolo, Resume, SetProfile, Sit
from net.api.scene import Notification, Problem, ProblemKind
from net.api.write_queue import WriteQueue
from net.context import Context, Identity
from net.matchmaking.joining import SearchOutcome, TableLeft, TableSearch
from net.matchmaking.saved_games import SavedGames
from net.model.actions import Deal, SetOption, WantSeat
from net.model.fields import Contact, Endpoint, new_id
from net.model.log import GameLog
from net.model.names import clean, same_name
from net.model.restoring import SavedTable
from net.peer import session_status
from net.peer.earlier_visits import EarlierVisits, Tokens
from net.peer.session import Session
from net.peer.states import Connected, Ended, Rejoining
from net.wire.dialer import Dialer, RemotePeer
from net.wire.listener import Listener
from net.wire.messages import PeerStatus
from net.wire.peer_io import PeerIO

# A resumed game of which nobody answers is left once another table has answered for this long.
ABANDONED = 5.0

Destination = Sit | PlaySolo | Resume | Leave | JoinThem


class Home(Struct, frozen=True):
    """The laptop lists the tables that answer, and the games that it has saved."""


class Finding(Struct, frozen=True):
    """The laptop is looking for the table that its player asked for."""

    search: TableSearch


class Resuming(Struct, frozen=True):
    """The laptop will open a saved game as soon as its disk has finished writing."""

    resume: Resume


class AtTable(Struct, frozen=True):
    """The laptop has a session. Both searches end when a host admits that session."""

    session: Session
    search: TableSearch | None = None  # It goes on, in case the host that we call refuses us.
    fallback: TableSearch | None = None  # Where to go if nobody of a resumed game answers.


class Navigator:
    """Starts and ends sessions. A `Session` decides by itself which host of its table to follow."""

    def __init__(
        self,
        io: PeerIO,
        store: WriteQueue,
        dialer: Dialer,
        listener: Listener,
        contact: Contact,
        attended: bool,
        phone_wants_a_seat: Callable[[], bool],
        report: Callable[[Notification], None],
        changed: Callable[[], None],
        redraw: Callable[[], None],
    ) -> None:
        self.state: Home | Finding | Resuming | AtTable = Home()
        self.contact, self.saved_games = contact, SavedGames(store, changed)
        # Addresses at which we have just heard from laptops of our table, to keep calling.
        self.recently_heard: deque[Endpoint] = deque(maxlen=8)
        self._io, self._store, self._dialer, self._listener = io, store, dialer, listener
        self._attended, self._phone_wants_a_seat = attended, phone_wants_a_seat
        self._report, self._changed, self._redraw = report, changed, redraw
        self._profile: SetProfile | None = None
        self._last_sit = Sit(spectate=True)
        self._came_to_watch = False  # This stays as it was when we go back to a saved table.
        self._visits = EarlierVisits(self.saved_games, io.rng)
        self._looking_since = io.now()

    @property
    def session(self) -> Session | None:
        return self.state.session if isinstance(self.state, AtTable) else None

    @property
    def connected(self) -> bool:
        return self.session is not None and isinstance(self.session.state, Connected)

    @property
    def on_the_way(self) -> bool:
        return isinstance(self.state, Resuming) or self._search is not None

    @property
    def sought(self) -> TableSearch | None:
        """The table that we are looking for, even if it is only a fallback."""
        return self._search or (self.state.fallback if isinstance(self.state, AtTable) else None)

    def is_going_to(self, endpoint: Endpoint) -> bool:
        return self._search is not None and endpoint in self._search.endpoints

    def introduce(self, profile: SetProfile) -> None:
        before, self._profile = self._profile, profile.cleaned()
        if self.session:
            self.session.context.profile = self._profile
        elif before and before.owner != profile.owner:
            self.saved_games.reload()  # The new player may have left a game alone on a phone.

    def go(self, destination: Destination) -> None:
        match destination:
            case Sit(back_to=back_to):
                self.go_home()
                sit = replace(destination, name=clean(destination.name or "") or None)
                self._last_sit, self.state = sit, Finding(search := self._search_for(sit))
                self._came_to_watch = back_to.came_to_watch if back_to else sit.spectate
                if sit.address and back_to:
                    search.otherwise = replace(sit, address=None)
            case PlaySolo(level, rules):
                self.go_home()
                session = self._start_session(Tokens(self._io.rng.randbytes(16)), solo=True)
                session.send_once_admitted(SetOption("rules", rules), Deal(0))
                session.open_table(None, level=level)
            case Resume():
                self.go_home()
                self.state = Resuming(destination)
                self._open_saved_game(destination)
            case Leave():
                self.go_home()
            case JoinThem() if self.session:
                self._join_them(self.session)
        self._changed()

    def go_home(self, problem: Problem | None = None) -> None:
        session, self.state = self.session, Home()
        if session:
            session.leave()
            if session.context.table:
                self.saved_games.left.add(session.context.table.id)
            self.saved_games.reload()
            self._looking_since = self._io.now()
        if problem:
            self._report(problem)

    def decide(self) -> None:
        """Make any transition that the other laptops and the time now call for."""
        if isinstance(state := self.state, AtTable):
            state.session.consider()
            self._review(state)
        if self.session is None:
            if self._store.busy:
                return  # Where we go may depend on a game that is still being written.
            ends = (end for remote in self._dialer.remotes for end in remote.status.game_ends)
            self.saved_games.discard_stopped([end for end in ends if end.stopped])
        if isinstance(self.state, Resuming):
            self._open_saved_game(self.state.resume)
        if not (self._search or self._store.busy):
            for remote in filter(self._may_call_us_back, self._dialer.remotes):
                if self._return_to(remote):
                    break
        if self._search and not self.connected:
            self._continue_search(self._search)

    @property
    def _search(self) -> TableSearch | None:
        return self.state.search if isinstance(self.state, Finding | AtTable) else None

    def _search_for(self, sit: Sit) -> TableSearch:
        return TableSearch(sit, self._io.now(), self._looking_since)

    def _review(self, state: AtTable) -> None:
        """Stay in the session, or look for another table, or go home."""
        session, fallback = state.session, state.fallback
        context = session.context
        latest_copy = context.copy.saved or context.identity.earlier_visit
        match session.state:
            case Ended(problem):
                if latest_copy and problem and problem.kind is ProblemKind.REMOVED:
                    self.saved_games.discard_table(latest_copy.table.id)
                self.go_home(problem)
            case Rejoining(sit):
                if sit.table_id:  # Our token has a seat there, but we have lost its share.
                    self._visits.give_up(context.identity.token)
                sit = fallback.sit if fallback else sit
                self.go(replace(sit, back_to=latest_copy or sit.back_to) if self._attended else sit)
            case _ if session.admitted:
                if (back_to := self._last_sit.back_to) and back_to.was_promised_a_seat:
                    session.send(WantSeat(True))
                self._last_sit = replace(self._last_sit, back_to=None)
                self.state = AtTable(session)
                self.recently_heard.clear()
            case _ if fallback and self._is_abandoned(session, fallback):
                self.go(fallback.sit)
            case _ if session.table_is_gone and not state.search:
                back_to = (context.copy.saved if self._attended else None) or self._last_sit.back_to
                anywhere = replace(self._last_sit, table_id=None, address=None)
                search = self._search_for(replace(anywhere, spectate=True, back_to=back_to))
                self.state = replace(state, search=search)

    def _is_abandoned(self, session: Session, fallback: TableSearch) -> bool:
        """Nobody of the resumed game answers, and another table has long been waiting."""
        remotes, now, table = self._dialer.remotes, self._io.now(), session.context.table
        if table is None or any(remote.status.table == table.id for remote in remotes):
            return False
        host = fallback.consider(self._dialer, remotes, now, self._phone_wants_a_seat())
        # A latecomer may have restored our table, and be waiting there for this very game.
        if not isinstance(host, RemotePeer) or (self._attended and host.status.is_of(table)):
            return False
        return now - host.since > ABANDONED

    def _open_saved_game(self, resume: Resume) -> None:
        if self._store.busy:
            return
        if log := self.saved_games.take(resume.game):
            fallback = self._search_for(resume.otherwise) if resume.otherwise else None
            self.state = AtTable(self._resume(log), fallback=fallback)
        elif resume.otherwise:
            self.go(resume.otherwise)
        else:
            self.go_home(Problem(ProblemKind.CANNOT_RESUME, sent_home=True))

    def _may_call_us_back(self, remote: RemotePeer) -> bool:
        """Whether we would leave where we are for a game that we have saved at its table."""
        status, session = remote.status, self.session
        if status.table in self.saved_games.left:
            return False
        if session is None:
            return True
        ours, theirs = session_status.unjoined_new_table(session), status.summary
        return bool(ours and theirs and status.raft and same_name(ours.name, theirs.name))

    def _join_them(self, session: Session) -> None:
        other, context, table = (
            session_status.other_table(session),
            session.context,
            session.context.table,
        )
        if other is None or table is None:
            return
        leaving = TableLeft(table.name, context.game_id, context.identity.token)
        if context.game and session.set_aside and len(table.people) == 1:
            # This game against bots only filled the wait, so home must not offer it tomorrow.
            context.game.close(discard=True)
        self.go_home()
        address = next(iter(other.contact.endpoints), None) if other.phase else None
        if address:  # If they have set out to join us too, our own game may still call us back.
            self.saved_games.left.discard(table.id)
        search = self._search_for(Sit(name=table.name, address=address, spectate=context.spectate))
        search.leaving, self.state = leaving, Finding(search)

    def _continue_search(self, search: TableSearch) -> None:
        session, sit, leaving = self.session, search.sit, search.leaving
        remotes = session.remotes if session else self._dialer.remotes
        token = leaving.token if leaving else None
        match search.consider(self._dialer, remotes, self._io.now(), self._phone_wants_a_seat()):
            case RemotePeer() as host if not session and self._return_to(host, sit):
                if leaving and self.session:  # Unless it is told to, a session joins no fork.
                    self.session.follow(host)
            case RemotePeer() as host:
                (session or self._session_at(host.status, sit.spectate, token)).follow(host)
            case SearchOutcome.OPEN if session and sit.spectate:
                self.go(sit)  # The table that we watched has gone, and a phone of ours wants one.
            case SearchOutcome.OPEN if search.back_to and not session:
                table = self._visits.with_finished_game(search.back_to).table
                there = PeerStatus(origin=table.origin)
                self._session_at(there, sit.spectate, token).restore_table(table)
            case SearchOutcome.OPEN:
                id = new_id(self._io.rng)
                session = session or self._session_at(PeerStatus(table=id), sit.spectate, token)
                session.open_table(search.name, id)
            case SearchOutcome.UNREACHABLE if leaving or search.otherwise:
                # Those whom we are joining may have set out to join us, so we look by name.
                following = self._search_for(search.otherwise or replace(sit, address=None))
                following.leaving = leaving
                self.state = AtTable(session, following) if session else Finding(following)
            case SearchOutcome.UNREACHABLE:
                detail = "{}:{}".format(*sit.address) if sit.address else ""
                self.go_home(Problem(ProblemKind.UNREACHABLE, detail, sent_home=True))

    def _return_to(self, remote: RemotePeer, sit: Sit | None = None) -> bool:
        """Resume the game that we have saved at that laptop's table, if there is one.

        Someone who asks only to watch resumes only a game that the laptop holds for its phones.
        """
        if self._profile is None:
            return False
        player = None if sit and sit.spectate else self._profile
        if log := self.saved_games.take_game_at(remote.status, player):
            session = self._resume(log)
            self.recently_heard.append(remote.endpoint)
            if sit and not sit.spectate and log.seat is None:
                session.send_once_admitted(WantSeat(True))
        return bool(log)

    def _resume(self, log: GameLog) -> Session:
        self.go_home()
        visits = [saved for saved in self.saved_games.tables if saved.token == log.opened.token]
        self._came_to_watch = any(saved.came_to_watch for saved in visits)
        me = log.table.member(log.me)
        spectate = log.seat is None and not (me and me.wants_seat)
        session = self._start_session(
            Tokens(log.opened.token), spectate, log.opened.solo, log, visits
        )
        session.resume(wait_for_everyone=self._attended)
        return session

    def _session_at(self, there: PeerStatus, spectate: bool, token: bytes | None) -> Session:
        """Start a session with the token that this player had there, so that they are known."""
        player = self._profile or SetProfile("?")
        visits = self._visits.at(there, player)
        same_role_first = sorted(visits, key=lambda saved: saved.watching != spectate)
        origin = there.origin or there.table or ""
        running_game = there.raft.commitment if there.raft else None
        tokens = self._visits.tokens_for(player, origin, same_role_first, running_game)
        return self._start_session(Tokens(token) if token else tokens, spectate, visits=visits)

    def _start_session(
        self,
        tokens: Tokens,
        spectate: bool = False,
        solo: bool = False,
        log: GameLog | None = None,
        visits: Sequence[SavedTable] = (),
    ) -> Session:
        profile = self._profile or SetProfile(log.opened.name if log else "?")
        identity = Identity(
            token=tokens.own,
            other_tokens=tokens.others,
            name=profile.name,
            owner=profile.owner,
            earlier_visit=visits[0] if visits else self._last_sit.back_to,
            came_to_watch=self._came_to_watch,
            solo=solo,
        )
        context = Context(
            io=self._io,
            store=self._store,
            tell=self._report,
            changed=self._changed,
            redraw=self._redraw,
            identity=identity,
            profile=profile,
            contact=self.contact,
            spectate=spectate,
            earlier_tokens=lambda there: [
                saved.token for saved in self.saved_games.hold_tables(there, profile)
            ],
            log=log,
        )
        session = Session(context, self._dialer, self._listener, self._phone_wants_a_seat)
        self.state = AtTable(session, self._search)
        self._changed()
        return session
