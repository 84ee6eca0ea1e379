"""Joins the page's ES modules into plain scripts, so that a phone needs no request for each.

Each module becomes a function, whose exports are kept in the global `modules`. A later script can
therefore import from an earlier one. Only the forms of `import` and `export` that mean exactly the
same after that change are accepted, and any other is a `ValueError`.
"""

import re
from collections.abc import Callable
from graphlib import TopologicalSorter

Read = Callable[[str], str]  # It returns a module's text by its file name, with no indents.

_IMPORT = re.compile(
    r'^import (?:\* as (?P<whole>\w+)|(?P<names>\{[^}]*\})) from "\./(?P<file>[\w-]+\.js)";$', re.M
)
# An exported `let` is refused, since its importers would not see it change.
_EXPORT = re.compile(r"^export ((?:const|class|function|async function) (\w+))", re.M)
_ANY_OTHER = re.compile(r"^(?:import|export)[ {*\"].*", re.M)


def bundles(read: Read, *entries: str) -> list[str]:
    """Return a script for each entry module, which holds what no earlier script does.

    Modules that import each other in a circle are a `ValueError`.
    """
    scripts, bundled = list[str](), set[str]()
    for entry in entries:
        files = TopologicalSorter(_imports_by_file(read, entry)).static_order()
        added = [file for file in files if file not in bundled]
        start = '"use strict";\n' if scripts else '"use strict";\nconst modules = {};\n'
        scripts.append(start + "".join(_as_function(file, read(file)) for file in added))
        bundled.update(added)
    return scripts


def exports_of(file: str) -> str:
    """Return the JavaScript expression for the exports of a bundled module."""
    return f'modules["{file}"]'


def _imports_by_file(read: Read, entry: str) -> dict[str, list[str]]:
    imports, unread = dict[str, list[str]](), [entry]
    while unread:
        if (file := unread.pop()) not in imports:
            imports[file] = [found["file"] for found in _IMPORT.finditer(read(file))]
            unread += imports[file]
    return imports


def _as_function(file: str, text: str) -> str:
    exported = ", ".join(name for _declaration, name in _EXPORT.findall(text))
    body = _EXPORT.sub(r"\1", _IMPORT.sub(_as_constant, text))
    if other := _ANY_OTHER.search(body):
        raise ValueError(f"{file} cannot be bundled, because of: {other[0]}")
    return f"{exports_of(file)} = (() => {{\n{body}return {{ {exported} }};\n}})();\n"


def _as_constant(found: re.Match[str]) -> str:
    target = found["whole"] or found["names"].replace(" as ", ": ")
    return f"const {target} = {exports_of(found['file'])};"
