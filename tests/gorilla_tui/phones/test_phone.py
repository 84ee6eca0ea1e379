"""Phones and their registry, in memory."""

import asyncio
from contextlib import closing
from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from gorilla_tui.phones import registry as module
from gorilla_tui.phones.orders import Caller, Enter, Request, Slap
from gorilla_tui.phones.registry import Registry
from gorilla_tui.sound import Sound
from gorilla_tui.state.player import Player
from gorilla_tui.storage.phone_store import PhoneStore, SavedPhone
from gorilla_tui.storage.saves import Saves
from net.api.intents import SlapKey
from net.api.scene import Scene, Trouble, Troubled
from net.wire.clock import now
from tests.gorilla_tui.places import SCENES, StagedLaptop, StagedPhone
from tests.gorilla_tui.scenes import Evening
from tests.gorilla_tui.sitter import plays

CALLER = Caller("a" * 32, "b" * 16)


@pytest.fixture
def store(tmp_path, monkeypatch):
    monkeypatch.setattr(module.WakeLock, "hold", lambda self, on: None)
    with closing(PhoneStore(Saves(tmp_path), None)) as store:
        yield store


async def settle():
    for _ in range(3):
        await asyncio.sleep(0)


async def enter(store):
    """Returns the registry, the tab of a new phone, and a function that tells it a scene."""
    tells = []

    def carry(saves, tell):
        tells.append(tell)
        return SimpleNamespace(do=lambda intent: None, release=lambda: None)

    async def tell(scene, *news, peer=-1):
        tells[peer](scene, news)
        await settle()

    registry = Registry(carry, store, lambda invitation: None, attended=True)
    registry.follow(Scene(joining=True))
    tab = registry.open(CALLER, "en", animated=False)
    registry.obey(Request(CALLER.secret, CALLER.tab, Enter("Ana")))
    await settle()
    return registry, tab, tell


def test_a_stamp_from_the_future_does_not_lengthen_the_jam():
    phone = StagedPhone(SCENES["turn"](0))
    phone.phone.obey(Slap(now() + 3600))
    assert phone.sent[0].at <= now()
    phone.phone.obey(Slap(0.5))
    assert phone.sent[1] == SlapKey(0.5)


@plays
async def test_a_phone_plays_no_sound_of_what_it_did_not_show(store):
    registry, tab, tell = await enter(store)
    with closing(registry):
        game, sounds = Evening().arrange(), tab.phone.table.sounds
        await tell(*game.told())
        assert [*sounds] == [Sound.TURN]
        tab = registry.open(CALLER, "en", animated=False)  # a reload
        assert not sounds
        registry.shut(tab)
        await tell(*game.play("red monkey").told())
        assert not sounds


@plays
async def test_the_oldest_phone_with_no_running_game_is_the_one_forgotten(store, monkeypatch):
    monkeypatch.setattr(module, "REMEMBERED", 3)
    known = [
        SavedPhone(key=key, game=game) for key, game in (("1", "aa"), ("2", None), ("3", None))
    ]
    store.contents.phones += known
    folders = [store.saves(phone).folder for phone in known]
    for folder in folders:
        folder.mkdir(parents=True)
    registry, tab, _tell = await enter(store)
    registry.close()
    assert store.contents.phones == [known[0], known[2], tab.phone.saved]
    assert [folder.exists() for folder in folders] == [True, False, True]


@plays
async def test_a_phone_has_the_same_kind_of_player_as_a_laptop(store, tmp_path):
    registry, tab, tell = await enter(store)
    with closing(registry):
        laptop = StagedLaptop(tmp_path / "laptop", Scene())
        scene, *news = Evening().arrange(seat0="red tiger").play("red tiger").told()
        await tell(scene, *news)
        laptop.state.follow(scene, news)
    for player in (tab.phone.player, laptop.state.player):
        assert (type(player), player.name, player.score.wins) == (Player, "Ana", 1)
        player.start_practice()
        assert player.table.scene.view.my_turn and not player.real.scene.view.my_turn


@plays
async def test_an_unreachable_table_is_tried_again_and_the_old_peer_is_no_longer_heard(store):
    registry, tab, tell = await enter(store)
    with closing(registry):
        first = tab.phone.peer
        await tell(Scene(), Troubled(Trouble.UNREACHABLE, sent_home=True))
        assert tab.phone.peer not in (None, first) and not tab.phone.saved.left
        await tell(SCENES["turn"](0), peer=0)
        assert tab.phone.table.scene.table is None


@pytest.mark.parametrize(("seat", "game"), [(0, "aa"), (None, None)])
@plays
async def test_only_a_seated_phone_is_stored_as_having_a_game(store, seat, game):
    registry, tab, tell = await enter(store)
    with closing(registry):
        scene = SCENES["turn"](seat)
        await tell(replace(scene, table=replace(scene.table, commitment=b"\xaa")))
    assert tab.phone.saved.game == game


@plays
async def test_a_player_keeps_their_seat_however_long_their_phone_sleeps(store):
    registry, tab, tell = await enter(store)
    with closing(registry):
        registry.shut(tab)
        tab.phone.asleep_since -= 100 * module.WATCHER_GONE
        await tell(SCENES["turn"](0))
        assert tab.phone.table.seated


@plays
async def test_entering_again_changes_nothing_for_a_phone_at_the_table(store):
    registry, tab, _tell = await enter(store)
    with closing(registry):
        registry.obey(Request(CALLER.secret, CALLER.tab, Enter("Ben", watch=True)))
        await settle()
    assert (tab.phone.saved.name, tab.phone.saved.watching) == ("Ana", False)
