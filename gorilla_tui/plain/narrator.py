"""Says each thing once, as it happens."""

from engine.events import Dealt, Drew, Event, Raced, Won
from gorilla_tui.plain import readings
from gorilla_tui.state.advice import levelled, notice, table_alert
from gorilla_tui.state.app_state import AppState
from gorilla_tui.state.results import victory
from gorilla_tui.text.language import _
from net.model.table import Phase


class Narrator:
    def __init__(self, state: AppState) -> None:
        self._state = state
        self._said: dict[str, object] = {}  # by subject
        self._events: list[Event] = []  # the game's own list, of which `_told` are
        self._told = 0
        self._heard: set[object] = set()

    def news(self) -> list[str]:
        """Whatever has changed since the last time. What to do about it comes last."""
        state, scene = self._state, self._state.table.scene
        lines, state.warnings = state.warnings, []
        lines += self._deeds() + self._story()
        between_games = scene.table is not None and scene.table.phase is not Phase.PLAYING
        if scene.table and between_games:
            seats = readings.seats(scene.table)
            lines += self._changed("seats", [] if scene.deal_at else seats, tuple(seats))
        lines += self._changed("alert", [] if scene.reconnecting else [table_alert(scene)])
        lines += self._changed("phones", self._phones())
        jammed = scene.jammed_until > state.clock()
        lines += self._changed("jam", [_("× Too early! Your hand is stuck.")] * jammed)
        turn = scene.view.turns if scene.view else None
        prompt = readings.prompt(state)
        return [*filter(None, lines + self._changed("prompt", prompt, (turn, *prompt)))]

    def _changed(self, subject: str, lines: list[str], by: object = None) -> list[str]:
        before, self._said[subject] = self._said.get(subject), by or lines
        return lines if before != self._said[subject] else []

    def _deeds(self) -> list[str]:
        """Announcements, reactions and refusals: a screen keeps each a while. We say it once."""
        table = self._state.table
        current: dict[object, str] = {each: each.text for each in table.announcements.values()}
        current |= {each: f"{each[0]}: {each[1]}" for each in table.effects.reactions}
        if self._state.clock() < table.refusal.until:
            current[table.refusal] = table.refusal.text
        heard, self._heard = self._heard, set(current)
        return [text for each, text in current.items() if each not in heard]

    def _story(self) -> list[str]:
        table = self._state.table
        if table.effects.events is not self._events:
            self._events, self._told = table.effects.events, 0
        if table.scene.view is None:
            return []
        numbers, self._told = range(self._told, len(self._events)), len(self._events)
        told = (table.told(n) for n in numbers if not table.effects.was_drawn(n + 1))
        return [line for each in told for line in self._with_details(each.event, each.text)]

    def _with_details(self, event: Event, text: str) -> list[str]:
        table, scene = self._state.table, self._state.table.scene
        assert scene.view and scene.setup and scene.table
        match event:
            case Dealt(_first, hands):
                names = ", ".join(member.name for member in table.seats)
                dealt = [_("The cards are dealt: {names}.").format(names=names), text]
                if scene.view.seat is not None:
                    cards = readings.names_of(hands[scene.view.seat])
                    dealt.append(_("You hold: {cards}.").format(cards=cards))
                return dealt
            case Drew(seat, cards) if cards and seat == scene.view.seat:
                return [_("You draw: {cards}.").format(cards=readings.names_of(cards))]
            case Raced():
                return [text, readings.race(scene.setup, event)]
            case Won() if scene.table.phase is Phase.OVER:
                won = victory(table, scene.view).text
                return [won, *readings.scores(scene.table), *levelled(table)]
        return [text]

    def _phones(self) -> list[str]:
        state, lines = self._state, []
        if state.invitation.url:
            lines.append(_("Phones can join at {url}").format(url=state.invitation.url))
        said = notice(state.table, float("inf"))  # announcements have been said
        if said and said.claimed:
            lines.append(said.text + " " + _("To give it, type y. If not, type no."))
        elif said:
            lines.append(said.text + " " + _("To join them, type j.") * said.joins)
        return lines
