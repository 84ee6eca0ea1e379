"""Turns changes in the app's state into lines for the plain mode to print."""

from math import inf

from engine.events import Dealt, Event, Raced, TwinsRaced
from engine.view import View
from gorilla_tui.plain import descriptions
from gorilla_tui.plain.journey import bus_at_home, journey_lines
from gorilla_tui.plain.vocabulary import word_of
from gorilla_tui.state.advice import levelled, notice, table_alert, who_plays_alone, wins_so_far
from gorilla_tui.state.app_state import AppState
from gorilla_tui.state.awards import awards
from gorilla_tui.state.controls import Control, laptop_controls
from gorilla_tui.state.controls.lobby import who_starts
from gorilla_tui.state.controls.options import options_summary
from gorilla_tui.state.controls.settings import own_child
from gorilla_tui.state.results import victory, viewer_is_child
from gorilla_tui.state.table_state import EventLine
from gorilla_tui.state.ways_to_play import name_on_the_table
from gorilla_tui.text import words
from gorilla_tui.text.language import _
from gorilla_tui.text.units import listed
from net.model.member import Member
from net.model.table import Phase, Setup, Table

# A player who has missed more events than this is told how the game stands, not every event.
MAX_MISSED_EVENTS = 8


class Narrator:
    """Remembers what the plain mode has printed, so that each change is printed exactly once."""

    def __init__(self, state: AppState) -> None:
        self._state = state
        # For each subject, the occasion and the lines that `_not_yet_said` was last given.
        self._last_lines: dict[str, tuple[object, list[str]]] = {}
        # The current game's list of events, not a copy of that list.
        self._events: list[Event] = []
        self._narrated_count = 0  # How many of those events have been narrated.
        self._printed_messages: set[object] = set()
        # The members at the last narration, by id, each with the details whose change is reported.
        self._known_members: dict[str, tuple[Member, object]] = {}

    def new_lines(self) -> list[str]:
        """Return the lines for all that has changed since the last call, ending with the prompt."""
        state, scene = self._state, self._state.table.scene
        lines = state.warnings.copy()
        state.warnings.clear()
        lines += self._messages() + self._event_lines()
        lines += self._not_yet_said("result", self._result(), scene.setup and scene.setup.id)
        lines += self._not_yet_said("bus", bus_at_home(state), state.player.person.id)
        lines += self._not_yet_said("lesson", descriptions.lesson(state))
        lines += self._member_changes(scene.table)
        in_lobby = scene.table if scene.table and scene.table.phase is Phase.LOBBY else None
        opener = [who_starts(in_lobby)] if in_lobby and not scene.solo else []
        lines += self._not_yet_said("opener", opener)
        lines += self._not_yet_said("alert", [] if scene.reconnecting else [table_alert(scene)])
        lines += self._not_yet_said("phones", descriptions.phones_status(state))
        lines += self._not_yet_said("alone", [who_plays_alone(state.table)])
        if not state.table.gorilla:  # Nothing may distract from a race, so a notice waits.
            lines += self._not_yet_said("notice", self._notice())
        lines += self._not_yet_said("age", self._age_question(), state.player.person.id)
        jam = [_("× Too early! Your hand is stuck.")] if scene.jammed_until > state.clock() else []
        lines += self._not_yet_said("jam", jam)
        spectating = descriptions.watching(state.table, laptop_controls(state))
        lines += self._not_yet_said("watching", spectating)
        # After the player calls "Gorilla!", the table still waits for a card, so a call is a new
        # occasion on which to print the prompt.
        view = scene.view
        occasion = view and (view.turns, view.my_turn and view.seat in view.called)
        return lines + self._not_yet_said("prompt", descriptions.prompt(state), occasion)

    def _not_yet_said(self, subject: str, lines: list[str], occasion: object = None) -> list[str]:
        """Return those of `lines` that were not given for `subject` the last time.

        If `occasion` has changed since then, all the lines count as new.
        """
        last_occasion, last_lines = self._last_lines.get(subject, (None, []))
        self._last_lines[subject] = occasion, lines
        return [line for line in lines if last_occasion != occasion or line not in last_lines]

    def _messages(self) -> list[str]:
        """Return the new announcements, reactions and refusals.

        The state keeps each of these for a few seconds, for the screens that show them.
        """
        table = self._state.table
        current: dict[object, str] = {each: each.text for each in table.announcements.values()}
        current |= {each: words.labelled(*each[:2]) for each in table.effects.reactions}
        if self._state.clock() < table.refusal.until:
            current[table.refusal] = table.refusal.text
        printed, self._printed_messages = self._printed_messages, set(current)
        return [text for each, text in current.items() if each not in printed]

    def _event_lines(self) -> list[str]:
        table = self._state.table
        effects, scene = table.effects, table.scene
        if effects.events is not self._events:
            self._events, self._narrated_count = effects.events, 0
        if (view := scene.view) is None or scene.setup is None:
            return []
        first, self._narrated_count, lines = self._narrated_count, len(self._events), []
        if effects.missed > first + MAX_MISSED_EVENTS:
            # If the game is over, its last event is still narrated, because that is the win.
            first = effects.missed if view.winner is None else effects.missed - 1
            lines = descriptions.game_summary(table, view) if view.winner is None else []
        for event_line in table.story(first):
            lines += self._with_details(event_line, scene.setup, view)
        return lines

    def _with_details(self, event_line: EventLine, setup: Setup, view: View) -> list[str]:
        number, event, text = event_line
        match event:
            case Dealt(_first, hands):
                names = listed([member.name for member in setup.seats])
                own_hand = [] if view.seat is None else [descriptions.hand(hands[view.seat])]
                dealt = _("The cards are dealt: {names}.").format(names=names)
                return [dealt, name_on_the_table(self._state.table.scene), text, *own_hand]
            case Raced() | TwinsRaced(int()):
                table = self._state.table
                laid_by = table.effects.last_to_lay(before=number)
                return [text, *descriptions.race(setup, event, laid_by, viewer_is_child(table))]
        return [words.own_draw(event, view.seat) or text]

    def _result(self) -> list[str]:
        """Return the lines about a finished game. The scores may arrive shortly after the win."""
        table = self._state.table
        current, view = table.scene.table, table.scene.view
        if current is None or current.phase is not Phase.OVER or not view or view.winner is None:
            return []
        won = victory(table, view)
        is_special_win = won.champion or (table.scene.solo and view.winner == view.seat)
        scores = [] if viewer_is_child(table) else descriptions.scores(current)
        headline = won.text if is_special_win or won.praise else ""
        trip = journey_lines(self._state)
        given = [award.in_one_line for award in awards(table)]
        return [headline, won.praise, *given, *scores, *levelled(table), *trip]

    def _member_changes(self, table: Table | None) -> list[str]:
        before, self._known_members = self._known_members, {}
        if table is None:
            return []
        lines = []
        for member in table.seats + table.spectators:
            if not member.makes_up_three:
                self._known_members[member.id] = member, (member.bot, member.face, member.awake)
        for id, (member, appearance) in self._known_members.items():
            former, former_appearance = before.get(id, (member, None))
            if former.awake != member.awake:
                back = _("{name} is back.").format(name=member.name)
                status = words.labelled(member.name, words.seat_status(member))
                lines.append(back if member.awake else status)
            elif appearance != former_appearance and (before or table.phase is not Phase.PLAYING):
                lines.append(descriptions.describe_member(table, member))
        gone = (before[id][0] for id in before if id not in self._known_members)
        # Options are announced only when they change, so a player who has just arrived is told
        # which are on.
        if not before:
            lines += [options_summary(self._state.table.scene), wins_so_far(table)]
        return lines + [_("{name} has left.").format(name=words.spectator_name(m)) for m in gone]

    def _notice(self) -> list[str]:
        # Asking for the notice at an infinite time leaves out the announcements, which `_messages`
        # prints. A claim is kept with the real table, even during a practice round.
        real = self._state.player.real
        current = notice(real if real.claim else self._state.table, inf)
        if current is None:
            return []
        match laptop_controls(self._state).answers(current.reply):
            case [yes, no]:
                how = _("If so, type {yes}. If not, type {no}.")
                return [f"{current.text} {how.format(yes=word_of(yes), no=word_of(no))}"]
            case [Control(id="join") as join]:
                how = _("To join them, type {word}.")
                return [f"{current.text} {how.format(word=word_of(join))}"]
            case answers:
                return [current.text, *map(descriptions.reply, answers)]

    def _age_question(self) -> list[str]:
        player = self._state.player
        how = _("Are you a young child? If so, type {word}.")
        return [how.format(word=word_of(own_child(player)))] if player.age_question else []
