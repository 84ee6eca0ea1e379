"""Events as lines of output: JSON for programs, sentences for people."""

import json
from collections.abc import Iterable, Sequence

from engine.cards import Card
from engine.events import Called, Caught, Dealt, Drew, Event, Played, Raced, Won
from net.api.scene import Listing
from net.model.table import Table


def _names(cards: Iterable[Card | None]) -> list[str | None]:
    return [None if card is None else str(card) for card in cards]


def _fields(event: Event) -> dict[str, object] | None:
    match event:
        case Dealt(first, hands):
            return {"event": "deal", "first": first, "hands": [_names(hand) for hand in hands]}
        case Played(seat, card):
            return {"event": "play", "seat": seat, "card": str(card)}
        case Drew(seat, cards, reason):
            return {"event": "draw", "seat": seat, "cards": _names(cards), "reason": reason}
        case Raced(loser, times, arrival):
            return {"event": "race", "loser": loser, "times_ms": times, "arrival": arrival}
        case Called(seat):
            return {"event": "call", "seat": seat}
        case Caught(seat, target):
            return {"event": "catch", "seat": seat, "target": target}
        case Won(seat):
            return {"event": "win", "seat": seat}
    return None  # skips, reversals and reshuffles follow from the rest


def _sentence(event: Event, names: Sequence[str], bot_won: str | None) -> str | None:
    match event:
        case Dealt(first, hands):
            seen = [
                f"  {name} holds {', '.join(map(str, hand))}"
                for name, hand in zip(names, hands, strict=True)
                if None not in hand
            ]
            return "\n".join([f"The cards are dealt. {names[first]} opens.", *seen])
        case Played(seat, card):
            return f"{names[seat]} plays the {card}"
        case Drew(seat, cards, reason):
            what = len(cards) if None in cards else ", ".join(map(str, cards)) or "nothing"
            return f"{names[seat]} draws {what} ({reason})"
        case Raced(loser, times, _):
            slaps = [
                f"{names[s]} {max(time, 0):.0f} ms"
                for s, time in enumerate(times)
                if time is not None
            ]
            return f"{names[loser]} loses the race ({', '.join(slaps) or 'nobody slapped'})"
        case Called(seat):
            return f"{names[seat]} calls Gorilla!"
        case Caught(seat, target):
            return f"{names[seat]} catches {names[target]}"
        case Won(seat) if bot_won:
            return f"{bot_won} wins, with {names[seat]}'s cards"
        case Won(seat):
            return f"{names[seat]} wins"
    return None


def event_lines(
    events: Iterable[Event], names: Sequence[str], as_json: bool, bot_won: str | None = None
) -> list[str]:
    if as_json:
        return [json.dumps(fields) for event in events if (fields := _fields(event))]
    return [sentence for event in events if (sentence := _sentence(event, names, bot_won))]


def table_line(table: Table, host: str, as_json: bool) -> str:
    seats = [member.name for member in table.seats]
    spectators = [member.name for member in table.spectators]
    if as_json:
        return json.dumps(
            {"event": "table", "host": host, "seats": seats, "spectators": spectators}
        )
    watching = f"; watching: {', '.join(spectators)}" if spectators else ""
    return f"At {host}'s table: {', '.join(seats)}{watching}"


def phones_line(url: str, as_json: bool) -> str:
    return json.dumps({"event": "phones", "url": url}) if as_json else f"Phones can join at {url}"


def listing_line(listing: Listing, as_json: bool) -> str:
    if as_json:
        return json.dumps(
            {
                "table": listing.name,
                "host": listing.host,
                "address": listing.address,
                "port": listing.port,
                "phase": listing.phase,
                "seats": listing.seats,
            }
        )
    name = listing.name or f"{listing.host}'s table"
    return f"{name}: {listing.phase}, {listing.seats} seated, at {listing.address}:{listing.port}"
