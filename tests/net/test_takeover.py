import pytest

from engine.events import Dealt, Played
from engine.game import Need
from engine.view import seen_by
from net.api.intents import GoOnWithout, Leave, Resume, Sit
from net.api.scene import Trouble, Troubled, Waiting, WayOut
from net.bots.headless import Autoplay
from net.host.replication import Replication
from net.model import actions as ask
from net.model.log import GameLog
from net.model.table import Phase, Presence, Setup
from tests.benchmarks.faults import attempt
from tests.simulator.chaos import Chaos
from tests.simulator.network import rough
from tests.simulator.tables import Party
from tests.simulator.witness import Disagreement


def playing(size, seed=0, **options):
    party = Party(size, autoplay=Autoplay(pace=0.3, start_at=size), seed=seed, **options)
    party.until(lambda: all(len(machine.events) > 4 for machine in party))
    for machine in party:
        machine.allows = lambda intent: not isinstance(intent, ask.Deal)
    return party


def under_way(machines, old_host=None):
    scenes = [machine.scene for machine in machines]
    return all(
        s.view and s.table.host != old_host and not (s.reconnecting or s.waiting) for s in scenes
    )


def assert_one_ending(party, machines):
    party.until(lambda: all(machine.wins for machine in machines))
    assert len({tuple(seen_by(event, None) for event in m.events) for m in machines}) == 1


def split(*machines, island=1):
    for machine in machines:
        machine.radio.island = island


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize(("fault", "limit"), [("kill", 1), ("quit", 1), ("lose_power", 3.5)])
def test_another_laptop_takes_over_in_time_with_bots_and_spectators(fault, limit, seed):
    party = playing(3, seed)
    tv = party.arrive("TV", Sit(spectate=True))
    party.network.multicast = False
    ana, *others = *party, tv
    old_host = ana.scene.me
    getattr(ana, fault)()
    assert party.until(lambda: under_way(others, old_host)) < limit
    presence = Presence.QUIT if fault == "quit" else Presence.DROPPED
    assert tv.scene.table.seats[0].presence is presence
    assert_one_ending(party, others)


@pytest.mark.parametrize("seed", range(3))
def test_on_the_rough_network_the_weakest_link_does_not_take_over(seed):
    party = playing(4, seed, radios=rough())
    ana, *others = party
    old_host = ana.scene.me
    party.wait(2)
    ana.kill()
    party.until(lambda: under_way(others, old_host))
    assert not others[-1].hosts
    assert_one_ending(party, others)


def test_five_laptops_survive_two_crashes_in_a_row():
    party = playing(5)
    left = list(party)
    for _ in range(2):
        host = next(machine for machine in left if machine.hosts)
        left.remove(host)
        old_host = host.scene.me
        host.kill()
        assert party.until(lambda old_host=old_host: under_way(left, old_host)) < 1
    assert_one_ending(party, left)


def test_a_host_that_quits_hands_over_even_to_a_lone_guest():
    party = playing(2)
    ana, ben = party
    ana.quit()
    assert party.until(lambda: ben.hosts and under_way([ben])) < 1
    assert_one_ending(party, [ben])


@pytest.mark.parametrize("size", [2, 3, 4])
def test_a_host_that_is_cut_off_comes_back_to_the_same_game(size):
    party = playing(size)
    split(party.players[0])
    party.wait(8)
    split(party.players[0], island=0)
    assert_one_ending(party, party.players)


def test_in_an_even_split_the_hosts_half_plays_and_the_other_names_whom_it_waits_for():
    party = playing(4)
    ana, ben, zoe, dan = party
    split(zoe, dan)
    party.wait(5)
    assert zoe.scene.waiting == Waiting(("Ana", "Ben"), WayOut.AGREE)
    assert under_way([ana, ben])
    split(zoe, dan, island=0)
    assert_one_ending(party, party.players)


