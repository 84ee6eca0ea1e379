"""A phone's peer, as any thread may hold it."""

from collections.abc import Callable

from net.api.intents import Intent
from net.peer.phone_peer import PhonePeer


class PeerHandle:
    """From `Laptop.carry`."""

    def __init__(self, post: Callable[[Callable[[], None]], object]) -> None:
        self.peer: PhonePeer | None = None  # only for the network thread
        self._post = post

    def do(self, intent: Intent) -> None:
        self._post(lambda: self.peer.do(intent) if self.peer else None)

    def release(self) -> None:
        """Leave, and end. One that holds its laptop's vote ends only when its game does."""
        self._post(lambda: self.peer.release() if self.peer else None)
