"""Finds the control that a typed line names, and uses it.

Each control's line of help starts with the word that the player types to use the control.
"""

import re
from collections.abc import Callable, Sequence

from engine.cards import DECK, Figure
from gorilla_tui.plain import descriptions
from gorilla_tui.plain.vocabulary import controls_for_word, folded, word_of
from gorilla_tui.state.app_state import AppState
from gorilla_tui.state.controls import Control, ControlSet, InfoScreen, laptop_controls, use
from gorilla_tui.state.controls.menus import open_here
from gorilla_tui.state.results import whole_story
from gorilla_tui.text import words
from gorilla_tui.text.cards import card_name
from gorilla_tui.text.language import N_, _, pgettext
from gorilla_tui.text.typed import number_in

RECAP_EVENTS = 8  # How many of the latest events the recap prints.


class Commands:
    """The plain mode's command interpreter: it obeys a typed word, number or card name."""

    def __init__(self, state: AppState, say: Callable[..., None]) -> None:
        self._state, self._say = state, say
        # The id of the control that the player must type a second time to confirm, or "".
        self._awaiting_confirmation = ""

    @property
    def available(self) -> list[Control]:
        """Every control that can be typed now, including the controls inside menus."""
        found = [*self._reading_controls(), *laptop_controls(self._state).walk()]
        found += [self._help_control(), *open_here(self._state)]
        return [control for control in found if control.plain_help]

    def handle(self, line: str) -> None:
        word, *rest = line.split()
        asked, self._awaiting_confirmation = self._awaiting_confirmation, ""
        try:
            if word.isdecimal():
                control, rest = self._numbered_item(word), []
            elif card := self._named_card(line):
                control, rest = card, []
            elif folded(word) in ("help", folded(pgettext("a word to type", "help"))):
                control = self._help_control()
            else:
                control, rest = self._named_control(word, rest)
            self._use(control, " ".join(rest), confirmed=control.id == asked)
        except ValueError as error:
            self._say(str(error))

    def is_a_call(self, line: str) -> bool:
        named = controls_for_word(line.strip(), self.available)
        return any(control.id == "call" for control in named)

    def cancel_confirmation(self) -> None:
        """Forget any command that was waiting to be confirmed."""
        self._awaiting_confirmation = ""

    def _numbered_item(self, number: str) -> Control:
        """Return the control that a number picks: a table, a lobby seat, or a card that fits."""
        view = self._state.table.scene.view
        if items := descriptions.pickable(control_set := laptop_controls(self._state)):
            return items[number_in(number, 1, len(items)) - 1]
        if control_set.items and not (view and view.my_turn and not view.playable):
            return control_set.items[0]  # This control is disabled, so using it prints the reason.
        if control_set.items:
            raise ValueError(_("Nothing fits: Enter draws."))
        raise ValueError(_unknown_word_error(number))

    def _named_card(self, line: str) -> Control | None:
        """Return the control for the card that `line` names, or None if it names no card.

        Any words of the card's name are enough, and a card that fits is preferred. "Gorilla" means
        the call if it has an exclamation mark, or if the player holds no gorilla.
        """
        view, said = self._state.table.scene.view, _word_set(line)
        if view is None or view.winner is not None or not said:
            return None
        hand = {each.id: each for each in laptop_controls(self._state).items}.values()
        named = [each for each in hand if said <= _word_set(each.label)]
        is_gorilla = said in ({"gorilla"}, _word_set(_(words.FIGURES[Figure.GORILLA])))
        if is_gorilla and ("!" in line or not named):
            return laptop_controls(self._state).find("call")
        if len(fitting := [each for each in named if not each.disabled]) > 1:
            labels = ", ".join(each.label for each in fitting)
            raise ValueError(_("Which one: {cards}?").format(cards=labels))
        if not named and any(said <= _word_set(card_name(card)) for card in DECK):
            raise ValueError(_("You hold no such card.") + " " + descriptions.hand(view.hand))
        return next(iter(fitting or named), None)

    def _named_control(self, word: str, rest: list[str]) -> tuple[Control, list[str]]:
        """Return the control that `word` names, and the words that are left for its value.

        Controls that have the same word are told apart by a number typed after the word.
        """
        group = {c.number: c for c in controls_for_word(word, self.available)}
        if not group:
            raise ValueError(_unknown_word_error(word))
        if 0 in group:
            return group[0], rest
        ranked = [group[number] for number in sorted(group)]
        for control in ranked:
            if rest[:1] == [str(control.number)] or (control.lit and not rest):
                return control, rest[1:]
        raise ValueError(_number_needed_error(ranked))

    def _use(self, control: Control, text: str, confirmed: bool) -> None:
        state, opens, version = self._state, control.opens, self._state.table.version
        if control.disabled:
            raise ValueError(control.disabled)
        person_before = state.player.person
        if control.typed:
            control.typed(text)
        elif isinstance(opens, ControlSet) and opens.confirms and confirmed:
            use(next(choice for choice in opens.choices if choice.key == "y"), state.player)
        elif use(control, state.player):
            self._print_what_opens(control)
        # A change to the table is announced by the narrator. A change to the laptop's settings is
        # not, so the new value is printed here.
        after = laptop_controls(state).find(control.id)
        if after and after.value != control.value and state.table.version == version:
            self._say(words.labelled(after.label, after.value), after.about)
        elif (person := state.player.person).name not in ("", person_before.name):
            self._say(_("Hello, {name}!").format(name=person.name))
        elif control.typed or confirmed:
            self._print_changed_list(control)

    def _print_changed_list(self, control: Control) -> None:
        """Print the list that `control` has changed, as the full-screen app would show it."""
        players = laptop_controls(self._state).find("change player")
        match control.id.split()[0]:
            case "rename" | "drop" if players and isinstance(players.opens, ControlSet):
                self._say(*_values_of(players.opens))
            case "erase" | "reset":
                self._say(*descriptions.standings(self._state))

    def _print_what_opens(self, control: Control) -> None:
        state = self._state
        match opens := control.opens:
            case ControlSet(confirms=True):
                self._awaiting_confirmation = control.id
                typed = f"{word_of(control)} {control.number or ''}"
                how = _("If so, type {word} again.").format(word=typed.strip())
                self._say(opens.title, opens.text, how)
            case ControlSet():
                self._say(opens.title, *_values_of(opens), *_help_for([*opens.walk()]))
            case InfoScreen.RULES:
                self._say(*descriptions.rules())
            case InfoScreen.RECAP:
                self._say(*self._recap())
            case InfoScreen.REPLAY:
                self._say(*whole_story(state.table))
            case InfoScreen.STANDINGS:
                self._say(*descriptions.standings(state))
            case InfoScreen.ADD_PHONE:
                self._say(*descriptions.phones_status(state))
            case InfoScreen.DOCTOR:
                # This import is delayed, because it loads zeroconf, which is slow.
                from gorilla_tui.doctor.diagnosis import diagnose

                self._say(_("Checking the network. This takes a few seconds…"))
                self._say(diagnose(state.typed_address, state.interface).advice)

    def _reading_controls(self) -> list[Control]:
        """Return the controls that print what the full-screen app would have on show."""
        table, found = self._state.table, list[tuple[str, Callable[[], list[str]]]]()
        if (view := table.scene.view) and view.winner is None:

            def counts() -> list[str]:
                pile = descriptions.pile(table.scene, view)
                match = descriptions.match_so_far(table.scene.table)
                return [descriptions.counts(table, view), *pile, *match]

            found += [
                (N_("t: the top card"), lambda: [descriptions.top_card(view)]),
                (N_("h: your hand"), lambda: [descriptions.hand(view.hand)]),
                (N_("n: how many cards each player has"), counts),
            ]
        # During a game, `state/controls/` already provides the recap to every front end.
        if view and view.winner is not None:
            found.append((N_("e: what has just happened"), self._recap))
        if current_table := table.scene.table:
            help_line = N_("who: the seats by number, and the scores")
            found.append((help_line, lambda: descriptions.who(table.scene, current_table)))
        return [self._reading_control(help_line, read) for help_line, read in found]

    def _recap(self) -> list[str]:
        return [told.text for told in self._state.table.latest(RECAP_EVENTS)]

    def _help_control(self) -> Control:
        help_line = N_("?: this list. A number picks from the last list of choices")
        return self._reading_control(
            help_line, lambda: [*_help_for(self.available), *descriptions.prompt(self._state)]
        )

    def _reading_control(self, help_line: str, read: Callable[[], list[str]]) -> Control:
        return Control(help_line, "", lambda: self._say(*read()), plain_help=help_line)


def _word_set(text: str) -> set[str]:
    return {*re.findall(r"\w+", folded(text))}


def _values_of(menu: ControlSet) -> list[str]:
    """Return a line for each row that has a value, with its number if no other row shares that."""
    is_numbered = len({row.number for row in menu.choices}) == len(menu.choices)
    return [
        (f"{row.number}. " if is_numbered and row.number else "")
        + words.labelled(row.label, row.value)
        for row in menu.choices
        if row.value
    ]


def _help_for(controls: Sequence[Control]) -> list[str]:
    lines = (_(each.plain_help) for each in controls if each.plain_help and not each.disabled)
    return list(dict.fromkeys(lines))


def _unknown_word_error(word: str) -> str:
    return _("{word} does nothing here. For help, type ?").format(word=word[:20])


def _number_needed_error(controls: Sequence[Control]) -> str:
    """Return the error that lists the controls' numbers, with their labels if no two are alike."""
    named = len({each.label for each in controls}) == len(controls)
    choices = (f"{each.number} {each.label}" if named else str(each.number) for each in controls)
    return _("That takes a number: {choices}.").format(choices=", ".join(choices))
