"""The check that keeps the page within what the oldest browsers that we name can do."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PAGE = "gorilla_tui/web/page"

pytestmark = pytest.mark.skipif(
    not (ROOT / ".ci/node_modules").exists(), reason="needs the linters: run `npm install` in .ci"
)


@pytest.fixture
def check(tmp_path):
    """Runs the check on a copy of the page, with one more file. Returns its complaints."""
    shutil.copytree(ROOT / PAGE, tmp_path / PAGE)
    shutil.copytree(ROOT / ".ci", tmp_path / ".ci", ignore=shutil.ignore_patterns("node_modules"))
    (tmp_path / ".ci/node_modules").symlink_to(ROOT / ".ci/node_modules")

    def check(name, text):
        (tmp_path / PAGE / name).write_text(text, "utf-8")
        command = ["npm", "--prefix", ".ci", "--no-update-notifier", "run", "--silent", "browsers"]
        result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        return result.stdout + result.stderr if result.returncode else ""

    return check


def test_the_check_is_for_the_browsers_that_the_manual_names():
    oldest = json.loads((ROOT / ".ci/package.json").read_text("utf-8"))["browserslist"]
    chrome, safari, iphone = (each.split(" >= ")[1] for each in oldest)
    manual = " ".join((ROOT / "docs/phones.md").read_text("utf-8").split())
    assert safari == iphone and f"Chrome {chrome}, Safari {safari} and later" in manual


def test_the_page_passes_and_may_use_a_new_features_name_for_something_of_its_own(check):
    assert check("new.js", "export const at = ({ at: 1, replaceChildren: 2 }).at;") == ""


def test_a_method_property_or_global_that_is_too_new_is_found(check):
    uses = {
        "replaceChildren": 'document.querySelector("dialog")?.replaceChildren();',
        "inert": "const { inert } = document.body;",
        "at": "[1].at(-1);",
        "hasOwn": 'Object.hasOwn({}, "a");',
        "timeout": "AbortSignal.timeout(1);",
        "structuredClone": "structuredClone(1);",
    }
    found = check("new.js", "\n".join(["export {};", *uses.values()]))
    assert [name for name in uses if f": {name} is not in chrome 85" not in found] == []


@pytest.mark.parametrize("script", ["class A { static {} }", "await 1;", "/(?<=a)b/.test('');"])
def test_syntax_that_is_too_new_is_found(check, script):
    assert "new.js" in check("new.js", f"export {{}};\n{script}")


def test_css_that_is_too_new_is_found(check):
    uses = {
        "inset": "a { inset: 0 }",
        ":has": "a:has(b) { top: 0 }",
        "dvh": "a { height: 100dvh }",
        "color-mix()": "a { color: color-mix(in srgb, red, blue) }",
        "a media range": "@media (width > 1px) { a { top: 0 } }",
        "@layer": "@layer first;",
    }
    found = check("new.css", "\n".join(uses.values()))
    assert [name for name in uses if f": {name} is not in chrome 85" not in found] == []
