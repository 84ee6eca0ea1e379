"""A simulated laptop that is started by a command, with the real phone logic and its browsers."""

from copy import deepcopy
from functools import partial
from types import SimpleNamespace

from gorilla_tui.phones.page_requests import ClockProbe, RequestEnvelope, RequestSender, UseControl
from gorilla_tui.phones.registry import PhoneRegistry
from gorilla_tui.state.app_state import LAPTOP
from gorilla_tui.state.controls import tables, use
from gorilla_tui.state.going_back import PlayHistory, going_to, resumables
from gorilla_tui.state.phones import PeopleChanged, PhonesStatus, table_sought, takes_phones
from gorilla_tui.state.player import Player
from gorilla_tui.state.won_games import WonGames
from gorilla_tui.storage.people import People, StoredPeople
from gorilla_tui.storage.person import Person
from gorilla_tui.storage.phone_store import SavedPhones, were_at
from gorilla_tui.storage.standings import StandingsTotals, with_game
from net.api.scene import Scene
from net.api.store import NoTables
from net.bots.headless import HeadlessPlayer
from net.model.actions import Deal
from net.model.fields import new_id
from net.peer.game_alone import OfflineIO
from tests.simulator.machine import Disk, Machine, Process
from tests.simulator.phone import PhoneProcess

PROBES = 1.5  # seconds apart. The page's are closer, which would only slow a run


class PeopleFile:
    """A `SharedFile` in memory, for one run of the app. It loses what it has yet to write."""

    problem = ""

    def __init__(self, laptop):
        self._laptop, self._process, self.contents = laptop, laptop.process, laptop.people_file

    def change(self, change):
        if (changed := change(self.contents)) != self.contents:
            self.contents = changed
            self._process.later(self._laptop.write_time, self.catch_up)

    def catch_up(self):
        self._laptop.people_file = self.contents
        return True


class OwnGames:
    """As `GamesAlone` does, it lists only one person's games against bots."""

    tables, is_failing = NoTables(), False

    def __init__(self, disk, owns):
        self._disk, self._owns = disk, owns
        self.create, self.take, self.endings, self.problems = disk.create, disk.take, list, list

    def unfinished(self):
        games = ((saved, saved.log.opened) for saved in self._disk.unfinished())
        return [saved for saved, opened in games if opened.solo and self._owns(opened.person)]


class PhoneDisk:
    """A `PhoneStore` in memory, for one run of the app. It loses what it has yet to write."""

    def __init__(self, laptop):
        self._laptop, self._process = laptop, laptop.process
        self.contents = deepcopy(laptop.phones_file)
        self._games = {f: [s.log for s in d.unfinished()] for f, d in laptop.phone_disks.items()}
        self.contents.add_unlisted(self._games)
        self._written = deepcopy(self.contents)

    @property
    def tables(self):
        return [log.table for logs in self._games.values() for log in logs]

    def saves(self, saved):
        disks = self._laptop.phone_disks
        if saved.folder not in disks:
            disks[saved.folder] = Disk(self._laptop)
            disks[saved.folder].on_delete = self._laptop.disk.on_delete
        return disks[saved.folder]

    def alone(self, owns):
        return OwnGames(self._laptop.disk, owns)

    def games(self, saved):
        return self._games.get(saved.folder, [])

    def write(self):
        if self.contents != self._written:
            written = self._written = deepcopy(self.contents)
            self._process.later(self._laptop.write_time, lambda: self._put(written))

    def flush(self):
        self._put(self._written)

    def delete(self, saved):
        self.contents.phones.remove(saved)
        self._laptop.phone_disks.pop(saved.folder, None)

    def _put(self, contents):
        self._laptop.phones_file = contents


