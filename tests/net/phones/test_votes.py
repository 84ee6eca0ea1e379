"""Laptops vote, and phones are only guests."""

import pytest

from net.api.intents import GoOnWithout, Leave, Sit
from net.api.scene import ProblemKind, WayOut
from net.bots.headless import AutoplaySettings
from net.model import actions as ask
from net.model.member import Presence
from net.model.table import Phase
from net.wire.messages import CloseReason, Join, PhoneStatus
from tests.net.helpers import denials, seats, sent_home, together, under_way
from tests.net.phones.helpers import PHONES, deal, living_room, member, television, voters
from tests.simulator.stranger import Stranger
from tests.simulator.tables import Party, stacked


@pytest.fixture
def three_laptops():
    """Ana has three phones, Ben has none, and a laptop that only watches has two."""
    party = Party(2)
    ana, ben = party
    tv = television(party)
    for laptop, name in zip([ana] * 3 + [tv] * 2, [*PHONES, "Kim", "Sam"], strict=True):
        party.add_phone(laptop, name)
    deal(party, ben)
    return party, ana, ben, tv


def screens(*laptops):
    return [screen for laptop in laptops for screen in (laptop, *laptop.phones)]


def log_of(screen):
    return screen.process.context.log


def test_each_laptop_with_a_seat_or_a_seated_phone_has_one_vote(three_laptops):
    party, _, ben, _ = three_laptops
    assert voters(ben) == ["Ana", "Ben", "TV"]
    assert log_of(party.arrive("Gran", Sit(spectate=True))) is None


def test_a_watching_laptop_holds_its_phones_shares_but_is_shown_no_hand(three_laptops):
    *_, tv = three_laptops
    assert [*log_of(tv).shares] == [phone.scene.view.seat for phone in tv.phones]
    assert (log_of(tv).seed, tv.scene.view.seat, tv.scene.view.hand) == (None, None, ())


def test_a_phone_saves_its_share_and_no_move_or_key(three_laptops):
    party, _, ben, tv = three_laptops
    party.take_turn(ben)
    (saved,) = tv.phones[0].disk.unfinished()
    assert (len(saved.log.shares), saved.log.entries, saved.log.opened.key) == (1, [], b"")
    assert tv.disk.unfinished()[0].log.moves


@pytest.mark.parametrize("victim", range(3))
def test_three_laptops_survive_any_one_crash_whatever_phones_they_have(three_laptops, victim):
    party, *laptops = three_laptops
    laptops.pop(victim).lose_power()
    party.wait(6)
    assert under_way(screens(*laptops))
    before = len(laptops[0].events)
    if (opener := three_laptops[2]) in laptops:
        party.take_turn(opener)
    party.until(lambda: len(laptops[0].events) > before, 20)


def test_waiting_names_a_seated_laptops_player_and_all_of_a_watching_ones(three_laptops):
    party, ana, ben, tv = three_laptops
    ana.kill()
    tv.kill()
    party.wait(3)
    assert ben.scene.waiting.names == ("Ana", "Kim", "Sam")


def test_a_host_does_not_wait_by_name_for_a_phone_that_has_left(three_laptops):
    party, ana, ben, tv = three_laptops
    party.do(tv.phones[0], Leave())
    ben.kill()
    tv.kill()
    party.wait(1)
    assert ana.scene.waiting.names == ("Ben", "Sam")


def test_a_phone_can_choose_to_go_on_and_the_fork_keeps_its_laptops_vote(three_laptops):
    party, ana, ben, tv = three_laptops
    for laptop in (ben, tv, ana):
        laptop.kill()
    ana.restart()
    party.until(lambda: ana.phones[0].scene.waiting, 5)
    ana.phones[0].do(GoOnWithout())
    party.until(lambda: under_way(screens(ana)), 2)
    assert (voters(ana), ana.scene.setup.forked_by) == (["Ana"], ("Mia",))
    assert not any(member(ana, name).attendance.stand_in for name in PHONES)


def test_a_laptop_with_a_sleeping_phone_has_two_shares_and_goes_on_by_itself():
    party = Party(2)
    ana, ben = party
    party.add_phone(ben, "Mia").sleep()
    deal(party, ana)
    ana.kill()
    party.until(lambda: ben.scene.waiting, 5)
    assert (ben.scene.waiting.way_out, log_of(ben).seed) == (WayOut.GO_ON, None)
    ben.do(GoOnWithout())
    party.until(lambda: under_way(screens(ben)), 1)
    assert voters(ben) == ["Ben"] and member(ben, "Mia").presence is Presence.ASLEEP


@pytest.mark.parametrize("watches", [False, True])
def test_a_host_that_quits_hands_over_to_another_laptop_and_its_phones_go_with_it(watches):
    party = Party(0)
    laptop = television(party) if watches else party.arrive("Ana")
    mia, *_ = [party.add_phone(laptop, name) for name in PHONES]
    ben = party.arrive("Ben")
    deal(party, mia)
    laptop.quit()
    party.until(lambda: ben.hosts and under_way([ben]), 1)
    phones = [member(ben, name).attendance for name in PHONES]
    assert {(each.presence, each.stand_in) for each in phones} == {(Presence.QUIT, True)}


