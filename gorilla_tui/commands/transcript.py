"""Formats events and tables as lines of output: JSON for programs, or sentences for people."""

import json
from collections.abc import Iterable, Sequence

from engine.cards import Card
from engine.events import Called, Caught, Dealt, Drew, Event, Played, Raced, TwinsRaced, Won
from engine.game import Rules
from net.model.summary import TableSummary
from net.model.table import Table


def _card_names(cards: Iterable[Card | None]) -> list[str | None]:
    return [None if card is None else str(card) for card in cards]


def _json_fields(event: Event, rules: Rules) -> dict[str, object] | None:
    match event:
        case Dealt(first, hands):
            deal = {"event": "deal", "first": first, "hands": [_card_names(hand) for hand in hands]}
            return deal if rules is Rules.CLASSIC else deal | {"rules": rules}
        case Played(seat, card):
            return {"event": "play", "seat": seat, "card": str(card)}
        case Drew(seat, cards, reason):
            return {"event": "draw", "seat": seat, "cards": _card_names(cards), "reason": reason}
        case Raced(loser, times, arrival):
            return {"event": "race", "loser": loser, "times_ms": times, "arrival": arrival}
        case TwinsRaced(winner, times, arrival):
            return {"event": "twins", "winner": winner, "times_ms": times, "arrival": arrival}
        case Called(seat):
            return {"event": "call", "seat": seat}
        case Caught(seat, target):
            return {"event": "catch", "seat": seat, "target": target}
        case Won(seat, cards_left):
            win = {"event": "win", "seat": seat}
            return win | {"cards_left": cards_left} if cards_left else win
    return None  # Skips, reversals and reshuffles can be worked out from the other events.


def _sentence(event: Event, names: Sequence[str], bot_won: str | None, rules: Rules) -> str | None:
    match event:
        case Dealt(first, hands):
            seen = [
                f"  {name} holds {', '.join(map(str, hand))}"
                for name, hand in zip(names, hands, strict=True)
                if None not in hand
            ]
            game = "" if rules is Rules.CLASSIC else f" for {rules.title()}"
            return "\n".join([f"The cards are dealt{game}. {names[first]} opens.", *seen])
        case Played(seat, card):
            return f"{names[seat]} plays the {card}"
        case Drew(seat, cards, reason):
            what = len(cards) if None in cards else ", ".join(map(str, cards)) or "nothing"
            return f"{names[seat]} draws {what} ({reason})"
        case Raced(loser, times, _):
            return f"{names[loser]} loses the race ({_slap_times(times, names)})"
        case TwinsRaced(winner, times, _):
            who = "Nobody" if winner is None else names[winner]
            return f"{who} wins the race for twins ({_slap_times(times, names)})"
        case Called(seat):
            return f"{names[seat]} calls Gorilla!"
        case Caught(seat, target):
            return f"{names[seat]} catches {names[target]}"
        case Won(seat, cards_left):
            name = names[seat]
            win = f"{bot_won} wins, with {name}'s cards" if bot_won else f"{name} wins"
            why = f"the pile has run out, and {name} has the fewest cards ({cards_left})"
            return f"{win}: {why}" if cards_left else win
    return None


def _slap_times(times: Sequence[float | None], names: Sequence[str]) -> str:
    slaps = (f"{names[s]} {max(ms, 0):.0f} ms" for s, ms in enumerate(times) if ms is not None)
    return ", ".join(slaps) or "nobody slapped"


def event_lines(
    events: Iterable[Event],
    names: Sequence[str],
    as_json: bool,
    bot_won: str | None = None,
    rules: Rules = Rules.CLASSIC,
) -> list[str]:
    if as_json:
        return [json.dumps(fields) for event in events if (fields := _json_fields(event, rules))]
    return [sentence for event in events if (sentence := _sentence(event, names, bot_won, rules))]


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


def listing_line(listing: TableSummary, as_json: bool) -> str:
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
    name = listing.name or f"{listing.known_by or listing.host}'s table"
    return f"{name}: {listing.phase}, {listing.seats} seated, at {listing.address}:{listing.port}"
