"""Rules for the source's text that ruff and import-linter cannot express. `.ci/lint` runs this.

Each function in RULES yields one line for each place that breaks its rule.
"""

import ast
import inspect
import json
import re
import sys
from collections import defaultdict
from functools import cache
from pathlib import Path

from textual.dom import DOMNode

from gorilla_tui.state.controls import InfoScreen
from gorilla_tui.state.screen_kind import ScreenKind
from gorilla_tui.tui import terminal
from gorilla_tui.tui.app import GorillaApp
from gorilla_tui.tui.screens import route
from gorilla_tui.tui.screens.base import SCREEN_FOR_MENU

ROOT = Path(__file__).resolve().parents[1]


def sources(*folders):
    """The text of each Python file in these folders, by its path from the root."""
    files = sorted(file for folder in folders for file in (ROOT / folder).rglob("*.py"))
    assert files, f"there is no Python file in {folders}"
    return {file.relative_to(ROOT).as_posix(): file.read_text("utf-8") for file in files}


def nodes(kind, *folders):
    """Each piece of syntax of this kind, with its file and line."""
    for path, text in sources(*folders).items():
        for node in ast.walk(ast.parse(text)):
            if isinstance(node, kind):
                yield f"{path}:{node.lineno}", node


def matches(pattern, path, text):
    for found in re.finditer(pattern, text):
        line = text.count("\n", 0, found.start()) + 1
        yield f"{path}:{line}: {found[0]}"


def no_two_classes_share_a_name():
    definitions = defaultdict(list)
    for where, node in nodes(ast.ClassDef, "engine", "net", "gorilla_tui"):
        definitions[node.name].append(where)
    for name, locations in definitions.items():
        if len(locations) > 1:
            yield f"{name} is defined at {' and '.join(locations)}"


def no_test_starts_a_benchmark():
    """Ruff bans the imports. This finds a benchmark's name in a command such as `python -m`."""
    for where, node in nodes(ast.Constant, "tests"):
        is_in_a_test = not where.startswith("tests/benchmarks/")
        if is_in_a_test and re.search(r"tests[./]benchmarks", str(node.value)):
            yield where


def no_translated_string_is_inside_an_f_string():
    """The extractor would not find the string there, so no catalogue would have it."""
    for where, node in nodes(ast.JoinedStr, "gorilla_tui"):
        if re.search(r"""\b(_|[np]gettext)\(['"]""", ast.unparse(node)):
            yield where


def no_translation_has_its_case_changed():
    pattern = r"\b(_|pgettext|ngettext)\([^()]*\)\.(lower|upper|title|capitalize)\("
    for path, text in sources("gorilla_tui").items():
        yield from matches(pattern, path, text)


def the_listed_screens_are_just_those_that_are_opened_by_name():
    files = [(ROOT / "gorilla_tui/tui/app.py").read_text("utf-8")]
    files += sources("gorilla_tui/tui/screens").values()
    opened = set(re.findall(r"""(?:open|installed)\((?:self, )?['"](\w+)""", "".join(files)))
    opened |= {*route.READY_AT_HOME, *route.READY_AT_A_TABLE, "Practice", *SCREEN_FOR_MENU.values()}
    opened |= {kind.title() for kind in ScreenKind}
    opened |= {screen.title().replace("_", "") for screen in InfoScreen}
    listed = {screen.__name__.removesuffix("Screen") for screen in listed_screens()}
    for name in sorted(opened - listed):
        yield f"{name} is opened, but SCREENS in route.py does not list it"
    for name in sorted(listed - opened):
        yield f"SCREENS in route.py lists {name}, but nothing opens it"


def listed_screens():
    return {route.screen_class(name) for names in route.SCREENS.values() for name in names}


def only_terminal_py_uses_a_driver_or_a_private_member_of_textual():
    for path, text in sources("gorilla_tui").items():
        if "textual" in text and path != "gorilla_tui/tui/terminal.py":
            yield from matches(r"textual(\.\w+)*\.(_|driver)\w*", path, text)
            yield from matches(r"(?<!\bself)\._[a-z]\w*", path, text)


def no_class_uses_or_hides_a_private_member_that_it_inherits_from_textual():
    """The classes of terminal.py do so on purpose, and are checked for what they rely on."""
    screens = listed_screens()  # This imports them, so that they are among the subclasses.
    ours = {kind for kind in subclasses(DOMNode) if kind.__module__.startswith("gorilla_tui.")}
    assert {GorillaApp, *screens} < ours
    assert {"_display", "_fatal_error"} <= inherited_private_names(terminal.TerminalApp)
    for kind in ours - {terminal.TerminalApp}:
        if names := inherited_private_names(kind):
            yield f"{kind.__module__}.{kind.__name__}: {sorted(names)}"
    if sys.platform != "win32":
        hooks = {"_loop", "_run_input_thread", "_sigtstp_application", "_sigcont_application"}
        if (names := inherited_private_names(terminal.PosixDriver)) != hooks:
            yield f"PosixDriver shares {sorted(names)} with Textual, and not {sorted(hooks)}"


def subclasses(kind):
    return [each for child in kind.__subclasses__() for each in (child, *subclasses(child))]


def inherited_private_names(kind):
    bases = [base for base in kind.__mro__ if base.__module__.startswith("textual")]
    return private_names(kind) & set().union(*map(private_names, bases))


@cache
def private_names(kind):
    return set(re.findall(r"(?:def |\bself\.|^    )(_[a-z]\w*)", inspect.getsource(kind), re.M))


def the_manual_names_the_browsers_that_the_page_is_checked_against():
    browsers = json.loads((ROOT / ".ci/package.json").read_text("utf-8"))["browserslist"]
    oldest = dict(each.split(" >= ") for each in browsers)
    words = f"Chrome {oldest['chrome']}, Safari {oldest['safari']} and later"
    if words not in (ROOT / "docs/phones.md").read_text("utf-8"):
        yield f"docs/phones.md does not say {words!r}"


RULES = (
    no_two_classes_share_a_name,
    no_test_starts_a_benchmark,
    no_translated_string_is_inside_an_f_string,
    no_translation_has_its_case_changed,
    the_listed_screens_are_just_those_that_are_opened_by_name,
    only_terminal_py_uses_a_driver_or_a_private_member_of_textual,
    no_class_uses_or_hides_a_private_member_that_it_inherits_from_textual,
    the_manual_names_the_browsers_that_the_page_is_checked_against,
)

if __name__ == "__main__":
    broken = [f"{rule.__name__}: {line}" for rule in RULES for line in rule()]
    sys.exit("\n".join(broken) or 0)
