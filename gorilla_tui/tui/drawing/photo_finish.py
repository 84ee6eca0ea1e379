"""Draws the photo finish: a lane for each player in a race, with a bar that runs to the line."""

from rich.cells import cell_len
from rich.style import Style
from textual.geometry import Region

from engine.cards import Figure
from engine.events import AnyRace
from engine.rules import RACE_PENALTY
from gorilla_tui.art import FACE_HEIGHT, Look, face_picture
from gorilla_tui.art.portraits import PortraitSize, portrait_picture
from gorilla_tui.state.photo_finish import PhotoFinish, SlapResult, photo_finish
from gorilla_tui.text.language import _
from gorilla_tui.tui.drawing.canvas import Canvas, Sprite, sprite
from gorilla_tui.tui.drawing.glyphs import cut_names_distinctly, wrapped
from net.model.faces import face_of
from net.model.table import Setup

NARROW, WIDE = 40, 60  # A narrow box has tight margins, and a wide box draws the penalty as cards.
MARK_WIDTH = 3  # The columns for "+3" or a star, and for the space before it.


def draw_photo_finish(
    canvas: Canvas, box: Region, setup: Setup, race: AnyRace, laid_by: int, for_child: bool
) -> None:
    """Fill `box` with a race's result, marking the loser, or the winner of a race for twins.

    `laid_by` is the seat whose card started the race. The animals run too, where there is room.
    """
    finish = photo_finish(setup, race, laid_by, for_child)
    canvas.panel(box, canvas.palette.panel)
    area, slappers = _draw_words(canvas, box, finish), finish.slappers
    height = max(area.height // len(slappers), 1)
    top = area.y + max(area.height - height * len(slappers), 0) // 2
    name_width = min(max(cell_len(each.label) for each in slappers), area.width // 3)
    after_line = 3 * RACE_PENALTY + 1 if height >= FACE_HEIGHT and box.width >= WIDE else MARK_WIDTH
    # A lane of one row has its time after the finishing line. A taller lane has it under the name.
    if height > 1:
        name_width = max(name_width, *(cell_len(_time(each)) for each in slappers))
    else:
        after_line += max((cell_len(_time(each)) for each in slappers if each.bar), default=0)
    line = "|" if canvas.look is Look.ASCII else "▀" if box.width < NARROW else "▀▄"
    line_x = area.right - after_line - len(line)
    labels = cut_names_distinctly([each.label for each in slappers], name_width)
    for number, (label, slapper) in enumerate(zip(labels, slappers, strict=True)):
        lane = Region(area.x, top + number * height, area.width, height)
        names, rest = lane.split_vertical(name_width + 1)
        track, outcome = rest.split_vertical(line_x - rest.x)
        for y in lane.line_range:
            canvas.write(line_x, y, line, canvas.palette.strong)
        _draw_name(canvas, names, label, slapper)
        if height >= FACE_HEIGHT:
            _draw_runner(canvas, track, slapper, face_of(setup.seats[slapper.seat]))
        elif slapper.bar:
            _draw_thin_bar(canvas, track, slapper)
        if height == 1:
            _draw_time_in_a_row(canvas, rest, slapper)
        _draw_outcome(canvas, outcome.shrink((0, 0, 0, len(line))), slapper)


def _draw_words(canvas: Canvas, box: Region, finish: PhotoFinish) -> Region:
    """Draw the title, the reason and the footnotes. Returns the room that is left for the lanes.

    In a low box the footnotes are left out first, and then the title.
    """
    palette, count = canvas.palette, len(finish.slappers)
    inner = box.shrink((0, 1, 0, 1) if box.width < NARROW else (0, 2, 0, 2))
    reason = wrapped(finish.reason, inner.width) if finish.reason else ()
    lines = [(line, palette.strong) for line in reason[: max(box.height - count, 0)]]
    top = box.y
    if 1 + count + len(lines) <= box.height:
        canvas.tag(box, top, _("Photo finish"), palette.title)
        top += 1
    joined = " · ".join(finish.notes)
    for note in [joined] if 0 < cell_len(joined) <= inner.width else finish.notes:
        more = [(line, palette.faint) for line in wrapped(note, inner.width)]
        if top + count + len(lines) + len(more) <= box.bottom:
            lines += more
    for y, (line, style) in enumerate(lines, box.bottom - len(lines)):
        canvas.centre(inner, y, line, style)
    # The last row is the box's edge, which a lane covers only if it must.
    return Region(inner.x, top, inner.width, box.bottom - top - max(len(lines), 1))


def _middle_row(lane: Region) -> int:
    return lane.y + (lane.height - 1) // 2


def _style_of(canvas: Canvas, slapper: SlapResult) -> Style:
    palette = canvas.palette
    return palette.bad if slapper.lost else palette.title if slapper.won else palette.good


def _draw_name(canvas: Canvas, names: Region, label: str, slapper: SlapResult) -> None:
    is_marked, y = slapper.lost or slapper.won, _middle_row(names)
    style = _style_of(canvas, slapper) if is_marked else canvas.palette.strong
    canvas.write(names.x, y, label, style, names.width - 1)
    if names.height > 1:
        canvas.write(names.x, y + 1, _time(slapper), canvas.palette.text, names.width - 1)


def _time(slapper: SlapResult) -> str:
    return slapper.time if slapper.real_ms is None else slapper.time.replace(" ", "")


def _bar(slapper: SlapResult, room: int, block: str) -> str:
    """Return a bar for a track of `room` columns. Its pale start is the player's head start."""
    length = max(round(room * slapper.bar), 1) if slapper.bar else 0
    return ("░" * round(room * slapper.head_start)).ljust(length, block)[:length]


def _draw_thin_bar(canvas: Canvas, track: Region, slapper: SlapResult) -> None:
    bar = _bar(slapper, track.width - 1, "▆") + "►"
    canvas.write(track.x, track.y, "·" * track.width, canvas.palette.faint)
    canvas.write(track.x, track.y, bar, _style_of(canvas, slapper))


def _draw_time_in_a_row(canvas: Canvas, row: Region, slapper: SlapResult) -> None:
    if slapper.bar:
        canvas.right(row.right - MARK_WIDTH, row.y, _time(slapper), canvas.palette.text)
    else:
        style = canvas.palette.bad if slapper.lost else canvas.palette.faint
        canvas.write(row.x, row.y, slapper.time, style, row.width - MARK_WIDTH)


def _runner(face: Figure, track: Region, look: Look) -> Sprite:
    """Return the largest picture of the animal that leaves room for its bar."""
    for size in (PortraitSize.MEDIUM, PortraitSize.SMALL):
        if size.height <= track.height and 3 * size.width <= track.width:
            return sprite(portrait_picture, face, size, look)
    return sprite(face_picture, face, look)


def _draw_runner(canvas: Canvas, track: Region, slapper: SlapResult, face: Figure) -> None:
    """Draw a player's bar with their animal at its tip."""
    runner, style = _runner(face, track, canvas.look), _style_of(canvas, slapper)
    bar, top = _bar(slapper, track.width - runner.width, "█"), (track.height - runner.height) // 2
    canvas.write(track.x, _middle_row(track), "·" * track.width, canvas.palette.faint)
    margin = (runner.height + 1) // 4
    for y in range(margin, runner.height - margin):
        canvas.write(track.x, track.y + top + y, bar, style)
    canvas.blit(track.x + len(bar), track.y + top, runner)


def _draw_outcome(canvas: Canvas, outcome: Region, slapper: SlapResult) -> None:
    """Draw the winner's star, or the cards that the loser draws."""
    palette, y = canvas.palette, _middle_row(outcome)
    has_room_for_cards = outcome.height >= FACE_HEIGHT and outcome.width > 3 * RACE_PENALTY
    if slapper.won:
        canvas.right(outcome.right, y, "★ ★ ★  " if has_room_for_cards else "★ ", palette.title)
    elif slapper.lost and has_room_for_cards:
        cards = outcome.shrink((0, 0, 0, 2))
        canvas.tag(cards, y - 1, f"+{RACE_PENALTY}", palette.alarm)
        for x in cards.column_range[::3]:
            canvas.fill(Region(x, y, 2, 2), palette.magic)
    elif slapper.lost:
        canvas.right(outcome.right, y, f"+{RACE_PENALTY}", palette.alarm)
        if outcome.height > 1:
            canvas.right(outcome.right, y + 1, "▌" * RACE_PENALTY, palette.bad)
