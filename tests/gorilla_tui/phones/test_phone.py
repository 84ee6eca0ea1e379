"""Phones and their registry, in memory."""

from contextlib import closing

import pytest

from gorilla_tui.phones.page_requests import (
    ChoosePlayer,
    RequestEnvelope,
    RequestSender,
    SlapGorilla,
    UseControl,
)
from gorilla_tui.phones.phone import LONG_SLEEP
from gorilla_tui.phones.phone_state import JoiningTable, Seated
from gorilla_tui.phones.registry import PhoneRegistry
from gorilla_tui.sound import Sound
from gorilla_tui.state.player import Player
from gorilla_tui.storage.people import open_people
from gorilla_tui.storage.phone_store import PhoneStore
from gorilla_tui.storage.saves import Saves
from gorilla_tui.storage.standings import StandingsTotals
from net.api.intents import SlapKey
from net.api.scene import Scene
from net.api.write_queue import at_once
from net.peer.game_alone import OfflineIO
from net.wire.clock import now
from tests.gorilla_tui.phones.home import Home
from tests.gorilla_tui.scenes import Evening
from tests.gorilla_tui.situations import SCENES, StagedLaptop, StagedPhone
from tests.simulator.machine import Machine
from tests.simulator.network import Network

CALLER = RequestSender("a" * 32, "b" * 16)


@pytest.fixture
def store(tmp_path):
    with closing(PhoneStore(Saves(tmp_path), None)) as store:
        yield store


class Entered:
    """A registry with one new phone, Ana's, and no peers: the test tells it scenes."""

    def __init__(self, store):
        self.tells, self.network = [], Network(0)
        clock = Machine(self.network, "Dad").start().process
        io = OfflineIO(clock, clock.rng, at_once)
        self.registry = PhoneRegistry(
            self._add_phone, store, io, id, open_people(), StandingsTotals, id, attended=True
        )
        self.registry.follow(Scene(joining=True))
        self.open()
        self.request(ChoosePlayer("Ana"))
        self.phone = self.tab.phone

    def open(self):
        self.tab = self.registry.open(CALLER, "en", False, lambda: None)

    def request(self, request):
        self.registry.handle(RequestEnvelope(CALLER.secret, CALLER.tab, request))
        self.network.run(0.01)

    def tell(self, scene, *notifications, peer=-1):
        self.tells[peer](scene, notifications)
        self.network.run(0.01)

    def _add_phone(self, saves, tell):
        self.tells.append(tell)
        return lambda intent: None


def test_a_stamp_from_the_future_does_not_lengthen_the_jam():
    phone = StagedPhone(SCENES["turn"](0))
    phone.phone.handle(SlapGorilla(now() + 3600))
    assert phone.sent[0].at <= now()
    phone.phone.handle(SlapGorilla(0.5))
    assert phone.sent[1] == SlapKey(0.5)


def test_a_phone_plays_no_sound_of_what_it_did_not_show(store):
    ana, game = Entered(store), Evening().arrange()
    ana.tell(*game.told())
    assert [*(sounds := ana.phone.table.sounds)] == [Sound.TURN]
    ana.open()  # a reload
    assert not sounds
    ana.registry.shut(ana.tab)
    ana.tell(*game.play("red monkey").told())
    assert not sounds


def test_a_phone_has_the_same_kind_of_player_as_a_laptop(store, tmp_path):
    ana, laptop = Entered(store), StagedLaptop(tmp_path / "laptop", Scene())
    scene, *notifications = Evening().arrange(seat0="red tiger").play("red tiger").told()
    ana.tell(scene, *notifications)
    laptop.state.follow(scene, notifications)
    for player in (ana.phone.player, laptop.state.player):
        assert (type(player), player.name, player.score.wins) == (Player, "Ana", 1)
        player.start_practice()
        assert player.table.scene.view.my_turn and not player.real.scene.view.my_turn


def test_a_scene_from_before_the_phone_left_the_table_is_ignored(store):
    ana = Entered(store)
    for scene in (Scene(), Scene(joining=True)):  # The laptop goes home, and sets off again.
        ana.registry.follow(scene)
        ana.network.run(0.01)
    assert (len(ana.tells), ana.phone.state) == (2, JoiningTable(watch=False))
    ana.tell(SCENES["turn"](0), peer=0)
    assert ana.phone.table.scene.table is None


def test_a_player_keeps_their_seat_however_long_their_phone_sleeps(store):
    (ana := Entered(store)).tell(SCENES["turn"](0))
    ana.registry.shut(ana.tab)
    ana.network.run(10 * LONG_SLEEP)
    assert (ana.phone.long_asleep, ana.phone.state, ana.phone.table.seated) == (
        True,
        Seated(),
        True,
    )


def test_entering_again_changes_nothing_for_a_phone_at_the_table(store):
    (ana := Entered(store)).request(ChoosePlayer("Ben", watch=True))
    assert (ana.phone.name, ana.phone.saved.watching) == ("Ana", False)


def test_an_order_that_is_sent_again_counts_once():
    home = Home("Ana", player="Olga")
    (tablet,) = home.phones
    for number in (1, 1, 2):
        home.laptop.registry.handle(
            RequestEnvelope(tablet.secret, tablet.tab.id, UseControl("add bot"), number)
        )
        home.network.run(1)
    assert [bool(member.bot) for member in home.table.seats] == [False, False, True, True]
