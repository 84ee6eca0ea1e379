"""What the home screen offers, best first."""

import time
from typing import NamedTuple

from gorilla_tui.storage.saves import RECENT
from gorilla_tui.text import words
from gorilla_tui.text.language import _, ngettext
from net.api.intents import Resume, Sit
from net.api.scene import Listing, Scene, Unfinished
from net.model.table import Phase


class Offer(NamedTuple):
    intent: Sit | Resume
    label: str
    note: str = ""
    phones: bool = False  # the game is that of this laptop's phones


def offers(scene: Scene, on_phones: tuple[str, ...] = ()) -> dict[str, Offer]:
    """By the id of the table or the game, which stays the same as others come and go."""
    found = {listing.id: _table(listing) for listing in scene.listings}
    games = {game.game: _unfinished(game) for game in scene.unfinished}
    for game in scene.unfinished:
        if not game.solo and time.time() - game.saved_at < RECENT:
            found[game.game] = games[game.game]
    if on_phones:
        label = _("Go on with {names}").format(names=", ".join(on_phones))
        found["phones"] = Offer(Sit(spectate=True), label, _("on phones"), phones=True)
    if not any(listing.name is None for listing in scene.listings):
        found["open"] = Offer(Sit(), _("Open a table"))
    return found | games


def _table(listing: Listing) -> Offer:
    seats = ngettext("{count} seat", "{count} seats", listing.seats).format(count=listing.seats)
    state = _("playing") if listing.phase is Phase.PLAYING else _("open")
    name = listing.name or _("{name}'s table").format(name=listing.host)
    note = " · ".join((seats, _("locked") if listing.locked else state))
    return Offer(Sit(table_id=listing.id), name, note)


def _unfinished(game: Unfinished) -> Offer:
    others = ", ".join(name for name in game.players if name != game.name)
    label = _("Go on with {names}").format(names=others)
    return Offer(Resume(game.game), label, words.date(game.saved_at))
