import subprocess
import sys
from contextlib import ExitStack

import pytest

from net.api.intents import Sit
from net.bots.headless import AutoplaySettings
from net.model.member import Presence
from tests.net.runtime.seats import Seat

pytestmark = pytest.mark.skipif(sys.platform != "win32", reason="needs Windows' console")

CTRL_BREAK_EVENT, CTRL_CLOSE_EVENT = 1, 2
# Windows delivers the event by calling CtrlRoutine, which ends the process after the handlers.
HOST = """
import ctypes, sys
from gorilla_tui.commands.running import running
from net.api.intents import SetProfile, Sit
from net.api.store import NoStore
from net.bots.headless import AutoplaySettings
from net.runtime.laptop import Laptop

def tell(scene, notifications):
    if scene.table and not told:
        told.append(print(scene.port, flush=True))

told, where = [], {"port": 0, "interface": "127.0.0.1", "discovery": False}
autoplay = AutoplaySettings(pace=600, start_at=2)
laptop = Laptop(store=NoStore(), tell=tell, autoplay=autoplay, **where)
laptop.do(SetProfile("Ana"))
laptop.do(Sit())
with running(laptop):
    ctypes.windll.kernelbase.CtrlRoutine(int(input()))
    ctypes.windll.kernel32.ExitProcess(0)
"""


@pytest.mark.parametrize("event", [CTRL_CLOSE_EVENT, CTRL_BREAK_EVENT])
def test_closing_the_hosts_window_hands_the_game_to_a_lone_guest(event):
    with ExitStack() as stack:
        pipes = dict.fromkeys(("stdin", "stdout"), subprocess.PIPE)
        host = stack.enter_context(subprocess.Popen([sys.executable, "-c", HOST], **pipes))
        stack.callback(host.kill)
        address = "127.0.0.1", int(host.stdout.readline())
        guest = Seat("Ben", Sit(address=address), AutoplaySettings(pace=600))
        stack.callback(guest.laptop.stop)
        guest.until(lambda: guest.scene.view)
        host.communicate(b"%d\n" % event, timeout=60)
        guest.until(lambda: guest.scene.table.host == guest.scene.me)
        assert guest.scene.table.seats[0].presence is Presence.QUIT
