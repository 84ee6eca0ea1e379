"""This laptop's sounds, as its settings allow."""

from collections.abc import Iterable

from gorilla_tui.sound import Sound
from gorilla_tui.sound.speaker import Speaker
from gorilla_tui.state.table_state import TableState
from gorilla_tui.storage.settings import SettingsFile


class Audio:
    def __init__(self, settings: SettingsFile, speaker: Speaker | None) -> None:
        self._settings, self._speaker = settings, speaker

    def play(self, table: TableState, more: Iterable[Sound] = ()) -> None:
        """Take the table's sounds. At home the device is open only while there are any."""
        settings, sounds = self._settings.values, [*table.sounds, *more]
        table.sounds.clear()
        if self._speaker:
            self._speaker.keep_open(settings.sound and bool(table.scene.table or sounds))
            for sound in sounds:
                self._speaker.play(sound, settings.volume)

    def roar(self, table: TableState) -> bool:
        """The gorilla has been shown. Returns whether to ring the bell, for want of a roar."""
        self.play(table, [Sound.ROAR])
        return self._settings.values.bell and not (self._speaker and self._speaker.works)
