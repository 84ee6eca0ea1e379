"""The controls of Who is playing, which choose, rename and forget people, on any screen."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace

from gorilla_tui.state.controls.control import (
    Control,
    ControlSet,
    TextPrompt,
    menu,
    numbered,
    submenu,
    with_confirmation,
)
from gorilla_tui.state.player import Player
from gorilla_tui.state.solo_levels import TOP_LEVEL
from gorilla_tui.storage.people import by_name
from gorilla_tui.storage.person import Person
from gorilla_tui.text.language import N_, _, pgettext
from gorilla_tui.text.typed import name_in
from net.model.names import name_key


def who_is_playing(
    player: Player,
    people: Sequence[Person],
    choose: Callable[[Person], None],
    someone_new: Control,
    forget: Callable[[Person], None],
) -> ControlSet:
    """List a picture for each of `people`, and `someone_new` after them.

    `forget` raises a `ValueError` that says why, if the person cannot be forgotten now.
    """
    people = by_name(people)
    pictures = [
        Control(
            f"become {person.id}",
            person.name,
            partial(choose, person),
            number=number,
            value=_("Level {level}").format(level=min(person.level, TOP_LEVEL)),
            faces=[person.animal],
            lit=person.id == player.person.id,
        )
        for number, person in enumerate(people, 1)
    ]
    plain_help = N_("rename 1 Ben: correct a player's name")
    rename_rows = (replace(rename(player, each), plain_help=plain_help) for each in people)
    forget_rows = (_forget(player, person, forget) for person in people)
    more = [
        submenu("rename", menu(_("Rename"), *numbered(rename_rows)), "r"),
        submenu("drop", menu(pgettext("delete a player", "Forget"), *numbered(forget_rows)), "x"),
    ]
    title = _("Who is playing?")
    return ControlSet(title=title, choices=[*pictures, someone_new], bar=more if people else [])


def rename(player: Player, person: Person) -> Control:
    """Build the control that corrects a person's name. They stay the same person."""

    def rename_to(text: str) -> None:
        name = name_in(text)
        if name_key(name) != name_key(person.name) and player.people.stored.named(name):
            raise ValueError(_("Someone else here is already called {name}.").format(name=name))
        player.rename(person, name)

    question = TextPrompt(_("What should {name} be called?").format(name=person.name), person.name)
    id, faces = f"rename {person.id}", [person.animal]
    return Control(id, person.name, opens=question, typed=rename_to, faces=faces)


def own_name(player: Player) -> Control | None:
    """Build the row of a settings menu that corrects the player's own name."""
    control = replace(rename(player, player.person), id="name", label=_("Name"), faces=())
    return replace(control, value=player.name, keeps_menu_open=True) if player.name else None


def _forget(player: Player, person: Person, forget: Callable[[Person], None]) -> Control:
    def forget_or_say_why() -> None:
        try:
            forget(person)
        except ValueError as reason:
            player.table.refuse(str(reason), player.clock())

    control = Control(
        f"drop {person.id}",
        person.name,
        forget_or_say_why,
        plain_help=N_("drop 1: forget a player of this laptop"),
        faces=[person.animal],
    )
    text = _("Their level, record, games alone and standings will be gone for good.")
    return with_confirmation(control, _("Forget {name}?").format(name=person.name), text)
