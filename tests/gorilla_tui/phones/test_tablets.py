"""A tablet by itself: arriving with no reading, being remembered, learning and playing alone."""

import time

import pytest

from engine.cards import Figure
from gorilla_tui.phones.page_requests import ChoosePlayer, SawGorilla, SlapGorilla, UseControl
from gorilla_tui.phones.phone import LONG_SLEEP
from gorilla_tui.phones.phone_state import PlayingAlone, Practising, Seated
from gorilla_tui.state.controls import controls_for
from gorilla_tui.state.hints import IDLE
from gorilla_tui.state.lessons import LESSONS
from gorilla_tui.state.screen_kind import ScreenKind
from gorilla_tui.state.solo_levels import game_at
from gorilla_tui.storage.person import Profile
from net.api.intents import Leave, PlaySolo, Sit
from net.bots.headless import AutoplaySettings
from net.model.actions import Deal, SetChild
from net.model.table import Phase
from tests.gorilla_tui.phones.home import Home, content_of, finish, hand

QUICK = AutoplaySettings(pace=0.1, reaction=0.15)


@pytest.fixture
def home():
    """The laptop's own player is at home."""
    return Home(player="Dad", at_home=True)


def pointed(content):
    buttons = [*content.hand, *content.buttons, content.board.draw]
    return next((button for button in buttons if button.pointed), None)


def test_touching_an_animal_seats_a_child_who_is_then_asked_with_pictures():
    home = Home(player="Dad")
    tablet = home.touch(home.visit(), "Parrot")
    assert [(m.name, m.face) for m in home.table.people][1] == ("Parrot", "parrot")
    assert [each.picture for each in content_of(tablet).question.buttons] == [
        "icon-child",
        "icon-adult",
    ]
    assert content_of(home.touch(tablet, "Young child", "Play together")).screen_kind == "lobby"
    assert home.table.people[1].child and tablet.phone.player.person.child


def test_a_typed_name_is_asked_its_age_beside_the_lobby_and_only_until_the_deal():
    (pia,) = (home := Home("Pia", player="Dad")).phones
    assert (content_of(pia).screen_kind, bool(content_of(pia).question)) == ("lobby", True)
    home.deal()
    assert pia.phone.player.age_question is None


def test_a_profile_outlasts_a_restart_and_is_greeted_with_one_touch():
    home = Home(player="Dad")
    tablet = home.touch(home.visit(), "Parrot", "Young child", "Play together", "Leave")
    tablet.request(UseControl("name", text="Léo"))
    home.touch(tablet, "Français")
    home.restart()
    assert tablet.phone.player.person.profile == Profile(
        name="Léo", child=True, face=Figure.PARROT, language="fr"
    )
    assert content_of(home.touch(tablet, "Léo")).title == "Salut, Léo\xa0!"
    assert home.touch(tablet, "Jouer ensemble").phone.state == Seated()


def test_a_child_mark_made_on_another_screen_is_remembered():
    (leo,) = (home := Home("Léo", player="Dad")).phones
    home.laptop.player.do(SetChild(leo.scene.me, True))
    home.network.run(1)
    assert leo.phone.player.person.child


def test_a_card_that_does_not_fit_redraws_the_page_at_once_to_say_why(home):
    tablet = home.touch(home.visit(), "Learn")
    card = next(card for card in content_of(tablet).hand if card.disabled)
    tablet.tab.is_stale = False
    tablet.phone.use_control(card.do, controls_for(ScreenKind.TABLE, tablet.phone.player))
    assert home.network.run(0.01, lambda: tablet.tab.is_stale)


def test_a_name_with_nothing_to_show_is_refused_and_the_old_one_stays(home):
    tablet = home.enter(home.visit(), ChoosePlayer("Léo"))
    tablet.request(UseControl("name", text="🦍"))
    content = content_of(tablet)
    assert (tablet.phone.name, content.line.text) == ("Léo", "That takes a name, in letters.")


