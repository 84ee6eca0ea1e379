"""Which sounds one screen makes. So that a room is no din, each move is heard from one screen."""

from engine.cards import Figure
from engine.events import Called, Caught, Event, Played, Won
from gorilla_tui.sound import Sound
from net.api.scene import Happened, Notification, Scene
from net.model.table import Setup

_CARDS = {
    Figure.PANTHER: Sound.PANTHER,
    Figure.MONKEY: Sound.MONKEY,
    Figure.ELEPHANT: Sound.ELEPHANT,
    Figure.JOKER: Sound.JOKER,
}


def sounds_for(before: Scene, scene: Scene, notifications: tuple[Notification, ...]) -> list[Sound]:
    """All but the chime for our turn, and the roar, which waits until the gorilla is shown."""
    sounds = [
        sound
        for item in notifications
        if isinstance(item, Happened) and item.live
        for event in item.events
        if (sound := _sound_here(event, item.setup, scene))
    ]
    if scene.gorilla and scene.gorilla.slapped and scene.gorilla != before.gorilla:
        sounds.append(Sound.SLAP)
    return sounds


def _sound_here(event: Event, setup: Setup, scene: Scene) -> Sound | None:
    match event:
        case Won() if setup.seat_of(scene.me) is None:
            return Sound.WIN
        case Played(seat, card) if card.figure is not Figure.GORILLA:
            sound = _CARDS.get(card.figure, Sound.CARD)
        case Called(seat):
            sound = Sound.CALL
        case Caught(seat):
            sound = Sound.CATCH
        case Won(seat):
            sound = Sound.WIN
        case _:
            return None
    return sound if _speaks_for(setup.seats[seat].id, scene) == scene.me else None


def _speaks_for(id: str, scene: Scene) -> str | None:
    """Its own player's screen. For a bot, or someone who is away, the first player's."""
    here = [member.id for member in scene.table.people if member.awake] if scene.table else []
    return id if id in here else next(iter(here), None)
