"""The lobby's options: the value that each goes to next, and who can be removed."""

from engine.bots import Level
from engine.cards import Figure
from gorilla_tui.state.faces import faces_of, next_face
from gorilla_tui.text import words
from gorilla_tui.text.language import _
from net.model.actions import SetBotLevel, SetHeadStart, SetMatch, SetTurnTimer
from net.model.table import MAX_HEAD_START_MS, Member, Phase, Table

HEAD_START_STEP = 100
TURN_TIMERS = (0, 10, 20, 30, 60)
MATCHES = (0, 3, 5)


def next_timer(table: Table) -> SetTurnTimer:
    return SetTurnTimer(next((time for time in TURN_TIMERS if time > table.turn_timer), 0))


def next_match(table: Table) -> SetMatch:
    return SetMatch(next((wins for wins in MATCHES if wins > table.match.to), 0))


def next_free_face(table: Table, me: str) -> Figure:
    """For someone who is seated. A bot gives its own up."""
    faces = faces_of(table.people)
    return next_face(faces[me], faces.values())


def next_head_start(member: Member, step: int) -> SetHeadStart:
    ms = member.head_start_ms + step * HEAD_START_STEP
    return SetHeadStart(member.id, min(max(ms, 0), MAX_HEAD_START_MS))


def next_level(member: Member) -> SetBotLevel | None:
    if member.bot is None:
        return None
    levels = list(Level)
    return SetBotLevel(member.id, levels[(levels.index(member.bot) + 1) % len(levels)])


def removable(table: Table, me: str) -> list[tuple[Member, str]]:
    """Each with a few words about them."""
    seats = table.people if table.phase is Phase.PLAYING else table.seats
    found = [
        (member, _("one has asked") if member.accusers else words.standing(member))
        for member in seats
        if not member.filler
    ]
    found += [(member, _("watching")) for member in table.spectators]
    return [(member, note) for member, note in found if member.id != me]
