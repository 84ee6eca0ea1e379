"""What the host's four states have in common. `host.py` has every transition between them."""

from net.host.members import ConnectedGuest
from net.model.actions import Action, Denial
from net.model.seating import Refused
from net.wire.messages import AppendAck, GoOn, Slap


class HostState:
    """The base class of the host's states: `Lobby`, `Dealing`, `Playing` and `Stopping`.

    A state refuses every action and ignores every other message, unless it overrides these methods.
    """

    # Guests are sent each change of the table at once, unless the state sets this to False.
    publishes_the_table = True

    def act(self, guest: ConnectedGuest, action: Action) -> None:
        """Do what a player asks. Raises `Refused` or `IllegalMove` with the reason."""
        raise Refused(Denial.NOT_NOW)

    def hear(self, guest: ConnectedGuest, message: AppendAck | Slap | GoOn) -> None:
        """Take in a message that gets no refusal, even if it comes at the wrong time."""

    def close(self) -> None:
        """Cancel the state's timers, since the host is leaving this state."""
