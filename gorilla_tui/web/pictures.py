"""The sprite files as SVG symbols, which stay crisp at any size."""

from collections import defaultdict
from functools import cache
from itertools import groupby
from math import cos, sin, tau

from engine.cards import DECK, Card, Figure
from gorilla_tui.art import Look, Size, sign
from gorilla_tui.art.cards import back, layers
from gorilla_tui.art.scenes import RAYS
from gorilla_tui.art.sheet import Pixels, sheet

CARD = Size.LARGE.width, 2 * Size.LARGE.height
_BOTH_WAYS = "↔\ufe0e"  # as text, which a phone would otherwise draw as an emoji


def picture_id(subject: object) -> str:
    return str(subject).replace(" ", "-")


def face_id(face: Figure) -> str:
    return picture_id(f"rider {face}")


def icon_id(name: str) -> str:
    return f"icon-{name}"


@cache
def symbols() -> str:
    """One for each card, by `picture_id`; then each rider's alone, the back, emblems and icons."""
    drawings = {layer.name: layer.pixels for card in DECK for layer in layers(card, Size.LARGE)}
    drawings["back"] = back(Size.LARGE)
    drawings["roar"] = sheet("reveal").pixels("gorilla")
    drawings |= {name: sheet(name).pixels("pixels") for name in ("logo", "trophy")}
    icons = sheet("icons")
    drawings |= {icon_id(name): icons.pixels(name) for name in icons.sections if name != "palette"}
    plain = (_symbol(name, len(p[0]), len(p), _paths(p)) for name, p in drawings.items())
    return "".join((*plain, *map(_card, DECK), _rays()))


def icon() -> str:
    paths = _paths(sheet("gorilla").pixels("small"))
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 8 8">{paths}</svg>'


def _symbol(name: object, width: int, height: int, body: str) -> str:
    rests = ' preserveAspectRatio="xMidYMax"' * (name == "roar")  # it is cut off at the chest
    return f'<symbol id="{picture_id(name)}" viewBox="0 0 {width} {height}"{rests}>{body}</symbol>'


def _paths(pixels: Pixels) -> str:
    """One path a colour, made of its runs along each row."""
    runs: dict[str, list[str]] = defaultdict(list)
    for y, row in enumerate(pixels):
        x = 0
        for paint, run in groupby(row):
            length = len(list(run))
            if paint:
                runs[paint.rgb.hex].append(f"M{x} {y}.5h{length}")
            x += length
    return "".join(f'<path stroke="{ink}" d="{"".join(d)}"/>' for ink, d in runs.items())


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
    return _symbol(card, *CARD, body)


def _rays() -> str:
    ground, ray = (paint.rgb.hex for paint in sheet("reveal").palette("rays", needs="ab").values())
    rim = [f"{2 * cos(tau * n / RAYS):.2f} {2 * sin(tau * n / RAYS):.2f}" for n in range(RAYS)]
    wedges = "".join(f"M0 0L{start}L{end}z" for start, end in zip(rim[::2], rim[1::2], strict=True))
    return (
        '<symbol id="rays" viewBox="-1 -1 2 2" preserveAspectRatio="xMidYMid slice">'
        f'<path fill="{ground}" d="M-1-1h2v2h-2z"/><path fill="{ray}" d="{wedges}"/></symbol>'
    )
