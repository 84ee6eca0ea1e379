"""Sentences that describe the game and the table as they stand, for the plain mode."""

from collections.abc import Iterable, Sequence
from datetime import date

from engine.cards import Card
from engine.events import AnyRace
from engine.game import Need
from engine.rules import MAX_SEATS
from engine.view import View
from gorilla_tui.plain.vocabulary import word_in, word_of
from gorilla_tui.state.advice import interruption, on_the_way
from gorilla_tui.state.app_state import AppState
from gorilla_tui.state.controls import Control, ControlSet, laptop_controls
from gorilla_tui.state.controls.game import CALL, CATCH
from gorilla_tui.state.controls.lobby import who_starts
from gorilla_tui.state.controls.options import options_summary, where_to_join
from gorilla_tui.state.hand import in_order, should_call
from gorilla_tui.state.lessons import LESSONS
from gorilla_tui.state.photo_finish import SlapResult, photo_finish
from gorilla_tui.state.results import scoreboard, wins_heading
from gorilla_tui.state.standings import nobody_yet, periods
from gorilla_tui.state.table_state import TableState
from gorilla_tui.state.ways_to_play import name_on_the_table, pile_clock
from gorilla_tui.text import words
from gorilla_tui.text.cards import card_name
from gorilla_tui.text.language import N_, _, ngettext
from gorilla_tui.text.rules import PAGES
from gorilla_tui.text.words import labelled
from net.api.scene import Scene
from net.model.faces import face_of
from net.model.member import Member
from net.model.table import Phase, Score, Setup, Table


def names_of(cards: Iterable[Card | None]) -> str:
    return ", ".join(map(card_name, in_order(card for card in cards if card)))


def top_card(view: View) -> str:
    lines = [_("Top card: {card}.").format(card=card_name(view.top))] if view.top else []
    if view.need is Need.AFTER_JOKER:
        lines.append(_("Free choice: any animal or gorilla."))
    elif words.free_choice(view):
        lines.append(_("Free choice: any animal."))
    return " ".join(lines)


def hand(cards: Sequence[Card | None]) -> str:
    if not cards:
        return _("You hold no cards.")
    return _("You hold: {cards}.").format(cards=names_of(cards))


def counts(table: TableState, view: View) -> str:
    """Say how many cards each player holds, in turn order, starting with whose turn it is."""

    def count(seat: int) -> str:
        member, cards = table.seats[seat], view.counts[seat]
        text = ngettext("{name} has {count} card.", "{name} has {count} cards.", cards)
        name = member.name if member.attentive else f"{member.name} ({words.seat_status(member)})"
        return text.format(name=name, count=cards)

    return " ".join(map(count, (view.turn, *view.up_next)))


def game_summary(table: TableState, view: View) -> list[str]:
    own_hand = [] if view.seat is None else [hand(view.hand)]
    standing = [counts(table, view), *match_so_far(table.scene.table)]
    return [_("The game is under way."), *standing, top_card(view), *own_hand]


def pile(scene: Scene, view: View) -> list[str]:
    """Say how much of the pile is left, but only in Quick, where the pile is the game's clock."""
    clock = pile_clock(scene, view)
    return [labelled(name_on_the_table(scene), clock.text)] if clock else []


def reply(control: Control) -> str:
    """Say what to type to use `control`: Enter if it is the recommended control, or its word."""
    return _enter_hint(control.label) if control.lit else labelled(word_of(control), control.label)


def race(setup: Setup, raced: AnyRace, laid_by: int, for_child: bool) -> list[str]:
    def time(slap: SlapResult) -> str:
        ahead = setup.seats[slap.seat].head_start.ms
        if slap.real_ms is None or for_child or not ahead:
            return slap.time
        text = _("{ms} ms less a head start of {ahead}")
        return text.format(ms=round(slap.real_ms), ahead=ahead)

    finish = photo_finish(setup, raced, laid_by, for_child)
    slaps = (f"{slap.label} {time(slap)}".rstrip() for slap in finish.slappers)
    return [_("Photo finish: {times}.").format(times=", ".join(slaps)), finish.reason]


def describe_member(table: Table, member: Member) -> str:
    if (seat := table.seat_of(member.id)) is None:
        return labelled(words.spectator_name(member), _("watching"))
    face, kind = _(words.FIGURES[face_of(member)]), _("bot") if member.bot else ""
    text = ", ".join(filter(None, (member.name, face, kind, words.seat_status(member))))
    return labelled(_("Seat {number}").format(number=seat + 1), text)


def scores(table: Table) -> list[str]:
    present = (score for score, here in scoreboard(table, "", MAX_SEATS) if here and score.games)
    return [*map(_score_line, present), *(match_so_far(table) if table.match.winners else ())]


def match_so_far(table: Table | None) -> list[str]:
    """Say how many games of the match each player has won, which the screens show as stars."""
    if table is None or not table.match.to:
        return []
    if not (so_far := table.wins_in(table.match)):
        return [wins_heading(table)]
    wins = ", ".join(f"{name} {count}" for name, count in so_far)
    text = _("It takes {to} wins to be the champion. So far: {wins}.")
    return [text.format(to=table.match.to, wins=wins)]


def watching(table: TableState, control_set: ControlSet) -> list[str]:
    if table.scene.table is None or table.seated:
        return []
    if sit := control_set.find("sit"):
        return [_("You are watching. For a seat, type {word}.").format(word=word_of(sit))]
    return [_("You are watching, and will play in the next game.")]


