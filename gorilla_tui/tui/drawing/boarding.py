"""Draws the result of a level that was won: its rival boards the bus, or the party begins."""

from itertools import cycle
from math import inf

from textual.geometry import Offset, Region

from engine.cards import Colour
from gorilla_tui.art import Look
from gorilla_tui.art.journey import RAINBOW, BusLoad, rival_picture, roadside_picture
from gorilla_tui.state.journey import Journey, JourneyStop, boarding_in_words
from gorilla_tui.tui.drawing import journey as drawing
from gorilla_tui.tui.drawing.canvas import Canvas, sprite

WAIT_SECONDS = 0.6  # The rival stands at its stop for this long, so that the eye can find it.
BOARDING_SECONDS = 1.2
DRIVE_SECONDS = 0.8
DANCE_SECONDS = 20.0  # The party then stands still, so that an idle screen does no work.
DANCE_STEP = 0.4


def draw_boarding(
    canvas: Canvas,
    title: str,
    award: str,
    journey: Journey,
    won: JourneyStop,
    bus_at: int,
    since: float,
) -> None:
    """Fill the canvas. The animation began at `since`, which is -inf if there is to be none.

    `bus_at` is the level to which the small bus drives, once the rival is aboard.
    """
    palette, is_party = canvas.palette, won == journey.stops[-1]
    margin = max(canvas.height - 18, 0) // 7
    canvas.tag(canvas.region, margin, f"  ★  {title}  ★  ", palette.cheer)
    canvas.centre(canvas.region, margin + 1, boarding_in_words(won), palette.title)
    height = drawing.road_height(drawing.has_large_stops(canvas.region, journey))
    road = Region(0, canvas.height - height - margin, canvas.width, height)
    above = Region(0, margin + 2, canvas.width, road.y - margin - 2)
    if award:
        canvas.tag(canvas.region, above.y, award, palette.plate)
        above = above.shrink((1, 0, 0, 0))
    if is_party:
        _draw_party(canvas, above, road, journey, since)
        return
    boarded = _progress(canvas, since + WAIT_SECONDS, BOARDING_SECONDS)
    driven = _progress(canvas, since + WAIT_SECONDS + BOARDING_SECONDS, DRIVE_SECONDS)
    load = drawing.load_of(journey)
    if boarded < 1:
        others = tuple(None if each is won.rival else each for each in load.passengers)
        load = BusLoad(load.driver, others, load.is_crowned)
    bus = drawing.draw_bus(canvas, above, load)
    drawing.draw_road(canvas, road, journey, won.level + (bus_at - won.level) * driven)
    boxes = drawing.stop_boxes(road, journey)
    for level, box in enumerate(boxes, 1):
        if level != won.level or boarded == 1:
            drawing.draw_rival(canvas, box, journey, level, lit=level == bus_at and driven == 1)
    if boarded < 1:
        x, y = drawing.bus_shape(above, canvas.look).window(won.level - 1)
        large, box = height == drawing.road_height(large=True), boxes[won.level - 1]
        rival = sprite(rival_picture, won.rival, large, canvas.look)
        start = Offset(box.x + (box.width - rival.width) // 2, box.y)
        canvas.blit(*start.blend(bus.offset + Offset(x, y // 2), boarded), rival)


def _progress(canvas: Canvas, start: float, seconds: float) -> float:
    """Return how much of a movement has been made, from 0 to 1, and ask for its next repaint."""
    if canvas.before(start):
        return 0.0
    if not canvas.before(start + seconds):
        return 1.0
    canvas.animate()
    return (canvas.now - start) / seconds


def _draw_party(
    canvas: Canvas, above: Region, road: Region, journey: Journey, since: float
) -> None:
    """Draw the rainbow bus among fireworks, and its passengers dancing under bunting."""
    beat = 0
    if since > -inf and canvas.before(since + DANCE_SECONDS):
        beat = int((canvas.now - since) / DANCE_STEP)
        canvas.before(since + (beat + 1) * DANCE_STEP)
    bus = drawing.draw_bus(canvas, above, drawing.load_of(journey))
    colours = [*Colour]
    for side, x in enumerate((bus.x // 2 - 5, (bus.right + canvas.width) // 2 - 5)):
        if bus.x > 12:
            firework = sprite(roadside_picture, "firework", colours[(beat + side) % 4], canvas.look)
            canvas.blit(x, bus.y + 2 * ((beat + side) % 2), firework)
    if canvas.look is Look.ASCII:
        canvas.write(0, road.y - 1, "\\/" * canvas.width, canvas.palette.title)
    else:
        bunting = sprite(roadside_picture, "bunting", RAINBOW, canvas.look)
        for x in range(0, canvas.width, bunting.width):
            canvas.blit(x, road.y - 1, bunting)
    hops = cycle((1, 2) if beat % 2 else (2, 1))
    for stop, box, drop in zip(
        journey.stops, drawing.stop_boxes(road, journey), hops, strict=False
    ):
        if stop.is_beaten:
            drawing.draw_rival(canvas, box.translate((0, drop)), journey, stop.level, lit=False)
