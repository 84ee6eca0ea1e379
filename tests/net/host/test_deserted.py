"""A game with nobody left waits, a full log ends its game, and a table says only what is so."""

import pytest

from engine.events import Played
from net.api.intents import GoOnWithout, Leave, Resume, Sit
from net.api.scene import Changed, Problem, WayOut
from net.bots.headless import AutoplaySettings
from net.model.actions import Deal, SetOption, StepAway, StopGame
from net.model.changes import TableChange
from net.model.table import Phase
from net.takeover.takeover import AGREEMENT_WAIT
from tests.net.helpers import under_way
from tests.simulator.tables import Party


@pytest.fixture
def deserted():
    """A watching laptop's two phones have dealt a game, and left it."""
    party = Party(0)
    party.tv = party.arrive("TV", Sit(spectate=True))
    party.players = [party.add_phone(party.tv, name) for name in ("Mia", "Leo")]
    party.deal()
    party.hands = [phone.scene.view.hand for phone in party]
    for phone in party:
        phone.leave()
    party.wait(60)
    return party


def test_with_nobody_left_the_game_waits_and_the_cards_are_kept(deserted):
    assert deserted.tv.scene.waiting.names == ("Mia", "Leo") and deserted.tv.scene.view.turns == 0
    (mia := deserted.players[0]).come_back()
    deserted.until(lambda: mia.scene.view and not mia.scene.waiting, 3)
    assert mia.scene.view.hand == deserted.hands[0]


@pytest.mark.parametrize("on_a_phone", [False, True])
def test_a_newcomer_starts_another_game_and_the_old_one_stays_saved(deserted, on_a_phone):
    tv = deserted.tv
    old_game = tv.scene.table.commitment
    dan = deserted.add_phone(tv, "Dan") if on_a_phone else deserted.arrive("Dan")
    assert dan.scene.waiting.way_out is WayOut.NEW_DEAL
    deserted.do(dan, GoOnWithout())
    deserted.wait(2)
    deserted.do(dan, Deal(0))
    deserted.until(lambda: dan.scene.view and dan.scene.view.seat is not None, 5)
    assert old_game in [saved.log.setup.commitment for saved in tv.disk.unfinished()]


def test_a_lone_laptop_whose_last_phone_leaves_does_not_look_for_other_laptops():
    party = Party(0)
    tv = party.arrive("TV", Sit(spectate=True))
    mia = party.add_phone(tv, "Mia")
    seen = []
    tv.watchers.append(lambda _, scene, notifications: seen.append(scene.reconnecting))
    mia.leave()
    party.wait(2)
    assert seen and not any(seen)
    mia.come_back()
    party.until(lambda: mia.scene.table, 1)


def test_a_phone_that_watched_until_the_table_had_no_host_can_then_take_a_seat():
    party = Party(1)
    tv = party.arrive("TV", Sit(spectate=True))
    mia = party.add_phone(tv, "Mia", Sit(spectate=True))
    party.do(party.players[0], Leave())
    party.wait(1)
    party.do(mia, Leave(), Sit())
    party.wait(3)
    assert [member.name for member in mia.scene.table.people] == ["Mia"]


def test_if_the_other_laptop_never_agrees_to_go_on_a_new_game_is_offered():
    party = Party(5).deal()
    for machine in party.players[:3]:
        machine.kill()
    dan = party.players[3]
    party.until(lambda: dan.scene.waiting and dan.scene.waiting.way_out is WayOut.AGREE, 5)
    party.do(dan, GoOnWithout())
    party.wait(AGREEMENT_WAIT + 1)
    party.do(dan, GoOnWithout())
    party.until(lambda: under_way([dan]), 5)


@pytest.mark.parametrize("is_full_already", [False, True])
def test_a_game_ends_with_the_reason_when_its_log_is_full(monkeypatch, is_full_already):
    ana, ben, _zoe = party = Party(autoplay=AutoplaySettings(pace=0.1, start_at=9)).deal()
    party.until(lambda: ben.scene.view.turns >= 4)
    entries = len(ana.process.context.game.entries)
    monkeypatch.setattr("net.host.playing.MAX_MOVES", entries + (0 if is_full_already else 3))
    if is_full_already:
        ana.kill()
    party.until(lambda: ben.scene.table.phase is Phase.LOBBY, 10)
    party.wait(0.1)
    assert ben.notifications(Changed)[-1].kind is TableChange.TOO_LONG and not ben.disk.files


def test_a_table_with_a_seat_free_at_the_next_deal_is_not_full():
    party = Party(7).deal()
    table = party.players[0].scene.table.id
    party.do(gus := party.players[6], Leave())
    hal = party.arrive("Hal", Sit(table_id=table))
    assert hal.notifications(Problem) == [] and hal.scene.table.member(hal.scene.me).wants_seat
    party.do(gus, Sit(table_id=table))
    party.until(lambda: gus.scene.view and gus.scene.view.seat == 6, 3)


@pytest.mark.parametrize("in_a_game", [False, True])
@pytest.mark.parametrize("seed", range(4))
def test_a_stale_copy_undoes_neither_a_lock_nor_a_return(in_a_game, seed):
    ana, ben, zoe = party = Party(seed=seed)
    if in_a_game:
        party.deal().do(ana, SetOption("turn_timer", 600))
    party.do(ben, StepAway(True))
    party.wait(0.1)
    zoe.kill()
    party.do(ben, StepAway(False))
    party.do(ana, SetOption("locked", True))
    party.wait(0.1)
    ana.kill(), ben.kill()
    for machine in (zoe, ben, ana):
        games, tables = machine.disk.unfinished(), machine.disk.tables.all()
        machine.start(Resume(games[0].game) if games else Sit(back_to=tables[0]))
        party.wait(3)
    for machine in party:
        table = machine.scene.table
        assert table.options.locked and table.member(ben.scene.me).attentive


@pytest.mark.parametrize("absent", [0, 1], ids=["the host", "a guest"])
def test_someone_back_from_a_closed_lid_is_told_of_the_bot_and_finds_the_same_table(absent):
    party = Party(autoplay=AutoplaySettings(pace=0.5, start_at=9)).deal()
    away, zoe = party.players[absent], party.players[2]
    away.close_lid()
    party.until(lambda: any(isinstance(e, Played) and e.seat == absent for e in zoe.events), 120)
    assert zoe.scene.table.known_by == "Ana"
    away.open_lid()
    party.wait(8)
    told = [
        [each.whom for each in m.notifications(Changed) if each.kind is TableChange.BOT_MOVED]
        for m in (away, zoe)
    ]
    assert told == [[away.name], []] and away.scene.table.known_by == "Ana"


def test_a_table_keeps_its_name_when_the_player_who_opened_it_leaves_and_comes_back():
    ana, ben = party = Party(2)
    party.do(ana, Leave())
    party.wait(3)
    party.do(ana, Sit())
    party.until(lambda: len(ben.scene.table.people) == 2, 3)
    assert ben.scene.table.known_by == "Ben"


def test_a_bot_does_not_deal_again_at_once_after_a_stop():
    party = Party(2, autoplay=AutoplaySettings(pace=1, start_at=2))
    party.until(lambda: under_way(party.players), 10)
    for machine in party:
        party.do(machine, StopGame())
    party.wait(10)
    assert party.players[0].scene.table.phase is Phase.LOBBY
