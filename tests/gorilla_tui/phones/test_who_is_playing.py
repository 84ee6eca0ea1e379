"""One person, whichever browser they hold: choosing, renaming, forgetting and being recognised."""

import msgspec
import pytest

from engine.cards import Figure
from gorilla_tui.phones.page_requests import BackToStart, ChoosePlayer, UseControl
from gorilla_tui.phones.phone_state import PlayingAlone, Seated
from gorilla_tui.storage.people import StoredPeople
from net.api.intents import Leave
from net.bots.headless import AutoplaySettings
from net.model.actions import Deal, SetOption, SetYoungest
from net.model.faces import face_of
from net.model.table import Phase, Score
from tests.gorilla_tui.phones.home import Home, content_of, finish, hand
from tests.simulator.tables import stacked

QUICK = AutoplaySettings(pace=0.1, reaction=0.15)
ONE_CARD = ("red tiger", "red lion", "red zebra")


@pytest.fixture
def home():
    """The laptop's own player is at home."""
    return Home(player="Dad", at_home=True)


def monkey(home):
    """A tablet on which a young child, the monkey, has reached level 3 with two wins."""
    tablet = home.touch(home.visit(), "Monkey", "Young child")
    tablet.phone.player.change(level=3, score=Score("Monkey", 4, 2))
    home.network.run(1)
    return tablet


def progress(browser):
    person = browser.phone.player.person
    return person.level, person.score and person.score.wins


def pictures(browser):
    return [(each.label, each.note) for each in content_of(browser).people]


def forgets(browser):
    browser.forget_secret()
    browser.connect()
    return browser


def wins_a_game(home, browser):
    """Everyone has one card, and that browser's player lays the first."""
    home.do(browser, SetYoungest(browser.scene.me))
    home.deal()
    browser.request(content_of(browser).hand[0].do)
    assert home.network.run(5, lambda: home.table.phase is Phase.OVER)
    home.network.run(3)


def everything_sent(browser):
    return msgspec.json.encode(content_of(browser)).decode()


def test_a_tablet_opens_with_its_people_in_a_dictionarys_order_and_one_picture_changes_player(home):
    tablet = monkey(home)
    for name in ("Zoé", "émile", "Ana", "Eve", "Ben"):
        home.enter(home.touch(tablet, "Change player", "Someone new"), ChoosePlayer(name))
    tablet.reload()
    assert [name for name, _ in pictures(tablet)] == [
        *("Ana", "Ben", "émile", "Eve", "Monkey", "Zoé", "Someone new")
    ]
    assert ("Monkey", "Level 3") in pictures(tablet)
    assert content_of(home.touch(tablet, "Monkey")).title == "Hello, Monkey!"


def test_a_blink_of_the_wifi_does_not_ask_again_who_is_playing(home):
    (tablet := monkey(home)).disconnect()
    tablet.connect()
    assert content_of(tablet).screen_kind == "greeting"


@pytest.mark.parametrize("again", [ChoosePlayer(face=Figure.MONKEY), ChoosePlayer("MÖNKEY")])
def test_on_their_own_tablet_their_animal_or_name_is_themselves(home, again):
    tablet = home.touch(monkey(home), "Change player", "Someone new")
    assert progress(home.enter(tablet, again)) == (3, 2)
    assert len(home.laptop.people.stored.people) == 2


def test_an_animal_that_nobody_chose_gives_way_and_a_chosen_one_shows_as_taken():
    home = Home(player="Dad")
    given = face_of(home.table.people[0])
    child = home.enter(home.visit(), ChoosePlayer(face=given))
    assert child.phone.table.me.face == given != home.table.people[0].face
    other = home.visit()
    assert [each.do.face for each in content_of(other).animals if each.note] == [given]
    home.enter(other, ChoosePlayer(face=given, anew=True))
    assert content_of(other).line.text == "That animal is taken. Choose another."


def test_a_star_stays_with_someone_who_renames_themselves_during_a_match():
    (jhon,) = (home := Home("Jhon", player="Dad")).phones
    home.do(jhon, SetOption("match_wins", 3))
    with stacked(*ONE_CARD):
        wins_a_game(home, jhon)
    home.do(jhon, Leave())
    jhon.request(UseControl("name", text="John"))
    home.network.run(1)
    home.touch(jhon, "Play together")
    assert home.table.wins_in(home.table.match) == [("John", 1)]
    assert [row.cells[:2] for row in content_of(jhon).standings[0].rows[1:]] == [
        ["John", "1"],
        ["Dad", "0"],
    ]