def test_a_host_without_a_quorum_shows_no_move_and_goes_on_by_itself_when_one_returns():
    party = Party(3).deal()
    ana, ben, zoe = party
    split(ben, zoe)
    ben.close_lid()
    party.take_turn(ana)
    party.wait(30)
    assert len(ana.events) == 1
    assert ana.scene.waiting == Waiting(("Ben", "Zoé"), WayOut.GO_ON)
    split(zoe, island=0)
    party.until(lambda: len(zoe.events) > 1 and under_way([ana, zoe]), 10)


def test_a_former_host_may_go_on_alone_and_the_others_join_its_fork():
    party = playing(3)
    ana, ben, zoe = party
    parent = ana.scene.setup.id
    ben.close_lid()
    zoe.kill()
    party.until(lambda: ana.scene.waiting)
    party.do(ana, GoOnWithout())
    party.until(lambda: under_way([ana]) and ana.scene.setup.forked_from == (parent,), 1)
    ben.open_lid()
    party.until(lambda: under_way([ben]) and ben.scene.setup.id == ana.scene.setup.id, 10)
    assert ben.scene.view.seat == 1
    assert_one_ending(party, [ana, ben])


def test_two_guests_may_go_on_if_both_choose_it_and_live_games_never_merge():
    party = Party(4).deal()
    ana, ben, zoe, dan = party
    hand = zoe.scene.view.hand
    split(zoe, dan)
    party.wait(5)
    party.do(zoe, GoOnWithout())
    party.wait(3)
    assert zoe.scene.waiting.way_out is WayOut.AGREED
    party.do(dan, GoOnWithout())
    party.until(lambda: under_way([zoe, dan]), 3)
    split(zoe, dan, island=0)
    party.wait(1)
    assert zoe.scene.view.hand[:6] == hand or zoe.scene.view.turns
    party.wait(10)
    assert zoe.scene.setup.id == dan.scene.setup.id != ana.scene.setup.id == ben.scene.setup.id


def test_going_on_keeps_the_newest_moves_even_if_the_seed_is_with_an_older_list():
    party = playing(5)
    ana, ben, *others = party
    ana.kill()
    party.until(lambda: len(ben.events) > 12)
    guest = next(machine for machine in (ben, *others) if not machine.hosts)
    shown = [seen_by(event, None) for event in guest.events]
    for machine in (ben, *others):
        machine.lose_power()
    ana.restart()
    guest.restart()
    party.until(lambda: ana.scene.waiting, 5)
    party.do(ana, GoOnWithout())
    party.until(lambda: under_way([ana, guest]), 3)
    assert [seen_by(event, None) for event in ana.events][: len(shown)] == shown


@pytest.mark.parametrize("fork_is_won", [False, True])
def test_a_fork_does_not_swallow_the_game_that_went_on_with_a_quorum(fork_is_won):
    party = Party(5).deal()
    ana, *others = party
    parent = ana.scene.setup.id
    split(ana)
    party.until(lambda: ana.scene.waiting and under_way(others, ana.scene.me))
    party.do(ana, GoOnWithout())
    party.until(lambda: others[0].scene.view.turns)  # the stand-in opens
    for _ in range(3):
        for machine in (m for m in others if m.scene.view.my_turn):
            party.take_turn(machine)
        party.wait(5)
    while fork_is_won and not ana.wins:
        party.take_turn(ana)
        party.wait(2)
    split(ana, island=0)
    others.sort(key=lambda machine: machine.hosts)
    others.pop().kill()
    others[0].close_lid()
    party.wait(8)
    others[0].open_lid()
    party.until(lambda: under_way(others), 5)
    assert {machine.scene.setup.id for machine in others} == {parent}


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("fault", ["kill", "quit"])
def test_a_laptop_behind_a_firewall_votes_but_is_not_elected(fault, seed):
    party = Party(3, seed=seed).deal()
    ana, ben, zoe = party
    old_host, zoe.radio.firewall = ana.scene.me, True
    getattr(ana, fault)()
    assert party.until(lambda: under_way([ben, zoe], old_host)) < 1
    assert ben.hosts


