"""Parsers that share nothing with the laptop's lexer find the same code in what it serves."""

import json
import subprocess
from pathlib import Path

import pytest

from gorilla_tui.web.page_source import PAGE, source

LINTERS = Path(__file__).parents[2] / ".ci"
# Reads pairs of texts by file name, and prints the names of those whose syntax trees differ.
COMPARE = """
const [acorn, css] = [require("acorn"), require("css-tree")];
const meaning = (key, value) => (key === "start" || key === "end" ? undefined : value);
const tree = (name, text) => name.endsWith(".js")
  ? JSON.stringify(acorn.parse(text, { ecmaVersion: "latest", sourceType: "module" }), meaning)
  : css.generate(css.parse(text, { parseCustomProperty: true }));
const files = Object.entries(JSON.parse(require("fs").readFileSync(0, "utf8")));
for (const [name, [written, served]] of files)
  if (tree(name, written) !== tree(name, served)) console.log(name);
"""

pytestmark = pytest.mark.skipif(
    not (LINTERS / "node_modules").exists(), reason="needs the linters: run `npm install` in .ci"
)


def test_stripping_changes_the_meaning_of_no_script_or_stylesheet():
    files = [*PAGE.glob("*.js"), *PAGE.glob("*.css")]
    pairs = {file.name: (file.read_text("utf-8"), source(file.name)) for file in files}
    assert [name for name, (_, served) in pairs.items() if "/*" in served] == []
    result = subprocess.run(
        ["node", "-e", COMPARE],
        input=json.dumps(pairs),
        cwd=LINTERS,
        capture_output=True,
        text=True,
    )
    assert (result.returncode, result.stdout, result.stderr) == (0, "", "")
