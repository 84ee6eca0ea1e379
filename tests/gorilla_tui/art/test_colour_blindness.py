from itertools import combinations

import pytest
from coloraide import Color

from engine.cards import DECK, Card, Colour, Figure
from gorilla_tui.art import Look, Size, card_picture
from gorilla_tui.art.cards import layers


def frame_of(colour, dim, vision):
    corner = card_picture(Card(colour, Figure.ZEBRA), Size.SMALL, Look.FULL, dim=dim)[0][0]
    return Color(corner.style.bgcolor.triplet.hex).filter(vision)


@pytest.mark.parametrize("vision", ["deutan", "protan"])
@pytest.mark.parametrize(("dim", "least"), [(False, 17), (True, 13)])
def test_the_four_colours_are_far_apart(vision, dim, least):
    for one, other in combinations((frame_of(colour, dim, vision) for colour in Colour), 2):
        assert one.delta_e(other, method="2000") >= least  # about 2 can only just be seen


@pytest.mark.parametrize("size", Size)
def test_each_colour_has_its_own_pattern_on_the_edge_that_shows_when_cards_overlap(size):
    def pattern(colour):
        trim = next(x for x in layers(Card(colour, Figure.LION), size) if "trim" in x.name)
        assert trim.left == 0
        return tuple(tuple(paint == trim.pixels[0][0] for paint in row) for row in trim.pixels)

    assert len({pattern(colour) for colour in Colour}) == 4


@pytest.mark.parametrize("size", Size)
def test_in_16_colours_a_card_that_does_not_fit_has_nothing_bright(size):
    for card in DECK:
        _corner, _sign, *rows = card_picture(card, size, Look.SIXTEEN, dim=True)
        styles = {segment.style for row in rows for segment in row}
        names = {c.name for style in styles for c in (style.color, style.bgcolor) if c}
        own = {card.colour} if card.colour else {*Colour}
        assert names <= {"black", "bright_black", *own}, card
