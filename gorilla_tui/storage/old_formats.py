"""Turns what releases 1.0 to 1.2 stored into today's shapes, before it is checked and used.

Everything here works on plain dictionaries, as msgpack or JSON gives them. A dictionary that is
not as those releases wrote it raises ValueError. `tests/released` has samples.
"""

from collections.abc import Callable
from typing import Any

import msgspec

from net.model.faces import with_distinct_faces
from net.model.member import Member
from net.model.shares import id_of

Fields = dict[str, Any]


def upgraded_record(record: Fields) -> Fields:
    """A record of a saved game in format 1 or 2."""
    return _checked(_record, record)


def upgraded_table_file(file: Fields) -> Fields:
    """The contents of a saved table's file in version 1."""
    return _checked(_table_file, file)


def _checked(upgrade: Callable[[Fields], Fields], old: Fields) -> Fields:
    try:
        return upgrade(old)
    except (LookupError, TypeError, AttributeError, StopIteration) as error:
        raise ValueError(f"a key is missing, or has the wrong type: {error}") from error


def _table_file(old: Fields) -> Fields:
    return old | {"saved": old["saved"] | {"table": _table(old["saved"]["table"])}}


def _record(old: Fields) -> Fields:
    new = dict(old)
    if "table" in old:
        new["table"] = _table(old["table"])
    if "setup" in old:
        new["setup"] = _setup(old["setup"])
    if "share" in old:
        ids = [member["id"] for member in old["setup"]["seats"]]
        new["shares"] = [[ids.index(id_of(old["token"])), old["share"]]]
    return new


def _setup(old: Fields) -> Fields:
    laptops = [None if member.get("bot") else _voter(old, member) for member in old["seats"]]
    return old | {"seats": _seats(old["seats"]), "laptops": laptops}


def _voter(setup: Fields, member: Fields) -> object:
    """The id under which that seat's laptop votes.

    An old roster named one seat of each laptop, which could be a phone's. Under a host of 1.0 it
    named every seat. The roster is left as it is, so that all laptops still agree on it.
    """

    def laptop(seat: Fields) -> object:
        return seat.get("carrier") or seat["id"]

    ids = [seat["id"] for seat in setup["seats"] if laptop(seat) == laptop(member)]
    return next((id for id in ids if id in setup["roster"]), ids[0])


def _table(old: Fields) -> Fields:
    # Each phone listened on a port of its own. Today only its laptop does.
    contacts = {m["id"]: m.get("contact") for m in [*old["seats"], *old["spectators"]]}
    seats = [
        m | {"contact": contacts.get(m.get("carrier"), m.get("contact"))} for m in old["seats"]
    ]
    match = old.get("match", {})
    options = _taken(old, "rules", "turn_timer", "locked", "revision")
    options |= _taken(old, rules_while_hosted_by="rules_while") | _taken(match, match_wins="to")
    return {
        **old,
        **_taken(old, game_ends="wins", known_ids="regulars", just_restored="tentative"),
        **_taken(old, deal_failed_by="undealt", other_table="apart"),
        **_taken(match, match_winners="winners"),
        "options": options,
        "seats": _seats(seats),
        "spectators": [*map(_member, old.get("spectators", ()))],
        "departed": [*map(_member, old.get("departed", ()))],
    }


def _seats(old: list[Fields]) -> list[Fields]:
    """Before 1.2 a host stored each seat's wish, and every screen worked the animals out."""
    seats = msgspec.convert([*map(_member, old)], list[Member])
    return [msgspec.to_builtins(member) for member in with_distinct_faces(seats)]


def _member(old: Fields) -> Fields:
    attendance = _taken(old, "presence", "stand_in", "stepped_away", "long_gone", "removed_by")
    attendance |= _taken(old, removal_asked_by="accusers")
    if old.get("asleep") and old.get("presence", "here") == "here":
        attendance["presence"] = "asleep"
    head_start = _taken(old, ms="head_start_ms", adjusts_itself="levelling")
    head_start |= _taken(old, set_by_hand_ms="head_start_by_hand_ms", recent_slaps_ms="slaps_ms")
    return {
        **old,
        **_taken(old, seat_order="place", makes_up_three="filler"),
        "attendance": attendance,
        "head_start": head_start,
        "device": _taken(old, "contact", "link", "process", phone_of="carrier"),
    }


def _taken(old: Fields, *same: str, **renamed: str) -> Fields:
    """Those of the named keys that `old` has. `new_key="old_key"` gives one a new name."""
    names = {key: key for key in same} | renamed
    return {new_key: old[old_key] for new_key, old_key in names.items() if old_key in old}
