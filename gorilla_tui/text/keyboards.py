"""Maps a typed character to the key that was pressed, on Latin, Cyrillic or Greek keyboards."""

import unicodedata

# Maps each letter of the usual Russian, Ukrainian and Greek layouts to the QWERTY letter that is on
# the same key.
_ON_THE_SAME_KEY = str.maketrans(
    "йцукенгшщзфывапролдячсмить" + "і" + "ςερτυθιοπασδφγηξκλζχψωβνμ",
    "qwertyuiopasdfghjklzxcvbnm" + "s" + "wertyuiopasdfghjklzxcvbnm",
)
# A French keyboard types digits only with Shift. This maps what the same keys type without Shift.
# Belgian and Mac keyboards have "§" on the 6, and "!" on the 8.
_UNSHIFTED_DIGITS = dict(zip("&é\"'(-è_çà" + "§!", "1234567890" + "68", strict=True))


def key_for(character: str) -> str | None:
    """Return the key that types `character`: "space", a to z, a French keyboard's digit or None."""
    if unicodedata.category(character) == "Zs":
        return "space"
    letter = on_latin_keys(character)
    if letter in _UNSHIFTED_DIGITS:
        return _UNSHIFTED_DIGITS[letter]
    return letter if len(letter) == 1 and "a" <= letter <= "z" else None


def on_latin_keys(text: str) -> str:
    # NFKC turns the full-width letters of an East Asian input method into ordinary letters.
    plain = unicodedata.normalize("NFKC", text)
    return plain.lower().translate(_ON_THE_SAME_KEY)


def is_non_latin_letter(character: str) -> bool:
    """Whether `character` is a letter or a combining mark of a script other than Latin."""
    is_letter = unicodedata.category(character)[0] in "LM"
    return is_letter and not unicodedata.name(character, "").startswith("LATIN")
