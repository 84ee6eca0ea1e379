"""The journey of Play alone: who boards, where the bus goes, and what is remembered."""

from msgspec.structs import replace

from engine.cards import Figure
from engine.game import Rules
from gorilla_tui.state.controls import controls_for, use
from gorilla_tui.state.journey import journey_of
from gorilla_tui.state.player import Player
from gorilla_tui.state.screen_kind import ScreenKind
from gorilla_tui.state.solo_levels import TOP_LEVEL, game_at, rival_at
from gorilla_tui.storage.people import new_secret, open_people
from gorilla_tui.storage.person import LosingStreak, Person
from net.api.intents import Resume
from net.api.scene import Scene, UnfinishedGame
from tests.changing import table_with
from tests.gorilla_tui.scenes import game_alone
from tests.gorilla_tui.sitter import Clock, plays, staged
from tests.gorilla_tui.situations import StagedLaptop, StagedPhone

OWN = Figure.MONKEY
WIN, LOSS = 0, 2  # the seat that wins


class Traveller:
    def __init__(self, **progress):
        person = Person(name="Ana", face=OWN, secret=new_secret(), **progress)
        (people := open_people()).add(person)
        self.sent, self.games = [], 0
        self.player = Player(self.sent.append, Clock(), person, people)

    def play(self, level, *winners):
        for winner in winners:
            self.games += 1
            self.see(game_alone(level, OWN, winner, number=self.games))
        return self

    def see(self, game):
        scene, *notifications = game.told(solo=True)
        self.player.follow(scene, notifications)
        self.player.clock.time += 10

    @property
    def aboard(self):
        return [stop.level for stop in journey_of(self.player.person).stops if stop.is_beaten]

    def control(self, id):
        return controls_for(ScreenKind.RESULT, self.player).find(id)

    def press(self, id):
        use(self.control(id), self.player)
        return self.sent[-1]


def test_only_a_rival_who_was_beaten_boards_whatever_the_level():
    ana = Traveller(level=5)
    assert (ana.aboard, ana.player.game_alone()) == ([], game_at(5))
    assert ana.play(5, LOSS).play(7, WIN).play(2, WIN).aboard == [2, 7]


def test_the_next_stop_is_where_the_bus_stands_and_shows_its_rival():
    ana = Traveller(level=3).play(3, WIN)
    assert (ana.control("deal").faces, ana.press("deal")) == ([rival_at(4, OWN)], game_at(4))
    assert ana.play(1, WIN).press("deal") == game_at(4)
    assert ana.play(4, LOSS).control("deal").label == "Play again"


def test_after_the_last_stop_the_bus_goes_back_for_a_rival_who_was_skipped():
    ana = Traveller(level=TOP_LEVEL, beaten=(1, 2, 4, 5, 6, 7)).play(TOP_LEVEL, WIN)
    assert journey_of(ana.player.person).is_finished
    assert ana.press("deal") == game_at(3)


def test_the_stop_before_is_offered_only_after_two_losses_in_a_row_at_one_stop():
    ana = Traveller(level=4)
    assert not ana.play(4, LOSS, WIN, LOSS).control("stop before")
    assert not ana.play(3, LOSS).control("stop before")
    assert ana.play(3, LOSS).press("stop before") == game_at(2)
    assert not ana.play(1, LOSS, LOSS).control("stop before")


def test_a_loss_that_is_seen_twice_counts_once():
    ana = Traveller()
    for _again in range(2):
        ana.see(game_alone(3, OWN, LOSS))
    assert ana.player.person.losing_streak == LosingStreak(3, 1)


def test_two_people_who_turn_out_to_be_one_keep_all_their_passengers():
    known = Person(beaten=(1, 2), rules=Rules.QUICK, losing_streak=LosingStreak(3, 2))
    merged = known.with_progress_of(Person(beaten=(1, 5)))
    assert (merged.beaten, merged.rules, merged.losing_streak) == ((1, 2, 5), Rules.QUICK, None)


def test_a_way_to_play_is_remembered_from_options_but_not_from_a_kept_game():
    ana, game = Traveller(rules=Rules.QUICK), game_alone(1, OWN)
    ana.see(game)
    assert ana.player.rules is Rules.QUICK
    game.table = table_with(game.table, rules=Rules.TWINS)
    ana.see(game)
    assert ana.player.rules is Rules.TWINS


@plays
async def test_a_restarted_laptop_knows_the_way_to_play_and_goes_on_with_a_kept_game(
    tmp_path,
):
    async with staged(tmp_path) as sitter:
        await sitter.press("s", "g")
        assert sitter.state.people.file.catch_up()
    async with staged(tmp_path, settings={}) as sitter:
        await sitter.press("s", "enter")
        assert sitter.sent[-1] == game_at(1, Rules.QUICK)
        owner, table = sitter.state.player.person.id, game_alone(3, OWN).table
        sitter.state.people.add(ben := Person(name="Ben", secret=new_secret()))
        kept = UnfinishedGame("kept", "Ana", ("Ana",), 0, True, table, person=owner)
        await sitter.tell(
            Scene(unfinished=(replace(kept, game="other", name="Ben", person=ben.id), kept))
        )
        await sitter.press("s", "enter")
        assert sitter.sent[-1] == Resume("kept")
        await sitter.press("s", "g", "enter")
        assert sitter.sent[-1] == game_at(3, Rules.TWINS)


def test_the_page_gives_the_next_stop_a_picture_that_play_again_does_not_have():
    phone = StagedPhone(Scene())
    player = phone.phone.player
    player.animated, pictures = False, []
    for winner in (WIN, LOSS):
        scene, *notifications = game_alone(1, player.face, winner).told(solo=True)
        player.follow(scene, notifications)
        main = phone.content.buttons[0]
        pictures.append(main.drawing.layers[1].picture if main.drawing else main.picture)
    assert pictures == [f"rider-{rival_at(2, player.face)}", "icon-again"]


def test_the_plain_mode_says_who_boards_what_is_next_and_what_is_easier(tmp_path):
    laptop = StagedLaptop(tmp_path, Scene())
    laptop.state.player.change(face=OWN)
    for number, (level, winner) in enumerate(((1, WIN), (2, LOSS), (2, LOSS))):
        scene, *notifications = game_alone(level, OWN, winner, number=number).told(solo=True)
        laptop.state.follow(
            replace(scene, setup=replace(scene.setup, id=str(number))), notifications
        )
        laptop.app.narrate()
    first, second = rival_at(1, OWN), rival_at(2, OWN)
    assert {
        f"{first.title()} boards your bus!",
        f"On your bus: {first}.",
        f"Next stop: Level 2 of 8, {second}",
        f"Stop before: Level 1 of 8, {first}",
        "For an easier game, type s 1.",
    } <= {*laptop.lines}
