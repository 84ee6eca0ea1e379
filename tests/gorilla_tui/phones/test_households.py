"""What families do with phones, on the simulated network, with the real phone logic."""

import pytest

from gorilla_tui.phones.page_requests import ChoosePlayer
from gorilla_tui.phones.phone import LONG_SLEEP
from gorilla_tui.phones.phone_state import Seated, Watching
from gorilla_tui.phones.phones_table import MAX_PHONES
from net.api.intents import Leave, Sit
from net.model.actions import SetChild, SetOption, StepAway, StopGame, WantSeat
from net.model.faces import FACES
from net.model.member import Presence
from tests.gorilla_tui.phones.home import Home, content_of, hand
from tests.simulator.household import Household


@pytest.mark.parametrize("table", [None, "Home"])
@pytest.mark.parametrize("player", ["", "Ana"])
def test_a_locked_game_comes_back_with_its_players_its_television_and_its_latecomer(player, table):
    home = Home("Pia", "Quin", player=player, table=table).deal()
    television, late = home.arrive(), home.arrive("Leo")
    home.do(home.phones[0], SetOption("locked", True))
    game, hands = home.table.commitment, [*map(hand, home.phones)]
    home.restart()
    assert (home.table.commitment, home.table.options.locked) == (game, True)
    assert [*map(hand, home.phones)] == hands and all(hands)
    assert (television.phone.state, hand(television)) == (Watching(), None)
    assert home.table.member(late.scene.me).wants_seat


def test_a_lobby_comes_back_with_its_seats_animals_child_and_match():
    def seats():
        return [(m.name, m.face, m.child) for m in home.table.people], home.table.match.to

    home = Home("Pia", "Quin", player="Ana")
    pia, quin = home.phones
    quin.phone.player.change(face="monkey")
    home.do(pia, SetOption("match_wins", 3), SetChild(pia.scene.me, True))
    before = seats()
    home.restart()
    assert seats() == before
    assert (before[0][1][2], before[0][2][1], before[1]) == (True, "monkey", 3)


@pytest.mark.parametrize("name", ["", "Pia"])
def test_a_player_who_leaves_and_then_watches_is_sent_no_hand_until_they_play_again(name):
    home = Home("Pia", "Quin", player="Ana").deal()
    held = hand(pia := home.phones[0])
    home.do(pia, Leave())
    hands = []
    pia.watchers.append(lambda _: hands.append(pia.scene.view and hand(pia)))
    home.enter(pia, ChoosePlayer(name, watch=True))
    assert (pia.phone.state, {*hands}) == (Watching(), {None})
    home.do(pia, Leave())
    assert hand(home.enter(pia, ChoosePlayer("Pia"))) == held


def test_the_only_player_is_told_why_they_cannot_watch_and_keeps_the_seat_through_a_sleep():
    (pia,) = (home := Home("Pia")).phones
    pia.press("watch")
    assert "Someone must keep a seat" in pia.phone.table.refusal.text
    pia.sleep()
    home.network.run(2 * LONG_SLEEP)
    assert [(m.name, m.presence) for m in home.table.people] == [("Pia", Presence.ASLEEP)]


def test_a_lock_keeps_out_only_newcomers_and_the_table_is_told():
    home = Home("Pia", "Quin", player="Ana")
    (pia, quin), television, watcher = home.phones, home.arrive(), home.arrive()
    home.do(quin, Leave())
    home.do(pia, SetOption("locked", True))
    television.sleep()
    home.network.run(LONG_SLEEP + 5)
    television.wake()
    watcher.press("sit")
    home.enter(watcher, ChoosePlayer("Mia"))
    home.enter(quin, ChoosePlayer("Quin"))
    assert [b.phone.state for b in (television, watcher, quin)] == [Watching(), Seated(), Seated()]
    assert "That table is locked" in content_of(home.arrive("Leo")).line.text
    said = [each.text for each in pia.phone.table.announcements.values()]
    assert "Leo wants to join, but the table is locked." in said


def test_a_phone_lent_to_another_player_keeps_the_save_that_holds_the_laptops_vote():
    home = Home("Pia", "Quin").deal()
    (pia, quin), game = home.phones, home.table.commitment
    seat = quin.scene.view.seat
    quin.sleep()
    home.do(pia, Leave())
    home.claim(pia, "Quin")
    home.restart()
    assert (home.table.commitment, pia.scene.waiting, pia.scene.view.seat) == (game, None, seat)


@pytest.mark.parametrize("ben", ["", "Ben"])
@pytest.mark.parametrize("leavers", [(0,), (1,), (0, 1)])
@pytest.mark.parametrize("stop", ["quit", "kill"])
@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("gap", [0, 2])
def test_a_restarted_game_does_not_wait_for_players_who_had_left(ben, leavers, stop, order, gap):
    home = Home("Pia", "Quin", player=ben)
    ana = Household(home.network, "Ana", Sit(), invites=False).restart()
    home.network.run(3)
    game, laptops = home.deal().table.commitment, [home.laptop, ana][::order]
    for leaver in leavers:
        home.do(home.phones[leaver], Leave())
    for step in (stop, "restart"):
        for laptop in laptops:
            getattr(laptop, step)()
            home.network.run(gap)
    home.network.run(15)
    for laptop in laptops:
        assert (laptop.scene.table.commitment, laptop.scene.waiting) == (game, None)