def test_a_spectator_is_never_taken_back_to_an_earlier_move_by_a_deposed_host():
    party = playing(3)
    ana, ben, zoe = party
    tv = party.arrive("TV", Sit(spectate=True))
    split(ana)
    party.wait(25)
    split(tv)
    party.wait(8)
    assert tv.scene.waiting.names == ("Ben", "Zoé") or tv.wins
    split(tv, ana, island=0)
    assert_one_ending(party, [ben, zoe, tv])


def test_a_lone_guest_who_chose_a_new_deal_can_still_go_back_to_the_game():
    party = Party(2).deal()
    ben = party.players[1]
    view = ben.scene.view
    split(ben)
    party.until(lambda: ben.scene.waiting)
    party.do(ben, GoOnWithout())
    split(ben, island=0)
    party.until(lambda: ben.scene.view == view and under_way([ben]), 5)


@pytest.mark.parametrize("games", [8, 20])
def test_someone_who_is_back_after_many_games_is_told_so_and_seated(games):
    party = Party(3, autoplay=Autoplay(pace=0.01, reaction=0.1))
    ana, _, zoe = party
    party.until(lambda: zoe.events)
    zoe.kill()
    party.until(lambda: ana.wins == games, 5000)
    zoe.restart()
    party.until(lambda: zoe.scene.view and zoe.scene.view.seat is not None, 300)
    assert [item.trouble for item in zoe.news(Troubled)] == [Trouble.GAME_ENDED]


def test_a_lone_guest_is_offered_a_new_deal():
    party = Party(2).deal()
    ana, ben = party
    before = ben.scene.setup.commitment
    ana.kill()
    party.wait(2)
    assert ben.scene.waiting == Waiting(("Ana",), WayOut.NEW_DEAL)
    party.do(ben, GoOnWithout())
    party.until(lambda: under_way([ben]) and ben.scene.setup.commitment != before, 10)


def test_a_restarted_laptop_regains_its_seat_and_hand_by_itself_from_a_new_address():
    party = Party(3).deal()
    ben = party.players[1]
    view = ben.scene.view
    party.network.multicast = False
    ben.lose_power()
    ben.move("10.0.7.7")
    ben.start()
    party.until(lambda: ben.scene.view == view, 1)


def test_someone_who_left_on_purpose_is_offered_the_game_and_not_pulled_back():
    party = Party(3).deal()
    ana, ben, _ = party
    party.do(ben, Leave())
    party.wait(5)
    assert ana.scene.table.seats[1].presence is Presence.QUIT
    assert [game.players for game in ben.scene.unfinished] == [("Ana", "Ben", "Zoé")]
    party.do(ben, Sit(table_id=ben.scene.listings[0].id))
    party.until(lambda: ben.scene.view and ben.scene.view.seat == 1, 1)


def test_the_table_waits_fifteen_seconds_then_a_bot_stands_in_until_they_return():
    party = Party(3)
    ana, ben, _ = party
    party.do(ana, ask.SetYoungest(ben.scene.me))
    party.deal()
    ben.kill()
    assert party.until(lambda: len(ana.events) > 1) == pytest.approx(15, abs=0.1)
    assert ana.scene.table.seats[1].stand_in
    ben.start()
    party.wait(1)
    assert not ana.scene.table.seats[1].stand_in


def test_an_absent_player_who_is_removed_stays_out():
    party = Party(3).deal()
    ana, ben, zoe = party
    gone = ben.scene.me
    ben.kill()
    party.wait(0.1)
    party.do(zoe, ask.Remove(gone))
    ben.start()
    party.wait(2)
    assert [item.trouble for item in ben.news(Troubled)] == [Trouble.REMOVED]
    assert ana.scene.table.seats[1].stand_in and not ben.scene.unfinished


def test_tomorrow_the_game_waits_until_every_player_is_back():
    party = Party(3).deal()
    ana, ben, zoe = party
    ana.close_lid()
    party.until(lambda: ben.scene.table.seats[0].stand_in)
    ana.open_lid()
    party.until(lambda: under_way(party) and not ben.scene.table.seats[0].stand_in)
    party.until(lambda: ana.scene.view.need is not Need.SLAPS)
    party.wait(0.5)
    views = [machine.scene.view for machine in party]
    for number, machine in enumerate(party):
        machine.lose_power()
        machine.move(f"10.0.5.{number + 1}")
    ben.start()
    party.wait(1)
    party.do(ben, Resume(ben.scene.unfinished[0].game))
    zoe.start()
    party.wait(60)
    assert zoe.scene.waiting == Waiting(("Ana",), WayOut.GO_ON)
    ana.start()
    party.until(lambda: under_way(party), 5)
    assert [machine.scene.view for machine in party] == views