def test_following_the_hand_leads_from_the_first_screen_through_every_lesson_to_a_game(home):
    tablet, said = home.touch(home.visit(), "Learn"), []
    for _ in range(200):
        if tablet.phone.state != Practising():
            break
        content, now = content_of(tablet), home.laptop.process.now()
        said += [content.say] * (content.say not in said)
        if (gorilla := tablet.phone.table.gorilla) and gorilla.slapper:
            tablet.request(SlapGorilla(now + 0.5, SawGorilla(gorilla.race, now)))
        elif button := pointed(content):
            tablet.request(button.do)
        home.network.run(1)
    assert (tablet.phone.state, len(hand(tablet))) == (PlayingAlone(), 6)
    assert len(said) == 2 * len(LESSONS) and not any("Enter" in text for text in said)


@pytest.mark.parametrize("young", [True, False])
def test_only_a_young_childs_idle_turn_gets_a_hand_and_a_voice(home, young):
    tablet = home.enter(home.visit(), ChoosePlayer("Léo"))
    home.touch(tablet, "Young child" if young else "Older", "Play alone")
    assert (pointed(content_of(tablet)), content_of(tablet).say) == (None, "Your turn!" * young)
    home.network.run(IDLE)
    assert bool(button := pointed(content_of(tablet))) == young and not (button and button.disabled)


@pytest.mark.parametrize("interruption", ["reload", "sleep", "kill", "quit"])
def test_a_game_alone_waits_whole_through(home, interruption):
    tablet = home.touch(home.visit(), "Play alone")
    tablet.request(next(card for card in content_of(tablet).hand if not card.disabled).do)
    assert home.network.run(60, lambda: tablet.scene.view.turns > 1 and tablet.scene.view.my_turn)
    before = tablet.scene.view
    if interruption in ("reload", "sleep"):
        tablet.sleep()
        home.network.run(0 if interruption == "reload" else 600)
        tablet.wake()
    else:
        getattr(home.laptop, interruption)()
        home.laptop.invites = False
        home.laptop.restart()
    home.network.run(5)
    assert (tablet.scene.view, tablet.phone.state) == (before, PlayingAlone())


def test_play_alone_goes_on_with_a_game_that_was_left_but_another_level_deals(home):
    game = (tablet := home.touch(home.visit(), "Play alone")).scene.setup.id
    home.do(tablet, Leave())
    assert home.touch(tablet, "Young child", "Play alone").scene.setup.id == game
    home.do(tablet, Leave(), game_at(4))
    assert tablet.scene.setup.level == 4


@pytest.mark.parametrize(("hours", "is_first"), [(47, True), (49, False)])
def test_an_unfinished_game_is_the_first_choice_for_two_days(home, monkeypatch, hours, is_first):
    monkeypatch.setattr(time, "time", lambda: home.network.time + hours * 3600)
    tablet = home.touch(home.enter(home.visit(), ChoosePlayer("Léo")), "Young child")
    assert not any(way.lit for way in content_of(tablet).ways)
    home.do(home.touch(tablet, "Play alone"), Leave())
    alone = content_of(tablet).ways[-1]
    assert (alone.lit, alone.pointed, alone.note == "unfinished game") == (is_first,) * 3


def test_an_open_table_comes_ahead_of_an_unfinished_game_alone(monkeypatch):
    home = Home(player="Dad")
    monkeypatch.setattr(time, "time", lambda: home.network.time)
    home.do(tablet := home.touch(home.visit(), "Play alone"), Leave())
    ways = content_of(home.touch(tablet, "Older")).ways
    assert [way.label for way in ways if way.lit] == ["Play together"]
    assert ways[-1].note == "unfinished game"


def test_a_restart_keeps_the_way_to_play_and_play_alone_goes_on_with_a_game_of_any_kind(home):
    game = (tablet := home.touch(home.visit(), "Play alone")).scene.setup.id
    home.do(tablet, Leave())
    home.touch(tablet, "Young child", "Game")
    home.restart()
    assert tablet.phone.player.rules == "quick"
    assert home.touch(tablet, tablet.phone.name, "Play alone").scene.setup.id == game
    home.do(tablet, Leave())
    assert home.touch(tablet, "Game", "Play alone").scene.setup.rules == "twins"


