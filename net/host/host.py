"""Hosts a table: lets people in, and passes what they ask to the lobby, dealer or referee."""

from collections import deque
from collections.abc import Callable
from functools import partial
from math import inf

from msgspec.structs import replace

from engine.moves import IllegalMove
from net.context import Place
from net.host import broadcast
from net.host.dealer import Dealer
from net.host.members import Attendee, Room
from net.host.referee import Referee
from net.host.replication import catch_up
from net.host.story import Story
from net.model import actions, seating
from net.model.actions import Action, Denial, GameAction, Message
from net.model.log import GameLog, Voted
from net.model.seating import Refused
from net.model.shares import id_of, proves, share_of
from net.model.table import Contact, Phase, Presence, Table
from net.wire.connection import Incoming
from net.wire.frames import Offence, frame
from net.wire.messages import (
    Claim,
    Farewell,
    Follow,
    GoOn,
    Handover,
    Holds,
    Join,
    Reacts,
    Refusal,
    Relocate,
    Slap,
    TableIs,
)
from net.wire.world import Alarms

REACTION_GAP = 2.0
ENDINGS_KEPT = 4
AWAKE = 0.5  # a guest that has been silent for longer may have closed its lid


class Host:
    def __init__(self, place: Place, table: Table, gather: bool = False) -> None:
        """With `gather`, a game waits for all of its players, not only for a quorum.

        Raises `IllegalMove` if the place's log is not a game.
        """
        self.on_go_on: Callable[[], None] = lambda: None
        self._place, self._gather = place, gather
        self._alarms = Alarms(place.world)
        self._referee: Referee | None = None
        self._endings: deque[tuple[Story, GameLog]] = deque(maxlen=ENDINGS_KEPT)
        self._reacted: dict[str, float] = {}
        table = replace(table, host=place.id, deal_at=None, waiting_for=())
        log = place.log
        if log and log.ending:
            story = Story.of(log)
            self._endings.append((story, log))
            if table.commitment == log.setup.commitment:
                table = seating.won(table, log.setup, story.events, log.ending.seed)
        elif log:
            table = seating.in_play(table, log.setup)
        if not place.game and not (self._endings and table.phase is Phase.OVER):
            table = seating.reopened(table, Phase.LOBBY)
        self.room = Room(place.world, table, self._poke)
        self._dealer = Dealer(place, self.room, self._start_game)
        if place.game:
            self._start_game(place.game)

    @property
    def stalled(self) -> bool:
        """Too few of the roster are here for a quorum."""
        game, room = self._place.game, self.room
        coming = [*room.attendees, *(member.id for member in room.expected)]
        return bool(self._referee and game and not game.setup.is_quorum(coming, self._place.id))

    def admit(self, link: Incoming, join: Join) -> None:
        """Raises `Offence` to turn the caller away."""
        id, game = id_of(join.token), self._place.game if self._referee else None
        self._dealer.lose(id)
        seated = game is not None and game.setup.seat_of(id) is not None
        if game and seated and not holds_share(game, id, link, join.claim):
            raise Offence(Farewell.NO_SHARE)
        attendee = self.room.admit(id, link, join)
        link.on_message = partial(self._heard, attendee)
        link.on_closed = partial(self._lost, attendee)
        if game and seated and self._referee and join.claim and id != self._place.id:
            catch_up(game, link, join.claim)
            self._referee.replication.attach(id, link)
        elif not seated:
            self._tell_endings(attendee, join.claim)
        link.send(TableIs(self.room.table))

    def go_on(self) -> None:
        if self.stalled:
            self.on_go_on()
        elif self._gather:
            self._gather = False
            for id in self.room.table.waiting_for:
                self.room.table = seating.changed(self.room.table, id, stand_in=True)

    def merge_into(self, table: str, contact: Contact) -> None:
        for attendee in self.room.attendees.values():
            attendee.link.send(Follow(table, contact))

    def hand_over(self) -> None:
        """Give the seed and our vote to a guest, unless the others can elect a host without them.

        An election finds a laptop that the rest can reach, which an heir may not be.
        """
        game, attendees, now = self._place.game, self.room.attendees, self._place.world.now()
        if not (game and game.seed and self._referee):
            return
        seated = [id for id in attendees if id != game.me and game.setup.seat_of(id) is not None]
        awake = [id for id in seated if now - attendees[id].link.heard < AWAKE]
        if seated and not game.setup.is_quorum(awake):
            heir = min(seated, key=lambda id: (id not in awake, id not in game.setup.roster, id))
            game.keep(Voted(game.term + 1, heir))
            attendees[heir].link.send(Handover(game.term, game.seed))

    def close(self, reason: Farewell) -> None:
        self._dealer.stop()
        self._alarms.stop()
        if self._referee:
            self._referee.stop()
        self.room.publish()
        self.room.close(reason)

    def _start_game(self, log: GameLog) -> None:
        assert log.seed
        self._referee = Referee(self._place.world, self.room, log, log.seed, self._poke)
        self._poke()

    def _poke(self) -> None:
        self._alarms.ensure("advance", 0, self._advance)

    def _advance(self) -> None:
        room, referee, game = self.room, self._referee, self._place.game
        if referee and game:
            room.table = replace(room.table, waiting_for=self._missing(game))
            room.publish()
            referee.advance()
            if (story := referee.story).over:
                referee.stop()
                self._referee, self._gather = None, False
                self._endings.append((story, game))
                room.table = seating.won(room.table, game.setup, story.events, story.game.seed)
        if not self._dealer.busy:
            room.publish()
        self._place.changed()

    def _missing(self, game: GameLog) -> tuple[str, ...]:
        absent = [m for m in self.room.table.people if m.presence is not Presence.HERE]
        if self.stalled:
            return tuple(member.id for member in absent if member.id in game.setup.roster)
        awaited = tuple(member.id for member in absent if not member.stand_in)
        self._gather = self._gather and bool(awaited or self.room.expected)
        return awaited if self._gather else ()

    def _tell_endings(self, attendee: Attendee, claim: Claim | None) -> None:
        """Finish the game that this screen was showing, if it was won in the meantime."""
        for story, log in self._endings:
            latest = self.room.table.phase is Phase.OVER and story is self._endings[-1][0]
            start = story.place_of(attendee.bookmark)
            if claim and claim.commitment == story.setup.commitment:
                catch_up(log, attendee.link, claim)
            elif latest and not start:
                attendee.bookmark = story.end  # a newcomer gets the result, and no history
            elif not (latest or 0 < start < story.end.steps):
                continue
            broadcast.tell(story, [attendee])

    def _lost(self, attendee: Attendee, link: Incoming, reason: Farewell) -> None:
        presence = Presence.QUIT if reason is Farewell.QUIT else Presence.DROPPED
        self.room.depart(attendee.id, presence)
        self._dealer.lose(attendee.id)

    def _heard(self, attendee: Attendee, link: Incoming, message: Message) -> None:
        seat, referee, game = self.room.table.seat_of(attendee.id), self._referee, self._place.game
        match message:
            case Holds(id, length):
                self._dealer.acknowledge(attendee.id, id)
                if referee and game and id == game.setup.id:
                    referee.replication.acknowledge(attendee.id, length)
                    self._poke()
            case Slap() if referee and seat is not None:
                referee.slap(seat, link, message)
            case Relocate(contact):
                self.room.relocate(attendee, contact)
            case GoOn() if seat is not None:
                self.go_on()
            case _ if isinstance(message, Action):
                try:
                    self._act(attendee.id, seat, message)
                except (IllegalMove, Refused) as refusal:
                    link.send(Refusal(refusal.reason))

    def _act(self, id: str, seat: int | None, action: Action) -> None:
        room, table, referee = self.room, self.room.table, self._referee
        match action:
            case actions.React(reaction):
                self._react(id, reaction)
            case actions.WantSeat(on):
                room.table = seating.with_wish(table, id, on)
            case _ if seat is None:
                raise Refused(Denial.NOT_SEATED)
            case actions.Remove(member) if not self._dealer.busy:
                room.remove(member, id)
            case actions.SetLocked(on):
                room.table = replace(table, locked=on)
            case actions.SetPaused(on) if referee:
                referee.pause(id if on else None)
            case _ if referee and isinstance(action, GameAction):
                referee.act(seat, action)
            case _ if table.phase is Phase.PLAYING:
                raise Refused(Denial.NOT_NOW)
            case actions.Deal(countdown):
                self._dealer.count_down(countdown)
            case actions.CancelDeal():
                self._dealer.cancel()
            case _ if isinstance(action, seating.Option):
                room.table = seating.with_option(table, action, self._place.world.dice)
            case _:
                raise Refused(Denial.NOT_NOW)

    def _react(self, id: str, reaction: actions.Reaction) -> None:
        now = self._place.world.now()
        if now - self._reacted.get(id, -inf) < REACTION_GAP:
            raise Refused(Denial.TOO_OFTEN)
        self._reacted = {m: at for m, at in self._reacted.items() if now - at < REACTION_GAP}
        self._reacted[id] = now
        data = frame(Reacts(id, reaction))
        for attendee in self.room.attendees.values():
            attendee.link.send(data)


def holds_share(game: GameLog, id: str, link: Incoming, claim: Claim | None) -> bool:
    seat = game.setup.seat_of(id)
    if claim is None or seat is None or game.seed is None:
        return False
    return proves(claim.proof, share_of(game.seed, seat), link.ours.challenge, "claim", claim.term)
