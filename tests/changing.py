"""Changes a table or a member for a test, without spelling out which part holds each field."""

from msgspec.structs import replace

from net.model.member import Attendance, Device
from net.model.options import TableOptions


def _taken_out(changes, kind):
    return {name: changes.pop(name) for name in kind.__struct_fields__ if name in changes}


def table_with(table, match=None, **changes):
    if match is not None:
        changes |= {"match_wins": match.to, "match_winners": match.winners}
    revision = changes.pop("revision", table.revision)
    options = replace(table.options, **_taken_out(changes, TableOptions))
    return replace(table, options=options, revision=revision, **changes)


def member_with(member, **changes):
    member = member.with_attendance(**_taken_out(changes, Attendance))
    member = member.with_device(**_taken_out(changes, Device))
    return replace(member, **changes)
