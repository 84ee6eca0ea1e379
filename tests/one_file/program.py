"""The one-file program under test, which `GORILLA_PROGRAM` names. `.ci/one-file` builds it."""

import os
import sys
from pathlib import Path

import pytest

from tests.wifi.programs import ROOT

PROGRAM = Path(os.environ.get("GORILLA_PROGRAM", "")).resolve()
UNDER_WINE = PROGRAM.suffix == ".exe" and sys.platform == "linux"

needs_the_program = pytest.mark.skipif(not PROGRAM.is_file(), reason="run by .ci/one-file")


def command_for(program=PROGRAM):
    """With no Python on its path. For Linux only."""
    if program.suffix == ".exe":
        return ROOT / ".ci" / "wine", "program", program
    return "env", "PATH=/nowhere", program
