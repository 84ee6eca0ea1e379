import re
from pathlib import Path

from gorilla_tui.state.controls import InfoScreen
from gorilla_tui.state.screen_kind import ScreenKind
from gorilla_tui.tui import app
from gorilla_tui.tui.screens.route import READY_AT_A_TABLE, READY_AT_HOME, SCREENS, screen_class


def test_the_screens_that_are_listed_are_just_those_that_are_asked_for_by_name():
    files = [Path(app.__file__), *Path(app.__file__).with_name("screens").glob("*.py")]
    source = "".join(file.read_text("utf-8") for file in files)
    asked = set(re.findall(r"""(?:open|installed)\((?:self, )?['"](\w+)""", source))
    asked |= {
        *READY_AT_HOME,
        *READY_AT_A_TABLE,
        *(screen_kind.title() for screen_kind in ScreenKind),
        "Practice",
    }
    asked |= {page.title().replace("_", "") for page in InfoScreen}
    assert asked == {
        screen_class(name).__name__.removesuffix("Screen")
        for names in SCREENS.values()
        for name in names
    }