def test_games_alone_count_once_in_the_record_and_a_win_takes_the_level_up(home):
    tablet = home.touch(home.visit(plan=QUICK), "Play alone")
    games = 1
    while "You win" not in finish(home, tablet).title:
        games += 1
        home.touch(tablet, "Play again")
    tablet.sleep(), tablet.wake()
    assert content_of(tablet).screen_kind == "result"
    home.restart()
    score = tablet.phone.player.score
    assert (score.games, score.wins, tablet.phone.player.person.level) == (games, 1, 2)


def test_tablets_play_alone_whatever_the_laptop_does_and_are_invited_but_never_moved(home):
    one, other = (home.touch(home.visit(), way) for way in ("Play alone", "Learn"))
    game = one.scene.setup.id
    home.laptop.player.do(PlaySolo())
    home.network.run(5)
    assert (content_of(one).invitation, content_of(other).invitation) == (None, None)
    home.laptop.player.do(Leave())
    home.network.run(1)
    home.laptop.player.do(Sit())
    home.network.run(5)
    assert content_of(one).invitation and content_of(other).invitation
    home.laptop.player.do(Deal(5))
    home.network.run(1)
    assert (one.scene.setup.id, other.phone.state, len(home.table.people)) == (
        game,
        Practising(),
        1,
    )
    home.touch(other, "Play together")
    assert home.network.run(10, lambda: home.table.phase is Phase.PLAYING)
    assert (len(home.table.people), one.scene.setup.id) == (2, game)


def test_going_to_learn_between_games_frees_the_seat():
    (pia,) = (home := Home("Pia", player="Dad")).phones
    home.touch(pia, "Learn")
    assert (pia.phone.state, [m.name for m in home.table.people]) == (Practising(), ["Dad"])


def test_a_player_who_left_to_play_alone_still_holds_the_laptops_vote_after_a_restart():
    home = Home("Pia", "Quin").deal()
    (pia, quin), game = home.phones, home.table.commitment
    home.do(pia, Leave())
    own = home.touch(pia, "Play alone").scene.setup.id
    home.restart()
    assert (home.table.commitment, quin.scene.waiting, pia.scene.setup.id) == (game, None, own)


@pytest.mark.parametrize(
    "page_request",
    [ChoosePlayer(then="learn"), ChoosePlayer(then="alone"), ChoosePlayer(face=Figure.LION)],
)
def test_a_double_tap_at_the_first_screen_makes_one_person(home, page_request):
    (tablet := home.visit()).request(page_request)
    home.enter(tablet, page_request)
    assert len(home.laptop.people.stored.people) == 2  # Dad is the other.


def test_a_typed_name_is_kept_when_an_animal_is_touched(home):
    person = home.enter(home.visit(), ChoosePlayer("Mia", face=Figure.LION)).phone.player.person
    assert (person.name, person.face) == ("Mia", Figure.LION)


def test_someone_who_waits_for_a_table_can_choose_to_watch_it(home):
    tablet = home.touch(home.visit(), "Tiger", "Older", "Just watch")
    home.laptop.press_enter()
    home.network.run(5)
    assert [member.name for member in home.table.spectators] == [tablet.phone.name] == ["Tiger"]


@pytest.mark.parametrize("restarts", [False, True])
def test_a_tablet_left_at_a_result_does_not_wake_into_an_older_game(home, restarts):
    tablet = home.enter(home.visit(plan=QUICK), ChoosePlayer("Léo"))
    home.do(tablet, game_at(4), Leave(), game_at(1))
    finish(home, tablet)
    tablet.sleep()
    home.restart() if restarts else home.network.run(2 * LONG_SLEEP)
    tablet.wake()
    home.network.run(3)
    assert content_of(tablet).screen_kind == "people"
