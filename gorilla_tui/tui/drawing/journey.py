"""Draws the parts of the journey that several screens share: the bus, and the road's stops."""

from textual.geometry import Region

from gorilla_tui.art import Look
from gorilla_tui.art.journey import BusLoad, BusShape, bus_picture, rival_picture, roadside_picture
from gorilla_tui.state.journey import Journey
from gorilla_tui.tui.drawing.canvas import Canvas, sprite

ROAD_ROWS = 2
LARGE_STOP_WIDTH = 22


def load_of(journey: Journey) -> BusLoad:
    return BusLoad(journey.driver, journey.passengers, journey.is_finished)


def bus_shape(area: Region, look: Look) -> BusShape:
    """Return the largest shape of bus that fits in `area`."""
    fits = area.width >= BusShape.LARGE.width and area.height >= BusShape.LARGE.height
    return BusShape.LARGE if fits and look is not Look.ASCII else BusShape.LONG


def draw_bus(canvas: Canvas, area: Region, load: BusLoad) -> Region:
    """Draw the bus in the middle of `area`. Returns the region that the bus covers."""
    shape = bus_shape(area, canvas.look)
    return canvas.blit_centred(area, sprite(bus_picture, load, shape, canvas.look))


def has_large_stops(area: Region, journey: Journey) -> bool:
    return area.width >= LARGE_STOP_WIDTH * len(journey.stops) and area.height >= 32


def road_height(large: bool) -> int:
    return (8 if large else 4) + ROAD_ROWS


def stop_boxes(area: Region, journey: Journey) -> list[Region]:
    """Share out `area` among the stops. Each box has a rival above its stretch of road."""
    count = len(journey.stops)
    width = area.width // count
    left = area.x + (area.width - width * count) // 2
    return [Region(left + n * width, area.y, width, area.height) for n in range(count)]


def draw_rival(canvas: Canvas, box: Region, journey: Journey, level: int, lit: bool) -> None:
    """Draw a stop's rival at the roadside. A `lit` rival stands between two bright posts."""
    above_road = box.shrink((0, 0, ROAD_ROWS, 0))
    rival, large = journey.stop_at(level).rival, box.height >= road_height(large=True)
    picture = sprite(rival_picture, rival, large, canvas.look)
    if lit:
        posts = canvas.middle(picture.width + 2, picture.height, above_road)
        canvas.fill(posts, canvas.palette.lit)
        canvas.fill(posts.shrink((0, 1, 0, 1)), canvas.palette.ground)
    canvas.blit_centred(above_road, picture)


def draw_tarmac(canvas: Canvas, y: int) -> None:
    """Draw an empty road across the canvas, from row `y` down."""
    canvas.fill(Region(0, y, canvas.width, ROAD_ROWS), canvas.palette.road)
    canvas.write(0, y + 1, "── " * (canvas.width // 3), canvas.palette.road)


def draw_road(canvas: Canvas, area: Region, journey: Journey, bus_at: float) -> None:
    """Draw the road along the foot of `area`, with a star at each stop that has been won.

    `bus_at` is the level at which the small bus stands. It has a fraction while the bus drives.
    """
    palette, y, boxes = canvas.palette, area.bottom - ROAD_ROWS, stop_boxes(area, journey)
    draw_tarmac(canvas, y)
    for stop, box in zip(journey.stops, boxes, strict=True):
        if stop.is_beaten:
            canvas.tag(box, y, "★ ★ ★", palette.cheer)
    marker = sprite(roadside_picture, "marker", load_of(journey).paint, canvas.look)
    first = boxes[0]
    x = first.x + round((bus_at - 1) * first.width) + (first.width - marker.width) // 2
    canvas.blit(x, y, marker)
