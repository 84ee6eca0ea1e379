"""This laptop's settings, in a TOML file that a person may edit."""

import os
import re
import tomllib
from collections.abc import Container
from difflib import get_close_matches
from enum import StrEnum
from ipaddress import IPv4Network
from pathlib import Path
from typing import Any
from unicodedata import normalize

from msgspec import Struct, json
from msgspec.structs import asdict, replace
from platformdirs import user_config_path

from engine.cards import Figure
from gorilla_tui.art import Look
from gorilla_tui.storage.disk import replace_atomically, with_retries
from gorilla_tui.text.language import N_, _, languages
from net.model.faces import FACES
from net.model.names import clean

VERSION = 1
AUTO = "auto"
# French and East Asian keyboards type spaces and letters that only look like TOML's.
_UNQUOTED = re.compile(r"""^[^"'#\n]+|[^\S\n]+$""", re.MULTILINE)
# TOML allows only `true` and `false`, but people also type `True` and `FALSE`.
_SWITCH = re.compile(r"^([ \t]*[\w-]+[ \t]*=[ \t]*)(true|false)\b", re.IGNORECASE | re.MULTILINE)
_SETTING = r"\s*(?P<key>[\w-]+)\s*(=|:|\s)\s*(?P<value>.*?)\s*(\s#.*)?"
_QUOTES = "\"'“”‘’«» \u00a0"

_Problem = tuple[str, dict[str, object]]
_Values = dict[str, Any]
_TOO_LONG = N_("{file} is left alone: line {number} is too long, or has too many brackets.")
_MISPLACED = N_("{file}: {key} is ignored under {place}. Put it above the first [[people]].")
_NOT_PERSONAL = N_("{file}: {key} is ignored under {place}. Try {known}.")
_UNREADABLE = N_("{file} can't be read, and is left alone: {error}")
_TWICE = N_("{file} sets {key} twice, and is left alone.")
_WRONG = N_("{key} = {value} is wrong (use {allowed}). {file} is left alone.")


class Theme(StrEnum):
    DARK = "dark"
    LIGHT = "light"


class Person(Struct, frozen=True, kw_only=True):
    """A profile: of one of those who share this laptop, or of a visitor in a browser."""

    name: str = ""
    child: bool = False
    face: Figure | None = None
    level: int = 1  # on the ladder
    language: str | None = None  # None follows the system or the browser


class Settings(Person, frozen=True, kw_only=True):
    """Those of whoever played last, and the laptop's."""

    animation: bool = True
    sound: bool = True
    volume: int = 80
    bell: bool = False
    look: Look | None = None  # None follows the terminal, as for the theme
    theme: Theme | None = None
    address: str = ""  # the last one typed
    phones_on: str = ""  # the network on which phones are let in whenever the app runs
    people: tuple[Person, ...] = ()  # the others, whoever is next first

    @property
    def person(self) -> Person:
        return Person(**{key: getattr(self, key) for key in _PERSONAL})

    @property
    def everyone(self) -> dict[str, Person]:
        people = {person.name: person for person in self.people} | {self.name: self.person}
        return {name: person for name, person in people.items() if name}


_PERSONAL = Person.__struct_fields__
# A `language` added at the end of the file is meant for the laptop, so a person's has its own key.
_UNDER_PEOPLE = {"speaks" if field == "language" else field: field for field in _PERSONAL}
_DEFAULTS = asdict(Settings()) | {"version": VERSION}


def choices() -> dict[str, list[str]]:
    """The settings that take one of a few words, or "auto"."""
    return {"language": languages(), "look": list(Look), "theme": list(Theme), "face": list(FACES)}


