"""How things stand, as sentences."""

from collections import Counter
from collections.abc import Iterable, Sequence

from engine.cards import Card
from engine.events import Raced
from engine.game import Need
from engine.view import View
from gorilla_tui.state.advice import Interruption, interruption, on_the_way
from gorilla_tui.state.app_state import AppState
from gorilla_tui.state.faces import faces_of
from gorilla_tui.state.hand import fitting, in_order, should_call
from gorilla_tui.state.home import offers
from gorilla_tui.state.results import Slapper, next_game, photo_finish, scoreboard
from gorilla_tui.state.table_state import TableState
from gorilla_tui.text import words
from gorilla_tui.text.language import _, ngettext
from net.api.intents import Resume
from net.model.actions import SetPaused
from net.model.seating import MAX_SCORES
from net.model.table import Member, Phase, Setup, Table


def names_of(cards: Iterable[Card | None]) -> str:
    return ", ".join(map(words.card_name, in_order(card for card in cards if card)))


def labelled(label: str, text: str) -> str:
    return _("{label}: {text}").format(label=label, text=text)


def top_card(view: View) -> str:
    lines = [_("Top card: {card}.").format(card=words.card_name(view.top))] if view.top else []
    if free := words.free_choice(view):
        lines.append(_("Free choice: {choice}.").format(choice=free.lower()))
    return " ".join(lines)


def hand(cards: Sequence[Card | None]) -> str:
    return (
        _("You hold: {cards}.").format(cards=names_of(cards)) if cards else _("You hold no cards.")
    )


def counts(table: TableState, view: View) -> str:
    """In the order of play, from whoever has the turn."""

    def count(seat: int) -> str:
        member, cards = table.seats[seat], view.counts[seat]
        text = ngettext("{name} has {count} card", "{name} has {count} cards", cards)
        away = "" if member.awake else f" ({words.standing(member)})"
        return text.format(name=member.name + away, count=cards)

    return ", ".join(map(count, (view.turn, *view.up_next))) + "."


def how_it_stands(table: TableState, view: View) -> list[str]:
    ours = [] if view.seat is None else [hand(view.hand)]
    return [_("The game is under way."), counts(table, view), top_card(view), *ours]


def race(setup: Setup, raced: Raced) -> str:
    def time(slap: Slapper) -> str:
        if slap.counted_ms is None:
            return _("no slap")
        ahead = setup.seats[slap.seat].head_start_ms
        text = _("{ms} ms less a head start of {ahead}") if ahead else "{ms} ms"
        return text.format(ms=round(slap.real_ms), ahead=ahead)

    slaps = (f"{slap.label} {time(slap)}" for slap in photo_finish(setup, raced).slappers)
    return _("Photo finish: {times}.").format(times=", ".join(slaps))


def place_of(table: Table, member: Member) -> str:
    if (seat := table.seat_of(member.id)) is None:
        return labelled(member.name, _("watching"))
    notes = [_(words.FIGURES[faces_of(table.seats)[member.id]]), _("bot") * bool(member.bot)]
    notes += [_("Young child").lower() * member.child, words.standing(member)]
    text = ", ".join(filter(None, (member.name, *notes)))
    return labelled(_("Seat {number}").format(number=seat + 1), text)


def scores(table: Table) -> list[str]:
    present = (score for score, here in scoreboard(table, "", MAX_SCORES) if here)
    lines = [labelled(score.name, words.record(score).replace(" ·", ",")) for score in present]
    if winners := table.match.winners:
        wins = ", ".join(f"{name} {count}" for name, count in Counter(winners).most_common())
        text = _("It takes {to} wins to be the champion. So far: {wins}.")
        lines.append(text.format(to=table.match.to, wins=wins))
    return lines


def watching(table: TableState) -> list[str]:
    if table.scene.table is None or table.seated:
        return []
    later = _("You are watching, and will play in the next game.")
    return [later if table.wants_seat else _("You are watching. For a seat, type w.")]


def prompt(state: AppState) -> list[str]:
    """What Enter would do now, and what it takes to choose otherwise."""
    table, scene = state.table, state.table.scene
    if scene.table is None and not scene.joining:
        return [] if state.setting_off else _home(state)
    if scene.reconnecting and not (scene.view or scene.waiting):  # we have only just come
        return []
    if held := interruption(table) if scene.table else on_the_way(table):
        return _held_up(held, table.paused)
    if scene.table and scene.table.phase is Phase.PLAYING:
        return _turn(table, scene.view) if scene.view else []
    if not table.seated:
        return []
    if scene.deal_at is not None:
        return [_("The cards are about to be dealt. To wait, type x.")]
    return [_enter(next_game(table)[0] if scene.view else _("Deal"))]


def enter_calls(table: TableState, view: View) -> bool:
    """A young child's calls are made for them."""
    return should_call(view) and not (table.me and table.me.child)


def _enter(label: str) -> str:
    return _("Enter: {action}.").format(action=label)


def _home(state: AppState) -> list[str]:
    found = list(offers(state.table.scene, state.invitation.unfinished).values())
    notes = ("" if isinstance(each.intent, Resume) else each.note for each in found)  # no dates
    labels = [
        ", ".join(filter(None, (each.label, *note.split(" · "))))
        for each, note in zip(found, notes, strict=True)
    ]
    others = [f"{number}. {label}" for number, label in enumerate(labels[1:], 2)]
    return [_enter(labels[0]), *others]


def _held_up(held: Interruption, paused: bool) -> list[str]:
    remedies = (_enter(r.label) if r.advised else labelled("o", r.label) for r in held.remedies)
    told = paused and held.offers(SetPaused)  # who did it has been announced
    return [held.title, *[held.text] * (not told), *remedies]


def _turn(table: TableState, view: View) -> list[str]:
    if view.need in (Need.SLAPS, Need.NOTHING):
        return []
    call = [_("Enter calls Gorilla!")] * enter_calls(table, view)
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
