"""Compiles the languages whenever a wheel is built, or the project is installed as editable."""

import runpy
from pathlib import Path

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CompileCatalogues(BuildHookInterface):
    def initialize(self, version, build_data):
        runpy.run_path(str(Path(self.root, "gorilla_tui/text/catalogues.py")), run_name="__main__")
