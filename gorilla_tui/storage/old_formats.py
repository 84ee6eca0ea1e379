"""Turns what releases 1.0 to 1.2 stored into today's shapes, before it is checked and used.

Everything here works on plain dictionaries, as msgpack or JSON gives them. A dictionary that is
not as those releases wrote it raises ValueError. `tests/released` has samples.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import msgspec

from net.model.faces import with_distinct_faces
from net.model.member import Member
from net.model.shares import id_of

Fields = dict[str, Any]


@contextmanager
def _bad_keys_raise_value_error() -> Iterator[None]:
    try:
        yield
    except (LookupError, TypeError, AttributeError, StopIteration) as error:
        raise ValueError(f"a key is missing, or has the wrong type: {error}") from error


@_bad_keys_raise_value_error()
def upgraded_table_file(old: Fields) -> Fields:
    """Convert the contents of a saved table's file from version 1."""
    return old | {"saved": old["saved"] | {"table": _table(old["saved"]["table"])}}


@_bad_keys_raise_value_error()
def upgraded_record(old: Fields) -> Fields:
    """Convert one record of a saved game from format 1 or 2."""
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
    """The id under which this member's laptop votes.

    An old roster named one seat of each laptop, which could be a phone's seat. Under a host of
    release 1.0 it named every seat. The roster is not rewritten, so that all laptops still agree on
    it.
    """

    def laptop(seat: Fields) -> object:
        return seat.get("carrier") or seat["id"]

    ids = [seat["id"] for seat in setup["seats"] if laptop(seat) == laptop(member)]
    return next((id for id in ids if id in setup["roster"]), ids[0])


def _table(old: Fields) -> Fields:
    # In old files a phone has a port of its own. It is given its laptop's contact instead.
    contacts = {m["id"]: m.get("contact") for m in [*old["seats"], *old["spectators"]]}
    seats = [
        m | {"contact": contacts.get(m.get("carrier"), m.get("contact"))} for m in old["seats"]
    ]
    match = old.get("match", {})
    options = _picked(old, "rules", "turn_timer", "locked", "revision")
    options |= _picked(old, rules_while_hosted_by="rules_while") | _picked(match, match_wins="to")
    return {
        **old,
        **_picked(old, game_ends="wins", known_ids="regulars", just_restored="tentative"),
        **_picked(old, deal_failed_by="undealt", other_table="apart"),
        **_picked(match, match_winners="winners"),
        "options": options,
        "seats": _seats(seats),
        "spectators": [*map(_member, old.get("spectators", ()))],
        "departed": [*map(_member, old.get("departed", ()))],
    }


def _seats(old: list[Fields]) -> list[Fields]:
    """Give each seat a different animal. Files from before 1.2 hold only each player's wish."""
    seats = msgspec.convert([*map(_member, old)], list[Member])
    return [msgspec.to_builtins(member) for member in with_distinct_faces(seats)]


def _member(old: Fields) -> Fields:
    attendance = _picked(old, "presence", "stand_in", "stepped_away", "long_gone", "removed_by")
    attendance |= _picked(old, removal_asked_by="accusers")
    if old.get("asleep") and old.get("presence", "here") == "here":
        attendance["presence"] = "asleep"
    head_start = _picked(old, ms="head_start_ms", adjusts_itself="levelling")
    head_start |= _picked(old, set_by_hand_ms="head_start_by_hand_ms", recent_slaps_ms="slaps_ms")
    return {
        **old,
        **_picked(old, seat_order="place", makes_up_three="filler"),
        "attendance": attendance,
        "head_start": head_start,
        "device": _picked(old, "contact", "link", "process", phone_of="carrier"),
    }


def _picked(old: Fields, *same: str, **renamed: str) -> Fields:
    """Copy the named keys that `old` has. An argument `new_key="old_key"` also renames a key."""
    names = {key: key for key in same} | renamed
    return {new_key: old[old_key] for new_key, old_key in names.items() if old_key in old}
