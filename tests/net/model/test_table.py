import pytest

from net.model.table import Setup
from tests.simulator.tables import Party


@pytest.mark.parametrize(
    ("size", "present", "with_host", "without"),
    [(1, 1, True, True), (2, 1, True, False), (3, 1, False, False), (4, 2, True, False)],
)
def test_a_quorum_is_more_than_half_or_half_with_the_host(size, present, with_host, without):
    setup: Setup = Party(size).deal().players[0].scene.setup
    ids = setup.roster[:present]
    assert (setup.is_quorum(ids, host=ids[:1]), setup.is_quorum(ids)) == (with_host, without)
