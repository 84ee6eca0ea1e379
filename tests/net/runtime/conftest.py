from contextlib import ExitStack

import pytest

from tests.net.runtime.seats import Seat


@pytest.fixture
def sit():
    with ExitStack() as stack:

        def sit(*arguments, **options):
            seat = Seat(*arguments, **options)
            stack.callback(seat.laptop.stop)
            return seat

        yield sit
