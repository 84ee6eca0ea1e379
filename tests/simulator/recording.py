"""A whole simulated game, for tests that need real messages or a real saved game."""

from net.bots.headless import AutoplaySettings
from net.wire.frames import FrameDecoder, frame
from net.wire.messages import Ping, Pong
from tests.simulator.tables import Party


def recorded_game(seed):
    """A finished game: its party, and every frame but heartbeats with who sent it."""
    party, frames = Party(0, seed=seed), []

    def record(source, target, data):
        kept = (m for m in FrameDecoder().feed(data) if not isinstance(m, Ping | Pong))
        frames.extend((source.name, frame(message)) for message in kept)

    party.network.on_send = record
    plan = AutoplaySettings(pace=0.05, reaction=0.2, games=1)
    party.players = [party.arrive(name, autoplay=plan) for name in ("Ana", "Ben", "Zoé")]
    party.until(lambda: all(machine.wins for machine in party))
    return party, frames
