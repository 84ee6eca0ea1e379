"""Other processes that run a module of ours."""

import os
import subprocess
import sys


def start_module(module: str, *words: str, stdout: int) -> "subprocess.Popen[bytes]":
    """It imports from where we do: -P keeps the current folder off its path.

    Its input stays open for as long as we live, so it can tell when to end.
    """
    return subprocess.Popen(
        [sys.executable, "-P", "-m", module, *words],
        env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)},
        bufsize=0,
        stdin=subprocess.PIPE,
        stdout=stdout,
        stderr=subprocess.DEVNULL,
    )