def test_people_who_chose_no_animal_have_different_ones_and_keep_them_through_a_rename():
    home = Home("Coco", "Émile", "Mei", player="Dad")  # These three names pick the same animal.
    animals = [each.phone.player.face for each in home.phones]
    assert len({*animals}) == 3 and animals == [m.face for m in home.table.people[1:]]
    before = (dad := home.laptop.player).face
    dad.rename(dad.person, "Daddy")
    assert dad.face == before


def test_a_name_that_someone_else_has_is_refused_with_the_reason(home):
    tablet = home.touch(monkey(home), "Change player")
    tablet.request(UseControl(f"rename {tablet.phone.id}", text="dad"))
    assert content_of(tablet).line.text == "Someone else here is already called dad."
    assert pictures(tablet)[0] == ("Monkey", "Level 3")


def test_each_person_on_a_tablet_sees_only_their_own_game_alone(home):
    game = home.touch(tablet := monkey(home), "Play alone").scene.setup.id
    home.do(tablet, Leave())
    home.enter(home.touch(tablet, "Change player", "Someone new"), ChoosePlayer("Eve"))
    tablet.phone.player.change(level=3)
    assert home.touch(tablet, "Play alone").scene.setup.id != game
    home.do(tablet, Leave())
    assert home.touch(tablet, "Change player", "Monkey", "Play alone").scene.setup.id == game


def test_someone_who_is_forgotten_leaves_their_tablet_and_stays_gone_after_a_restart(home):
    tablet = home.touch(monkey(home), "Change player")
    tablet.press(f"yes drop {tablet.phone.id}")
    home.network.run(1)
    assert content_of(tablet).screen_kind == "welcome"
    home.restart()
    assert (content_of(tablet).screen_kind, home.laptop.phones_file.phones) == ("welcome", [])


def test_a_browser_can_choose_rename_or_forget_only_its_own_people(home):
    id = monkey(home).phone.id
    stranger = home.enter(home.visit(), ChoosePlayer("Eve"))
    stranger.request(BackToStart(choose=True))
    for control in ("become", "rename", "yes drop"):
        stranger.request(UseControl(f"{control} {id}", text="Eve 2"))
    home.enter(stranger, ChoosePlayer(who=id, claims=True))
    assert (home.laptop.people.get(id).name, stranger.phone.name) == ("Monkey", "Eve")
    assert home.laptop.phones_status.claim is None


@pytest.mark.parametrize("restarts", [False, True])
def test_a_tablet_that_forgot_gets_everything_back_by_its_animal_and_one_yes(home, restarts):
    game = home.touch(tablet := monkey(home), "Play alone").scene.setup.id
    home.do(tablet, Leave())
    home.touch(forgets(tablet), "Monkey", "I am Monkey")
    assert progress(tablet) == (1, None) and "say yes" in content_of(tablet).line.text
    if restarts:
        home.restart()
    assert home.laptop.phones_status.claim[2:] == ("Monkey", 3)
    home.answer(True)
    assert (progress(tablet), home.laptop.phones_status.claim) == ((3, 2), None)
    assert home.touch(tablet, "Play alone").scene.setup.id == game
    assert (len(home.laptop.people.stored.people), len(home.laptop.phones_file.phones)) == (2, 1)


def test_the_child_can_play_meanwhile_is_not_interrupted_and_keeps_what_they_win(home):
    monkey(home).sleep()
    with stacked(*ONE_CARD):
        tablet = home.touch(home.visit(plan=QUICK), "Monkey", "I am Monkey", "Play alone")
        finish(home, tablet)
    home.do(tablet, Leave())
    game = home.touch(tablet, "Play alone").scene.setup.id
    home.answer(True)
    assert (progress(tablet), tablet.phone.state, tablet.scene.setup.id) == (
        (3, 3),
        PlayingAlone(),
        game,
    )


