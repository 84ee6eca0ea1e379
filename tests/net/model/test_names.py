import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rich.cells import cell_len

from net.model.names import MAX_COLUMNS, clean, name_key, numbered
from tests.simulator.stranger import Stranger
from tests.simulator.tables import Party


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("  Zoe\u0301\tB ", "Zoé B"),
        ("\x1b[31mred\x07", "[31mred"),
        ("\u202eevil\u200f", "evil"),
        ("[/bold]", "[/bold]"),
        ("x" * 5000, "x" * 16),
        ("猫" * 20, "猫" * 8),
        ("q" + "\u0301" * 50, "q\u0301\u0301"),
        ("Léo 🦍", "Léo"),
        ("", "?"),
        ("\u3164\u200b", "?"),
    ],
)
def test_a_name_stays_short_plain_text(typed, shown):
    party = Party(1)
    Stranger(party, party.players[0]).join(typed)
    assert party.players[0].scene.table.seats[1].name == shown


@settings(max_examples=400, derandomize=True, database=None, deadline=None)
@given(st.text(st.characters(), max_size=60))
def test_any_name_cleans_to_a_fixed_point_that_fits_even_with_a_number(text):
    name = clean(text)
    for shown in (name, numbered(name, {name})):
        assert clean(shown) == shown and cell_len(shown) <= MAX_COLUMNS
        assert not any(unicodedata.category(c) in ("Cc", "Cf", "Cs") for c in shown)
    assert numbered(name, {name}) != name


def test_names_are_matched_and_sorted_as_a_dictionary_would():
    assert name_key("ZOÉ") == name_key("zoe") and name_key("Søren") == name_key("soren")
    assert sorted(["Zoé", "émile", "Eve", "ana"], key=name_key) == ["ana", "émile", "Eve", "Zoé"]
    assert name_key("Алёна") == name_key("алена") and name_key("Май") != name_key("Маи")
    assert name_key("किरण") != name_key("कुरण")
