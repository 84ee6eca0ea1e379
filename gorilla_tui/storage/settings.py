"""Reads and writes this laptop's settings, in a TOML file that a person may edit."""

import os
import re
import tomllib
from collections.abc import Callable, Container
from difflib import get_close_matches
from enum import StrEnum
from ipaddress import IPv4Network
from pathlib import Path
from threading import RLock
from typing import Any
from unicodedata import normalize

from msgspec import json
from msgspec.structs import asdict, replace
from platformdirs import user_config_path

from gorilla_tui.art import Look
from gorilla_tui.storage.disk import replace_atomically, with_retries
from gorilla_tui.storage.person import Profile
from gorilla_tui.storage.trouble import FailedWrites
from gorilla_tui.text.language import N_, _, languages
from net.model.faces import FACES
from net.model.names import clean

VERSION = 1
AUTO = "auto"
# French and East Asian keyboards type spaces and letters that only look like TOML's. This matches
# the text outside quotes and comments, in which such characters are normalised.
_UNQUOTED = re.compile(r"""^[^"'#\n]+|[^\S\n]+$""", re.MULTILINE)
# TOML allows only `true` and `false`, but people also type `True` and `FALSE`.
_BOOLEAN_LINE = re.compile(
    r"^([ \t]*[\w-]+[ \t]*=[ \t]*)(true|false)\b", re.IGNORECASE | re.MULTILINE
)
_SETTING_LINE = r"\s*(?P<key>[\w-]+)\s*(=|:|\s)\s*(?P<value>.*?)\s*(\s#.*)?"
_QUOTES = "\"'“”‘’«» \u00a0"

# This is an untranslated message, and the values for its placeholders.
_Complaint = tuple[str, dict[str, object]]
_Values = dict[str, Any]
_TOO_LONG = N_("{file} is left alone: line {number} is too long, or has too many brackets.")
_MISPLACED = N_("{file}: {key} is ignored under {place}. Put it above the first [[people]].")
_NOT_PERSONAL = N_("{file}: {key} is ignored under {place}. Try {known}.")
_UNREADABLE = N_("{file} can't be read, and is left alone: {error}")
_TWICE = N_("{file} sets {key} twice, and is left alone.")
_WRONG = N_("{key} = {value} is wrong (use {allowed}). {file} is left alone.")


class Theme(StrEnum):
    """Whether the terminal app has a dark or a light background."""

    DARK = "dark"
    LIGHT = "light"


class Settings(Profile, frozen=True, kw_only=True):
    """The contents of `settings.toml`: the laptop's settings, and the last player's profile."""

    animation: bool = True
    sound: bool = True
    volume: int = 80
    bell: bool = False
    look: Look | None = None  # With None, the look is chosen to suit the terminal. So is the theme.
    theme: Theme | None = None
    address: str = ""  # The address of a table that was typed last.
    phones_on: str = ""  # On this network, phones are let in whenever the app runs.
    # The other people who share this laptop.
    people: tuple[Profile, ...] = ()

    @property
    def everyone(self) -> dict[str, Profile]:
        people = {person.name: person for person in self.people} | {self.name: self.profile}
        return {name: person for name, person in people.items() if name}


_PERSONAL = Profile.__struct_fields__
# This maps each key under [[people]] to its field of `Profile`. A `language` line that someone adds
# at the end of the file is meant for the laptop, so a person's language has the key `speaks`.
_UNDER_PEOPLE = {"speaks" if field == "language" else field: field for field in _PERSONAL}
_DEFAULTS = asdict(Settings()) | {"version": VERSION}


def choices() -> dict[str, list[str]]:
    """The words that each of these settings may be set to. Each may also be "auto"."""
    return {"language": languages(), "look": list(Look), "theme": list(Theme), "face": list(FACES)}


