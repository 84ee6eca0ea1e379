"""Shows each screen with these names on the real terminal, and notes what it meant to show."""

import json
import sys
from pathlib import Path

from tests.gorilla_tui import gallery
from tests.gorilla_tui.sitter import Clock, Sitter, make_app

NEXT = "\x1b]2;next\x07"  # sets the window's title, and so draws nothing


def main(home, names):
    app = make_app(home, lambda intent: None, clock=Clock())
    meant = []

    async def tour(pilot):
        sitter = Sitter(app)
        await sitter.see("Hello")
        async for name in gallery.tour(sitter, names):
            meant.append((name, sitter.text))
            app._driver.write(NEXT)
        app.exit()

    app.run(auto_pilot=tour)
    (home / "meant.json").write_text(json.dumps(meant))


if __name__ == "__main__":
    main(Path(sys.argv[1]), tuple(sys.argv[2:]))
