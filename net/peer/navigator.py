"""Where a laptop is, and where it goes next: home, on the way to a table, or in a session."""

from collections import deque
from collections.abc import Callable, Sequence

from msgspec.structs import replace

from net.api.intents import JoinThem, Leave, PlaySolo, Resume, SetProfile, Sit
from net.api.scene import Notification, Problem, ProblemKind
from net.api.write_queue import WriteQueue
from net.context import Context
from net.matchmaking.joining import SearchOutcome, TableLeft, TableSearch
from net.matchmaking.merging import same_name
from net.matchmaking.saved_games import SavedGames
from net.model.actions import AddBot, Deal, SetOption, WantSeat
from net.model.fields import Contact, Endpoint
from net.model.log import GameLog
from net.model.names import clean
from net.model.restoring import BETWEEN_GAMES, SavedTable
from net.peer import outward
from net.peer.earlier_visits import EarlierVisits
from net.peer.session import Session
from net.peer.states import Connected, Ended, Rejoining
from net.wire.dialer import Dialer, RemotePeer
from net.wire.listener import Listener
from net.wire.messages import PeerStatus
from net.wire.peer_io import PeerIO
from net.wire.phone_link import PhoneLink

ABANDONED = 5.0

Destination = Sit | PlaySolo | Resume | Leave | JoinThem


