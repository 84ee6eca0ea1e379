"""How modules become scripts. The browsers' tests run the result."""

import pytest

from gorilla_tui.web.bundling import bundles

MODULES = {
    "shared.js": "export const one = 1;\nexport function two() {}\nconst hidden = 3;\n",
    "first.js": 'import {\none as uno,\ntwo,\n} from "./shared.js";\n',
    "second.js": 'import * as shared from "./shared.js";\nimport { x } from "./extra.js";\n',
    "extra.js": "export class x {}\n",
    "unused.js": "",
}


def defined(script):
    return [line.split('"')[1] for line in script.splitlines() if line.startswith("modules[")]


def test_each_module_is_sent_once_and_after_all_that_it_imports():
    first, second = bundles(MODULES.get, "first.js", "second.js")
    assert (defined(first), defined(second)) == (
        ["shared.js", "first.js"],
        ["extra.js", "second.js"],
    )


def test_only_exports_leave_a_module_and_an_import_may_rename_them():
    (script,) = bundles(MODULES.get, "first.js")
    assert "return { one, two };" in script
    assert 'const {\none: uno,\ntwo,\n} = modules["shared.js"];' in script


@pytest.mark.parametrize(
    "line",
    [
        "export let count = 0;",
        "export default 1;",
        "export { a };",
        'export * from "./extra.js";',
        'import x from "./extra.js";',
        'import "./extra.js";',
        'import { x } from "./odd.js";',  # a circle
    ],
)
def test_what_would_change_its_meaning_is_refused(line):
    with pytest.raises(ValueError, match=r"odd\.js"):
        bundles({**MODULES, "odd.js": f"{line}\n"}.get, "odd.js")