class SettingsFile:
    """A file with a fault is never written: its good values apply, and changes last until exit."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or user_config_path("gorilla-tui", appauthor=False) / "settings.toml"
        # Translated only when read: the language is not known until this file has been.
        self._faults: list[_Problem] = []
        self._ignored: list[_Problem] = []  # these do not keep the file from being written
        self.values = self._parse(self._read())

    @property
    def problems(self) -> list[str]:
        problems = self._faults + self._ignored
        return [_(text).format(file=self.path, **details) for text, details in problems]

    def change(self, **changes: object) -> None:
        self.values = replace(self.values, **changes)
        if self._faults:
            return
        # Read again: a person, or another copy of the app, may have changed it meanwhile.
        text = self._read()
        self._parse(text)
        if not self._faults:
            try:
                self._write(text, changes)
            except (OSError, ValueError, RecursionError) as error:  # tomlkit nests less deep
                fault = N_("Settings can't be saved in {file}: {error}")
                self._note(fault, error=getattr(error, "strerror", error))

    def keep(self, person: Person, playing: bool = False) -> None:
        """With `playing`, the next launch starts as them."""
        stored = self._latest()
        if playing or person.name == stored.name:
            others = tuple(p for name, p in stored.everyone.items() if name != person.name)
            self.change(**asdict(person), people=others)
        else:
            others = tuple((stored.everyone | {person.name: person}).values())
            self.change(people=tuple(p for p in others if p.name != stored.name))

    def forget(self, name: str) -> None:
        stored = self._latest()
        last = asdict(Person(language=stored.language)) if name == stored.name else {}
        self.change(**last, people=tuple(p for p in stored.people if p.name != name))

    def _latest(self) -> Settings:
        """Another copy of the app may have added someone."""
        stored = self.values if self._faults else self._parse(self._read())
        return self.values if self._faults else stored

    def _note(self, fault: str, **details: object) -> None:
        self._faults.append((fault, details))

    def _read(self) -> str:
        try:
            text = with_retries(lambda: self.path.read_text(encoding="utf-8-sig"))
        except (FileNotFoundError, NotADirectoryError):
            return ""
        except OSError as error:
            self._note(_UNREADABLE, error=error.strerror)
            return ""
        except UnicodeDecodeError:
            self._note(N_("{file} is left alone: save it as UTF-8."))
            return ""
        text = _UNQUOTED.sub(lambda found: normalize("NFKC", found[0]), text)
        return _SWITCH.sub(lambda found: found[1] + found[2].lower(), text)

    def _parse(self, text: str) -> Settings:
        try:
            written = tomllib.loads(text)
        except tomllib.TOMLDecodeError as error:
            self._faults.append(_syntax_fault(text, str(error)))
            return Settings()
        except (RecursionError, ValueError):  # brackets without end, or a number without end
            lines = text.split("\n")
            self._note(_TOO_LONG, number=1 + lines.index(max(lines, key=len)))
            return Settings()
        self._ignored = [_unknown(k, v) for k, v in written.items() if k.lower() not in _DEFAULTS]
        values = self._values(written, _DEFAULTS)
        people = self._people(values.pop("people", []), values)
        if values.pop("version", VERSION) != VERSION:
            self._note(N_("{file} is from a newer gorilla-tui, and is left alone."))
            self._ignored = []
        return replace(Settings(), **values, people=people)

    def _values(self, written: dict[str, Any], known: Container[str], at: str = "") -> _Values:
        """The good ones. `at` names the person whose they are, for any fault."""
        values: _Values = {}
        for spelling, value in written.items():
            if (key := spelling.lower()) in values:
                self._note(_TWICE, key=at + key)
            elif key in known:
                try:
                    values[key] = _understood(key, value)
                except ValueError as allowed:
                    self._note(_WRONG, key=at + spelling, value=_shown(value), allowed=allowed)
        return values

    def _people(self, entries: list[_Values], above: _Values) -> tuple[Person, ...]:
        people: dict[str, Person] = {}
        for number, entry in enumerate(entries, 1):
            place = f"[[people]] {number}"
            own = self._values(entry, _UNDER_PEOPLE, f"{place}: ")
            own.setdefault("speaks", above.get("language"))
            person = Person(**{_UNDER_PEOPLE[key]: value for key, value in own.items()})
            for key in (key for key in entry if key.lower() not in _UNDER_PEOPLE):
                line = _MISPLACED if key.lower() in _DEFAULTS else _NOT_PERSONAL
                details = {"key": key, "place": place, "known": ", ".join(_UNDER_PEOPLE)}
                self._ignored.append((line, dict(details)))
            if not person.name or person.name in people:
                self._note(
                    N_("{file} is left alone: {place} needs a name of its own."), place=place
                )
                continue
            if person.name == above.get("name"):
                line = N_("{file}: {place} is ignored, since the settings above it have that name.")
                self._ignored.append((line, {"place": place}))
            people[person.name] = person
        return tuple(people.values())

    def _write(self, text: str, changes: dict[str, object]) -> None:
        import tomlkit
        from tomlkit.items import Table

        document = tomlkit.parse(text)
        spellings = {key.lower(): key for key in document}
        for key, value in ({"version": VERSION} | asdict(self.values)).items():
            if key != "people" and (key in changes or key not in spellings):
                document[spellings.get(key, key)] = _plain(value)
        if "people" in changes:
            entries = document.pop(spellings.get("people", "people"), ())
            before = {clean(_spelt(entry).get("name", "")): entry for entry in entries}
            for person in self.values.people:
                table = before.get(person.name, {})
                # One that was written as { name = "Zoé" } cannot go under a heading as it is.
                table = table if isinstance(table, Table) else dict(table)
                spellings = {key.lower(): key for key in table}
                for key, field in _UNDER_PEOPLE.items():
                    table[spellings.get(key, key)] = _plain(getattr(person, field))
                document.setdefault("people", tomlkit.aot()).append(table)
        target = self.path.resolve()  # the file may be a link into someone's dotfiles
        target.parent.mkdir(parents=True, exist_ok=True)
        draft = target.with_name(f".{target.name}.{os.getpid()}")
        try:
            draft.write_text(tomlkit.dumps(document), encoding="utf-8")
            replace_atomically(draft, target)
        finally:
            draft.unlink(missing_ok=True)


def _plain(value: object) -> int | str:
    return AUTO if value is None else value if isinstance(value, int) else str(value)


def _understood(key: str, value: object) -> Any:
    """The setting's value. Raises a ValueError that lists what it may be."""
    if key == "people":
        if not (isinstance(value, list) and all(isinstance(entry, dict) for entry in value)):
            raise ValueError("[[people]]")
        return value
    key = _UNDER_PEOPLE.get(key, key)
    if isinstance(value, list | dict) or (isinstance(value, int) and value.bit_length() > 64):
        value = None  # No setting takes these, and they may be too deep or too long to print.
    word, default = normalize("NFKC", str(value)).strip().lower(), _DEFAULTS[key]
    if allowed := choices().get(key):
        if word not in (AUTO, *allowed):
            raise ValueError(", ".join((AUTO, *allowed)))
        return next((choice for choice in allowed if choice == word), None)
    if isinstance(default, bool):
        if word not in ("true", "false"):
            raise ValueError("true, false")
        return word == "true"
    if isinstance(default, int):
        if not word.isdecimal() or int(word[:9]) not in range(0 if key == "volume" else 1, 101):
            raise ValueError({"volume": "0…100", "level": "1, 2, 3…"}.get(key, VERSION))
        return int(word)
    if not isinstance(value, str):
        raise ValueError('"…"')
    if key == "phones_on" and word:
        try:
            return str(IPv4Network(word, strict=False))
        except ValueError:
            raise ValueError('"", "192.168.1.0/24"') from None
    return clean(value) if key == "name" else value.strip()


