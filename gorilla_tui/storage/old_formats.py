"""Turns what releases 1.0 to 1.2 stored into today's shapes, before it is checked and used.

Everything here works on plain dictionaries, as msgpack or JSON gives them. A dictionary that is
not as those releases wrote it raises ValueError. `tests/released` has samples.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import msgspec

from net.model.faces import with_distinct_faces
from net.model.identity import id_for_name
from net.model.member import Member
from net.model.shares import id_of

Fields = dict[str, Any]

_UNNAMED_BOT = re.compile(r"Bot \d{4}")  # `gorilla-tui bot` takes such a name if it is given none.
# These are the bots of each level in releases 1.1 and 1.2, from level 1 to level 8.
_BOTS_BY_LEVEL = (
    ["gentle", "gentle"],
    ["gentle", "normal"],
    ["normal"] * 2,
    ["normal"] * 4,
    ["normal", "normal", "sharp"],
    ["sharp"] * 2,
    ["sharp"] * 4,
    ["sharp"] * 6,
)


@contextmanager
def _bad_keys_raise_value_error() -> Iterator[None]:
    try:
        yield
    except (LookupError, TypeError, AttributeError, StopIteration) as error:
        raise ValueError(f"a key is missing, or has the wrong type: {error}") from error


@_bad_keys_raise_value_error()
def upgraded_table_file(old: Fields) -> Fields:
    """Convert the contents of a saved table's file from version 1."""
    saved = old["saved"]
    owner = id_for_name(saved["name"])
    return old | {"saved": saved | {"table": _table(saved["table"]), "person": owner}}


@_bad_keys_raise_value_error()
def upgraded_standings(old: Fields) -> Fields:
    """Convert the standings from version 1, whose rows had only names."""
    days = {day: _with_ids(scores, {}) for day, scores in old.get("days", {}).items()}
    return old | {"all_time": _with_ids(old.get("all_time", []), {}), "days": days, "version": 2}


@_bad_keys_raise_value_error()
def upgraded_record(old: Fields) -> Fields:
    """Convert one record of a saved game from format 1 or 2."""
    new = dict(old)
    if "table" in old:
        new["table"] = _table(old["table"])
    if "setup" in old:
        new["setup"] = _setup(old["setup"], old.get("table", {}))
    if old.get("solo"):
        new["setup"]["level"] = _level(old["setup"]["seats"])
    if "share" in old:
        ids = [member["id"] for member in old["setup"]["seats"]]
        new["shares"] = [[ids.index(id_of(old["token"])), old["share"]]]
        new["person"] = id_for_name(old["name"])
    return new


def _setup(old: Fields, table: Fields) -> Fields:
    laptops = [None if member.get("bot") else _voter(old, member) for member in old["seats"]]
    ids, match = _member_ids(table) | _member_ids(old), old.get("match", {})
    return old | {
        "seats": _seats(old["seats"]),
        "laptops": laptops,
        "scores": _with_ids(old.get("scores", []), ids),
        "match": match | {"winners": _winners(match, ids)},
    }


def _level(seats: list[Fields]) -> int | None:
    """The level of an old game alone, which those releases worked out from the game's bots."""
    bots = [member["bot"] for member in seats if member.get("bot") and not member.get("filler")]
    return _BOTS_BY_LEVEL.index(bots) + 1 if bots in _BOTS_BY_LEVEL else None


def _member_ids(table: Fields) -> dict[str, str]:
    """The member id of each person who is or was at an old table, by their name."""
    members = [*table.get("departed", ()), *table.get("spectators", ()), *table.get("seats", ())]
    return {member["name"]: member["id"] for member in members if not member.get("bot")}


def _with_ids(scores: list[Fields], ids: dict[str, str]) -> list[Fields]:
    """Old scores were kept by name. Each gets the id in `ids`, or else an id for its name."""
    return [score | {"id": ids.get(score["name"], id_for_name(score["name"]))} for score in scores]


def _winners(match: Fields, ids: dict[str, str]) -> list[str]:
    return [ids.get(name, id_for_name(name)) for name in match.get("winners", ())]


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
    ids, match = _member_ids(old), old.get("match", {})
    options = _picked(old, "rules", "turn_timer", "locked", "revision")
    options |= _picked(old, rules_while_hosted_by="rules_while") | _picked(match, match_wins="to")
    return {
        **old,
        **_picked(old, game_ends="wins", known_ids="regulars", just_restored="tentative"),
        **_picked(old, deal_failed_by="undealt", other_table="apart"),
        "match_winners": _winners(match, ids),
        "scores": _with_ids(old.get("scores", []), ids),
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
    if old.get("asleep") and old.get("presence", "here") == "here":
        attendance["presence"] = "asleep"
    head_start = _picked(old, ms="head_start_ms", adjusts_itself="levelling")
    head_start |= _picked(old, set_by_hand_ms="head_start_by_hand_ms", recent_slaps_ms="slaps_ms")
    is_a_bot = old.get("bot") or _UNNAMED_BOT.fullmatch(old["name"])
    return {
        **old,
        **_picked(old, seat_order="place", makes_up_three="filler"),
        "person": "" if is_a_bot else id_for_name(old["name"]),
        "attendance": attendance,
        "head_start": head_start,
        "device": _picked(old, "contact", "link", phone_of="carrier"),
    }


def _picked(old: Fields, *same: str, **renamed: str) -> Fields:
    """Copy the named keys that `old` has. An argument `new_key="old_key"` also renames a key."""
    names = {key: key for key in same} | renamed
    return {new_key: old[old_key] for new_key, old_key in names.items() if old_key in old}