class SettingsFile:
    """The file `settings.toml`, with its values and any mistakes that were found in it.

    A file with a fault is never written. Its valid values still apply, and changes last until the
    app exits. A change that the disk refuses is tried again until the disk takes it.
    """

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or user_config_path("gorilla-tui", appauthor=False) / "settings.toml"
        # Messages are translated only when they are shown, since this file sets the language.
        self._faults: list[_Complaint] = []
        # Unlike a fault, an ignored key does not stop the file being written.
        self._ignored: list[_Complaint] = []
        self.values = self._in_file = self._parse(self._read())
        self.failed_writes = FailedWrites()
        self._unsaved: set[str] = set()  # The keys whose new values are not in the file yet.
        self._when_saved: Callable[[], object] | None = None
        self.in_use = RLock()  # A failed write is tried again on another thread.

    @property
    def problems(self) -> list[str]:
        problems = self._faults + self._ignored
        return [_(text).format(file=self.path, **details) for text, details in problems]

    @property
    def has_faults(self) -> bool:
        return bool(self._faults)

    @property
    def is_saved(self) -> bool:
        return not self._unsaved

    def change(self, **changes: object) -> None:
        with self.in_use:
            self.values = replace(self.values, **changes)
            self._unsaved |= changes.keys()
            self._save()

    def when_saved(self, then: Callable[[], object]) -> None:
        """Call `then` once every change is in the file. It replaces any call that still waits."""
        with self.in_use:
            self._when_saved = then
            self._call_back_if_saved()

    def latest(self) -> Settings:
        """The settings in the file now, since a person or another copy may have changed it.

        If the file has a fault, these are the settings that were last read from it.
        """
        with self.in_use:
            if not self._faults:
                stored = self._parse(self._read())
                self._in_file = self._in_file if self._faults else stored
            return self._in_file

    def _save(self) -> None:
        with self.in_use, self.failed_writes.trying(self._save):
            if self._faults:
                return
            # The file is read again, since a person or another copy of the app may have changed it.
            text = self._read()
            self._parse(text)
            if self._faults:
                return
            try:
                self._write(text, self._unsaved)
            # tomlkit raises RecursionError at a smaller depth of brackets than tomllib does.
            except (ValueError, RecursionError) as error:
                self._note(N_("Settings can't be saved in {file}: {error}"), error=error)
                return
            self._unsaved.clear()
            self.latest()
            self._call_back_if_saved()

    def _call_back_if_saved(self) -> None:
        if self.is_saved and (then := self._when_saved):
            self._when_saved = None
            then()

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
        return _BOOLEAN_LINE.sub(lambda found: found[1] + found[2].lower(), text)

    def _parse(self, text: str) -> Settings:
        try:
            written = tomllib.loads(text)
        except tomllib.TOMLDecodeError as error:
            self._faults.append(_syntax_fault(text, str(error)))
            return Settings()
        except (RecursionError, ValueError):  # The brackets are too deep, or a number is too long.
            lines = text.split("\n")
            self._note(_TOO_LONG, number=1 + lines.index(max(lines, key=len)))
            return Settings()
        self._ignored = [
            _unknown_key(k, v) for k, v in written.items() if k.lower() not in _DEFAULTS
        ]
        values = self._valid_values(written, _DEFAULTS)
        people = self._people(values.pop("people", []), values)
        if values.pop("version", VERSION) != VERSION:
            self._note(N_("{file} is from a newer gorilla-tui, and is left alone."))
            self._ignored = []
        return replace(Settings(), **values, people=people)

    def _valid_values(
        self, written: dict[str, Any], known: Container[str], prefix: str = ""
    ) -> _Values:
        """The valid values of the `known` keys. Each other value of those keys is noted as a fault.

        `prefix` is put before the key in a fault's message, to say whose value it is.
        """
        values: _Values = {}
        for spelling, value in written.items():
            if (key := spelling.lower()) in values:
                self._note(_TWICE, key=prefix + key)
            elif key in known:
                try:
                    values[key] = _parsed_value(key, value)
                except ValueError as allowed:
                    self._note(_WRONG, key=prefix + spelling, value=_shown(value), allowed=allowed)
        return values

    def _people(self, entries: list[_Values], above: _Values) -> tuple[Profile, ...]:
        """The people under the [[people]] headings. `above` holds the settings above them."""
        people: dict[str, Profile] = {}
        for number, entry in enumerate(entries, 1):
            heading = f"[[people]] {number}"
            own = self._valid_values(entry, _UNDER_PEOPLE, f"{heading}: ")
            own.setdefault("speaks", above.get("language"))
            person = Profile(**{_UNDER_PEOPLE[key]: value for key, value in own.items()})
            for key in (key for key in entry if key.lower() not in _UNDER_PEOPLE):
                line = _MISPLACED if key.lower() in _DEFAULTS else _NOT_PERSONAL
                details = {"key": key, "place": heading, "known": ", ".join(_UNDER_PEOPLE)}
                self._ignored.append((line, dict(details)))
            if not person.name or person.name in people:
                line = N_("{file} is left alone: {place} needs a name of its own.")
                self._note(line, place=heading)
                continue
            if person.name == above.get("name"):
                line = N_("{file}: {place} is ignored, since the settings above it have that name.")
                self._ignored.append((line, {"place": heading}))
            people[person.name] = person
        return tuple(people.values())

    def _write(self, text: str, changes: Container[str]) -> None:
        """Write the changes into the file's `text`, keeping its comments and spellings."""
        import tomlkit
        from tomlkit.items import Table

        document = tomlkit.parse(text)
        spellings = {key.lower(): key for key in document}
        for key, value in ({"version": VERSION} | asdict(self.values)).items():
            if key != "people" and (key in changes or key not in spellings):
                document[spellings.get(key, key)] = _toml_value(value)
        if "people" in changes:
            entries = document.pop(spellings.get("people", "people"), ())
            before = {clean(_lowercased(entry).get("name", "")): entry for entry in entries}
            for person in self.values.people:
                table = before.get(person.name, {})
                # An inline table, such as { name = "Zoé" }, cannot go under a heading as it is.
                table = table if isinstance(table, Table) else dict(table)
                spellings = {key.lower(): key for key in table}
                for key, field in _UNDER_PEOPLE.items():
                    table[spellings.get(key, key)] = _toml_value(getattr(person, field))
                document.setdefault("people", tomlkit.aot()).append(table)
        target = self.path.resolve()  # The file may be a symbolic link into someone's dotfiles.
        target.parent.mkdir(parents=True, exist_ok=True)
        draft = target.with_name(f".{target.name}.{os.getpid()}")
        try:
            draft.write_text(tomlkit.dumps(document), encoding="utf-8")
            replace_atomically(draft, target)
        finally:
            draft.unlink(missing_ok=True)


