"""All that a front end shows: the table, the player, the practice round and the warnings."""

from collections.abc import Callable
from math import inf

from gorilla_tui.sound import Sound
from gorilla_tui.sound.speaker import Speaker
from gorilla_tui.state.audio import Audio
from gorilla_tui.state.effects import Effects
from gorilla_tui.state.faces import next_face
from gorilla_tui.state.home import Offer
from gorilla_tui.state.lessons import Coach
from gorilla_tui.state.options import next_free_face, next_match
from gorilla_tui.state.phones import Answer, Invitation, Invite, takes_phones
from gorilla_tui.state.player import Player
from gorilla_tui.state.table_state import TableState
from gorilla_tui.storage.record import RecordFile
from gorilla_tui.storage.saves import Saves
from gorilla_tui.storage.settings import SettingsFile
from gorilla_tui.text.language import _
from gorilla_tui.text.troubles import explain
from net.api.intents import Intent, Leave, Sit
from net.api.scene import News, Scene, Trouble, Troubled
from net.wire.clock import now


class AppState:
    """`do` and `look_again` reach the laptop, and `ask_phones` its phones.

    `first` and `inviting` are what the command line asked for.
    """

    def __init__(
        self,
        *,
        do: Callable[[Intent], None],
        settings: SettingsFile,
        saves: Saves,
        look_again: Callable[[], None] = lambda: None,
        ask_phones: Callable[[Invite | Answer], None] = lambda request: None,
        first: Intent | None = None,
        inviting: bool = False,
        name: str | None = None,
        interface: str | None = None,
        record: RecordFile | None = None,
        speaker: Speaker | None = None,
        clock: Callable[[], float] = now,
    ) -> None:
        self.saves, self.interface, self.clock = saves, interface, clock
        self.ask_phones, self.invitation = ask_phones, Invitation()
        self.inviting = inviting  # the code is yet to be shown
        self.real = TableState()
        self.table = self.real  # the practice round's, while there is one
        self.coach: Coach | None = None
        self.warnings: list[str] = []  # for the front end to take and show
        self.failure: str | None = None  # why the front end must end
        self.pressed_at = -inf  # the stamp of the latest key or click
        self.player = Player(self.real, do, settings, record or RecordFile(), name, self.warn)
        self.audio = Audio(settings, speaker)
        self._do, self.look_again, self._first = do, look_again, first

    @property
    def animated(self) -> bool:
        return self.player.settings.values.animation

    @property
    def needs_name(self) -> bool:
        return not (self.player.name or self._watching)

    @property
    def _watching(self) -> bool:
        return isinstance(self._first, Sit) and self._first.spectate

    @property
    def setting_off(self) -> bool:
        """For where the command line asked."""
        return self._first is not None

    @property
    def may_invite(self) -> bool:
        return takes_phones(self.real.scene)

    @property
    def would_drop(self) -> list[str]:
        """Who is at the table through this laptop."""
        return [arrival.name for arrival in self.invitation.arrivals]

    def set_off(self) -> None:
        if self.inviting:
            self.ask_phones(Invite(resume=self._watching))
        if self._first is not None:
            self._do(self._first)

    def press(self, at: float) -> None:
        """Note a key or a click. Whoever is at the home screen expects to see every table."""
        self.pressed_at = at
        if self.table.scene.table is None:
            self.look_again()

    def do(self, intent: Intent) -> None:
        if isinstance(intent, Leave):
            self._first = None  # the player takes over from the flags
        (self.coach.do if self.coach else self._do)(intent)

    def take(self, offer: Offer) -> None:
        if offer.phones:
            self.ask_phones(Invite(resume=True))
        self.do(offer.intent)

    def change_face(self) -> None:
        """To the next animal that nobody else here has."""
        if (table := self.table.scene.table) is None:
            self.player.change_own(face=next_face(self.player.face))
        elif self.table.host_is_up_to_date(self.clock()) and self.table.seated:
            self.player.change_own(face=next_free_face(table, self.table.scene.me))

    def change_match(self) -> None:
        if (table := self.table.scene.table) and self.table.host_is_up_to_date(self.clock()):
            self.do(next_match(table))

    def warn(self, text: str) -> None:
        self.warnings.append(text)

    def follow(self, scene: Scene, news: tuple[News, ...]) -> bool:
        """Take in what the laptop tells. Returns whether to ring the bell."""
        our_turn = self.real.follow(scene, news, self.clock(), self.animated)
        self.player.follow(news)
        if scene.table:
            self._first = None
            self.end_practice()
        self.inviting &= not (scene.view or scene.waiting)  # phones in a resumed game need no code
        for item in news:
            if isinstance(item, Troubled):
                self._report(item)
        self.audio.play(self.table)
        return our_turn and self.player.settings.values.bell

    def change_sound(self, **changes: object) -> None:
        """With a sample of how it now sounds."""
        self.player.change(**changes)
        self.audio.play(self.table, [Sound.TURN])
        if "sound" in changes and self.table.scene.table:
            on = self.player.settings.values.sound
            self.table.announce(Sound, _("Sound on") if on else _("Sound off"), self.clock())

    def follow_phones(self, invitation: Invitation) -> None:
        self.invitation, self.real.claim = invitation, invitation.claim
        if invitation.trouble:
            self.warn(invitation.trouble.partition("\n")[0])

    def start_practice(self) -> None:
        self.table = TableState()
        self.coach = Coach(self.player.shown_name, self._follow_coach, self.clock)

    def end_practice(self) -> None:
        self.table, self.coach = self.real, None

    def advance(self) -> None:
        if self.coach and self.coach.due <= self.clock():
            self.coach.wake()

    def _follow_coach(self, scene: Scene, news: tuple[News, ...]) -> None:
        if not news and scene.view != self.table.scene.view:  # a new lesson
            self.table.effects = Effects()
        self.table.follow(scene, news, self.clock(), self.animated)
        self.audio.play(self.table)

    def _report(self, troubled: Troubled) -> None:
        turned_away = troubled.sent_home and isinstance(self._first, Sit)
        if turned_away or troubled.trouble is Trouble.CRASHED:
            self.failure = explain(troubled)
        else:
            self.warn(explain(troubled))
