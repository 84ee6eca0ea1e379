"""How things stand, as sentences."""

from collections.abc import Iterable

from engine.cards import Card
from engine.events import Raced
from engine.game import Need
from engine.view import View
from gorilla_tui.state.advice import Holdup, holdup, on_the_way
from gorilla_tui.state.app_state import AppState
from gorilla_tui.state.faces import faces_of
from gorilla_tui.state.hand import fitting, in_order, should_call
from gorilla_tui.state.home import offers
from gorilla_tui.state.results import next_game, photo_finish, scoreboard
from gorilla_tui.state.table_state import TableState
from gorilla_tui.text import words
from gorilla_tui.text.language import _, ngettext
from net.model.table import Phase, Setup, Table


def names_of(cards: Iterable[Card | None]) -> str:
    return ", ".join(map(words.card_name, in_order(card for card in cards if card)))


def top_card(view: View) -> str:
    top = _("Top card: {card}.").format(card=words.card_name(view.top)) if view.top else ""
    free = words.free_choice(view)
    return f"{top} {free}.".strip() if free else top


def hand(view: View) -> str:
    return _("You hold: {cards}.").format(cards=names_of(view.hand)) if view.hand else ""


def counts(table: TableState, view: View) -> str:
    """In the order of play, from whoever has the turn."""

    def count(seat: int) -> str:
        member, cards = table.seats[seat], view.counts[seat]
        text = ngettext("{name} has {count} card", "{name} has {count} cards", cards)
        away = "" if member.awake else f" ({words.standing(member)})"
        return text.format(name=member.name + away, count=cards)

    return ", ".join(map(count, (view.turn, *view.up_next))) + "."


def race(setup: Setup, raced: Raced) -> str:
    slaps = (
        f"{slap.label} "
        + (_("no slap") if slap.counted_ms is None else f"{slap.counted_ms:.0f} ms")
        for slap in photo_finish(setup, raced).slappers
    )
    return _("Photo finish: {times}.").format(times=", ".join(slaps))


def seats(table: Table) -> list[str]:
    faces, lines = faces_of(table.seats), []
    for seat, member in enumerate(table.seats):
        notes = [_(words.FIGURES[faces[member.id]]), _("bot") * bool(member.bot)]
        notes += [_("Young child").lower() * member.child, words.standing(member)]
        lines.append(f"{seat + 1}. " + ", ".join(filter(None, (member.name, *notes))))
    return [*lines, *filter(None, [words.spectators(table).replace(" ★", "")])]


def scores(table: Table) -> list[str]:
    lines = [f"{s.name}: {words.record(s)}" for s, here in scoreboard(table, "", 99) if here]
    if table.match.to:
        winners = table.match.winners
        wins = ", ".join(f"{name} {winners.count(name)}" for name in dict.fromkeys(winners))
        lines.append(_("First to {wins}").format(wins=table.match.to) + f". {wins}")
    return [line.replace(" ·", ",") for line in lines]


def prompt(state: AppState) -> list[str]:
    """What Enter would do now, and what it takes to choose otherwise."""
    table, scene = state.table, state.table.scene
    if scene.table is None and not scene.joining:
        return _home(state)
    if held := holdup(table) if scene.table else on_the_way(table):
        return _held_up(held)
    if scene.table and scene.table.phase is Phase.PLAYING:
        return _turn(table, scene.view) if scene.view else []
    if scene.deal_at is not None:
        return [_("The cards are about to be dealt. To wait, type x.")]
    if not table.seated:
        return [] if table.wants_seat else [_enter(_("Take a seat"))]
    return [_enter(next_game(table)[0] if scene.view else _("Deal"))]


def _enter(label: str) -> str:
    return _("Enter: {action}.").format(action=label)


def _home(state: AppState) -> list[str]:
    found = list(offers(state.table.scene, state.invitation.unfinished).values())
    labels = [", ".join(filter(None, (each.label, *each.note.split(" · ")))) for each in found]
    others = [f"{number}. {label}" for number, label in enumerate(labels[1:], 2)]
    return [_enter(labels[0]), *others]


def _held_up(held: Holdup) -> list[str]:
    return [
        held.title,
        held.text,
        *(_enter(r.label) if r.advised else f"o: {r.label}." for r in held.remedies),
    ]


def _turn(table: TableState, view: View) -> list[str]:
    if view.need in (Need.SLAPS, Need.NOTHING):
        return []
    call = [_("Enter calls Gorilla!")] * should_call(view)
    if not view.my_turn:
        lapsed = view.lapsed if view.seat is not None else ()
        text = _("{name} has one card, and has not called. To catch, type c.")
        catch = [text.format(name=table.seats[seat].name) for seat in lapsed]
        return [*call, *catch, _("{name}'s turn").format(name=table.seats[view.turn].name) + "."]
    turn = _("Your turn!") + " " + top_card(view)
    cards = ", ".join(f"{n} {words.card_name(card)}" for n, card in enumerate(fitting(view), 1))
    choice = (
        _("These fit: {cards}.").format(cards=cards) if cards else _("Nothing fits: Enter draws.")
    )
    return [turn, choice, *call]
