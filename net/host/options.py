"""Changing an option of the table, which players may do both in the lobby and during a game."""

from net.host.members import Members
from net.model import seating
from net.model.actions import SetOption
from net.wire.messages import OptionSet


def set_option(members: Members, by: str, choice: SetOption) -> None:
    """Set the option and tell everyone who did, unless it already has that value."""
    before = members.table
    members.revise(seating.with_option(before, choice))
    if members.table != before:
        members.publish()
        members.send_to_all(OptionSet(by, choice.name))
