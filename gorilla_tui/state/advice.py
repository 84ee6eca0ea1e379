"""The lines of text that tell someone at a table what to do next, or why the game is held up."""

from collections import Counter
from math import inf
from typing import NamedTuple

from engine.game import Need
from engine.view import View
from gorilla_tui.state.effects import MessageTone
from gorilla_tui.state.hand import HandCursor
from gorilla_tui.state.render_time import RenderTime
from gorilla_tui.state.table_state import TableState
from gorilla_tui.state.ways_to_play import tip
from gorilla_tui.text import words
from gorilla_tui.text.cards import card_name, the_card
from gorilla_tui.text.changes import who_did
from gorilla_tui.text.language import N_, _, ngettext
from gorilla_tui.text.units import listed
from net.api.scene import (
    IDLE,
    PlayersElsewhere,
    Scene,
    ScheduledReveal,
    ShownRace,
    Waiting,
    WayOut,
)
from net.model.member import LinkQuality
from net.model.table import Phase, Request, Table

MAX_LEADERS = 3  # The lobby names this many winners at most, since more would not fit on a line.
# While players are missing, these sentences tell the others what they can do besides waiting.
_WAYS_OUT = {
    None: "",
    WayOut.GO_ON: N_("Or bots can play their cards."),
    WayOut.AGREE: N_("Or bots can play their cards, if two of you choose it."),
    WayOut.AGREED: N_("One more player must choose to go on without them."),
    WayOut.NEW_DEAL: N_("Or you can start a new game."),
}


class InterruptionMessage(NamedTuple):
    """The title and text of a panel that explains why the game cannot go on for now."""

    title: str
    text: str


class NoticeLine(NamedTuple):
    """A line that tells a player what someone has done, or asks the player to answer."""

    text: str
    until: float = inf  # The time at which the notice stops being shown.
    reply: str = ""  # The id of the control that answers the notice, if any does.


class StatusLine(NamedTuple):
    """One line of text for a player, with the mood that sets the line's colour."""

    text: str
    mood: MessageTone | None = None


def interruption(state: TableState) -> InterruptionMessage | None:
    """Explain what holds the game up, or return None if nothing does.

    The cause is missing players, a lost host, a pause, or an unfair race that will be run again.
    """
    scene = state.scene
    if scene.waiting:
        return _missing_players(scene, scene.waiting)
    if scene.reconnecting:
        return InterruptionMessage(_("One moment…"), _finding_laptops(scene))
    if scene.table and scene.table.paused_by:
        member = scene.table.member(scene.table.paused_by)
        text = _("{name} has paused the game.").format(name=member.name) if member else ""
        return InterruptionMessage("▌▌ " + _("Pause"), text)
    if scene.view and scene.view.need is Need.SLAPS and not scene.gorilla:
        text = _("That race wasn't fair, so the gorilla is coming back.")
        return InterruptionMessage(_("Get ready!"), text)
    return None


def _finding_laptops(scene: Scene) -> str:
    if scene.cannot_save:
        return _("Finding the other laptops again.")
    return _("Finding the other laptops again. No card is lost.")


def _missing_players(scene: Scene, waiting: Waiting) -> InterruptionMessage:
    way_out = _WAYS_OUT[waiting.way_out]
    if scene.elsewhere:
        advice, way_out = _at_another_table(scene.elsewhere), ""
    elif scene.table and all(member.has_left for member in scene.table.people):
        advice = _("Everyone has left this game, and their cards are kept.")
        way_out = way_out or N_("To start another game, take a seat.")
    elif scene.asleep:
        advice = ngettext(
            "Open {names}'s laptop, or wake it.",
            "Open the laptops of {names}, or wake them.",
            len(scene.asleep),
        ).format(names=listed(scene.asleep))
    else:
        advice = _("Play goes on as soon as they are back.")
    title = _("Waiting for {names}").format(names=listed(waiting.names))
    return InterruptionMessage(title, f"{advice} {_(way_out)}" if way_out else advice)


def _at_another_table(elsewhere: PlayersElsewhere) -> str:
    """Say which players are at another table, and whether their game holds this player's cards."""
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


def on_the_way(state: TableState) -> InterruptionMessage:
    """Explain the wait to a player whose screen has no cards to show yet."""
    if state.scene.table:
        no_cards_yet = InterruptionMessage(_("One moment…"), _("The cards are on their way."))
        return interruption(state) or no_cards_yet
    return InterruptionMessage(_("Looking for the table…"), _("It will appear here by itself."))