class Household(Machine):
    """`command` is the `Sit` that its flags ask for, or None. `invites` is `--phones`."""

    def __init__(self, network, name, command, invites, radio=None, autoplay=None):
        super().__init__(network, name or LAPTOP, radio, autoplay)
        self.command, self.invites = command, invites
        self.person = Person(name=name, secret=self.secret if name else b"")
        self.people_file = StoredPeople(people=(self.person,) if name else ())
        self.standings, self.answers_claims = StandingsTotals(), True
        self.attended, self.allows = True, lambda intent: not isinstance(intent, Deal)
        self.phones_file, self.phone_disks = SavedPhones(), {}
        self.browsers, self.phone_watchers = [], []
        self.registry, self.phones_status = None, PhonesStatus()
        self.watchers.append(self._follow)

    def restart(self):
        """As `commands/play.py` does."""
        self.powered, self.registry = True, None
        self.process = Process(self, self.autoplay)
        self._store = PhoneDisk(self)
        self.phones_status = PhonesStatus()
        self.people, self._won_games = People(PeopleFile(self)), WonGames()
        self.player = Player(
            self.process.peer.do,
            self.process.now,
            self.person,
            self.people,
            self._people_changed,
            LAPTOP,
        )
        self.player.introduce()
        self._invited = self.invites
        if self.command:
            games = [saved.offered for saved in self.disk.unfinished()]
            play_history = PlayHistory(games, self.disk.tables.all())
            self.player.do(
                going_to(self.command, play_history, self.player.profile, self.network.time)
            )
        return self

    def quit(self):
        self._store.flush()
        self.people.file.catch_up()
        super().quit()

    def invite(self):
        self._invited = True
        self._serve(self.scene)

    def answer(self, is_true):
        """As `AppState.answer_claim` does."""
        claim = self.phones_status.claim
        self.people.answer_claim(claim.claimant, claim.claimed, is_true)
        self._people_changed()

    def forget(self, person):
        """As `storage/forgetting.py` does, apart from the files."""
        self.standings = self.standings.only(lambda id: id not in person.ids)
        self.people.forget(person.id)
        self._people_changed()

    def _count(self, game):
        self.standings = with_game(self.standings, game)

    def _people_changed(self):
        if self.registry:
            self.registry.follow(PeopleChanged())

    @property
    def home(self):
        """The rows of its home screen."""
        scene, now = self.scene, self.network.time
        play_history = PlayHistory(scene.unfinished, scene.saved_tables)
        return tables.rows(
            scene.listings, resumables(play_history, self.player.profile, now), self.player, now
        )

    def think_again(self):
        """Its players look at their cards anew, since they were kept from playing them."""
        for scene in (Scene(), self.scene):
            self.process.autoplayer.see(scene, ())
        for browser in self.browsers:
            browser.think_again()

    def press_enter(self):
        if not (self.scene.table or self.scene.joining):
            use(self.home[0], self.player)

    def _follow(self, process, scene, notifications):
        self.player.follow(scene, notifications)
        for game in self._won_games.among(notifications):
            game.count_in(SimpleNamespace(count=self._count), self.people)
        self._serve(scene)

    def _serve(self, scene):
        """As `PhoneService.follow` does."""
        store, table = self._store, table_sought(scene)
        had_phones = table and were_at(table, store.contents, store.tables)
        is_awaited = any(saved.alone for saved in store.contents.phones)
        is_wanted = self._invited and (takes_phones(scene) or not self.command)
        if not self.registry and (is_wanted or is_awaited or (takes_phones(scene) and had_phones)):
            io = OfflineIO(self.process, self.process.rng, self._write_alone)
            self.registry = PhoneRegistry(
                self._add_phone,
                store,
                io,
                self._tell,
                self.people,
                lambda: self.standings,
                self.forget,
                self.answers_claims,
            )
        if self.registry:
            self.registry.follow(scene)

    def _write_alone(self, job, then):
        self.process.later(self.write_time, lambda: (job(), then()))

    def _tell(self, phones_status):
        self.player.follow_phones(self.phones_status, phones_status)
        self.phones_status = phones_status
        self.player.introduce()

    def _add_phone(self, store, tell):
        """As `Laptop.add_phone` does: everything waits its turn on the laptop's thread."""

        def pass_on(process, scene, notifications):
            process.later(0, partial(tell, scene, notifications))

        watchers = [pass_on, *self.phone_watchers]
        owner = SimpleNamespace(name=f"a phone of {self.name}", disk=store, watchers=watchers)
        phone = PhoneProcess(owner, self)
        phone.later(0, phone.join)
        return lambda intent: phone.later(0, partial(phone.do, intent))


class Browser:
    """It keeps calling its laptop while it is awake, and plays the cards that it is shown."""

    def __init__(
        self, laptop, plan=None, allows=lambda intent: not isinstance(intent, Deal), language="en"
    ):
        self._language = language
        self.laptop, self._plan, self._allows = laptop, plan, allows
        self.asleep, self.tab, self._registry, self._thumb = False, None, None, None
        self.watchers, self._seen = [], None
        self.forget_secret()
        laptop.browsers.append(self)
        self._beat()

    @property
    def phone(self):
        connected = self.tab and self.laptop.process and self._registry is self.laptop.registry
        return self.tab.phone if connected and not self.tab.replaced else None

    @property
    def scene(self):
        return self.phone.table.scene if self.phone else Scene()

    def forget_secret(self):
        self.disconnect()
        self.secret = self.laptop.network.rng.randbytes(16).hex()

    def disconnect(self):
        if self.phone:
            self._registry.shut(self.tab)
        self.tab = self._thumb = None

    def sleep(self):
        self.asleep = True
        self.disconnect()

    def wake(self):
        self.asleep = False
        self.connect()

    def reload(self):
        self.disconnect()
        self.connect(is_new_page=True)

    def connect(self, is_new_page=False):
        laptop = self.laptop
        if laptop.process and laptop.up and laptop.registry and not (self.asleep or self.phone):
            self._registry, self._thumb = laptop.registry, None
            caller = RequestSender(self.secret, new_id(laptop.network.rng))
            self.tab = self._registry.open(caller, self._language, False, self._redraw, is_new_page)

    def request(self, request):
        if self.phone and self.laptop.up:
            self._registry.handle(RequestEnvelope(self.secret, self.tab.id, request))

    def press(self, control):
        self.request(UseControl(control))

    def think_again(self):
        self._thumb = self._seen = None
        self._look()

    def _beat(self):
        self.connect()
        self.request(ClockProbe(0, 0.01))
        network = self.laptop.network
        network.at(network.time + (PROBES if self.phone else PROBES / 3), self._beat)

    def _redraw(self):
        self.laptop.process.later(0, self._look)

    def _look(self):
        phone = self.phone
        if phone is None or (phone, phone.table.version) == self._seen:
            return
        self._seen = phone, phone.table.version
        for watcher in self.watchers:
            watcher(self)
        if self._plan:
            self._thumb = self._thumb or self._new_thumb()
            self._thumb.see(self.scene, ())

    def _new_thumb(self):
        def do(intent):
            if thumb is self._thumb and self.phone and self._allows(intent):
                self.phone.player.do(intent)

        thumb = HeadlessPlayer(self.laptop.process, do, self._plan)
        return thumb
