"""The licences of all that the one-file program bundles, from PyInstaller's own lists."""

import json
import re
import shutil
import subprocess
import sys
import sysconfig
from importlib.metadata import distribution, packages_distributions
from pathlib import Path

LICENCE = re.compile(r"(?i)^(licen[cs]e|copying|notice)")


def licences(modules, binaries):
    """Each argument lists (name, source, kind)."""
    tops = {re.split(r"[./\\]", name)[0] for name, *_ in (*modules, *binaries)}
    owners = packages_distributions()
    names = {name for top in tops for name in owners.get(top, ())} | {"gorilla-tui", "pyinstaller"}
    texts = {"Python " + sys.version.split()[0]: _pythons()}
    for package in map(distribution, sorted(names, key=str.lower)):
        texts[f"{package.name} {package.version}"] = _of_package(package)
    for _name, source, kind in sorted(binaries):
        if kind == "BINARY" and "site-packages" not in source:
            title, text = _of_library(Path(source))
            texts.setdefault(title, text)
    return "".join(f"{'=' * 78}\n{title}\n\n{text.strip()}\n\n" for title, text in texts.items())


def _pythons():
    folders = (Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix))
    return next(file for each in folders for file in each.glob("LICENSE*.txt")).read_text("utf-8")


def _of_package(package):
    files = [file for file in package.files if LICENCE.match(file.name) and file.suffix != ".py"]
    texts = [file.read_text("utf-8") for file in files if ".dist-info" in str(file)]
    stated = package.metadata.get("License-Expression") or package.metadata.get("License")
    return "\n\n".join(texts) or f"Its package has no licence file, and states: {stated}"


def _of_library(path):
    """One that Python itself links to. Debian and conda each record whose it is."""
    if shutil.which("dpkg"):
        asked = ["dpkg", "--search", f"*/{path.name}"]
        owner = subprocess.run(asked, capture_output=True, text=True).stdout.partition(":")[0]
        if (file := Path("/usr/share/doc", owner, "copyright")).exists() and "python" not in owner:
            return owner, file.read_text("utf-8")
    for record in Path(sys.base_prefix).glob("conda-meta/*.json"):
        package = json.loads(record.read_text("utf-8"))
        if any(Path(file).name.lower() == path.name.lower() for file in package["files"]):
            return f"{package['name']} {package['version']}", f"Licence: {package['license']}"
    return path.name, "It comes with Python. See https://docs.python.org/3/license.html"
