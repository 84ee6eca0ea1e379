"""What a character means as a key, whatever layout typed it."""

import unicodedata

# Each letter of the usual Russian, Ukrainian and Greek layouts, and the Latin one on its key.
_ON_THE_SAME_KEY = str.maketrans(
    "йцукенгшщзфывапролдячсмить" + "і" + "ςερτυθιοπασδφγηξκλζχψωβνμ",
    "qwertyuiopasdfghjklzxcvbnm" + "s" + "wertyuiopasdfghjklzxcvbnm",
)


def key_for(character: str) -> str | None:
    """`space`, or a letter from a to z."""
    if unicodedata.category(character) == "Zs":
        return "space"
    letter = on_latin_keys(character)
    return letter if len(letter) == 1 and "a" <= letter <= "z" else None


def on_latin_keys(text: str) -> str:
    plain = unicodedata.normalize("NFKC", text)  # an input method types full-width letters
    return plain.lower().translate(_ON_THE_SAME_KEY)


def is_foreign(character: str) -> bool:
    """Whether it shows that the keyboard is set to a script that has none of our keys."""
    lettered = unicodedata.category(character)[0] in "LM"
    return lettered and not unicodedata.name(character, "").startswith("LATIN")
