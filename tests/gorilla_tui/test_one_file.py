"""What is particular to the one-file program. `tests/one_file` tries a real build."""

import signal
import sys
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from gorilla_tui import one_file, subprocesses


@pytest.fixture
def handlers(monkeypatch):
    found = {}
    monkeypatch.setattr(signal, "signal", found.__setitem__)
    monkeypatch.setattr(signal, "getsignal", lambda _: signal.SIG_DFL)
    return found


def test_a_helper_is_started_through_the_program_itself(monkeypatch):
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    monkeypatch.setattr("subprocess.Popen", popen := Mock())
    subprocesses.start_module(subprocesses.MIXER, "80", stdout=0)
    monkeypatch.setattr(sys, "argv", popen.call_args.args[0])
    monkeypatch.setattr("runpy.run_module", run := Mock())
    assert one_file.main() == 0
    assert (run.call_args.args, sys.argv[1:]) == ((subprocesses.MIXER,), ["80"])


@pytest.mark.parametrize(("outcome", "waits"), [([0], False), ([1], True), (OSError, True)])
def test_after_a_double_click_only_a_failure_waits_for_enter(monkeypatch, handlers, outcome, waits):
    monkeypatch.setattr(sys, "argv", ["gorilla-tui"])
    monkeypatch.setattr(sys, "stdin", SimpleNamespace(isatty=lambda: True))
    monkeypatch.setattr(one_file, "_terminal_to_open", list)
    monkeypatch.setattr(one_file.cli, "main", Mock(side_effect=outcome))
    monkeypatch.setattr("builtins.input", ask := Mock())
    assert (one_file.main(), ask.called) == (waits, waits)


def test_the_launchers_copy_of_a_signal_is_ignored_but_not_a_later_one(monkeypatch, handlers):
    clock = SimpleNamespace(monotonic=iter([10, 10.01, 12]).__next__)
    monkeypatch.setattr(one_file, "time", clock)
    one_file._stop_once_for_each_signal(signal.SIGINT)
    with pytest.raises(KeyboardInterrupt):
        handlers[signal.SIGINT]()
    handlers[signal.SIGINT]()
    with pytest.raises(KeyboardInterrupt):
        handlers[signal.SIGINT]()
