"""Lists the strings that each language lacks: `python -m tests.catalogues [TAG ...]`."""

import argparse
import sys

import polib
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_dir

from gorilla_tui.text import cards
from gorilla_tui.text.catalogues import LOCALES
from gorilla_tui.text.language import languages

KEYWORDS = DEFAULT_KEYWORDS | {"NP_": ((1, "c"), 2)}
WIDTH = 100


def template():
    """Every string of the source, untranslated."""
    found = extract_from_dir(
        LOCALES.parents[1],
        keywords=KEYWORDS,
        comment_tags=["Translators:"],
        strip_comment_tags=True,
    )
    entries = {key: polib.POEntry(msgctxt=key[0], msgid=key[1]) for key in cards.messages()}
    for file, line, text, comments, context in found:
        one, several = (text, "") if isinstance(text, str) else text[:2]
        entry = polib.POEntry(msgctxt=context, msgid=one, msgid_plural=several)
        entry = entries.setdefault((context, one), entry)
        entry.comment = entry.comment or " ".join(comments)
        entry.occurrences.append((f"gorilla_tui/{file}", line))
    return entries


def catalogue(language):
    return polib.pofile(str(LOCALES / f"{language}.po"), wrapwidth=WIDTH)


def key(entry):
    return entry.msgctxt, entry.msgid


def lacking(language, wanted):
    translated = {*map(key, catalogue(language).translated_entries())}
    return [entry for each, entry in wanted.items() if each not in translated]


def update(language, wanted):
    """Add what is missing with an empty translation, and drop what the source no longer has."""
    file = catalogue(language)
    known, entries = {key(entry): entry for entry in file}, []
    forms = int(file.metadata["Plural-Forms"].partition("=")[2][0])
    for each, entry in wanted.items():
        blank = polib.POEntry(msgctxt=entry.msgctxt, msgid=entry.msgid)
        entries.append(kept := known.get(each, blank))
        kept.comment, kept.msgid_plural = entry.comment, entry.msgid_plural
        if entry.msgid_plural:
            kept.msgstr_plural = {n: kept.msgstr_plural.get(n, "") for n in range(forms)}
    file[:] = entries
    file.save()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tags", nargs="*", default=languages()[1:], metavar="TAG")
    parser.add_argument("--update", action="store_true", help=update.__doc__)
    arguments, wanted, is_any_lacking = parser.parse_args(), template(), False
    for language in arguments.tags:
        if language not in languages()[1:]:
            parser.error(f"there is no {LOCALES / language}.po")
        if arguments.update:
            update(language, wanted)
        for entry in lacking(language, wanted):
            is_any_lacking = True
            where = "{}:{}".format(*entry.occurrences[0]) if entry.occurrences else entry.msgctxt
            print(f"{language}: {entry.msgid!r} ({where})")
    return is_any_lacking


if __name__ == "__main__":
    sys.exit(main())