def _toml_value(value: object) -> int | str:
    return AUTO if value is None else value if isinstance(value, int) else str(value)


def _parsed_value(key: str, value: object) -> Any:
    """The value that a setting was meant to have. Raises a ValueError listing what is allowed."""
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


def _lowercased(entry: _Values) -> _Values:
    return {key.lower(): value for key, value in entry.items()}


def _shown(value: object) -> str:
    """A short form of the value for a message, which looks much as it does in the file."""
    if isinstance(value, list | dict):
        return "[…]" if isinstance(value, list) else "{…}"
    if isinstance(value, int) and value.bit_length() > 64:
        return "…"
    text = json.encode(value).decode() if isinstance(value, str | bool) else f"{value}"
    return text if len(text) <= 40 else text[:39] + "…"


def _unknown_key(key: str, value: object) -> _Complaint:
    section = value[0] if isinstance(value, list) and value else value
    if isinstance(section, dict):
        line = N_("{file}: all under [{heading}] is ignored ({keys}). Put settings above it.")
        return line, {"heading": key, "keys": ", ".join(section)}
    guesses = get_close_matches(key.lower(), _DEFAULTS, n=1) or asdict(Settings())
    line = N_("{file}: {key} is not a setting, and is ignored. Try {known}.")
    return line, {"key": key, "known": ", ".join(guesses)}


def _syntax_fault(text: str, error: str) -> _Complaint:
    """Explain a TOML syntax error. tomllib says where it gave up, but not what to write instead."""
    lines = text.rstrip().split("\n")
    number = int(found[1]) if (found := re.search(r"at line (\d+)", error)) else len(lines)
    line = lines[min(number, len(lines)) - 1]
    setting = re.fullmatch(_SETTING_LINE, line)
    if not setting or (key := setting["key"].lower()) not in _DEFAULTS:
        return _UNREADABLE, {"error": f"{error}: {line[:40]!r}"}
    if error.startswith("Cannot overwrite"):
        return _TWICE, {"key": key}
    value = setting["value"].strip(_QUOTES)
    try:
        meant = _parsed_value(key, value)
    except ValueError as allowed:
        return _WRONG, {"key": key, "value": _shown(value), "allowed": allowed}
    right = json.encode(meant if isinstance(meant, int) else value).decode()
    if isinstance(meant, int) or right == setting["value"]:
        fault = N_("{file} is left alone: line {number} should read {key} = {right}")
    else:
        fault = N_("{file} is left alone: line {number} needs plain quotes, as in {key} = {right}")
    return fault, {"number": number, "key": key, "right": right}
