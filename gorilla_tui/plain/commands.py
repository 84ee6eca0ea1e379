"""Turns a typed line into the use of a control. A line of help starts with the word to type."""

import re
from collections.abc import Callable, Sequence

from engine.cards import DECK, Figure
from gorilla_tui.plain import descriptions
from gorilla_tui.plain.vocabulary import folded, meant_by, word_of
from gorilla_tui.state.app_state import AppState
from gorilla_tui.state.controls import Control, ControlSet, InfoScreen, laptop_controls, use
from gorilla_tui.state.controls.menus import open_here
from gorilla_tui.text import words
from gorilla_tui.text.cards import card_name
from gorilla_tui.text.language import N_, _, pgettext
from gorilla_tui.text.typed import number_in

RECAP = 8  # events


class Commands:
    def __init__(self, state: AppState, say: Callable[..., None]) -> None:
        self._state, self._say = state, say
        self._asked = ""  # the id of the control whose question is waiting for an answer

    @property
    def available(self) -> list[Control]:
        """There are no menus to open here, so every control's word works at once."""
        found = [*self._readings(), *laptop_controls(self._state).walk(), self._help()]
        found += open_here(self._state)
        return [control for control in found if control.plain_help]

    def handle(self, line: str) -> None:
        (word, *rest), asked, self._asked = line.split(), self._asked, ""
        try:
            if word.isdecimal():
                control, rest = self._item(word), []
            elif card := self._card(line):
                control, rest = card, []
            elif folded(word) in ("help", folded(pgettext("a word to type", "help"))):
                control = self._help()
            else:
                control, rest = self._named(word, rest)
            self._use(control, " ".join(rest), again=control.id == asked)
        except ValueError as error:
            self._say(str(error))

    def is_a_call(self, line: str) -> bool:
        return any(control.id == "call" for control in meant_by(line.strip(), self.available))

    def stay(self) -> None:
        """Enter alone is no answer to a question."""
        self._asked = ""

    def _item(self, number: str) -> Control:
        """A table at home, a seat in the lobby, or one of the cards that fit."""
        view = self._state.table.scene.view
        if items := descriptions.pickable(control_set := laptop_controls(self._state)):
            return items[number_in(number, 1, len(items)) - 1]
        if control_set.items and not (view and view.my_turn and not view.playable):
            return control_set.items[0]  # It is off, and says why.
        raise ValueError(_("Nothing fits: Enter draws.") if control_set.items else _unknown(number))

    def _card(self, line: str) -> Control | None:
        """By any of the words of its name. Of several, one that fits. "Gorilla!" calls."""
        view, said = self._state.table.scene.view, _words(line)
        if view is None or view.winner is not None or not said:
            return None
        hand = {each.id: each for each in laptop_controls(self._state).items}.values()
        named = [each for each in hand if said <= _words(each.label)]
        is_gorilla = said in ({"gorilla"}, _words(_(words.FIGURES[Figure.GORILLA])))
        if is_gorilla and ("!" in line or not named):
            return laptop_controls(self._state).find("call")
        if len(fitting := [each for each in named if not each.disabled]) > 1:
            raise ValueError(
                _("Which one: {cards}?").format(cards=", ".join(c.label for c in fitting))
            )
        if not named and any(said <= _words(card_name(card)) for card in DECK):
            raise ValueError(_("You hold no such card.") + " " + descriptions.hand(view.hand))
        return next(iter(fitting or named), None)

    def _named(self, word: str, rest: list[str]) -> tuple[Control, list[str]]:
        """Controls that share a word are told apart by the number after it."""
        group = {c.number: c for c in meant_by(word, self.available)}
        if not group:
            raise ValueError(_unknown(word))
        if 0 in group:
            return group[0], rest
        ranked = [group[number] for number in sorted(group)]
        for control in ranked:
            if rest[:1] == [str(control.number)] or (control.lit and not rest):
                return control, rest[1:]
        raise ValueError(_choose_among(ranked))

    def _use(self, control: Control, text: str, again: bool) -> None:
        state, opens, version = self._state, control.opens, self._state.table.version
        if control.disabled:
            raise ValueError(control.disabled)
        if control.typed:
            control.typed(text)
        elif isinstance(opens, ControlSet) and opens.confirms and again:
            use(next(choice for choice in opens.choices if choice.key == "y"), state.player)
        elif use(control, state.player):
            self._show(control)
        # A table announces its own changes. The laptop's settings have only their new value.
        after = laptop_controls(state).find(control.id)
        if after and after.value != control.value and state.table.version == version:
            self._say(words.labelled(after.label, after.value), after.about)

    def _show(self, control: Control) -> None:
        state = self._state
        match opens := control.opens:
            case ControlSet(confirms=True):
                self._asked, typed = control.id, f"{word_of(control)} {control.number or ''}"
                self._say(
                    opens.title,
                    opens.text,
                    _("If so, type {word} again.").format(word=typed.strip()),
                )
            case ControlSet():
                self._say(
                    opens.title,
                    *(words.labelled(c.label, c.value) for c in opens.choices if c.value),
                )
                self._say(*_help_for(opens.choices))
            case InfoScreen.RULES:
                self._say(*descriptions.rules())
            case InfoScreen.RECAP:
                self._say(*self._recap())
            case InfoScreen.STANDINGS:
                self._say(*descriptions.standings(state))
            case InfoScreen.ADD_PHONE:
                self._say(*descriptions.phones_status(state))
            case InfoScreen.DOCTOR:
                from gorilla_tui.doctor.diagnosis import diagnose  # zeroconf is slow to import

                self._say(_("Checking the network. This takes a few seconds…"))
                self._say(diagnose(state.typed_address, state.interface).advice)

    def _readings(self) -> list[Control]:
        """These read out what a screen would show."""
        table, found = self._state.table, list[tuple[str, Callable[[], list[str]]]]()
        if (view := table.scene.view) and view.winner is None:
            found += [
                (N_("t: the top card"), lambda: [descriptions.top_card(view)]),
                (N_("h: your hand"), lambda: [descriptions.hand(view.hand)]),
                (
                    N_("n: how many cards each player has"),
                    lambda: [
                        descriptions.counts(table, view),
                        *descriptions.pile(table.scene, view),
                    ],
                ),
            ]
        if view and view.winner is not None:  # In a game, this is a control of every screen.
            found.append((N_("e: what has just happened"), self._recap))
        if at := table.scene.table:
            found.append(
                (
                    N_("who: the seats by number, and the scores"),
                    lambda: descriptions.who(table.scene, at),
                )
            )
        return [self._reading(word, read) for word, read in found]

    def _recap(self) -> list[str]:
        return [told.text for told in self._state.table.latest(RECAP)]

    def _help(self) -> Control:
        word = N_("?: this list. A number picks from the last list of choices")
        return self._reading(
            word, lambda: [*_help_for(self.available), *descriptions.prompt(self._state)]
        )

    def _reading(self, word: str, read: Callable[[], list[str]]) -> Control:
        return Control(word, "", lambda: self._say(*read()), plain_help=word)


def _words(text: str) -> set[str]:
    return {*re.findall(r"\w+", folded(text))}


def _help_for(controls: Sequence[Control]) -> list[str]:
    return [
        *dict.fromkeys(
            _(each.plain_help) for each in controls if each.plain_help and not each.disabled
        )
    ]


def _unknown(word: str) -> str:
    return _("{word} does nothing here. For help, type ?").format(word=word[:20])


def _choose_among(controls: Sequence[Control]) -> str:
    """The error that lists these controls' numbers, and their labels if those all differ."""
    named = len({each.label for each in controls}) == len(controls)
    choices = (f"{each.number} {each.label}" if named else str(each.number) for each in controls)
    return _("That takes a number: {choices}.").format(choices=", ".join(choices))
