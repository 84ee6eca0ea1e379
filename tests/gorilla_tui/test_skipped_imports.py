import subprocess
import sys
from importlib import import_module

import pytest

from gorilla_tui.skipped_imports import skipping_imports


@pytest.fixture
def library(tmp_path, monkeypatch):
    (tmp_path / "costly.py").write_text("Thing = 'real'")
    monkeypatch.syspath_prepend(tmp_path)
    yield
    sys.modules.pop("costly", None)


def test_an_optional_module_is_missing_only_for_a_while(library):
    with skipping_imports(optional=["costly"]), pytest.raises(ImportError):
        import_module("costly")
    assert import_module("costly").Thing == "real"


def test_an_unused_module_is_empty_only_for_a_while(library):
    with skipping_imports(unused={"costly": ["Thing"]}):
        assert isinstance(import_module("costly").Thing, type)
    assert import_module("costly").Thing == "real"


def test_a_module_that_is_already_loaded_is_left_alone(library):
    real = import_module("costly")
    with skipping_imports(optional=["costly"]):
        assert import_module("costly") is real
    assert sys.modules["costly"] is real


def test_the_mixer_loads_nothing_for_the_internet():
    code = "import sys, gorilla_tui.sound.mixer; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "miniaudio" in loaded
    assert {"ssl", "socket", "http", "email", "hashlib"}.isdisjoint(loaded)
