from tests.wifi.conftest import network  # noqa: F401  # a fixture
