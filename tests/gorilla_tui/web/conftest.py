from contextlib import ExitStack

import pytest

from tests.gorilla_tui.web.page_client import PageClient
from tests.gorilla_tui.web.staged import StagedServer


@pytest.fixture(autouse=True)
def any_port(monkeypatch):
    """Tests run side by side."""
    monkeypatch.setattr("gorilla_tui.web.server.PORTS", ())


@pytest.fixture
def server(tmp_path):
    with StagedServer(tmp_path) as server:
        yield server.invite()


@pytest.fixture
def visit():
    with ExitStack() as stack:
        yield lambda server, **options: stack.enter_context(PageClient(server, **options))
