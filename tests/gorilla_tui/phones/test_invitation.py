"""Going between a tablet's own game and the laptop's table."""

import pytest

from gorilla_tui.phones.phone_state import PlayingAlone, Practising, Seated
from gorilla_tui.sound import Sound
from gorilla_tui.state.invitation import SPOKEN_SECONDS
from gorilla_tui.state.lessons import LESSONS
from net.model.actions import Deal, SetOption, StopGame
from net.model.table import Phase
from tests.gorilla_tui.phones.home import Home, content_of

WAYS = {"Play alone": PlayingAlone(), "Learn": Practising()}


def offers_the_table(tablet):
    content = content_of(tablet)
    in_menus = [each.label for sheet in content.sheets.values() for each in sheet.buttons]
    return bool(content.invitation) or "Play together" in in_menus


def rings(tablet):
    """How often the bell has rung since this was last asked."""
    count = tablet.phone.table.sounds.count(Sound.INVITATION)
    tablet.phone.table.sounds.clear()
    return count


def dad_does(home, intent):
    home.laptop.player.do(intent)
    home.network.run(2)


def pointed(buttons):
    return [each.label for each in buttons if each.pointed]


@pytest.mark.parametrize("way", WAYS)
def test_the_invitation_lasts_for_as_long_as_there_is_a_seat(way):
    home = Home(player="Dad")
    tablet = home.touch(home.visit(), way)
    home.network.run(120)
    assert content_of(tablet).invitation
    for closes, opens in (
        (SetOption("locked", True), SetOption("locked", False)),
        (Deal(0), StopGame()),
    ):
        dad_does(home, closes)
        assert not offers_the_table(tablet)
        dad_does(home, opens)
        assert content_of(tablet).invitation


def test_a_table_that_opens_or_counts_down_rings_once_and_is_spoken_to_a_child():
    home = Home(player="Dad", at_home=True)
    tablet = home.touch(home.visit(), "Learn")
    home.laptop.press_enter()
    assert home.network.run(9, lambda: content_of(tablet).invitation)
    assert content_of(tablet).say == "Come and play with us!"
    home.network.run(SPOKEN_SECONDS)
    assert (rings(tablet), content_of(tablet).say) == (1, content_of(tablet).lesson.text)
    dad_does(home, Deal(5))
    assert rings(tablet) == 1


@pytest.mark.parametrize("way", WAYS)
def test_a_child_who_accepts_just_too_late_is_back_in_their_own_game(way):
    home = Home(player="Dad")
    tablet = home.touch(home.visit(), way, *["Skip"] * (way == "Learn"))
    before, accept = tablet.phone.table.scene.view, content_of(tablet).invitation.do
    home.laptop.player.do(Deal(0))
    tablet.request(accept)
    home.network.run(3)
    assert (home.table.phase, home.table.spectators) == (Phase.PLAYING, ())
    assert (tablet.phone.state, tablet.phone.table.scene.view) == (WAYS[way], before)


def test_the_lobby_names_whoever_is_playing_alone_but_not_to_a_browser_that_only_watches():
    pia, television = (home := Home("Pia", "", player="Dad")).phones
    tablet = home.touch(home.visit(), "Play alone")
    name = tablet.phone.name
    assert home.laptop.phones_status.playing_alone == (name,)
    assert f"Playing alone: {name}" in content_of(pia).summary
    assert name not in content_of(television).summary
    home.touch(tablet, "Play together")
    assert "alone" not in content_of(pia).summary


def test_a_new_child_at_an_open_table_is_led_through_learn_and_back_to_a_seat():
    home = Home(player="Dad")
    tablet = home.visit()
    (animal,) = pointed(content_of(tablet).animals)
    assert pointed(content_of(home.touch(tablet, animal, "Young child")).ways) == ["Learn"]
    home.touch(tablet, "Learn", *["Skip"] * (len(LESSONS) - 1))
    assert rings(tablet) == 0 and not content_of(tablet).invitation.pointed
    assert content_of(home.touch(tablet, "yellow lion")).invitation.pointed
    assert content_of(home.touch(tablet, "Play together")).screen_kind == "lobby"
    assert tablet.phone.state == Seated()


def test_a_new_child_who_arrives_during_a_game_may_learn_meanwhile():
    dad_does(home := Home(player="Dad"), Deal(0))
    assert home.touch(home.visit(), "Parrot", "Young child", "Learn").phone.state == Practising()


def test_the_offer_to_learn_never_hides_a_hand_and_is_not_made_to_someone_older():
    home = Home(player="Dad")
    child = home.touch(home.visit(), "Parrot", "Young child")
    assert content_of(home.touch(home.visit(), "Lion", "Older")).screen_kind == "lobby"
    dad_does(home, Deal(0))
    assert content_of(child).screen_kind == "table"


def test_with_no_table_the_first_screen_points_at_learn():
    content = content_of(Home(player="Dad", at_home=True).visit())
    assert pointed([*content.animals, *content.ways]) == ["Learn"]