def test_stars_won_before_and_after_the_tablet_forgot_add_up_in_the_match():
    (mia,) = (home := Home("Mia", player="Dad")).phones
    home.do(mia, SetOption("match_wins", 3))
    with stacked(*ONE_CARD):
        wins_a_game(home, mia)
        home.do(mia, Leave())
        home.touch(home.enter(forgets(mia), ChoosePlayer("mia")), "I am mia", "Play together")
        wins_a_game(home, mia)
        home.answer(True)
    assert (mia.phone.state, mia.phone.name, progress(mia)) == (Seated(), "Mia", (1, 2))
    assert home.table.wins_in(home.table.match) == [("Mia", 2)]
    assert [row.cells[:3] for row in content_of(mia).standings[0].rows[1:2]] == [["Mia", "2", "2"]]


def test_a_yes_does_not_take_away_the_hand_that_the_newcomer_is_playing():
    (mia,) = (home := Home("Mia", player="Dad")).phones
    home.do(mia, Leave())
    home.touch(home.enter(forgets(mia), ChoosePlayer("Mia")), "I am Mia", "Play together")
    held = hand(home.deal().phones[0])
    home.answer(True)
    home.restart()
    assert hand(mia) == held


@pytest.mark.parametrize("other_seat", ["the laptop's", "a forgotten browser's"])
def test_someone_with_two_seats_in_a_game_has_played_one_game(other_seat):
    home = Home(*["Mia"] * (other_seat != "the laptop's"), "Leo", player="Dad")
    name = "Dad" if other_seat == "the laptop's" else "Mia"
    for browser in home.phones[:-1]:
        browser.sleep()
    tablet = home.touch(home.enter(home.visit(), ChoosePlayer(name, claims=True)), "Play together")
    home.do(tablet, SetYoungest(tablet.scene.me))
    with stacked(*(*ONE_CARD, "red hippo")[: len(home.table.people)]):
        home.do(tablet, Deal(0))
        home.answer(True)
        tablet.request(content_of(tablet).hand[0].do)
        home.network.run(5)
    assert (tablet.phone.player.score.games, tablet.phone.player.score.wins) == (1, 1)
    assert content_of(tablet).standings[0].rows[1].cells[:3] == [name, "1", "1"]


def test_a_forgotten_tablet_passes_a_lock_after_a_restart_between_games():
    (mia, _leo) = (home := Home("Mia", "Leo", player="Dad")).phones
    home.do(mia, SetOption("locked", True))
    member = mia.scene.me
    mia.forget_secret()
    home.restart()
    home.touch(home.enter(mia, ChoosePlayer("Mia")), "I am Mia", "Play together")
    assert "locked" in content_of(mia).line.text
    home.answer(True)
    assert mia.scene.me == member


def test_the_laptop_asks_about_each_namesake_in_turn_and_after_the_last_no_they_are_new(home):
    for level in (2, 5):
        home.enter(home.visit(), ChoosePlayer("Sam", anew=True)).phone.player.change(level=level)
    tablet, asked = home.touch(home.enter(home.visit(), ChoosePlayer("Sam")), "I am Sam"), []
    while claim := home.laptop.phones_status.claim:
        asked.append(claim.level)
        home.answer(False)
    assert (asked, progress(tablet)) == ([2, 5], (1, None))
    assert content_of(tablet).line.text == "The laptop said no, so you are a new player."
    assert "say yes" in says_played_before(home, tablet, "Sam")
    home.laptop.answer(True)
    assert progress(tablet) == (2, None)


def says_played_before(home, tablet, name):
    """Choose "I have played here before", and type the name. Returns what the page then says."""
    tablet.request(UseControl("played before", text=name))
    home.network.run(1)
    return content_of(tablet).line.text


def test_a_child_who_is_listed_under_two_names_becomes_one_person(home):
    home.laptop.player.change(level=6)
    tablet = monkey(home)
    assert "say yes" in says_played_before(home, tablet, "dad")
    home.answer(True)
    assert (tablet.phone.name, progress(tablet)) == ("Dad", (6, 2))
    assert [person.name for person in home.laptop.player.people.stored.people] == ["Dad"]


@pytest.mark.parametrize("name", ["Zoé", "Monkey"])
def test_a_name_that_nobody_else_has_is_refused_and_the_laptop_is_not_asked(home, name):
    said = says_played_before(home, monkey(home), name)
    assert said == f"Nobody else called {name} has played here."
    assert home.laptop.phones_status.claim is None


