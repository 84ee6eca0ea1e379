from contextlib import ExitStack

import pytest

from tests.gorilla_tui.web.staged import StagedServer
from tests.gorilla_tui.web.visitor import Visitor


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
        yield lambda server, **options: stack.enter_context(Visitor(server, **options))
