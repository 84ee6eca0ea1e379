import pytest

from gorilla_tui.plain.app import TypedLine
from gorilla_tui.state.lessons import LESSONS
from gorilla_tui.state.solo_levels import game_at
from net.api.scene import Scene
from tests.gorilla_tui.situations import StagedLaptop


@pytest.mark.parametrize("young", [False, True])
def test_doing_what_the_lines_say_passes_every_lesson_and_starts_a_game(tmp_path, young):
    laptop, heard = StagedLaptop(tmp_path, Scene()), []
    laptop.state.player.change(child=young)
    line = "learn"
    for _ in range(100):
        if game_at(1) in laptop.sent:
            break
        laptop.lines.clear()
        laptop.state.clock.time += 0.5
        if line is not None:
            laptop.app.take(TypedLine(line, laptop.state.clock()))
        laptop.app.narrate()
        heard += laptop.lines
        said = " ".join(laptop.lines)
        asks = ("These fit", "Enter draws", "Enter calls", "Slap with Enter", "Enter: Play alone")
        line = "c" if "type c" in said else "" if any(each in said for each in asks) else None
        laptop.state.clock.time += 1 if line is None else 0
    assert game_at(1) in laptop.sent
    assert [lesson.praise for lesson in LESSONS] == [
        line for line in heard if line in {lesson.praise for lesson in LESSONS}
    ]
    assert not [line for line in heard if "click" in line or "Space" in line]


def test_a_lesson_can_be_skipped_and_the_round_left(tmp_path):
    laptop = StagedLaptop(tmp_path, Scene())
    laptop.type("learn"), laptop.type("k")
    laptop.app.narrate()
    assert f"Lesson 2 of {len(LESSONS)}: {LESSONS[1].task}" in laptop.lines
    laptop.type("q")
    assert (laptop.state.player.practice_round, laptop.app.return_code) == (None, None)