def test_tomorrow_those_who_are_back_may_go_on_without_the_rest():
    party = Party(3).deal()
    _, ben, zoe = party
    for machine in party:
        machine.kill()
    ben.restart()
    zoe.restart()
    party.until(lambda: zoe.scene.waiting and zoe.scene.view, 5)
    party.do(zoe, GoOnWithout())
    party.until(lambda: any(isinstance(event, Played) for event in ben.events), 5)


def test_a_laptop_that_slept_through_the_win_still_gets_the_ending():
    party = playing(3)
    ana, ben, zoe = party
    ana.allows = lambda intent: True
    zoe.close_lid()
    party.until(lambda: ben.wins and ben.scene.table.phase is Phase.PLAYING)
    zoe.open_lid()
    party.until(lambda: zoe.wins, 10)
    (records,) = zoe.disk.files.values()
    assert GameLog(records[0], records[1:]).ending


def test_hands_appear_only_once_every_seated_laptop_holds_its_share():
    party = Party(3)
    ana, ben, zoe = party
    zoe.close_lid()
    party.do(ana, ask.Deal(0))
    party.wait(4)
    for machine in (ana, ben):
        assert not any(isinstance(event, Dealt) for event in machine.events)
        assert [item.trouble for item in machine.news(Troubled)] == [Trouble.DEAL_FAILED]
        assert (machine.scene.table.phase, machine.disk.files) == (Phase.LOBBY, {})


@pytest.mark.parametrize("seed", range(60))
def test_no_two_screens_disagree_no_card_is_lost_and_the_game_ends_under_random_faults(seed):
    witness = Chaos(seed).run().witness
    assert any(map(witness.is_won, witness.games))


def test_a_run_of_faults_replays_from_its_seed():
    assert Chaos(7).run().witness.games == Chaos(7).run().witness.games


def test_showing_a_move_before_a_quorum_holds_it_is_caught(monkeypatch):
    monkeypatch.setattr(Replication, "committed", property(lambda r: len(r._log.entries)))
    errors = (attempt(seed)[2] or "" for seed in range(100))
    assert any(error.startswith(Disagreement.__name__) for error in errors)


@pytest.mark.parametrize(
    ("size", "present", "with_host", "without"),
    [(1, 1, True, True), (2, 1, True, False), (3, 1, False, False), (4, 2, True, False)],
)
def test_a_quorum_is_more_than_half_or_half_with_the_host(size, present, with_host, without):
    setup: Setup = Party(size).deal().players[0].scene.setup
    ids = setup.roster[:present]
    assert (setup.is_quorum(ids, host=ids[0]), setup.is_quorum(ids)) == (with_host, without)


def test_going_on_never_turns_into_a_new_deal_that_was_not_offered():
    party = Party(2).deal()
    ana, ben = party
    ana.kill()
    party.until(lambda: ben.scene.waiting)
    ben.process.peer.session.go_on(WayOut.AGREE)
    party.wait(5)
    assert ben.scene.waiting == Waiting(("Ana",), WayOut.NEW_DEAL)


def test_a_share_that_is_still_on_its_way_is_not_taken_for_a_failed_deal():
    party = Party(3)
    ana, ben, zoe = party
    arrival = party.network.arrival
    party.network.arrival = lambda a, b: arrival(a, b) + 0.5 * ((a, b) == (ana, zoe))
    party.do(ana, ask.Deal(0))
    ana.radio.firewall = True
    ben.lose_power()
    ben.restart()
    party.wait(0.4)
    ana.radio.firewall = False
    party.until(lambda: under_way(party), 10)
    assert (ben.scene.view.seat, ben.news(Troubled)) == (1, [])
