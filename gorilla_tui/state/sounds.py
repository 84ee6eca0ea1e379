"""Chooses the sounds that one screen plays.

The players share a room, so each move is heard from only one player's screen.
"""

from engine.cards import Figure
from engine.events import Called, Caught, Event, Played, Won
from gorilla_tui.sound import Sound
from net.api.scene import GameEvents, Notification, Scene
from net.model.table import Setup

_CARD_SOUNDS = {
    Figure.PANTHER: Sound.PANTHER,
    Figure.MONKEY: Sound.MONKEY,
    Figure.ELEPHANT: Sound.ELEPHANT,
    Figure.JOKER: Sound.JOKER,
}


def sounds_for(before: Scene, scene: Scene, notifications: tuple[Notification, ...]) -> list[Sound]:
    """List the sounds for what has happened between two scenes.

    Two sounds are added elsewhere: the chime for the player's turn, and the gorilla's roar, which
    must wait until the gorilla is on the screen.
    """
    sounds = [
        sound
        for notification in notifications
        if isinstance(notification, GameEvents) and notification.live
        for event in notification.events
        if (sound := _sound_here(event, notification.setup, scene))
    ]
    if scene.gorilla and scene.gorilla.slapped and scene.gorilla != before.gorilla:
        sounds.append(Sound.SLAP)
    return sounds


def _sound_here(event: Event, setup: Setup, scene: Scene) -> Sound | None:
    match event:
        case Won() if setup.seat_of(scene.me) is None:
            return Sound.WIN
        case Played(seat, card) if card.figure is not Figure.GORILLA:
            sound = _CARD_SOUNDS.get(card.figure, Sound.CARD)
        case Called(seat):
            sound = Sound.CALL
        case Caught(seat):
            sound = Sound.CATCH
        case Won(seat):
            sound = Sound.WIN
        case _:
            return None
    return sound if _member_who_plays_sounds_of(setup.seats[seat].id, scene) == scene.me else None


def _member_who_plays_sounds_of(id: str, scene: Scene) -> str | None:
    """Return the id of the member whose screen plays the sounds of this seat's moves.

    That is the seat's own player. For a bot or an absent player, it is the first player present.
    """
    here = [member.id for member in scene.table.people if member.awake] if scene.table else []
    return id if id in here else next(iter(here), None)
