import pytest
from rich.cells import cell_len

from gorilla_tui.tui.drawing.glyphs import cut_names_distinctly

NAMES = ["Grand-mère", "Grand-père", "Grand-père Jo", "Ana", "山田太郎花子一", "山田太郎花子二"]


@pytest.mark.parametrize("width", range(7, 17))
def test_names_that_are_cut_still_differ(width):
    shown = cut_names_distinctly(NAMES, width)
    assert len({*shown}) == len(NAMES) and max(map(cell_len, shown)) <= width


def test_only_those_that_would_look_alike_lose_their_start():
    assert cut_names_distinctly(["Grand-mère", "Grand-père", "Maximilian"], 6) == [
        "G…mère",
        "G…père",
        "Maxim…",
    ]
