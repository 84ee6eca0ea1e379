"""The real server, with no laptop behind it: a test tells scenes, and reads intents."""

import threading

from gorilla_tui.commands.resuming import read_phone_folders
from gorilla_tui.state.phones import InvitePhones, PeopleChanged, PhonesStatus
from gorilla_tui.storage.people import open_people
from gorilla_tui.storage.saves import Saves
from gorilla_tui.storage.standings import StandingsFile
from gorilla_tui.web.service import PhoneService
from net.api.intents import Leave, PhoneLatency
from net.api.scene import Scene

PATIENCE = 30  # seconds


class StagedPeer:
    def __init__(self, server, store, tell):
        self.store, self.sent, self.hops, self.released = store, [], [], False
        self._server, self._tell = server, tell

    def tell(self, scene, *notifications):
        self._tell(scene, notifications)

    def sent_of(self, kind):
        return [intent for intent in self.sent if isinstance(intent, kind)]

    def do(self, intent):
        def note():
            if isinstance(intent, Leave):
                self.released = True
            else:
                (self.hops if isinstance(intent, PhoneLatency) else self.sent).append(intent)

        self._server.note(note)


class StagedServer:
    def __init__(self, home, address="127.0.0.1", attended=True):
        self.peers, self.invitations, self.problems = [], [PhonesStatus()], []
        self._changed, self.address = threading.Condition(), address
        self.saves = saves = Saves(home)
        self.people, self.standings = open_people(home), StandingsFile(saves.folder)
        folders = read_phone_folders(saves, self.people)
        self.phones = PhoneService(
            self, saves, folders, address, self._told, self.people, self.standings, attended
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.phones.close()
        # The app waits for these writes as it exits, and the next server reads the same files.
        assert self.people.file.catch_up() and self.standings.catch_up()
        assert not self.problems, self.problems[0]

    @property
    def phones_status(self):
        return self.invitations[-1]

    def invite(self, back_to=None):
        """As a laptop that waits to watch."""
        self.phones.follow(Scene(addresses=(self.address,), joining=True, back_to=back_to))
        self.phones.do(InvitePhones())
        self.until(lambda: self.phones_status.url)
        return self

    def answer(self, is_true):
        """Wait for a claim, and answer it as the laptop's own screen would."""
        claim = self.until(lambda: self.phones_status.claim)
        self.people.answer_claim(claim.claimant, claim.claimed, is_true)
        self.phones.do(PeopleChanged())

    def add_phone(self, store, tell):
        peer = StagedPeer(self, store, tell)
        self.note(lambda: self.peers.append(peer))
        return peer.do

    def note(self, change):
        with self._changed:
            change()
            self._changed.notify_all()

    def until(self, condition):
        with self._changed:
            met = self._changed.wait_for(condition, PATIENCE)
        assert met, self.invitations
        return met

    def _told(self, phones_status):
        self.problems += [phones_status.warning] * bool(phones_status.warning)
        self.note(lambda: self.invitations.append(phones_status))