def _spelt(entry: _Values) -> _Values:
    return {key.lower(): value for key, value in entry.items()}


def _shown(value: object) -> str:
    """Much as it was written, and short."""
    if isinstance(value, list | dict):
        return "[…]" if isinstance(value, list) else "{…}"
    if isinstance(value, int) and value.bit_length() > 64:
        return "…"
    text = json.encode(value).decode() if isinstance(value, str | bool) else f"{value}"
    return text if len(text) <= 40 else text[:39] + "…"


def _unknown(key: str, value: object) -> _Problem:
    section = value[0] if isinstance(value, list) and value else value
    if isinstance(section, dict):
        line = N_("{file}: all under [{heading}] is ignored ({keys}). Put settings above it.")
        return line, {"heading": key, "keys": ", ".join(section)}
    guesses = get_close_matches(key.lower(), _DEFAULTS, n=1) or asdict(Settings())
    line = N_("{file}: {key} is not a setting, and is ignored. Try {known}.")
    return line, {"key": key, "known": ", ".join(guesses)}


def _syntax_fault(text: str, error: str) -> _Problem:
    """tomllib says where it gave up, but not what to write instead."""
    lines = text.rstrip().split("\n")
    number = int(place[1]) if (place := re.search(r"at line (\d+)", error)) else len(lines)
    line = lines[min(number, len(lines)) - 1]
    setting = re.fullmatch(_SETTING, line)
    if not setting or (key := setting["key"].lower()) not in _DEFAULTS:
        return _UNREADABLE, {"error": f"{error}: {line[:40]!r}"}
    if error.startswith("Cannot overwrite"):
        return _TWICE, {"key": key}
    value = setting["value"].strip(_QUOTES)
    try:
        meant = _understood(key, value)
    except ValueError as allowed:
        return _WRONG, {"key": key, "value": _shown(value), "allowed": allowed}
    right = json.encode(meant if isinstance(meant, int) else value).decode()
    if isinstance(meant, int) or right == setting["value"]:
        fault = N_("{file} is left alone: line {number} should read {key} = {right}")
    else:
        fault = N_("{file} is left alone: line {number} needs plain quotes, as in {key} = {right}")
    return fault, {"number": number, "key": key, "right": right}
