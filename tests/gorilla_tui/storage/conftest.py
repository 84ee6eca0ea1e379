import pytest

from tests.simulator.recording import recorded_game


@pytest.fixture(scope="module")
def records():
    """A guest's records of a whole game, with a race in it."""
    party, _ = recorded_game(seed=1)
    (records,) = party.players[1].disk.files.values()
    return records
