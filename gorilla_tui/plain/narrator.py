"""Says each thing once, as it happens."""

from math import inf

from engine.events import Dealt, Event, Raced, TwinsRaced
from engine.view import View
from gorilla_tui.plain import descriptions
from gorilla_tui.plain.vocabulary import word_of
from gorilla_tui.state.advice import levelled, notice, table_alert, wins_so_far
from gorilla_tui.state.app_state import AppState
from gorilla_tui.state.controls import Control, ControlSet, laptop_controls
from gorilla_tui.state.controls.options import options_on
from gorilla_tui.state.results import victory, viewer_is_child
from gorilla_tui.state.ways_to_play import name_on_the_table
from gorilla_tui.text import words
from gorilla_tui.text.language import _
from gorilla_tui.text.units import listed
from net.model.member import Member
from net.model.table import Phase, Setup, Table

FEW = 8  # missed events. After more, we say only how the game stands


class Narrator:
    def __init__(self, state: AppState) -> None:
        self._state = state
        self._said: dict[str, tuple[object, list[str]]] = {}  # by subject, with the occasion
        self._events: list[Event] = []  # the game's own list, of which so many are `_told`
        self._told = 0
        self._heard: set[object] = set()
        self._company: dict[str, tuple[Member, object]] = {}  # by id, with how they looked

    def notifications(self) -> list[str]:
        """Whatever has changed since the last time. What to do about it comes last."""
        state, scene = self._state, self._state.table.scene
        lines = state.warnings.copy()
        state.warnings.clear()
        lines += self._messages() + self._story()
        lines += self._new("result", self._result(), scene.setup and scene.setup.id)
        lines += self._new("lesson", descriptions.lesson(state))
        lines += self._comings_and_goings(scene.table)
        lines += self._new("alert", [] if scene.reconnecting else [table_alert(scene)])
        lines += self._new("phones", descriptions.phones_status(state))
        lines += self._new("notice", self._notice())
        jammed = scene.jammed_until > state.clock()
        lines += self._new("jam", [_("× Too early! Your hand is stuck.")] if jammed else [])
        lines += self._new("watching", descriptions.watching(state.table, laptop_controls(state)))
        # After our call the table still waits for our card, so the prompt is said again.
        view = scene.view
        occasion = view and (view.turns, view.my_turn and view.seat in view.called)
        return lines + self._new("prompt", descriptions.prompt(state), occasion)

    def _new(self, subject: str, lines: list[str], occasion: object = None) -> list[str]:
        """Those that were not there the last time, on this same occasion."""
        then, before = self._said.get(subject, (None, []))
        self._said[subject] = occasion, lines
        return [line for line in lines if then != occasion or line not in before]

    def _messages(self) -> list[str]:
        """Announcements, reactions and refusals: a screen keeps each a while. We say it once."""
        table = self._state.table
        current: dict[object, str] = {each: each.text for each in table.announcements.values()}
        current |= {each: words.labelled(*each[:2]) for each in table.effects.reactions}
        if self._state.clock() < table.refusal.until:
            current[table.refusal] = table.refusal.text
        heard, self._heard = self._heard, set(current)
        return [text for each, text in current.items() if each not in heard]

    def _story(self) -> list[str]:
        table = self._state.table
        effects, scene = table.effects, table.scene
        if effects.events is not self._events:
            self._events, self._told = effects.events, 0
        if (view := scene.view) is None or scene.setup is None:
            return []
        first, self._told, lines = self._told, len(self._events), []
        if effects.missed > first + FEW:
            first = effects.missed - (view.winner is not None)
            lines = descriptions.how_it_stands(table, view) if view.winner is None else []
        for _number, event, text in table.story(first):
            lines += self._with_details(event, text, scene.setup, view)
        return lines

    def _with_details(self, event: Event, text: str, setup: Setup, view: View) -> list[str]:
        match event:
            case Dealt(_first, hands):
                names = listed([member.name for member in setup.seats])
                ours = [] if view.seat is None else [descriptions.hand(hands[view.seat])]
                dealt = _("The cards are dealt: {names}.").format(names=names)
                return [dealt, name_on_the_table(self._state.table.scene), text, *ours]
            case Raced() | TwinsRaced(int()):
                return [text, descriptions.race(setup, event)]
        return [words.own_draw(event, view.seat) or text]

    def _result(self) -> list[str]:
        """The scores may come a moment after the win."""
        table = self._state.table
        at, view = table.scene.table, table.scene.view
        if at is None or at.phase is not Phase.OVER or view is None or view.winner is None:
            return []
        won = victory(table, view)
        more = won.champion or (table.scene.solo and view.winner == view.seat)
        scores = [] if viewer_is_child(table) else descriptions.scores(at)
        return [won.text if more or won.praise else "", won.praise, *scores, *levelled(table)]

    def _comings_and_goings(self, table: Table | None) -> list[str]:
        before, self._company = self._company, {}
        if table is None:
            return []
        lines = []
        for member in table.seats + table.spectators:
            if not member.makes_up_three:
                self._company[member.id] = member, (member.bot, member.face, member.awake)
        for id, (member, looks) in self._company.items():
            former, looked = before.get(id, (member, None))
            if former.awake != member.awake:
                back = _("{name} is back.").format(name=member.name)
                lines.append(
                    back if member.awake else words.labelled(member.name, words.seat_status(member))
                )
            elif looks != looked and (before or table.phase is not Phase.PLAYING):
                lines.append(descriptions.describe_member(table, member))
        gone = (member for id, (member, _looked) in before.items() if id not in self._company)
        if not before:  # Changes are announced, but a newcomer must hear what is already on.
            lines += [options_on(self._state.table.scene), wins_so_far(table)]
        return lines + [_("{name} has left.").format(name=words.watcher_name(m)) for m in gone]

    def _notice(self) -> list[str]:
        said = notice(self._state.table, inf)  # Announcements have been said.
        if said is None or said.announced:
            return []
        reply = next((c for c in laptop_controls(self._state).replies if c.id == said.reply), None)
        match reply:
            case Control(id="claim", opens=ControlSet(choices=[no, yes])):
                how = _("To give it, type {yes}. If not, type {no}.")
                return [f"{said.text} {how.format(yes=word_of(yes), no=word_of(no))}"]
            case Control(id="join"):
                how = _("To join them, type {word}.")
                return [f"{said.text} {how.format(word=word_of(reply))}"]
        return [said.text, descriptions.reply(reply) if reply else ""]