def who(scene: Scene, table: Table) -> list[str]:
    members = (describe_member(table, member) for member in table.seats + table.spectators)
    opener = [] if table.phase is Phase.PLAYING else [who_starts(table)]
    addresses = where_to_join(scene).splitlines()
    return [*members, *opener, options_summary(scene), *scores(table), *addresses]


def standings(state: AppState) -> list[str]:
    lines = []
    totals, table = state.standings.contents, state.table.scene.table
    for period in periods(totals, state.people, date.today(), table):
        lines.append(labelled(period.title, "").strip())
        lines += map(_score_line, period.scores) if period.scores else [nobody_yet()]
    return lines


def _score_line(score: Score) -> str:
    return labelled(score.name, words.record(score, ", "))


def rules() -> list[str]:
    typed = {"call": word_in(CALL), "catch": word_in(CATCH)}
    return [f"{_(page.title)}\n{_(page.by_word or page.text).format(**typed)}" for page in PAGES]


def phones_status(state: AppState) -> list[str]:
    status = state.phones_status
    if status.has_no_network:
        return [_("Phones need this laptop to be on a Wi-Fi or a hotspot.")]
    lines = [_("Phones can join at {url}").format(url=status.url)] if status.url else []
    if from_afar := status.url_over_vpn(state.player.real.scene):
        lines.append(words.over_the_vpn(from_afar))
    return lines


def lesson(state: AppState) -> list[str]:
    """Return the text of the current practice lesson. `prompt` then says what to type."""
    if (practice_round := state.player.practice_round) is None:
        return []
    text = practice_round.words({"slap": N_("Then press Enter.")})
    number = practice_round.number + 1
    heading = _("Lesson {number} of {all}").format(number=number, all=len(LESSONS))
    return [text if practice_round.passed else labelled(heading, text)]


def pickable(control_set: ControlSet) -> list[Control]:
    """Return the controls that a typed number picks from.

    With two decks a hand can hold the same card twice, and such a card is listed once.
    """
    by_id = {control.id: control for control in control_set.items if not control.disabled}
    return list(by_id.values())


def obvious_choice(table: TableState, control_set: ControlSet) -> Control | None:
    """Return the control that Enter alone uses at home or between games, if there is one."""
    if table.scene.table is None:
        return next(iter(control_set.items), None)
    return control_set.first if control_set.first and control_set.first.lit else None


def prompt(state: AppState) -> list[str]:
    """Say what Enter would do now, and what to type to do something else."""
    if state.table.gorilla:
        return []
    table, scene, control_set = state.table, state.table.scene, laptop_controls(state)
    if (practice_round := state.player.practice_round) and practice_round.passed:
        if not practice_round.finished:
            return []
        return [_enter_hint(control.label) for control in control_set.bar if control.lit]
    if scene.table is None and not scene.joining:
        return [] if state.going_to_first_table else _home_prompt(control_set)
    # This laptop has only just arrived at the table, so there is nothing to describe yet.
    if scene.reconnecting and not (scene.view or scene.waiting):
        return []
    if delay := interruption(table) if scene.table else on_the_way(table):
        controls = control_set.interruption_controls
        # The text of a pause says who paused, which the narrator has already announced.
        is_pause = control_set.find("play on") in controls
        return [delay.title, "" if is_pause else delay.text, *map(reply, controls)]
    if table.stepped_away:
        return []  # The narrator has already said how to come back.
    if scene.table and scene.table.phase is Phase.PLAYING:
        return _turn_prompt(table, scene.view, control_set) if scene.view else []
    if cancel := control_set.find("cancel"):
        text = _("The cards are about to be dealt. To wait, type {word}.")
        return [text.format(word=word_of(cancel))]
    return [_enter_hint(obvious.label)] if (obvious := obvious_choice(table, control_set)) else []


def enter_calls(table: TableState, view: View) -> bool:
    """Whether Enter alone would call "Gorilla!" now.

    A young child's calls are made automatically, except in the lesson that teaches the call.
    """
    is_automatic = table.me and table.me.child and not (len(view.hand) == 1 and table.scene.solo)
    return should_call(view) and not is_automatic


def _enter_hint(label: str) -> str:
    # Translators: what the Enter key would do. The action is the label of a button.
    return _("Enter: {action}.").format(action=label)


def _home_prompt(control_set: ControlSet) -> list[str]:
    first, *others = (
        ", ".join(filter(None, (c.label, *c.value.split(" · ")))) for c in control_set.items
    )
    return [_enter_hint(first), *(f"{number}. {label}" for number, label in enumerate(others, 2))]


def _turn_prompt(table: TableState, view: View, control_set: ControlSet) -> list[str]:
    if view.need in (Need.SLAPS, Need.NOTHING):
        return []
    call = [_("Enter calls Gorilla!")] if enter_calls(table, view) else []
    if not view.my_turn:
        lapsed = view.lapsed if view.seat is not None else ()
        text = _("{name} has one card, and has not called. To catch, type {word}.")
        catch = [text.format(name=table.seats[seat].name, word=word_in(CATCH)) for seat in lapsed]
        return [*call, *catch, _("{name}'s turn.").format(name=table.seats[view.turn].name)]
    turn = _("Your turn!") + " " + top_card(view)
    cards = ", ".join(f"{n} {card.label}" for n, card in enumerate(pickable(control_set), 1))
    if cards:
        choice = _("These fit: {cards}.").format(cards=cards)
    else:
        choice = _("Nothing fits: Enter draws.")
    return [*pile(table.scene, view), turn, choice, *call]
