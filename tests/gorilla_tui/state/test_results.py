"""A young child's result, on each front end."""

import pytest
from msgspec.structs import replace

from engine.events import Caught
from tests.gorilla_tui.scenes import Evening
from tests.gorilla_tui.sitter import plays, staged
from tests.gorilla_tui.situations import StagedLaptop, StagedPhone

ZOE = 2  # the child's seat


def lost(zoes="red zebra,blue lion,green hippo", before=lambda game: None, viewer=ZOE):
    game = Evening(viewer=viewer)
    game.arrange(turn=1, seat0="red tiger", seat1="red gorilla,red lion,joker", seat2=zoes)
    before(game)
    game.game = replace(game.game, turn=0)
    return game.play("red tiger")


def result(game):
    phone = StagedPhone(game.scene())
    phone.phone.player.animated = False
    scene, *notifications = game.told()
    phone.phone.player.follow(scene, notifications)
    return phone.content


def caught(game):
    game.events += (Caught(ZOE, 1),)


def race(*times):
    return lambda game: game.play("red gorilla").race(times, (0, 2, 3))


@pytest.mark.parametrize(
    ("game", "praise"),
    [
        (lost(before=caught), "You caught someone"),
        (lost("red zebra"), "You had only one card left!"),
        (lost(before=race(300.0, None, 200.0, 900.0)), "You slapped 1 gorilla!"),
        (lost(before=race(300.0, None, 900.0, 400.0)), "You stayed to the very end!"),
        (lost(before=lambda game: game.play("red lion").play("red zebra")), "You laid 1 card!"),
    ],
)
def test_a_child_who_loses_is_told_something_true_that_they_did_well(game, praise):
    assert praise in result(game).praise


def test_the_page_shows_the_childs_own_animal_and_no_milliseconds_but_an_adults_is_as_it_was():
    childs, adults = result(lost()), result(lost(viewer=1))
    assert (childs.title, childs.picture) == ("Well played, Zoé!", "red-tiger")
    assert (childs.winner, childs.prize) == ("rider-zebra", "icon-heart")
    assert ["ms" in str(content.scores) for content in (childs, adults)] == [False, True]
    assert (adults.title, adults.praise, adults.say) == ("Ana wins!", "", "")


@plays
async def test_the_terminal_and_the_plain_mode_are_as_gentle(tmp_path):
    game = lost("red zebra")
    laptop = StagedLaptop(tmp_path / "plain", game.scene())
    laptop.app.narrate()
    async with staged(tmp_path) as sitter:
        await game.show(sitter)
        await sitter.wait(10)
        for text in (sitter.text, "\n".join(laptop.lines)):
            assert "Well played, Zoé!" in text and "You had only one card" in text
            assert " ms" not in text


@plays
@pytest.mark.parametrize(("viewer", "is_festive"), [(ZOE, False), (0, True)])
async def test_a_child_who_loses_gets_no_confetti_or_starry_banner(tmp_path, viewer, is_festive):
    async with staged(tmp_path) as sitter:
        await lost(viewer=viewer).show(sitter, wait=2)
        await sitter.wait(1.5)
        assert ("★ ★ ★" in sitter.text, "▲" in sitter.text) == (is_festive, is_festive)
