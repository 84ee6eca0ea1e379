"""Imports the app, and with it Textual, without the features that the app never uses."""

from typing import TYPE_CHECKING

from gorilla_tui.skipped_imports import skipping_imports
from gorilla_tui.state.app_state import AppState

if TYPE_CHECKING:
    from gorilla_tui.tui.app import GorillaApp

# Textual imports these names even though the app turns its command palette off. The palette would
# bring a dozen widgets with it.
COMMAND_PALETTE = {
    "textual.command": (
        *("CommandListItem", "CommandPalette", "DiscoveryHit", "Hit", "Hits"),
        *("Provider", "SimpleProvider"),
    )
}


def load_app(state: AppState) -> "GorillaApp":
    # Textual imports asyncio, which works without `ssl`. No connection of the game uses TLS.
    with skipping_imports(optional=["ssl"], unused=COMMAND_PALETTE):
        from gorilla_tui.tui.app import GorillaApp

    return GorillaApp(state)
