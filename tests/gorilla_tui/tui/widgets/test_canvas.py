import gc

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rich.cells import cell_len

from gorilla_tui.art import Look
from gorilla_tui.storage.settings import Settings, Theme
from gorilla_tui.tui.drawing.canvas import Canvas
from gorilla_tui.tui.drawing.glyphs import cells, cut, wrapped
from gorilla_tui.tui.drawing.palette import chosen_palette, palette

texts = st.text("a é山田\u0301\x1b\n[\u202e", max_size=14)
seeded = settings(derandomize=True, database=None, deadline=None)


@seeded
@given(st.lists(st.tuples(st.integers(-6, 14), texts), max_size=5), st.sampled_from(Look))
def test_no_overlap_of_texts_changes_a_rows_width(writes, look):
    canvas = Canvas(12, 1, palette(look, Theme.DARK))
    for x, text in writes:
        canvas.write(x, 0, text, canvas.palette.lit)
    row = canvas.strip(0).text
    assert cell_len(row) == 12
    assert row.isprintable()


@pytest.mark.parametrize(("cuts", "parts"), [([4], ["slap"]), ([1, 4], ["s", "lap"])])
def test_a_row_that_was_shown_is_freed_without_the_garbage_collector(cuts, parts):
    canvas = Canvas(4, 1, palette(Look.ASCII, Theme.DARK))
    canvas.write(0, 0, "slap", canvas.palette.lit)
    row = canvas.strip(0)
    assert [part.text for part in row.divide(cuts)] == parts
    assert gc.get_referrers(row) == [canvas.strips]


@seeded
@given(texts, st.integers(0, 12))
def test_cut_text_fits_its_width(text, width):
    assert len(cells(cut(text, width))) <= width


def test_wrapping_counts_columns_not_characters():
    assert wrapped("山田 太郎 花子", 9) == ("山田 太郎", "花子")


def test_the_look_follows_the_terminal_unless_it_is_set(monkeypatch):
    monkeypatch.setattr("sys.__stdout__", None)
    assert chosen_palette(Settings(), "256", False).look is Look.FULL
    assert chosen_palette(Settings(), "standard", False).look is Look.SIXTEEN
    assert chosen_palette(Settings(), "truecolor", True).look is Look.MONO
    assert chosen_palette(Settings(look=Look.FULL), "standard", True).look is Look.FULL
    assert not chosen_palette(Settings(look=Look.ASCII), "truecolor", True).coloured