@pytest.mark.parametrize("is_young", [True, False])
def test_only_a_young_child_is_recognised_by_an_animal_that_the_game_gave_them(home, is_young):
    player = home.enter(home.visit(), ChoosePlayer("Mia")).phone.player
    player.change(child=is_young)
    assert player.person.face is None
    other_tablet = home.enter(home.visit(), ChoosePlayer(face=player.face))
    assert (content_of(other_tablet).screen_kind == "offer") == is_young


def test_with_nobody_at_the_laptop_a_namesake_is_a_separate_person(home):
    monkey(home)
    home.laptop.answers_claims = False
    home.restart()
    assert progress(home.touch(home.visit(), "Monkey")) == (1, None)
    assert home.laptop.phones_status.claim is None


def test_enter_on_the_laptop_goes_on_with_the_game_that_its_player_left_on_a_phone(home):
    home.claim(phone := home.visit(), "Dad")
    game = home.touch(phone, "Play alone").scene.setup.id
    home.do(phone, Leave())
    home.laptop.press_enter()
    home.network.run(3)
    assert home.laptop.scene.setup.id == game


def test_a_browser_can_become_the_laptops_own_player(home):
    home.laptop.player.change(level=6)
    home.claim(phone := home.visit(), "dad")
    assert (phone.phone.name, progress(phone)) == ("Dad", (6, None))
    home.laptop.press_enter()
    home.network.run(3)
    home.touch(phone, "Play together")
    assert [member.name for member in home.table.people] == ["Dad", "Dad 2"]


def test_a_person_who_is_playing_on_one_of_their_browsers_is_not_taken_by_the_other():
    home = Home("Pia", player="Dad").deal()
    held = hand(own := home.phones[0])
    own.sleep()
    home.claim(spare := home.visit(), "Pia")
    own.wake()
    assert content_of(home.touch(own, "Pia")).line.text == "Pia is playing on another screen."
    spare.sleep()
    assert hand(home.touch(own, "Pia")) == held


@pytest.mark.parametrize(
    "typed", [ChoosePlayer("Eve"), ChoosePlayer("Mia"), ChoosePlayer(face=Figure.HIPPO)]
)
def test_until_it_is_approved_a_browser_is_sent_no_name_or_score_of_the_family(typed):
    (mia,) = (home := Home("Mia", player="Bertrand")).phones
    mia.phone.player.change(face=Figure.HIPPO)
    with stacked(*ONE_CARD):
        wins_a_game(home, mia)
    home.laptop.player.do(Leave())
    home.network.run(1)
    sent = everything_sent(stranger := home.visit()) + everything_sent(home.enter(stranger, typed))
    stranger.request(BackToStart())
    sent += everything_sent(home.enter(stranger, msgspec.structs.replace(typed, claims=True)))
    assert "Bertrand" not in sent and ("Mia" in sent) == (typed.name == "Mia")
    assert [len(period.rows) for period in content_of(stranger).standings] == [1, 1, 1]
    if home.laptop.phones_status.claim:
        home.answer(True)
        assert "Bertrand" in everything_sent(stranger)


def test_a_crowd_of_newcomers_pushes_out_only_those_who_have_earned_nothing(home, monkeypatch):
    monkeypatch.setattr("gorilla_tui.phones.entering.REMEMBERED", 4)
    monkey(home).sleep()
    for name in ("A", "B", "C", "D"):
        home.enter(home.visit(), ChoosePlayer(name)).sleep()
    assert [each.name for each in home.laptop.people.stored.people] == ["Dad", "Monkey", "C", "D"]


def test_a_phone_keeps_its_hand_even_if_the_list_of_people_is_lost():
    home = Home("Pia", "Quin").deal()
    hands = [*map(hand, home.phones)]
    home.laptop.kill()
    home.laptop.people_file = StoredPeople()
    home.restart()
    assert [*map(hand, home.phones)] == hands


def test_after_change_player_no_hand_leads_a_sibling_to_the_last_players_picture(home):
    tablet = home.touch(monkey(home), "Change player")
    assert [each.pointed for each in content_of(tablet).people] == [False, False]


def test_a_page_that_is_opened_again_points_at_the_tablets_only_person(home):
    tablet = home.touch(monkey(home), "Change player")
    tablet.reload()
    assert [each.pointed for each in content_of(tablet).people] == [True, False]
