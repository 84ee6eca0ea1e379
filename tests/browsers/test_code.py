"""zbar reads the code from a picture of xterm."""

import subprocess
import time

import pytest
from PIL import ImageGrab

from tests.browsers.display import display, needs
from tests.lan import GORILLA, needs_namespaces
from tests.wifi.programs import PATIENCE

pytestmark = [needs_namespaces, needs("Xvfb", "xterm", "zbarimg")]

LOOKS = {
    "dark": ("black", "TERM=xterm-256color"),
    "light": ("white", "TERM=xterm-256color", "COLORFGBG=0;15"),
    "sixteen": ("black", "TERM=xterm"),
    "no colour": ("black", "TERM=xterm-256color", "NO_COLOR=1"),
}


@pytest.mark.parametrize("look", LOOKS)
def test_the_code_scans_at_80_by_24(network, tmp_path, look):
    wifi, (background, *environment), picture = network(1), LOOKS[look], tmp_path / "screen.png"
    with display() as screen:
        xterm = (
            "xterm",
            "-display",
            screen,
            "-geometry",
            "80x24",
            "-bg",
            background,
            "-fg",
            "grey",
        )
        app = ("env", "-u", "COLORTERM", *environment, *GORILLA, "--name", "Ana", "--phones")
        font = ("-fa", "DejaVu Sans Mono", "-fs", 11)
        wifi.start(1, "xterm", "env", "LC_ALL=C.UTF-8", *xterm, *font, "-e", *app)
        read, end = "", time.monotonic() + PATIENCE
        while not read and time.monotonic() < end:
            time.sleep(0.3)
            ImageGrab.grab(xdisplay=screen).save(picture)
            zbar = ["zbarimg", "--quiet", "--raw", "--nodbus", picture]
            read = subprocess.run(zbar, capture_output=True, text=True).stdout.strip()
    assert read == f"http://{wifi.address(1)}:47480"
