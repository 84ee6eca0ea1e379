import pytest

from tests.browsers.chromium import browsers
from tests.wifi.conftest import network  # noqa: F401  # a fixture


@pytest.fixture(scope="module")
def launch():
    with browsers() as launch:
        yield launch
