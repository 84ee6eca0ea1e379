import pytest
from msgspec.structs import replace

from gorilla_tui.state.player import Player
from gorilla_tui.state.solo_levels import TOP_LEVEL
from gorilla_tui.storage.people import new_secret, open_people
from gorilla_tui.storage.person import Person
from net.api.scene import Scene
from tests.gorilla_tui.scenes import NAMES, Evening
from tests.gorilla_tui.sitter import Clock


def ana(level=1):
    (people := open_people()).add(person := Person(name="Ana", level=level, secret=new_secret()))
    return Player(lambda intent: None, Clock(), person, people)


@pytest.mark.parametrize(
    ("played", "winner", "solo", "then"),
    [
        (3, 0, True, 4),
        (5, 0, True, 6),
        (1, 0, True, 3),
        (TOP_LEVEL, 0, True, 3),
        (3, 1, True, 3),
        (3, 0, False, 3),
    ],
)
def test_only_a_win_alone_at_our_level_or_above_takes_us_up(played, winner, solo, then):
    game = Evening(NAMES[:3])
    game.setup = replace(game.setup, level=played)
    game.arrange(turn=winner, **{f"seat{winner}": "red tiger"}).play("red tiger")
    scene, *notifications = game.told(solo=solo)
    (player := ana(level=3)).follow(scene, notifications)
    assert player.person.level == then


def test_practice_goes_on_at_home_and_ends_at_a_real_table():
    (player := ana()).start_practice()
    player.follow(Scene(), ())
    assert player.practice_round
    player.follow(Evening().scene(), ())
    assert (player.practice_round, player.table) == (None, player.real)
