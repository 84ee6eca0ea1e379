"""Pastes and resizes pixel drawings."""

from gorilla_tui.art.sheet import Pixels


def paste(background: Pixels, drawing: Pixels, left: int, top: int) -> None:
    """Copy the opaque pixels of `drawing` onto `background`, which must have room for them."""
    for y, row in enumerate(drawing, top):
        for x, paint in enumerate(row, left):
            if paint is not None:
                background[y][x] = paint


def resized(drawing: Pixels, width: int, height: int) -> Pixels:
    """Resize a drawing. Each new pixel copies the old pixel that lies under its centre."""
    columns = [(2 * x + 1) * len(drawing[0]) // (2 * width) for x in range(width)]
    rows = [drawing[(2 * y + 1) * len(drawing) // (2 * height)] for y in range(height)]
    return [[row[x] for x in columns] for row in rows]


def doubled(drawing: Pixels) -> Pixels:
    """Double a drawing's size, smoothing its diagonal edges with the Scale2x algorithm."""
    result: Pixels = []
    for y, row in enumerate(drawing):
        for near, far in ((y - 1, y + 1), (y + 1, y - 1)):
            near_row = drawing[near] if 0 <= near < len(drawing) else row
            far_row = drawing[far] if 0 <= far < len(drawing) else row
            result.append([])
            for x, paint in enumerate(row):
                sides = (row[max(x - 1, 0)], row[min(x + 1, len(row) - 1)])
                on_slope = near_row[x] != far_row[x] and sides[0] != sides[1]
                result[-1] += [s if on_slope and s == near_row[x] else paint for s in sides]
    return result
