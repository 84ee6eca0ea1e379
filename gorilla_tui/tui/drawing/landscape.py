"""Draws the savannah through which the player's bus drives."""

from textual.geometry import NULL_REGION, Region, Size

from gorilla_tui.art.landscape import landscape_style, scenery_picture
from gorilla_tui.tui.drawing.canvas import Canvas, sprite

# A landscape of this size has room for scenery beside a bus. The larger has it at double size.
SCENERY_ROOM, LARGE_SCENERY_ROOM = Size(110, 12), Size(180, 22)


def draw_landscape(
    canvas: Canvas, area: Region, sand_rows: int, kept_clear: Region = NULL_REGION
) -> None:
    """Fill `area` with a sky above `sand_rows` of sand. Only the full look has the colours.

    No scenery is drawn in `kept_clear`.
    """
    if not canvas.palette.solid:
        return
    sky, sand = area.split_horizontal(area.height - sand_rows)
    canvas.fill(sky, landscape_style("sky"))
    canvas.fill(sand, landscape_style("sand"))
    if area.width < SCENERY_ROOM.width or area.height < SCENERY_ROOM.height:
        return
    large = area.width >= LARGE_SCENERY_ROOM.width and area.height >= LARGE_SCENERY_ROOM.height
    sun, cloud, tree = (sprite(scenery_picture, name, large) for name in ("sun", "cloud", "tree"))
    places = [(sun, sky.right - sun.width - 2, sky.y + 1), (cloud, sky.x + 2, sky.y + 1)]
    if sky.height > tree.height + sun.height + 1:
        sides = sky.x + 1, sky.right - tree.width - 1
        places += [(tree, x, sky.bottom - tree.height) for x in sides]
    for picture, x, y in places:
        if not kept_clear.overlaps(Region(x, y, picture.width, picture.height)):
            canvas.blit(x, y, picture)
