"""What the lobby and the result have in common: the next deal, and its countdown."""

from math import inf

from gorilla_tui.state.hand import DOUBLE_PRESS
from gorilla_tui.text.language import N_
from gorilla_tui.tui.screens.base import Bindings, GameScreen, key
from net.api.intents import PlaySolo
from net.model.actions import CancelDeal, Deal

# Enter never cancels: two people often press it together.
CANCEL_KEY = key("escape,x", "cancel", N_("Wait!"), show=False)
SEAT_KEYS: Bindings = [
    key("w", "sit(True)", N_("Take a seat"), show=False),
    key("w", "sit(False)", N_("Just watch"), show=False),
]


class BetweenGames(GameScreen):
    _dealt_at = -inf

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action in ("deal", "cancel"):
            counting = self.table.scene.deal_at is not None
            return self.table.seated and counting == (action == "cancel")
        return super().check_action(action, parameters)

    def next_game(self) -> Deal | PlaySolo:
        return Deal()

    def action_deal(self) -> None:
        # The winning card's key, pressed twice, must not sweep the result away.
        if self.state.clock() - self.table.effects.won_at > DOUBLE_PRESS:
            self._dealt_at = self.state.clock()
            self.send(self.next_game())

    def action_cancel(self, by_button: bool = False) -> None:
        # A double click must not cancel its own deal.
        if not (by_button and self.state.clock() - self._dealt_at < DOUBLE_PRESS):
            self.send(CancelDeal())
