"""Plays sounds on the laptop's speaker, as far as the laptop's settings allow."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from gorilla_tui.sound import Sound
from gorilla_tui.state.table_state import TableState
from gorilla_tui.storage.settings import SettingsFile

if TYPE_CHECKING:
    from gorilla_tui.sound.speaker import Speaker


class Audio:
    """Plays the sounds that a table has queued, at the volume that the laptop's settings give."""

    def __init__(self, settings: SettingsFile, speaker: "Speaker | None") -> None:
        self._settings, self.speaker = settings, speaker

    def play(self, state: TableState, more: Iterable[Sound] = ()) -> None:
        """Empty the table's queue of sounds, and play those sounds and `more`.

        The audio device stays open at a table. Away from a table, it is opened only to play a
        sound.
        """
        settings, sounds = self._settings.values, [*state.sounds, *more]
        state.sounds.clear()
        if self.speaker:
            self.speaker.keep_open(settings.sound and bool(state.scene.table or sounds))
            for sound in sounds:
                self.speaker.play(sound, settings.volume)

    def roar(self, state: TableState) -> bool:
        """Play the gorilla's roar, and return whether to ring the terminal's bell in its stead."""
        self.play(state, [Sound.ROAR])
        return self._settings.values.bell and not (self.speaker and self.speaker.works)
