"""The photo finish: what it says, and that all three front ends say it."""

from itertools import product

import pytest

from engine.game import Rules
from gorilla_tui.state.photo_finish import photo_finish
from gorilla_tui.text.language import in_language, languages
from gorilla_tui.tui.drawing.canvas import Canvas
from gorilla_tui.tui.drawing.palette import PALETTES
from gorilla_tui.tui.drawing.photo_finish import draw_photo_finish
from tests.gorilla_tui.scenes import NAMES, Evening
from tests.gorilla_tui.sitter import plays, staged
from tests.gorilla_tui.situations import StagedLaptop, StagedPhone

MISSED = "Several didn't slap: the first in turn draws."
NEARLY = "Almost a tie: the exact times decided."


def raced(times, arrival, viewer=0, twins=False):
    """A game just after a race that Ben started. Zoé has a head start of 500 ms."""
    game = Evening(NAMES[: len(times)], viewer, Rules.TWINS if twins else Rules.CLASSIC)
    card = "red crocodile" if twins else "red gorilla"
    game.arrange(turn=1, seat1=f"{card},joker,blue lion").play(card)
    return game.twins(times, arrival) if twins else game.race(times, arrival)


def finish_of(game, for_child=False):
    return photo_finish(game.setup, game.events[1], 1, for_child)


@pytest.mark.parametrize(
    ("times", "arrival", "twins", "order", "reason"),
    [
        ((300.0, None, 200.0, 400.0), (0, 3, 2), False, "Zoé Ana Coco", ""),
        ((None, None, 200.0, 200.0), (3, 2), False, "Coco Zoé Ana", ""),
        ((None, None, 200.0, None), (2,), False, "Zoé Ana Coco", MISSED),
        ((None, None, None, None), (), False, "Ana Coco Zoé", MISSED),
        ((400.0, None, 200.0, 400.0), (3, 0, 2), False, "Zoé Coco Ana", "arrived last loses"),
        ((200.0, None, 200.0, 400.0), (0, 3, 2), False, "Ana Zoé Coco", ""),
        ((400.3, None, 200.0, 400.1), (0, 3, 2), False, "Zoé Coco Ana", NEARLY),
        ((-5.0, None, -200.0), (0, 2), False, "Zoé Ana", NEARLY),
        ((200.0, None, None, 200.0), (3, 0), True, "Coco Ana Zoé", "arrived first wins"),
        ((400.0, None, 200.0, 400.0), (3, 0, 2), True, "Zoé Coco Ana", ""),
        ((None, None, None, 200.0), (3,), True, "Coco Ana Zoé", ""),
    ],
)
def test_it_lists_all_who_should_have_slapped_and_explains_what_the_bars_cannot(
    times, arrival, twins, order, reason
):
    finish = finish_of(raced(times, arrival, twins=twins))
    assert [each.label for each in finish.slappers] == order.split()
    assert finish.slappers[0].won if twins else finish.slappers[-1].lost
    assert reason in finish.reason and bool(reason) == bool(finish.reason)


def test_a_quicker_slap_has_a_longer_bar_and_no_slap_has_none():
    slappers = finish_of(raced((300.0, None, 100.0, 2900.0, None), (0, 2, 3))).slappers
    zoe, ana, coco, grandma = (each.bar for each in slappers)
    assert 1 == zoe > ana > coco > grandma == 0
    assert [each.head_start > 0 for each in slappers] == [True, False, False, False]


@pytest.mark.parametrize(("second", "notes"), [("Ben", ["Wi-Fi delay corrected"]), ("Coco", [])])
def test_someone_alone_with_bots_is_told_nothing_about_wifi(second, notes):
    game = Evening(("Ana", second, "Coco")).arrange(turn=1, seat1="red gorilla,joker")
    assert finish_of(game.play("red gorilla").race((300.0, None, 310.0), (2, 0))).notes == notes


async def on_each(home, game):
    """The words of the terminal, of the page's photo finish, and of the plain mode."""
    scene, *notifications = game.told()
    phone, laptop = StagedPhone(scene), StagedLaptop(home / "plain", scene)
    phone.tell(scene, notifications)
    laptop.app.take((scene, notifications))
    laptop.app.narrate()
    async with staged(home) as sitter:
        await sitter.tell(scene, *notifications)
        await sitter.wait(1)
        return sitter.text, repr(phone.content.board.finish), "\n".join(laptop.lines)


@pytest.mark.parametrize("viewer", [0, None])
@plays
async def test_every_screen_shows_both_who_did_not_slap_and_the_reason(tmp_path, viewer):
    for text in await on_each(tmp_path, raced((312.0, None, 248.0, None, None), (0, 2), viewer)):
        assert text.count("no slap") == 2 and "Several didn't slap" in text


@pytest.mark.parametrize(("viewer", "sees_times"), [(0, True), (2, False)])
@plays
async def test_a_young_child_is_shown_no_times_on_any_screen(tmp_path, viewer, sees_times):
    for text in await on_each(tmp_path, raced((312.0, None, 248.0, 604.0), (0, 3, 2), viewer)):
        assert "Photo finish" in text
        assert [each in text for each in ("312", "604", "head start")] == [sees_times] * 3


@pytest.mark.parametrize("language", languages())
def test_the_names_and_the_whole_reason_fit_in_every_size_of_box(language):
    games = (
        raced((312.0, None, 248.0, 604.0, None, 1388.0, None), (0, 3, 2, 5)),
        raced((400.0, None, 1.0, 2.0, 3.0, 4.0, 400.0), (0, 2, 3, 4, 5, 6)),
        raced((400.0, None, 400.2), (0, 2)),
        raced((400.0, None, 400.0, None), (0, 2), twins=True),
    )
    for game, size in product(games, [(29, 8), (34, 9), (29, 14), (45, 20), (100, 24)]):
        canvas = Canvas(*size, PALETTES["dark"])
        with in_language(language):
            draw_photo_finish(canvas, canvas.region, game.setup, game.events[1], 1, False)
            finish = finish_of(game)
        text = " ".join("".join(row).strip("▀▄ ") for row in canvas.glyphs)
        assert finish.reason.replace("\xa0", " ") in text and "…" not in text, size
        assert all(each.label in text for each in finish.slappers), size
