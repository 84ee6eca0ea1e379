import pytest

from net.api.scene import Problem, ProblemKind, Scene
from tests.browsers import gallery
from tests.browsers.chromium import browsers
from tests.wifi.conftest import network  # noqa: F401  # a fixture


@pytest.fixture(scope="module")
def launch():
    with browsers() as launch:
        yield launch


@pytest.fixture(scope="module")
def studio(launch, tmp_path_factory):
    with gallery.studio(launch, tmp_path_factory.mktemp("studio")) as arrive:
        yield arrive


@pytest.fixture
def arrive(studio):
    arrived = []
    yield lambda *name, **options: arrived.append(studio(*name, **options)) or arrived[-1]
    for phone, peer in arrived:
        if peer:
            peer.tell(Scene(), Problem(ProblemKind.REMOVED, sent_home=True))
        phone.context.close()
        assert phone.errors == []


@pytest.fixture
def sent(studio):
    """Waits for a peer to be sent that many intents of a kind, and returns them."""

    def sent(peer, kind, count=1):
        studio.server.until(lambda: len(peer.sent_of(kind)) >= count)
        return peer.sent_of(kind)

    return sent
