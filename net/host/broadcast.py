"""Sends each screen the part of the story that it has not shown."""

from collections.abc import Iterable

from net.host.members import Attendee, Room
from net.host.story import Story
from net.wire.frames import frame
from net.wire.world import Alarms, World

# Spectators are served after the players' frames are on their way, however many there are.
SPECTATOR_DELAY = 0.02


def tell(story: Story, attendees: Iterable[Attendee]) -> None:
    frames: dict[tuple[int | None, int, bool], bytes] = {}
    for attendee in attendees:
        if story.is_behind(attendee.bookmark):
            continue
        seat = story.setup.seat_of(attendee.id)
        need = (seat, story.place_of(attendee.bookmark), attendee.game != story.setup.id)
        if need not in frames:
            frames[need] = b"".join(map(frame, story.told(*need)))
        attendee.link.send(frames[need], replies=0 if seat is None else 2)
        attendee.bookmark, attendee.game = story.end, story.setup.id


class Audience:
    def __init__(self, world: World, room: Room, story: Story) -> None:
        self._room, self._story = room, story
        self._alarms = Alarms(world)
        self._told: dict[bool, object] = {}

    def update(self) -> None:
        self._tell(seated=True)
        if self._story.over or self._story.reveal:
            self._tell(seated=False)
        elif self._room.table.spectators:
            self._alarms.ensure("spectators", SPECTATOR_DELAY, lambda: self._tell(seated=False))

    def stop(self) -> None:
        self._alarms.stop()

    def _tell(self, seated: bool) -> None:
        story, table = self._story, self._room.table
        state = (story.end, story.reveal, story.bot_moves_at)
        news, self._told[seated] = state != self._told.get(seated), state
        members = table.seats if seated else table.spectators
        present = filter(None, (self._room.attendees.get(member.id) for member in members))
        tell(story, (a for a in present if news or a.game != story.setup.id))
