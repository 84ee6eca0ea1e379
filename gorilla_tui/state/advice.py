"""What to tell someone at a table: what to do next, and whatever holds the game up."""

from collections import Counter
from math import inf
from typing import NamedTuple

from engine.game import Need
from engine.view import View
from gorilla_tui.state.effects import Mood
from gorilla_tui.state.hand import HandCursor
from gorilla_tui.state.render_time import RenderTime
from gorilla_tui.state.table_state import TableState
from gorilla_tui.state.ways_to_play import tip
from gorilla_tui.text import words
from gorilla_tui.text.cards import the_card
from gorilla_tui.text.changes import who_did
from gorilla_tui.text.language import N_, _, ngettext
from gorilla_tui.text.units import listed
from net.api.scene import Changed, Elsewhere, Gorilla, Scene, ScheduledReveal, Waiting, WayOut
from net.model.changes import TableChange
from net.model.member import LinkQuality
from net.model.table import Phase, Table

MAX_LEADERS = 3  # more names would not fit on a line
_WAYS_OUT = {
    None: "",
    WayOut.GO_ON: N_("Or bots can play their cards."),
    WayOut.AGREE: N_("Or bots can play their cards, if two of you choose it."),
    WayOut.AGREED: N_("One more player must choose to go on without them."),
    WayOut.NEW_DEAL: N_("Or you can start a new game."),
}


class Interruption(NamedTuple):
    title: str
    text: str


class Notice(NamedTuple):
    text: str
    until: float = inf
    reply: str = ""  # the id of the control that answers it
    announced: bool = False  # The table was told this when it began.


class StatusLine(NamedTuple):
    text: str
    mood: Mood | None = None


def interruption(table: TableState) -> Interruption | None:
    """A pause, a lost host, missing players or a void race."""
    scene = table.scene
    if scene.waiting:
        return _waiting(scene, scene.waiting)
    if scene.reconnecting:
        return Interruption(
            _("One moment…"), _("Finding the other laptops again. No card is lost.")
        )
    if scene.table and scene.table.paused_by:
        member = scene.table.member(scene.table.paused_by)
        text = _("{name} has paused the game.").format(name=member.name) if member else ""
        return Interruption("▌▌ " + _("Pause"), text)
    if scene.view and scene.view.need is Need.SLAPS and not scene.gorilla:
        return Interruption(
            _("Get ready!"), _("That race wasn't fair, so the gorilla is coming back.")
        )
    return None


def _waiting(scene: Scene, waiting: Waiting) -> Interruption:
    way_out = _WAYS_OUT[waiting.way_out]
    if scene.elsewhere:
        first, way_out = _whereabouts(scene.elsewhere), ""
    elif scene.asleep:
        first = ngettext(
            "Open {names}'s laptop, or wake it.",
            "Open the laptops of {names}, or wake them.",
            len(scene.asleep),
        ).format(names=listed(scene.asleep))
    else:
        first = _("Play goes on as soon as they are back.")
    title = _("Waiting for {names}").format(names=listed(waiting.names))
    return Interruption(title, f"{first} {_(way_out)}" if way_out else first)


def _whereabouts(elsewhere: Elsewhere) -> str:
    names = elsewhere.names
    if elsewhere.our_seat:
        line = ngettext(
            "{names} is playing on: your cards are waiting.",
            "{names} are playing on: your cards are waiting.",
            len(names),
        )
    else:
        line = ngettext("{names} is at another table.", "{names} are at another table.", len(names))
    return line.format(names=listed(names))


def on_the_way(table: TableState) -> Interruption:
    """While there are no cards to show."""
    if table.scene.table:
        return interruption(table) or Interruption(
            _("One moment…"), _("The cards are on their way.")
        )
    return Interruption(_("Looking for the table…"), _("It will appear here by itself."))


def notice(table: TableState, now: float) -> Notice | None:
    """What someone has done or asks. It has a line of its own, so that it never hides the turn."""
    scene = table.scene
    said = [each for each in table.announcements.values() if now < each.until]
    question = _question(table)
    if said and (not question or any(each.ours for each in said)):
        # Prefer one that is about us, or a run of later changes would hide it.
        text, until, _ours = max(reversed(said), key=lambda each: each.ours)
        held = interruption(table)
        if not (held and held.text == text):  # A pause shows this text itself.
            return Notice(text, until)
    if question or scene.table is None or scene.waiting:
        return question
    if slow := _slow_turn(table):
        return slow
    for member in scene.table.people:
        if accusers := scene.table.names_of(member.attendance.removal_asked_by):
            asked = Changed(TableChange.ASKED_TO_REMOVE, accusers[:1], member.name)
            return Notice(who_did(asked), announced=True)
    if scene.elsewhere:
        return Notice(_whereabouts(scene.elsewhere), reply="join")
    return Notice(text) if (text := tip(table, scene.table)) else None


def _question(table: TableState) -> Notice | None:
    """What waits for an answer. News of other players does not hide it."""
    scene, at = table.scene, table.scene.table
    if table.claim:
        return Notice(_("A phone asks for {name}'s seat.").format(name=table.claim), reply="claim")
    if at is None or scene.waiting:
        return None
    if table.stepped_away:
        return Notice(_("A bot is playing for you."), reply="come back")
    if at.stop_asked_by == scene.me:
        return Notice(_("One more player must agree to stop this game."))
    if asker := at.member(at.stop_asked_by):
        return Notice(_("{name} asks to stop this game.").format(name=asker.name), reply="stop")
    return None


