"""Works out what the table shows about one seat, at one moment of a game."""

from typing import NamedTuple

from engine.cards import Figure
from engine.game import Need
from engine.view import View
from gorilla_tui.state.effects import TimedText
from gorilla_tui.state.render_time import RenderTime
from gorilla_tui.state.table_state import TableState
from gorilla_tui.text import units, words
from gorilla_tui.text.language import _, pgettext
from net.model.member import LinkQuality, Member
from net.model.table import Match


class SeatSummary(NamedTuple):
    """All that a seat shows. Two equal summaries look the same, so their picture can be reused."""

    name: str
    face: Figure
    cards: int
    has_turn: bool
    is_own: bool
    is_awake: bool
    has_called: bool
    stars: str  # In a match, a star for each win and a circle for each win that is still needed.
    status: str  # A word or two, such as "bot" or "offline".
    status_is_urgent: bool
    badge: TimedText | None  # What has just happened to this seat.


def seat_summary(state: TableState, view: View, seat: int, render_time: RenderTime) -> SeatSummary:
    member, table = state.seats[seat], state.scene.table
    has_turn = seat == view.turn and view.need is not Need.SLAPS
    status, is_urgent = _status(member, is_own=seat == view.seat, is_solo=state.scene.solo)
    if has_turn and state.scene.bot_moves_at is not None:
        seconds = units.seconds(render_time.seconds_until(state.scene.bot_moves_at))
        status, is_urgent = (seconds if member.awake else f"{status} {seconds}"), True
    badge = state.effects.badges.get(member.name)
    return SeatSummary(
        name=member.name,
        face=state.faces[seat],
        cards=view.counts[seat],
        has_turn=has_turn,
        is_own=seat == view.seat,
        is_awake=member.awake,
        has_called=seat in view.called,
        stars=match_stars(table.match, member.score_id) if table else "",
        status=status,
        status_is_urgent=is_urgent,
        badge=badge if badge and render_time.before(badge.until) else None,
    )


def match_stars(match: Match, score_id: str) -> str:
    """Return a star for each win and a circle for each to go, or "" with no match."""
    return ("★" * match.winners.count(score_id)).ljust(match.to, "○") if match.to else ""


def _status(member: Member, is_own: bool, is_solo: bool) -> tuple[str, bool]:
    """Return the most important thing to say about a seat, and whether it holds up the game."""
    if member.bot:
        return _("bot"), False
    if member.has_stand_in:
        return " · ".join(filter(None, (words.seat_status(member), _("bot")))), False
    if not member.attentive:
        return words.seat_status(member), True
    if member.device.link is not LinkQuality.GOOD and not is_solo:
        return _("weak Wi-Fi"), member.device.link is LinkQuality.UNFAIR
    return pgettext("the player's own seat", "you") if is_own else words.seat_status(member), False
