"""Puts together the page's pictures of the journey, from the symbols in `pictures.py`.

Positions are in pixels of the art. The page scales each drawing to the room that it has.
"""

from engine.cards import Colour
from gorilla_tui.art.journey import RAINBOW, BusLoad
from gorilla_tui.state.journey import Journey, JourneyStop
from gorilla_tui.web.page_content import PageDrawing, PageLayer
from gorilla_tui.web.pictures import face_id, journey_id

BUS_WIDTH, BUS_HEIGHT = 52, 60
SCENE_WIDTH, SCENE_HEIGHT = 108, 68
STOP_WIDTH = 24


def bus(journey: Journey) -> PageDrawing:
    """Draw the bus. The player's own animal rides on the roof, as large as on their card."""
    return PageDrawing(BUS_WIDTH, BUS_HEIGHT, _bus_layers(journey, 0))


def road(journey: Journey, bus_at: int) -> list[PageDrawing]:
    return [stop_on_road(journey, stop, stop.level == bus_at) for stop in journey.stops]


def stop_on_road(journey: Journey, stop: JourneyStop, has_bus: bool) -> PageDrawing:
    """Draw a rival on its sign, above its stretch of road."""
    is_ahead = not (has_bus or stop.is_beaten)
    layers = [
        PageLayer(journey_id("lit sign" if has_bus else "sign"), (0, 0, STOP_WIDTH, 21)),
        PageLayer(face_id(stop.rival), (2, 2, 20, 15), "ahead" if is_ahead else ""),
        PageLayer(journey_id("road"), (0, 21, STOP_WIDTH, 10)),
    ]
    if has_bus:
        marker = journey_id("marker", _load(journey).paint)
        layers.append(PageLayer(marker, (2, 21.5, 20, 8), "drives"))
    elif stop.is_beaten:
        layers.append(PageLayer(journey_id("star"), (7.5, 21.5, 9, 9)))
    elif stop == journey.stops[-1]:
        layers.append(PageLayer(journey_id("crown"), (4, 22, 16, 8)))
    return PageDrawing(STOP_WIDTH, 31, layers)


def stop_to_play(stop: JourneyStop, is_next: bool) -> PageDrawing:
    """Draw a rival for a button. The next stop also has the green arrow of Play alone."""
    layers = [
        PageLayer(journey_id("sign"), (0, 0, STOP_WIDTH, 21)),
        PageLayer(face_id(stop.rival), (2, 2, 20, 15)),
    ]
    if is_next:
        layers.append(PageLayer(journey_id("go"), (25, 2, 12.6, 14)))
    return PageDrawing(38 if is_next else STOP_WIDTH, 18, layers)


def boarding(journey: Journey, won: JourneyStop) -> PageDrawing:
    """Draw the beaten rival, who hops from beside the bus to a window, and leaves a trophy."""
    layers = [
        PageLayer(journey_id("savannah"), (0, 0, SCENE_WIDTH, SCENE_HEIGHT)),
        *_bus_layers(journey, 5, top=3, newcomer=won),
        PageLayer("trophy", (62, 24, 42, 35), "appears"),
        PageLayer(face_id(won.rival), (63, 26, 40, 30), "boards"),
    ]
    return PageDrawing(SCENE_WIDTH, SCENE_HEIGHT, layers)


def party(journey: Journey) -> PageDrawing:
    """Draw the rainbow bus under bunting and fireworks, with its passengers dancing beside it."""
    layers = [PageLayer(journey_id("savannah"), (0, 0, SCENE_WIDTH, SCENE_HEIGHT))]
    layers += [PageLayer(journey_id("bunting"), (x, 1, 27, 4.5)) for x in range(0, SCENE_WIDTH, 27)]
    spots = (18, 7), (2, 22), (80, 7), (95, 22)
    for n, (colour, (x, y)) in enumerate(zip(Colour, spots, strict=True)):
        motion = "bursts late" if n % 2 else "bursts"
        layers.append(PageLayer(journey_id("firework", colour), (x, y, 11, 11), motion))
    for n, animal in enumerate(journey.passengers):
        if animal:
            x, y = ((1, 89), (11, 80))[n // 2 % 2][n % 2], 8 + 15 * (n // 2)
            motion = "dances late" if (n + n // 2) % 2 else "dances"
            layers.append(PageLayer(face_id(animal), (x, y, 18, 13.5), motion))
    riders = _bus_layers(journey, (SCENE_WIDTH - BUS_WIDTH) // 2, top=7)
    return PageDrawing(SCENE_WIDTH, SCENE_HEIGHT, [*layers, *riders])


def _load(journey: Journey) -> BusLoad:
    return BusLoad(journey.driver, journey.passengers, journey.is_finished)


def _bus_layers(
    journey: Journey, left: int, top: int = 0, newcomer: JourneyStop | None = None
) -> list[PageLayer]:
    paint = _load(journey).paint
    layers = [
        PageLayer(journey_id("sky", paint), (left + 2, top, 47, 33)),
        PageLayer(journey_id("tall", paint), (left, top + 32, BUS_WIDTH, 28)),
        PageLayer(face_id(journey.driver), (left + 5.5, top + 3, 40, 30)),
    ]
    if paint == RAINBOW:
        layers.append(PageLayer(journey_id("crown"), (left + 17.5, top, 16, 8)))
    for n, stop in enumerate(journey.stops):
        if stop.is_beaten:
            window = left + 2 + 12 * (n % 4), top + 34 + 9 * (n // 4), 11, 8
            layers.append(
                PageLayer(face_id(stop.rival), window, "appears" if stop == newcomer else "")
            )
    return layers
