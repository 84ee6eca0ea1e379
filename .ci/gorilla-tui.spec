# Builds dist/gorilla-tui, which needs no Python: `pyinstaller .ci/gorilla-tui.spec`.
import runpy
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

ROOT = Path(SPECPATH).parent
sys.path.insert(0, str(ROOT))
runpy.run_path(str(ROOT / "gorilla_tui/text/catalogues.py"), run_name="__main__")

# These import their own modules by name, or from compiled code.
BY_NAME = ("gorilla_tui", "textual.widgets", "rich._unicode_data", "zeroconf", "wakepy")
# Libraries would use these if they found them, so they might come along from a developer's install.
UNWANTED = ["IPython", "PIL", "aiohttp", "numpy", "pytest", "setuptools", "tkinter", "trio"]

found = Analysis(
    [str(ROOT / "gorilla_tui/one_file.py")],
    pathex=[str(ROOT)],
    datas=collect_data_files("gorilla_tui") + copy_metadata("gorilla-tui"),
    hiddenimports=["_cffi_backend", "webbrowser", *(m for p in BY_NAME for m in collect_submodules(p))],
    excludes=UNWANTED,
)
# This is part of the C library, and works only with the very one that it was built with.
found.binaries = [each for each in found.binaries if not each[0].startswith("libmvec")]
# It ignores PYTHONUTF8, so on Windows nothing else could put Russian through a pipe.
options = [("X utf8", None, "OPTION")] if sys.platform == "win32" else []
EXE(PYZ(found.pure), found.scripts, options, found.binaries, found.datas, name="gorilla-tui", upx=False)

licences = runpy.run_path(str(ROOT / ".ci/licences.py"))["licences"]
Path(DISTPATH, "LICENCES.txt").write_text(licences(found.pure, found.binaries), encoding="utf-8")
