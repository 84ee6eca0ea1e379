import io
import shutil
import subprocess
import sys
import zipfile
from functools import cache
from pathlib import Path

import pytest

from gorilla_tui.text.language import set_language

pytest.register_assert_rewrite("tests.net.helpers")

RELEASES = {"1.0": "e56bfac", "1.1": "ac4dd85", "1.2": "e7f9d75"}

# Real processes, tours of every screen, and many games in a row. Each is the start of a test's id.
# A test can also be marked `slow` in its own file.
SLOW = (
    "tests/browsers/",
    "tests/one_file/",
    "tests/wifi/",
    "tests/gorilla_tui/phones/test_households.py::test_a_restarted_game_does_not_wait",
    "tests/gorilla_tui/tui/screens/",
    "tests/gorilla_tui/tui/test_app",
    "tests/gorilla_tui/tui/test_terminal.py",
    "tests/gorilla_tui/web/test_guard.py",
    "tests/net/peer/test_faults.py",
    "tests/net/peer/test_slow_disks.py::test_a_table_plays_on_with_slow_disks",
    "tests/net/race/test_fairness.py",
)


def pytest_configure(config):
    """Plain `pytest` runs the quick tests. Given a path, `-m` or `-k`, it runs all that match."""
    has_paths = config.args_source is pytest.Config.ArgsSource.ARGS
    if not (has_paths or config.option.markexpr or config.option.keyword):
        config.option.markexpr = "not slow"


def pytest_ignore_collect(collection_path, config):
    """The quick tests don't wait for the slow ones' imports, such as Playwright's."""
    if config.option.markexpr != "not slow" or not collection_path.is_relative_to(config.rootpath):
        return None
    path = collection_path.relative_to(config.rootpath).as_posix()
    return f"{path}/".startswith(SLOW) or None


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if item.nodeid.startswith(SLOW):
            item.add_marker("slow")


@pytest.fixture(autouse=True)
def own_home(tmp_path_factory, monkeypatch):
    """No test reads or writes the real home folder, or follows the real locale."""
    set_language("en")
    home = tmp_path_factory.mktemp("home")
    for name in ("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"):
        monkeypatch.setenv(name, str(home))
    for name in ("LANGUAGE", "LC_ALL", "NO_COLOR"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("LC_MESSAGES", "C")


@pytest.fixture(autouse=True)
def no_late_writes(monkeypatch):
    """A write that one test made fail is not tried again in the middle of a later test."""
    monkeypatch.setattr("gorilla_tui.storage.trouble.RETRY_WAIT", 24 * 3600)


@pytest.fixture(scope="session")
def release(tmp_path_factory):
    """`release("1.0")` is the command that runs 1.0, as in `wifi.bot(1, program=...)`."""
    return cache(lambda version: _command_of(RELEASES[version], tmp_path_factory))


@pytest.fixture(scope="session", params=["1.1", "1.2"])
def last_release(request, release):
    """Each of the last two releases, since both had phones and each stored them differently."""
    return release(request.param)


def _command_of(commit, tmp_path_factory):
    if not shutil.which("git"):
        pytest.skip("needs git, to get an earlier release")
    words = ["git", "archive", "--format=zip", commit, "engine", "net", "gorilla_tui"]
    archive = subprocess.run(words, cwd=Path(__file__).parents[1], capture_output=True)
    if archive.returncode:
        pytest.skip(f"needs an earlier release, commit {commit}, in this clone")
    folder = tmp_path_factory.mktemp("release")
    zipfile.ZipFile(io.BytesIO(archive.stdout)).extractall(folder)
    start = f"import sys; sys.path.insert(0, {str(folder)!r}); import gorilla_tui.__main__"
    return sys.executable, "-c", start
