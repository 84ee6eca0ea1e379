"""Home: the tables, playing alone and learning, and one step away, the rest."""

import time
from functools import partial

from msgspec.structs import replace

from gorilla_tui.state import ladder
from gorilla_tui.state.app_state import AppState
from gorilla_tui.state.controls import menus
from gorilla_tui.state.controls.control import (
    Control,
    Page,
    Place,
    Question,
    asking,
    menu,
    numbered,
    submenu,
)
from gorilla_tui.state.controls.settings import change_player, settings, sound
from gorilla_tui.state.phones import Invite
from gorilla_tui.state.player import Player
from gorilla_tui.storage.saves import RECENT
from gorilla_tui.text import words
from gorilla_tui.text.address import parse_address
from gorilla_tui.text.language import N_, _, ngettext
from gorilla_tui.text.typed import name_in
from net.api.intents import Discard, Resume, Sit
from net.api.scene import Listing, Scene, Unfinished
from net.model.table import Phase


def home(laptop: AppState) -> Place:
    player, scene = laptop.player, laptop.table.scene
    word = N_("doctor: why can't we see each other?")
    doctor = Control(
        "doctor", _("Why can't we see each other?"), opens=Page.DOCTOR, key="t", word=word
    )
    more = menu(
        _("More"),
        _watch(scene),
        _named_table(player),
        _address(laptop),
        doctor,
        menus.rules(),
        Control("replays", _("Replays"), opens=Page.REPLAYS),
        change_player(laptop),
        menus.my_animal(player),
        _forget(scene) if scene.unfinished else None,
        settings(laptop),
    )
    return Place(
        items=_tables(laptop),
        choices=[
            _play_alone(player),
            Control("learn", _("Learn"), player.start_practice, key="l"),
            replace(menus.add_phone(laptop), does=partial(_sit_with_phones, laptop), opens=None),
            submenu("more", more, "m"),
        ],
        bar=[Control("quit", _("Quit"), laptop.quit, key="q", word=N_("q: quit"))],
        shortcuts=[sound(laptop), menus.rules(), menus.my_animal(player), doctor],
    )


def _tables(laptop: AppState) -> list[Control]:
    """Best first. Each keeps its id as others come and go."""
    scene = laptop.table.scene
    found = [*map(_join, scene.listings)]
    recent = [g for g in scene.unfinished if not g.solo and time.time() - g.saved_at < RECENT]
    found += map(_resume, recent)
    if names := laptop.invitation.unfinished:
        label = _("Go on with {names}").format(names=", ".join(names))
        found.append(
            Control("resume phones", label, partial(_resume_phones, laptop), value=_("on phones"))
        )
    if not any(listing.name is None for listing in scene.listings):
        found.append(Control("open", _("Open a table"), Sit()))
    return found + [_resume(game) for game in scene.unfinished if game not in recent]


def _join(listing: Listing) -> Control:
    seats = ngettext("{count} seat", "{count} seats", listing.seats).format(count=listing.seats)
    state = _("playing") if listing.phase is Phase.PLAYING else _("open")
    name = listing.name or _("{name}'s table").format(name=listing.host)
    note = " · ".join((seats, _("locked") if listing.locked else state))
    return Control(f"join {listing.id}", name, Sit(table_id=listing.id), value=note)


def _resume(game: Unfinished) -> Control:
    others = ", ".join(name for name in game.players if name != game.name)
    label = _("Go on with {names}").format(names=others)
    return Control(f"resume {game.game}", label, Resume(game.game), value=words.date(game.saved_at))


def _resume_phones(laptop: AppState) -> None:
    laptop.ask_phones(Invite(resume=True))
    laptop.player.do(Sit(spectate=True))


def _sit_with_phones(laptop: AppState) -> None:
    """Phones sit at their laptop's table, so it goes to one and shows the code there."""
    laptop.inviting = True
    laptop.ask_phones(Invite())
    laptop.player.do(Sit())


def _play_alone(player: Player) -> Control:
    reached = min(player.person.level, ladder.TOP)
    levels = numbered(
        Control(
            f"level {level}",
            _("Level {level}").format(level=level) + (" ★" if level < reached else ""),
            ladder.game_at(level),
            word=N_("s: play against bots; s 3 picks level 3"),
            faces=ladder.opponents(level, player.face),
            lit=level == reached,
        )
        for level in range(1, ladder.TOP + 1)
    )
    return submenu("play alone", menu(_("Play alone"), *levels), "s", ladder.level_name(reached))


def _watch(scene: Scene) -> Control:
    """It asks which table only if there are several."""
    label, word = _("Watch a table"), N_("w: watch a table")
    if len(scene.listings) < 2:
        return Control("watch", label, Sit(spectate=True), key="w", word=word)
    first, *others = numbered(
        replace(
            _join(each), id=f"watch {each.id}", does=Sit(table_id=each.id, spectate=True), word=word
        )
        for each in scene.listings
    )
    return submenu("watch", menu(label, replace(first, lit=True), *others), "w")


def _named_table(player: Player) -> Control:
    return Control(
        "named table",
        _("A table with a name"),
        opens=Question(_("What is your table called?")),
        word=N_("table Office: open or join the table of that name"),
        typed=lambda text: player.do(Sit(name=name_in(text))),
    )


def _address(laptop: AppState) -> Control:
    def join(text: str) -> None:
        laptop.typed_address = parse_address(text)
        laptop.change(address=text)
        laptop.player.do(Sit(address=laptop.typed_address))

    text = _("Type the address shown under Options in the other laptop's lobby")
    asks = Question(text, laptop.settings.values.address, is_address=True)
    word = N_("join 192.168.1.20: join by address")
    return Control("address", _("Type an address"), opens=asks, word=word, typed=join)


def _forget(scene: Scene) -> Control:
    def forget(game: Unfinished) -> Control:
        word = N_("forget 1: forget an unfinished game")
        row = replace(_resume(game), id=f"forget {game.game}", does=Discard(game.game), word=word)
        return asking(row, _("Forget this game for good?"), row.label)

    return submenu("forget", menu(_("Forget game"), *numbered(map(forget, scene.unfinished))), "x")
