"""Ends a benchmark at once, and says why, on a machine that lacks something that it needs."""

import shutil
import sys

from tests.lan import OBSTACLE

# For each program, the names that it may have on the PATH.
PULSEAUDIO, RECORDER, XVFB = ("pulseaudio",), ("parec",), ("Xvfb",)
BROWSER = ("chromium", "chromium-browser")


def require_wifi(*programs):
    """Exit unless this user can build the pretend Wi-Fi, and has each of these programs."""
    absent = (names[0] for names in dict.fromkeys(programs) if not any(map(shutil.which, names)))
    missing = [f"it needs {name} on the PATH" for name in absent]
    if OBSTACLE:
        missing.insert(0, OBSTACLE)
    if missing:
        sys.exit(f"This benchmark cannot run: {'; '.join(missing)}.")