@pytest.mark.parametrize("order", [1, -1])
def test_no_bot_stands_in_for_a_phone_that_quit_with_its_laptop_and_comes_back_with_it(order):
    home = Home("Pia", "Quin", player="Ben")
    ana = Household(home.network, "Ana", Sit(), invites=False).restart()
    home.network.run(3)
    home.deal().laptop.quit()
    home.network.run(2)
    ana.quit()
    ana.radio.jitter = 0.05  # so that the phones arrive after their laptop
    replaced = set()

    def note_stand_ins():
        if table := ana.scene.table:
            replaced.update(member.name for member in table.people if member.attendance.stand_in)

    for laptop in [home.laptop, ana][::order]:
        home.network.run(2)
        laptop.restart()
    home.network.run(15, note_stand_ins)
    assert (replaced, ana.scene.waiting) == (set(), None)


@pytest.mark.parametrize("name", ["Max", "Max 2"])
def test_two_people_of_one_name_each_get_their_own_hand(name):
    home = Home("Max", "Max", player="Ana").deal()
    hands = {browser.phone.name: hand(browser) for browser in home.phones}
    for browser in home.phones:
        browser.sleep()
    home.network.run(1)
    spare = home.touch(home.visit(), f"I am {name}")
    home.answer(True)
    assert hand(spare) == hands[name]


def test_a_player_who_left_and_lost_their_secret_can_claim_their_cards_over_a_blinking_link():
    home = Home("Pia", player="Ana").deal()
    held = hand(pia := home.phones[0])
    home.do(pia, Leave())
    pia.forget_secret()
    pia.connect()
    home.touch(pia, "I am Pia")
    pia.disconnect()
    home.network.run(3)
    home.laptop.answer(True)
    home.network.run(3)
    assert hand(pia) == held


def test_watchers_who_wake_at_a_full_laptop_are_told_so():
    home = Home(player="Ana")
    sleepers = [home.arrive() for _ in range(3)]
    for browser in sleepers:
        browser.sleep()
    home.network.run(LONG_SLEEP + 5)
    for _ in range(MAX_PHONES):
        home.arrive()
    for browser in sleepers:
        browser.wake()
    home.network.run(3)
    assert len(home.laptop.phones_status.at_table) == MAX_PHONES
    assert all("all the phones it can take" in content_of(each).title for each in sleepers)
    home.do(home.laptop.browsers[-1], Leave())
    assert [each.phone.state for each in sleepers].count(Watching()) == 1


@pytest.mark.parametrize("name", ["", "Leo"], ids=["a television", "a player"])
def test_a_refusal_follows_the_language_and_ends_by_itself_when_the_table_is_unlocked(name):
    home = Home("Pia", player="Ana")
    home.do(home.phones[0], SetOption("locked", True))
    late = home.arrive(name)
    late.phone.player.change(language="fr")
    content = content_of(late)
    assert "verrouillée" in (content.line.text if name else content.title)
    home.do(home.phones[0], SetOption("locked", False))
    assert late.phone.state == (Seated() if name else Watching())


def test_a_phone_at_a_full_table_sits_down_by_itself_when_someone_leaves():
    home = Home("A", "B", "C", "D", "E", "F", player="Ana")
    assert "That table is full" in content_of(late := home.arrive("Leo")).line.text
    home.do(home.phones[0], Leave())
    assert late.phone.state == Seated()


@pytest.mark.parametrize("how", ["steps away", "sleeps"])
def test_someone_who_is_away_at_a_stop_is_told_of_it_when_they_come_back(how):
    (pia,) = (home := Home("Pia", player="Ana").deal()).phones
    pia.sleep() if how == "sleeps" else home.do(pia, StepAway(True))
    home.network.run(1)
    home.laptop.player.do(StopGame())
    home.network.run(60)
    pia.wake()
    home.network.run(1)
    assert content_of(pia).notice.text == "Ana stops the game."


def test_one_players_new_animal_changes_nobody_elses():
    home = Home("Dad", "Leo", "Mia")
    others = [member.face for member in home.table.people[1:]]
    for face in (face for face in FACES if face not in others):
        home.phones[0].phone.player.change(face=face)
        home.network.run(1)
        assert [member.face for member in home.table.people] == [face, *others]


def test_a_watching_laptop_and_its_television_have_names_of_their_own():
    (home := Home("Pia")).arrive()
    assert [member.name for member in home.table.spectators] == ["Laptop", "TV"]


def test_a_laptop_that_chose_to_watch_still_does_after_two_restarts():
    home = Home("Pia", player="Ana")
    home.laptop.player.do(WantSeat(False))
    home.network.run(1)
    home.restart(), home.restart()
    assert [member.name for member in home.table.spectators] == ["Ana"]
