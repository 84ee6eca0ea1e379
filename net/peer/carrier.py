"""A laptop's own peer and those that it carries for phones, kept at one table."""

from collections.abc import Callable
from functools import partial

from net.api.intents import Intent, JoinThem, Sit
from net.api.store import Store
from net.api.write_queue import Background
from net.model.actions import Action
from net.model.fields import Contact, Endpoint
from net.peer import outward
from net.peer.peer import Peer, Tell
from net.peer.phone_peer import PhonePeer
from net.peer.states import Electing, Hosting
from net.wire.peer_io import Found, PeerIO, Timers
from net.wire.phone_link import PhoneLink

APART = 2.5  # a merge, or a saved game, is given this long to bring them together by itself
TICK = 0.25


class Carrier:
    def __init__(self, io: PeerIO, own: Peer, attended: bool) -> None:
        self.own = own
        self.carried: list[PhonePeer] = []
        self._io, self._attended = io, attended
        self._timers = Timers(io)
        self._found: Found = {}
        self._known: dict[Peer, Found] = {}  # what each was last given to call
        self._apart_since: dict[Peer, float] = {}
        self._stopping = 0  # peers that have yet to say their last goodbye
        self._when_stopped: Callable[[], object] = lambda: None
        own.on_settled = self._changed

    def carry(
        self, io: PeerIO, store: Store, port: int, tell: Tell, background: Background
    ) -> PhonePeer:
        contact, phone = Contact(self.own.navigator.contact.addresses, port), PhoneLink(self._id)
        carried = PhonePeer(io, store, contact, tell, self._attended, background, phone)
        carried.peer.on_settled = partial(self._settled, carried)
        carried.on_join_them = partial(self._asked_to_join_them, carried)
        self.carried.append(carried)
        return carried

    def take_back(self, store: Store, tell: Tell) -> PhonePeer | None:
        """One that was released, and has stayed for its vote: it still has the saved game open."""
        carried = next((c for c in self.carried if c.released and c.store is store), None)
        if carried:
            carried.released, carried.tell = False, tell
            carried.show_afresh()
        return carried

    def do(self, intent: Intent) -> None:
        """For the laptop's own peer."""
        session = self.own.session
        if isinstance(intent, JoinThem) and session and outward.other_table(session):
            self._join_them()
        else:
            self.own.do(intent)

    def dealer(self, id: str) -> Callable[[Action], None] | None:
        """A way to deal in the name of this member, if we carry it."""
        peers = (carried.peer for carried in self.carried)
        return next((p.do for p in peers if p.session and p.session.context.id == id), None)

    def found(self, found: Found) -> None:
        self._found = found
        self._known.clear()  # even the same again is a sign of life
        self._introduce()

    def relocate(self, addresses: tuple[str, ...]) -> None:
        for peer in self._peers:
            peer.relocate(Contact(addresses, peer.navigator.contact.port))

    def stop(self, then: Callable[[], object] = lambda: None) -> None:
        """`then` is called once all is written, and the last goodbye said."""
        self._timers.stop()
        for session in filter(None, (peer.session for peer in self._peers)):
            if isinstance(session.state, Hosting):
                session.state.host.members.see_off(session.context.id)
        self._stopping += 1
        self._when_stopped = then
        for carried in list(self.carried):
            self._drop(carried)
        self.own.stop(self._stopped)

    @property
    def _id(self) -> str:
        """With no table yet, any id will do that its phones share."""
        return self.own.session.context.id if self.own.session else self.own.process

    @property
    def _peers(self) -> list[Peer]:
        return [self.own, *(carried.peer for carried in self.carried)]

    @property
    def _followers(self) -> list[PhonePeer]:
        return [carried for carried in self.carried if carried.follows and not carried.phone.left]

    @property
    def _awaited(self) -> Sit | None:
        """The table that the laptop would watch, if it has none."""
        session = self.own.session
        if session and session.deserted and session.context.spectate and session.context.table:
            back_to = session.context.saved if self._attended else None
            return Sit(name=session.context.table.name, spectate=True, back_to=back_to)
        return None if session else self.own.navigator.awaited

    def _settled(self, carried: PhonePeer) -> None:
        carried.review()
        self._changed()

    def _changed(self) -> None:
        if self.carried:
            self._timers.ensure("consider", 0, self._consider)

    def _consider(self) -> None:
        for carried in list(self.carried):
            if carried.released and not carried.phone.left:
                self._drop(carried)
            elif carried.phone.carrier != self._id:
                carried.phone.carrier = self._id
                carried.peer.changed()
        self._introduce()
        apart, self._apart_since = self._apart_since, {}
        self._bring_laptop(apart)
        for carried in self._followers:
            self._bring_phone(carried, apart)
        for carried in self.carried:
            carried.about_to_move = carried.peer in self._apart_since
        self._agree_for_the_away()
        self._discard_won_games()
        if self._apart_since or any(carried.wish for carried in self.carried):
            self._timers.set("tick", TICK, self._consider)

    def _introduce(self) -> None:
        """They need no discovery to find each other. A phone at home looks no further."""
        known, self._known = self._known, {}
        for peer in self._peers:
            busy = peer is self.own or peer.session or peer.navigator.on_the_way
            others = (other for other in self._peers if other is not peer)
            hostless_peers: Found = {
                _endpoint(o): None for o in others if o.session or peer.session
            }
            found = [*self._found.items()] if busy else []
            self._known[peer] = dict(found[:1]) | hostless_peers | dict(found[1:]) | hostless_peers
            if self._known[peer] != known.get(peer):
                peer.found(self._known[peer])

    def _bring_laptop(self, apart: dict[Peer, float]) -> None:
        """One that only watches goes to its phones, if it has no table or they have a game."""
        session, phones = self.own.session, [c.peer for c in self.carried if c.follows]
        if self._awaited:
            there = next(filter(_is_admitted, phones), None)
        elif session and session.admitted and session.context.spectate:
            playing = [peer for peer in phones if _is_admitted(peer) and _has_game(peer)]
            together = any(_table_of(peer) == _table_of(self.own) for peer in playing)
            lasting = playing and not together and self._has_lasted(self.own, apart)
            there = playing[0] if lasting else None
        else:
            return
        if there:
            self.own.navigator.go_to(_endpoint(there), spectate=True)

    def _bring_phone(self, carried: PhonePeer, apart: dict[Peer, float]) -> None:
        peer, ours = carried.peer, self.own.session
        if carried.wish and not (peer.session or peer.navigator.on_the_way):
            self._seat(peer, carried.wish.spectate)
        elif peer.session and ours and ours.admitted and not ours.context.solo:
            visits = ours.context.spectate and _has_game(peer)
            elsewhere = _table_of(peer) not in (None, _table_of(self.own))
            if elsewhere and not visits and self._has_lasted(peer, apart):
                carried.wish = Sit(spectate=peer.session.context.spectate)
                self._seat(peer, carried.wish.spectate)

    def _seat(self, peer: Peer, spectate: bool) -> None:
        """At the laptop's table. The first phone opens the one that the laptop is waiting for."""
        session, awaited = self.own.session, self._awaited
        if session and session.admitted and not session.context.solo:
            peer.navigator.go_to(_endpoint(self.own), spectate)
        elif awaited and not spectate and not any(map(_may_find_a_table, self._followers)):
            peer.do(Sit(name=awaited.name, back_to=awaited.back_to))

    def _has_lasted(self, peer: Peer, apart: dict[Peer, float]) -> bool:
        now = self._io.now()
        self._apart_since[peer] = apart.get(peer, now)
        return now - self._apart_since[peer] > APART

    def _agree_for_the_away(self) -> None:
        """Going on can take two, and a phone with no player must not keep its laptop waiting."""
        states = {peer: peer.session.state for peer in self._peers if peer.session}
        takeovers = {
            p: state.takeover for p, state in states.items() if isinstance(state, Electing)
        }
        if any(takeover.would_go_on for takeover in takeovers.values()):
            for carried in self.carried:
                takeover = takeovers.get(carried.peer)
                if takeover and carried.phone.away and not takeover.would_go_on:
                    takeover.would_go_on = True
                    carried.peer.changed()

    def _discard_won_games(self) -> None:
        """Or a phone that left one would be sent back to it at the next start."""
        table = self.own.session and self.own.session.context.table
        for peer in (carried.peer for carried in self.carried):
            if table and table.game_ends:
                log = peer.session.context.log if peer.session else None
                peer.navigator.saved_games.discard_won(table.game_ends, log)

    def _asked_to_join_them(self, carried: PhonePeer) -> None:
        """A phone goes where its laptop goes, and may not move a laptop that has a player."""
        if _table_of(carried.peer) != _table_of(self.own):
            carried.peer.do(JoinThem())
        elif self.own.session and self.own.session.context.spectate:
            self._join_them()

    def _join_them(self) -> None:
        table = _table_of(self.own)
        for peer in [*(carried.peer for carried in self._followers), self.own]:
            if _table_of(peer) == table:
                peer.do(JoinThem())

    def _drop(self, carried: PhonePeer) -> None:
        self.carried.remove(carried)
        self._stopping += 1
        carried.stop(self._stopped)

    def _stopped(self) -> None:
        self._stopping -= 1
        if not self._stopping:
            self._when_stopped()


def _endpoint(peer: Peer) -> Endpoint:
    contact = peer.navigator.contact
    return next(iter(contact.addresses), "127.0.0.1"), contact.port


def _table_of(peer: Peer) -> str | None:
    table = peer.session and peer.session.context.table
    return table.id if table else None


def _is_admitted(peer: Peer) -> bool:
    return bool(peer.session and peer.session.admitted)


def _has_game(peer: Peer) -> bool:
    return bool(peer.session and peer.session.context.game)


def _may_find_a_table(carried: PhonePeer) -> bool:
    session, navigator = carried.peer.session, carried.peer.navigator
    if session:
        return not (session.context.spectate or session.stalled)
    return navigator.on_the_way and not navigator.awaited