class Navigator:
    def __init__(
        self,
        io: PeerIO,
        store: WriteQueue,
        dialer: Dialer,
        listener: Listener,
        contact: Contact,
        attended: bool,
        phone: PhoneLink | None,
        report: Callable[[Notification], None],
        changed: Callable[[], None],
    ) -> None:
        self.session: Session | None = None
        self.contact = contact
        self.saved_games = SavedGames(store, changed)
        self.recent_callers: deque[Endpoint] = deque(maxlen=8)  # heard from, so worth calling
        self._io, self._store, self._dialer, self._listener = io, store, dialer, listener
        self._attended, self._report, self._changed = attended, report, changed
        self._phone = phone
        self._profile: SetProfile | None = None
        self._joining: TableSearch | None = None
        self._resuming: Resume | None = None  # once the disk has caught up
        self._fallback: TableSearch | None = None  # if nobody of a resumed game answers
        self._last_sit = Sit(spectate=True)
        self._came_to_watch = False  # Going back to a table does not change it.
        self._visits = EarlierVisits(self.saved_games, is_phone=phone is not None)
        self._looking_since = io.now()

    @property
    def on_the_way(self) -> bool:
        return bool(self._joining or self._resuming)

    @property
    def sought(self) -> TableSearch | None:
        """The table that we are looking for, if only to fall back on."""
        return self._joining or self._fallback

    @property
    def awaited(self) -> Sit | None:
        """The table that we are waiting to watch, if anyone may open it."""
        sit = self._joining.sit if self._joining else None
        if not (self._joining and sit and sit.spectate) or sit.address or sit.table_id:
            return None
        is_stale = self._io.now() - self._joining.since > BETWEEN_GAMES
        return replace(sit, back_to=None) if is_stale else sit

    def is_going_to(self, endpoint: Endpoint) -> bool:
        return self._joining is not None and endpoint in self._joining.endpoints

    def introduce(self, profile: SetProfile) -> None:
        self._profile = replace(profile, name=clean(profile.name) or "?")
        if self.session:
            self.session.context.profile = self._profile

    def go(self, destination: Destination) -> None:
        match destination:
            case Sit():
                self.go_home()
                self._last_sit = replace(destination, name=clean(destination.name or "") or None)
                self._joining, back_to = self._joining_for(self._last_sit), destination.back_to
                self._came_to_watch = back_to.came_to_watch if back_to else destination.spectate
                if destination.address and back_to:
                    self._joining.otherwise = replace(self._last_sit, address=None)
            case PlaySolo(bots, rules):
                self.go_home()
                seated = (AddBot(level, exactly=True) for level in bots)
                self._start_session(solo=True).open_table(
                    None, *seated, SetOption("rules", rules), Deal(0)
                )
            case Resume():
                self.go_home()
                self._resuming = destination
                self._open_saved_game()
            case Leave():
                self.go_home()
            case JoinThem() if self.session:
                self._join_them(self.session)
        self._changed()

    def go_to(self, endpoint: Endpoint, spectate: bool) -> None:
        """To the table of another peer on this laptop. If that is lost, we seek what we did."""
        otherwise = None if self._phone else self._watching_again
        self.go_home()
        self._joining = self._joining_for(Sit(address=endpoint, spectate=spectate))
        self._joining.otherwise = otherwise
        self._changed()

    def decide(self) -> None:
        if self.session:
            self.session.consider()
            self._review(self.session)
        if self._store.busy and not self.session:
            return  # where we go may depend on the game that is still being written
        if not self.session:
            wins = (win for remote in self._dialer.remotes for win in remote.status.game_ends)
            self.saved_games.discard_stopped([win for win in wins if win.stopped])
        self._open_saved_game()
        if not self._joining and not self._store.busy:
            for remote in filter(self._calls_us_back, self._dialer.remotes):
                if self._return_to(remote):
                    break
        if self._joining and not self.connected:
            self._join(self._joining)

    @property
    def connected(self) -> bool:
        return self.session is not None and isinstance(self.session.state, Connected)

    def _review(self, session: Session) -> None:
        """Stay in the session, or look for another table, or go home."""
        match session.state:
            case Ended(problem, by):
                saved = session.context.saved or session.context.earlier
                if saved and problem is ProblemKind.REMOVED:
                    self.saved_games.discard_table(saved.table.id)
                self.go_home(Problem(problem, sent_home=True, by=by) if problem else None)
            case Rejoining(sit):
                self._start_again(session.context, sit)
            case _ if session.admitted:
                if (back_to := self._last_sit.back_to) and back_to.was_promised_a_seat:
                    session.send(WantSeat(True))
                self._last_sit = replace(self._last_sit, back_to=None)
                self._joining = self._fallback = None
                self.recent_callers.clear()
            case _ if self._fallback and self._is_abandoned(session, self._fallback):
                self.go(self._fallback.sit)
            case _ if session.adrift and not self._joining:
                self._joining = self._joining_for(self._watching_again)

    def _start_again(self, context: Context, sit: Sit) -> None:
        if sit.table_id:
            self._visits.give_up(context.token)
        sit = self._fallback.sit if self._fallback else sit
        back_to = context.saved or context.earlier or sit.back_to
        self.go(replace(sit, back_to=back_to) if self._attended else sit)

    @property
    def _watching_again(self) -> Sit:
        latest = self.session.context.saved if self.session and self._attended else None
        back_to = latest or self._last_sit.back_to
        return replace(self._last_sit, table_id=None, address=None, spectate=True, back_to=back_to)

    def _is_abandoned(self, session: Session, fallback: TableSearch) -> bool:
        """Nobody of the resumed game answers, and another table has long been waiting."""
        remotes, now, table = self._dialer.remotes, self._io.now(), session.context.table
        if table is None or any(n.status.table == table.id for n in remotes):
            return False
        host = fallback.consider(self._dialer, remotes, now)
        # A latecomer may have restored our table, and be waiting there for this very game.
        if not isinstance(host, RemotePeer) or (self._attended and host.status.is_of(table)):
            return False
        return now - host.since > ABANDONED

    def _open_saved_game(self) -> None:
        resume = self._resuming
        if resume is None or self._store.busy:
            return
        self._resuming = None
        if log := self.saved_games.take(resume.game):
            self._resume(log)
            self._fallback = self._joining_for(resume.otherwise) if resume.otherwise else None
        elif resume.otherwise:
            self.go(resume.otherwise)
        else:
            self._report(Problem(ProblemKind.CANNOT_RESUME, sent_home=True))

    def _calls_us_back(self, remote: RemotePeer) -> bool:
        """Whether we would leave where we are for a game that we have saved at its table."""
        status, session = remote.status, self.session
        if status.table in self.saved_games.left:
            return False
        if session is None:
            return True
        ours, theirs = outward.lonely_lobby(session), status.summary
        return bool(ours and theirs and status.raft and same_name(ours.name, theirs.name))

    def _join_them(self, session: Session) -> None:
        other, context, table = outward.other_table(session), session.context, session.context.table
        if other is None or table is None:
            return
        leaving = TableLeft(table.name, context.game_id, context.token)
        # A new deal against bots only filled the wait, and must not be tomorrow's first offer.
        stopgap = context.game if session.set_aside and len(table.people) == 1 else None
        if stopgap:
            stopgap.close(discard=True)
        self.go_home()
        address = next(iter(other.contact.endpoints), None) if other.phase else None
        if address:  # if they have set out to join us too, our game may yet call us back
            self.saved_games.left.discard(table.id)
        sit = Sit(name=table.name, address=address, spectate=context.spectate)
        self._joining = self._joining_for(sit)
        self._joining.leaving = leaving

    def _joining_for(self, sit: Sit) -> TableSearch:
        return TableSearch(sit, self._io.now(), self._looking_since)

    def _join(self, joining: TableSearch) -> None:
        session, sit, leaving = self.session, joining.sit, joining.leaving
        remotes = session.remotes if session else self._dialer.remotes
        token = leaving.token if leaving else None
        match joining.consider(self._dialer, remotes, self._io.now()):
            case RemotePeer() as host if not (sit.spectate or session) and self._return_to(host):
                if leaving and self.session:  # by itself, a game never follows another branch
                    self.session.follow(host)
            case RemotePeer() as host:
                (session or self._session_at(host.status, sit.spectate, token)).follow(host)
            case SearchOutcome.OPEN if sit.back_to and not session:
                table = self._visits.with_its_win(sit.back_to).table
                self._session_at(PeerStatus(table=table.origin), False, token).restore_table(table)
            case SearchOutcome.OPEN:
                (session or self._start_session(token=token)).open_table(joining.name)
            case SearchOutcome.UNREACHABLE if leaving:  # they may have set out to join us
                self._joining = self._joining_for(replace(sit, address=None))
                self._joining.leaving = leaving
            case SearchOutcome.UNREACHABLE if joining.otherwise:
                self._joining = self._joining_for(joining.otherwise)
            case SearchOutcome.UNREACHABLE:
                detail = "{}:{}".format(*sit.address) if sit.address else ""
                self.go_home(Problem(ProblemKind.UNREACHABLE, detail, sent_home=True))

    def _return_to(self, remote: RemotePeer) -> bool:
        """Resume the game that we have saved at this neighbour's table, if there is one."""
        profile = self._profile
        if log := profile and self.saved_games.take_game_at(remote.status, profile.name):
            self._resume(log)
            self.recent_callers.append(remote.endpoint)
        return bool(log)

    def _resume(self, log: GameLog) -> None:
        self.go_home()
        visits = [saved for saved in self.saved_games.tables if saved.token == log.opened.token]
        self._came_to_watch = any(saved.came_to_watch for saved in visits)
        session = self._start_session(log=log, solo=log.opened.solo, visits=visits)
        session.resume(gather=self._attended)

    def _session_at(self, there: PeerStatus, spectate: bool, token: bytes | None) -> Session:
        """With the token that this player had there before, so that the table knows them."""
        visits = self._visits.at(there, name := self._profile.name if self._profile else "?")
        token = token or self._visits.token_for(there, name, spectate, visits)
        return self._start_session(spectate, token=token, visits=visits)

    def _start_session(
        self,
        spectate: bool = False,
        solo: bool = False,
        log: GameLog | None = None,
        token: bytes | None = None,
        visits: Sequence[SavedTable] = (),
    ) -> Session:
        token = log.opened.token if log else token or self._io.rng.randbytes(16)
        context = Context(
            io=self._io,
            store=self._store,
            profile=self._profile or SetProfile(log.opened.name if log else "?"),
            contact=self.contact,
            token=token,
            tell=self._report,
            changed=self._changed,
            earlier_ids=self.saved_games.ids,
            earlier=visits[0] if visits else self._last_sit.back_to,
            spectate=spectate,
            came_to_watch=self._came_to_watch,
            solo=solo,
            phone=self._phone,
            log=log,
        )
        self.session = Session(context, self._dialer, self._listener)
        self._changed()
        return self.session

    def go_home(self, problem: Problem | None = None) -> None:
        session, self.session = self.session, None
        self._joining = self._fallback = self._resuming = None
        if session:
            session.leave()
            if session.context.table:
                self.saved_games.left.add(session.context.table.id)
            self.saved_games.reload()
            self._looking_since = self._io.now()
        if problem:
            self._report(problem)
