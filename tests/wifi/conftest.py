from contextlib import ExitStack

import pytest

pytest.register_assert_rewrite("tests.wifi.games")

from tests.wifi.programs import Wifi  # noqa: E402


@pytest.fixture
def network():
    """`network(3)` is a Wi-Fi of three laptops. No program on it may print a traceback."""
    made = []
    with ExitStack() as stack:

        def make(laptops):
            made.append(stack.enter_context(Wifi(laptops)))
            return made[-1]

        yield make
    programs = [program for wifi in made for program in wifi.programs]
    assert not [p for p in programs if any('File "' in line for line in p.complaints)]