def _slow_turn(table: TableState) -> Notice | None:
    scene = table.scene
    if scene.view and scene.view.my_turn and scene.waited:
        return Notice(_("Everyone is waiting for you!"))
    if idler := table.idler:
        text = _("Everyone is waiting for {name}.").format(name=idler.name)
        return Notice(text, reply="hand over")
    return None


def table_alert(scene: Scene) -> str:
    """Trouble with the network, though play can go on."""
    if scene.table is None:
        return ""
    if scene.reconnecting:
        return _("Finding the other laptops again. No card is lost.")
    for member in scene.table.people:
        if member.device.link is LinkQuality.UNFAIR and member.awake:
            return _("{name}'s Wi-Fi is too slow for a fair race.").format(name=member.name)
    return ""


def prompt(
    table: TableState, view: View, cursor: HandCursor | None, render_time: RenderTime
) -> StatusLine:
    """For someone who holds cards. The page has no cursor, and no keys to name."""
    if render_time.before(table.scene.jammed_until):
        return StatusLine(_("× Too early! Your hand is stuck."), Mood.BAD)
    if render_time.before(table.refusal.until):
        return StatusLine(table.refusal.text, Mood.BAD)
    text = _next_step(table, view, cursor)
    if not (view.my_turn or view.may_call or interruption(table)) and (
        alert := table_alert(table.scene)
    ):
        return StatusLine(f"{text} · {alert}" if text else alert, Mood.BAD)
    return StatusLine(text)


def _next_step(table: TableState, view: View, cursor: HandCursor | None) -> str:
    if not view.hand or view.need in (Need.SLAPS, Need.NOTHING):
        return ""
    if view.may_call and len(view.hand) == 1 and not table.stepped_away:
        if cursor is None:
            return _("One card left: call Gorilla!")
        return _("One card left: press G to call Gorilla!")
    if not view.my_turn or interruption(table) or table.stepped_away:
        return _("{name}'s turn").format(name=table.seats[view.turn].name)
    if not view.playable:
        return _("Nothing fits: draw a card!")
    if cursor is None:
        return _("Your turn! Choose a card.")
    if reason := view.why_not(card := cursor.card(view)):
        return words.refusal(reason)
    return _("Your turn! Play {the_card}?").format(the_card=the_card(card))


def race_advice(
    table: TableState, race: Gorilla | ScheduledReveal, render_time: RenderTime
) -> StatusLine | None:
    """Under a gorilla. None means "slap it", which each front end says in its own way."""
    if not race.slapper:
        return StatusLine(onlookers_question(race))
    if table.scene.gorilla and table.scene.gorilla.slapped:
        return StatusLine(_("✓ Slapped!"), Mood.GOOD)
    if render_time.before(table.scene.jammed_until):
        return StatusLine(_("× Too early! Your hand is stuck."), Mood.ODD)
    return None


def onlookers_question(race: Gorilla | ScheduledReveal) -> str:
    return _("Twins! Who will be the quickest?") if race.twins else _("Who will be the slowest?")


def between_games(table: TableState, render_time: RenderTime) -> StatusLine:
    """A refusal, the countdown or the reactions."""
    if render_time.before(table.refusal.until):
        return StatusLine(table.refusal.text, Mood.BAD)
    if (deal_at := table.scene.deal_at) is not None:
        seconds = max(render_time.seconds_until(deal_at), 1)
        text, dots = _("Dealing in {seconds}").format(seconds=seconds), "● " * min(seconds, 5)
        return StatusLine(f"{dots} {text}  {dots}".strip(), Mood.GOOD)
    badges = table.effects.badges.items()
    said = [f"{name}  {badge.text}" for name, badge in badges if render_time.before(badge.until)]
    said = said or levelled(table)
    if not said and table.scene.table and (wins := wins_so_far(table.scene.table)):
        return StatusLine(wins)
    return StatusLine("   ".join(said), Mood.ODD if said else None)


def wins_so_far(table: Table) -> str:
    """For a lobby, which has no scoreboard: in the match if there is one, else in the evening."""
    in_all = Counter({score.name: score.wins for score in table.scores if score.wins})
    wins = Counter(table.match.ongoing().winners) if table.match.to else in_all
    if table.phase is not Phase.LOBBY:
        return ""
    return " · ".join(f"{name} ★{count}" for name, count in wins.most_common(MAX_LEADERS))


def levelled(table: TableState) -> list[str]:
    """A head start that adjusts itself is not announced by the host, so it is told here."""
    if table.scene.solo or table.scene.setup is None:  # Alone, there is no grown-up to tell.
        return []
    names = [
        member.name
        for member, before in zip(table.seats, table.scene.setup.seats, strict=True)
        if member.head_start.adjusts_itself and member.head_start.ms != before.head_start.ms
    ]
    text = _("Head start changed for {names}, to keep races close.").format(names=listed(names))
    return [text] if names else []


def newcomers_and_watchers(table: TableState) -> str:
    """Between games: who has sat down since the last deal, and who is watching."""
    at, setup, parts = table.scene.table, table.scene.setup, []
    if at is None:
        return ""
    if names := [member.name for member in at.people if setup and setup.seat_of(member.id) is None]:
        text = ngettext("{names} has joined", "{names} have joined", len(names))
        parts.append(text.format(names=listed(names)))
    if names := [words.watcher_name(m) + (" ★" if m.wants_seat else "") for m in at.spectators]:
        # Translators: those who have no seat.
        parts.append(_("Watching: {names}").format(names=", ".join(names)))
    return " · ".join(parts)