def notice(state: TableState, now: float) -> NoticeLine | None:
    """Choose the most important notice to show now, if there is any.

    A notice has its own line on the screen, so that it never hides whose turn it is.
    """
    scene = state.scene
    announcements = [each for each in state.announcements.values() if now < each.until]
    question = _pending_question(state)
    if announcements and (not question or any(each.ours for each in announcements)):
        # An announcement about this player is preferred to later ones, which would hide it.
        text, until, _ours = max(reversed(announcements), key=lambda each: each.ours)
        interrupted = interruption(state)
        # The panel for a pause already says who paused, so the notice does not repeat that.
        if not (interrupted and interrupted.text == text):
            return NoticeLine(text, until)
    if question or scene.table is None or scene.waiting:
        return question
    if slow := _slow_turn_notice(state):
        return slow
    if request := next(iter(scene.table.requests), None):
        return NoticeLine(_describe(request, scene.table))
    if scene.elsewhere:
        return NoticeLine(_at_another_table(scene.elsewhere), reply="join")
    return NoticeLine(text) if (text := tip(state, scene.table)) else None


def _pending_question(state: TableState) -> NoticeLine | None:
    """Return a notice that waits for an answer. Announcements about others do not hide it."""
    scene, table = state.scene, state.scene.table
    if state.claim:
        text = _("Is this phone {name}, level {level}?")
        return NoticeLine(
            text.format(name=state.claim.name, level=state.claim.level), reply="claim"
        )
    if table is None or scene.waiting:
        return None
    if state.stepped_away:
        text = who_did(state.missed_stop) if state.missed_stop else _("A bot is playing for you.")
        return NoticeLine(text, reply="come back")
    if request := state.request_to_answer:
        return NoticeLine(_describe(request, table), reply="agree")
    if idle_player := state.idle_player:
        text = _("Let a bot play for {name}?").format(name=idle_player.name)
        return NoticeLine(text, reply="hand over")
    if any(request.by == scene.me for request in table.requests):
        return NoticeLine(_("The others have 30 s to answer you."))
    return None


def _describe(request: Request, table: Table) -> str:
    asker, target = ("".join(table.names_of([id or ""])) for id in (request.by, request.remove))
    if request.remove:
        return _("{name} asks to remove {target}.").format(name=asker, target=target)
    return _("{name} asks to stop this game.").format(name=asker)


def _slow_turn_notice(state: TableState) -> NoticeLine | None:
    scene, view = state.scene, state.scene.view
    if view and view.my_turn and scene.waited:
        return NoticeLine(_("Everyone is waiting for you!"))
    if view and scene.waited >= IDLE:
        return NoticeLine(
            _("Everyone is waiting for {name}.").format(name=state.seats[view.turn].name)
        )
    return None


def table_alert(scene: Scene) -> str:
    """Describe a lost host or a player's slow Wi-Fi, or return "" if the network is fine."""
    if scene.table is None:
        return ""
    if scene.reconnecting:
        return _finding_laptops(scene)
    for member in scene.table.people:
        if member.device.link is LinkQuality.UNFAIR and member.awake and not scene.solo:
            return _("{name}'s Wi-Fi is too slow for a fair race.").format(name=member.name)
    return ""


def prompt(
    state: TableState, view: View, cursor: HandCursor | None, render_time: RenderTime
) -> StatusLine:
    """Tell a player who holds cards what to do next, or why their last press was refused.

    `cursor` is None for the page, whose prompts name no selected card and no key.
    """
    if render_time.before(state.scene.jammed_until):
        return StatusLine(_("× Too early! Your hand is stuck."), MessageTone.BAD)
    if render_time.before(state.refusal.until):
        return StatusLine(state.refusal.text, MessageTone.BAD)
    text = _next_step(state, view, cursor)
    is_urgent = view.my_turn or view.may_call or interruption(state)
    if not is_urgent and (alert := table_alert(state.scene)):
        return StatusLine(f"{text} · {alert}" if text else alert, MessageTone.BAD)
    return StatusLine(text)


def _next_step(state: TableState, view: View, cursor: HandCursor | None) -> str:
    if not view.hand or view.need in (Need.SLAPS, Need.NOTHING):
        return ""
    if view.may_call and len(view.hand) == 1 and not state.stepped_away:
        if cursor is None:
            return _("One card left: call Gorilla!")
        return _("One card left: press G to call Gorilla!")
    if not view.my_turn or interruption(state) or state.stepped_away:
        return _("{name}'s turn").format(name=state.seats[view.turn].name)
    if not view.playable:
        return _("Nothing fits: draw a card!")
    if cursor is None:
        return _("Your turn! Choose a card.")
    if reason := view.why_not(card := cursor.card(view)):
        return words.refusal(reason)
    return _("Your turn! Play {the_card}?").format(the_card=the_card(card))


