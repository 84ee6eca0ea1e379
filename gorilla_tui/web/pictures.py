"""Turns the game's pixel art into SVG symbols for the page, which stay crisp at any size."""

from collections import Counter
from functools import cache
from itertools import chain, groupby, product
from math import cos, sin, tau

from engine.cards import DECK, Card, Colour, Figure
from gorilla_tui.art import Look, Size, sign
from gorilla_tui.art.cards import back, layers
from gorilla_tui.art.journey import RAINBOW, painted
from gorilla_tui.art.scenes import RAYS
from gorilla_tui.art.sheet import Pixels, sheet

CARD_PIXELS = Size.LARGE.width, 2 * Size.LARGE.height  # A terminal cell is two pixels high.
_BOTH_WAYS = "↔\ufe0e"  # The variation selector stops a phone from drawing the arrow as an emoji.


def picture_id(subject: object) -> str:
    return str(subject).replace(" ", "-")


def face_id(face: Figure) -> str:
    return picture_id(f"rider {face}")


def icon_id(name: str) -> str:
    return f"icon-{name}"


def journey_id(name: str, paint: str = "") -> str:
    return picture_id(f"journey {name} {paint}".strip())


@cache
def symbols() -> dict[str, str]:
    """Return the SVG symbol of every card, face, icon and other picture of the page, by its id."""
    drawings = {layer.name: layer.pixels for card in DECK for layer in layers(card, Size.LARGE)}
    drawings["back"] = back(Size.LARGE)
    drawings["roar"] = sheet("reveal").pixels("gorilla")
    drawings |= {name: sheet(name).pixels("pixels") for name in ("logo", "trophy")}
    icons = sheet("icons")
    drawings |= {icon_id(name): icons.pixels(name) for name in icons.sections if name != "palette"}
    drawings |= _journey_drawings()
    by_id = {
        picture_id(name): _symbol(name, len(art[0]), len(art), _paths(art))
        for name, art in drawings.items()
    }
    by_id |= {picture_id(card): _card(card) for card in DECK}
    return by_id | {picture_id(name): _rays(name) for name in ("rays", "twins rays")}


def icon() -> str:
    """Return the SVG file of the page's icon in a browser tab."""
    paths = _paths(sheet("gorilla").pixels("small"))
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 8 8">{paths}</svg>'


def _journey_drawings() -> dict[str, Pixels]:
    """Return the parts from which `journey_pictures.py` puts together the bus and the road."""
    plain = "road", "sign", "lit sign", "star", "crown", "go", "bunting", "savannah"
    drawings = {journey_id(name): sheet("journey").pixels(name) for name in plain}
    for name, paint in product(("tall", "sky", "marker"), (*Colour, RAINBOW)):
        drawings[journey_id(name, paint)] = painted(name, paint)
    return drawings | {journey_id("firework", each): painted("firework", each) for each in Colour}


def _symbol(name: object, width: int, height: int, body: str) -> str:
    # The roaring gorilla is drawn only down to its chest, so it must rest on the bottom edge.
    align = ' preserveAspectRatio="xMidYMax"' if name == "roar" else ""
    return f'<symbol id="{picture_id(name)}" viewBox="0 0 {width} {height}"{align}>{body}</symbol>'


def _paths(pixels: Pixels) -> str:
    """Draw pixels as one SVG path for each colour, made of that colour's runs along each row.

    The commonest colour is drawn first. A run carries on underneath any colours that are drawn
    later, so a picture needs far fewer runs, and the page is smaller.
    """
    rows = [[paint.rgb.hex if paint else "" for paint in row] for row in pixels]
    inks = [ink for ink, _count in Counter(chain(*rows)).most_common() if ink]
    return "".join(
        f'<path stroke="{ink}" d="{_runs(rows, ink, set(inks[number:]))}"/>'
        for number, ink in enumerate(inks)
    )


def _runs(rows: list[list[str]], ink: str, may_cover: set[str]) -> str:
    """Return the path data for one colour. Each move is relative, since that takes fewer digits."""
    steps, pen_x, pen_y = [], 0, -0.5
    for y, row in enumerate(rows):
        for _is_covered, stretch in groupby(enumerate(row), lambda pixel: pixel[1] in may_cover):
            if xs := [x for x, pixel in stretch if pixel == ink]:
                steps.append(f"m{xs[0] - pen_x} {y - pen_y:g}h{xs[-1] + 1 - xs[0]}")
                pen_x, pen_y = xs[-1] + 1, y
    return "".join(steps)


def _card(card: Card) -> str:
    body = "".join(
        f'<use href="#{picture_id(name)}" x="{left}" y="{top}"'
        f' width="{len(pixels[0])}" height="{len(pixels)}"/>'
        for name, pixels, left, top in layers(card, Size.LARGE)
    )
    if mark := sign(card.figure, Look.FULL):
        palette = sheet("bus").palette(card.colour or "joker", needs="PF")
        body += (
            f'<path fill="{palette["F"].rgb.hex}" d="M0 0h14v9h-1v1H0z"/>'
            f'<text x="7" y="8" fill="{palette["P"].rgb.hex}" font-size="8" font-weight="900"'
            f' text-anchor="middle">{mark.replace("←→", _BOTH_WAYS)}</text>'
        )
    return _symbol(card, *CARD_PIXELS, body)


def _rays(name: str) -> str:
    """Draw the rays that fill the screen behind the roaring gorilla, or behind twins."""
    ground, ray = (paint.rgb.hex for paint in sheet("reveal").palette(name, needs="ab").values())
    rim = [f"{2 * cos(tau * n / RAYS):.2f} {2 * sin(tau * n / RAYS):.2f}" for n in range(RAYS)]
    wedges = "".join(f"M0 0L{start}L{end}z" for start, end in zip(rim[::2], rim[1::2], strict=True))
    return (
        f'<symbol id="{picture_id(name)}" viewBox="-1 -1 2 2" preserveAspectRatio="xMidYMid slice">'
        f'<path fill="{ground}" d="M-1-1h2v2h-2z"/><path fill="{ray}" d="{wedges}"/></symbol>'
    )