def test_one_laptop_with_three_phones_resumes_and_plays_to_the_end():
    plan = AutoplaySettings(pace=0.1, start_at=4)
    party = Party(1, autoplay=plan)
    (ana,) = party
    phones = [party.add_phone(ana, name, autoplay=plan) for name in PHONES]
    party.until(lambda: len(ana.events) > 8)
    game = ana.scene.setup.id
    ana.lose_power()
    ana.restart()
    party.until(lambda: all(screen.wins for screen in (ana, *phones)))
    assert party.witness.is_won(game) and voters(ana) == ["Ana"]


@pytest.mark.parametrize("restarts", [False, True])
def test_the_first_phone_leaves_and_the_other_two_stop_the_game_and_reach_the_lobby(restarts):
    party, tv, mia, leo, ivy = living_room()
    deal(party, mia)
    mia.leave()
    party.wait(1)
    if restarts:
        tv.kill()
        tv.restart()
        party.until(lambda: under_way([tv, leo, ivy]), 3)
    for phone in (leo, ivy):
        party.do(phone, ask.StopGame())
    party.until(lambda: all(s.scene.table.phase is Phase.LOBBY for s in (tv, leo, ivy)), 1)
    assert together(tv, leo, ivy) and seats(tv) == ["Leo", "Ivy"]
    assert not (tv.disk.files or leo.disk.files)


def test_a_phone_that_leaves_keeps_its_cards_and_gets_them_back():
    party, tv, mia, leo, _ = living_room()
    deal(party, mia)
    hand = leo.scene.view.hand
    party.do(leo, Leave())
    assert leo.scene.table is None and member(tv, "Leo").presence is Presence.QUIT
    leo.do(Sit())
    party.until(lambda: leo.scene.view and leo.scene.view.hand == hand, 1)


def test_a_laptop_whose_phones_have_all_left_still_votes_for_a_new_host(three_laptops):
    party, ana, ben, tv = three_laptops
    for phone in tv.phones:
        party.do(phone, Leave())
    ana.kill()
    party.wait(4)
    assert under_way([ben, tv]) and not ben.scene.setup.forked_from


def test_at_the_win_the_laptop_keeps_the_game_and_its_phones_keep_nothing():
    with stacked("red lion, blue lion", "red tiger", "blue zebra, blue hippo"):
        party, tv, *phones = living_room()
        deal(party, phones[1])
        party.play(phones[1], "red tiger")
    assert len(tv.disk.endings()) == 1 and not any(phone.disk.files for phone in phones)


def test_a_phone_keeps_its_share_until_its_laptop_has_saved_the_win():
    with stacked("red lion, blue lion", "red tiger", "blue zebra, blue hippo"):
        party, tv, mia, leo, _ = living_room()
        deal(party, leo)
        tv.write_time = 0.5
        party.play(leo, "red tiger")
        for _ in range(4):  # The laptop's own disk is now far behind its phones'.
            tv.process.context.store.add(list)
        party.until(lambda: not mia.disk.files, 10)
    assert tv.disk.endings()


def test_a_game_that_the_laptop_leaves_is_kept_and_not_played_out_by_bots():
    party, tv, *phones = living_room()
    deal(party, phones[1])
    for screen in (tv, *phones):
        party.do(screen, Leave())
    party.wait(1)
    assert all(screen.disk.unfinished() for screen in (tv, *phones))
    assert [game.watching for game in tv.scene.unfinished] == [True]


def test_bots_do_not_play_out_a_resumed_game_whose_phones_have_not_come_back():
    party, tv, *phones = living_room()
    deal(party, phones[0])
    tv.kill()
    tv.phones.clear()
    tv.restart()
    party.wait(60)
    assert tv.scene.waiting.names == tuple(PHONES) and not log_of(tv).moves


def test_a_removed_phone_stays_out_and_the_game_goes_on_after_a_restart():
    party, tv, mia, leo, ivy = living_room()
    deal(party, mia)
    removal = ask.Remove(mia.scene.me)
    for phone in (leo, ivy):
        party.do(phone, removal)
    assert sent_home(mia) == [ProblemKind.REMOVED] and not mia.disk.files
    mia.gone = True
    tv.kill()
    tv.restart()
    party.until(lambda: len(leo.events) > 1, 5)
    assert member(leo, "Mia").presence is Presence.REMOVED


def test_a_laptop_that_watches_cannot_be_removed_while_its_phones_play():
    party, tv, mia, *_ = living_room()
    deal(party, mia)
    party.do(mia, ask.Remove(tv.scene.me))
    assert denials(mia) == [ask.Denial.NOT_NOW] and under_way([tv, mia])


def test_a_resumed_game_does_not_wait_for_a_phone_that_had_left_it():
    party, tv, mia, leo, ivy = living_room()
    deal(party, mia)
    leo.leave()
    party.wait(1)
    tv.quit()
    tv.restart()
    party.wait(3)
    assert under_way([tv, mia, ivy]) and member(tv, "Leo").attendance.stand_in


def test_a_watching_host_is_listed_under_its_first_phones_name():
    party, *_ = living_room()
    ana = party.arrive("Ana", Leave())
    assert [table.host for table in ana.scene.listings] == ["Mia"]


def test_a_phone_whose_laptop_is_not_at_the_table_gets_no_seat():
    party = Party(1)
    (ana,) = party
    phone = Stranger(party, ana)
    phone.send(Join(token=b"m", name="Mia", contact=ana.contact, phone=PhoneStatus("f" * 16)))
    assert (phone.farewell, seats(ana)) == (CloseReason.NOT_HOSTING, ["Ana"])