def race_advice(
    state: TableState, race: ShownRace | ScheduledReveal, render_time: RenderTime
) -> StatusLine | None:
    """Return the line to show under the gorilla during a race.

    None means that the player should slap now, which each front end says in its own words.
    """
    if not race.slapper:
        return StatusLine(onlookers_question(race))
    if state.scene.gorilla and state.scene.gorilla.slapped:
        return StatusLine(_("✓ Slapped!"), MessageTone.GOOD)
    if render_time.before(state.scene.jammed_until):
        return StatusLine(_("× Too early! Your hand is stuck."), MessageTone.ODD)
    return None


def onlookers_question(race: ShownRace | ScheduledReveal) -> str:
    """Return the line for someone who sees a race but does not slap in it."""
    return _("Twins! Who will be the quickest?") if race.twins else _("Who will be the slowest?")


def name_twins(race: ShownRace | ScheduledReveal) -> str:
    """Name the two cards of a race for twins, for someone who can't see them, or else return ""."""
    if not race.twins:
        return ""
    covered, laid = map(card_name, race.twins)
    # Translators: the two cards of a race for twins, such as "blue tiger" and "red tiger".
    return _("The twins: {one} and {other}.").format(one=covered, other=laid)


def between_games(state: TableState, render_time: RenderTime) -> StatusLine:
    """Return the status line of the lobby and of the result screen.

    The line shows the first of these that applies: a refusal, the countdown to the deal, the badges
    beside players' names, changed head starts, and the wins so far.
    """
    if render_time.before(state.refusal.until):
        return StatusLine(state.refusal.text, MessageTone.BAD)
    if (deal_at := state.scene.deal_at) is not None:
        seconds = max(render_time.seconds_until(deal_at), 1)
        text, dots = _("Dealing in {seconds}").format(seconds=seconds), "● " * min(seconds, 5)
        return StatusLine(f"{dots} {text}  {dots}".strip(), MessageTone.GOOD)
    badges = state.effects.badges.items()
    messages = [
        f"{name}  {badge.text}" for name, badge in badges if render_time.before(badge.until)
    ]
    messages = messages or levelled(state)
    if not messages and state.scene.table and (wins := wins_so_far(state.scene.table)):
        return StatusLine(wins)
    return StatusLine("   ".join(messages), MessageTone.ODD if messages else None)


def wins_so_far(table: Table) -> str:
    """List the players with the most wins, in the match if there is one, or else at this table.

    The list is empty outside the lobby, which is the screen that has no scoreboard.
    """
    if table.phase is not Phase.LOBBY:
        return ""
    in_all = Counter({score.name: score.wins for score in table.scores if score.wins})
    wins = table.wins_in(table.match.ongoing()) if table.match.to else in_all.most_common()
    return " · ".join(f"{name} ★{count}" for name, count in wins[:MAX_LEADERS])


def levelled(state: TableState) -> list[str]:
    """Say whose head start adjusted itself after the last game. The host does not announce that.

    The list holds one sentence, or none if no head start changed.
    """
    # The sentence is meant for grown-ups, so it is left out of a game against bots alone.
    if state.scene.solo or state.scene.setup is None:
        return []
    names = [
        member.name
        for member, before in zip(state.seats, state.scene.setup.seats, strict=True)
        if member.head_start.adjusts_itself and member.head_start.ms != before.head_start.ms
    ]
    text = _("Head start changed for {names}, to keep races close.").format(names=listed(names))
    return [text] if names else []


def who_plays_alone(state: TableState) -> str:
    """Between games, name those whom a deal would leave out because they are in their own game."""
    table = state.scene.table
    if not (state.playing_alone and table) or table.phase is Phase.PLAYING or state.scene.solo:
        return ""
    return _("Playing alone: {names}").format(names=", ".join(state.playing_alone))


def newcomers_and_spectators(state: TableState) -> str:
    """Name those who play alone, those who have sat down since the last deal, and spectators."""
    table, setup, parts = state.scene.table, state.scene.setup, [who_plays_alone(state)]
    if table is None:
        return ""
    newcomers = (member for member in table.people if setup and setup.seat_of(member.id) is None)
    if names := [member.name for member in newcomers]:
        text = ngettext("{names} has joined", "{names} have joined", len(names))
        parts.append(text.format(names=listed(names)))
    if names := [
        words.spectator_name(m) + (" ★" if m.wants_seat else "") for m in table.spectators
    ]:
        # Translators: those who have no seat.
        parts.append(_("Watching: {names}").format(names=", ".join(names)))
    return " · ".join(filter(None, parts))
