"""Refusing, with a reason, what cannot be translated."""

import gc
import re
from dataclasses import replace

from django.conf import settings

from expansion.core.lettering import only_repeats
from expansion.glossary.expanding import expander, named
from translation import documents
from translation.core import selectors, style
from translation.core.options import Options
from translation.engines import registry
from translation.models.preferences import Preferences
from translation.pipeline.language_guess import could_be_english, guess_language

MOST_GLOSSARIES = 5


class Refused(ValueError):
    """The message tells the user what is wrong and what to do."""


def settle(options: Options) -> Options:
    """The options with their defaults filled in."""
    try:
        offer = registry.resolve(options.engine, options.language)
    except ValueError as error:
        raise Refused(str(error)) from error
    if offer.remote and options.confidential:
        same = (other for other in registry.offers() if other.language == offer.language)
        here = ", ".join(other.name for other in same if not other.remote)
        raise Refused(
            f"A confidential text stays on this machine, and {offer.label} may send it away. "
            + (f"Choose another engine: {here}." if here else "No other engine has this language.")
        )
    options = replace(options, style=options.style or Preferences.get_solo().style)
    options = with_glossaries(options)
    try:
        expander().expand("", ranker=options.ranker)
    except ValueError as error:
        raise Refused(str(error)) from error
    for what, name, known in (
        ("selector", options.selector, selectors.NAMES),
        ("style", options.style, style.NAMES),
    ):
        if name not in known:
            raise Refused(f"There is no {what} named “{name}”. Choose: {', '.join(known)}.")
    return replace(options, engine=offer.name)


def with_glossaries(options: Options) -> Options:
    """The options with each glossary's name spelled as it is stored."""
    if len(options.glossaries) > MOST_GLOSSARIES:
        raise Refused(f"A job can name up to {MOST_GLOSSARIES} glossaries.")
    try:
        return replace(options, glossary="|".join(named(options.glossaries)))
    except ValueError as error:
        raise Refused(str(error)) from error


def check_expansion(abbreviation: str, wording: str) -> None:
    if not any(map(str.isalnum, wording)) or only_repeats(abbreviation, wording):
        raise Refused(f"Type the words that {abbreviation} stands for.")


def read_document(data: bytes, name: str) -> documents.Document:
    try:
        document = documents.read(data, name)
    except documents.DocumentError as error:
        raise Refused(str(error)) from error
    check_content(document.text)
    return document


def check_characters(text: str) -> None:
    if re.search("[\0\ud800-\udfff]", text):
        raise Refused("The text holds a null or half a character, so it is probably not text.")


def check_size(text: str) -> None:
    if len(text) > settings.MAX_TEXT_CHARACTERS:
        raise Refused(
            f"This text has {len(text):,} characters, and the limit is "
            f"{settings.MAX_TEXT_CHARACTERS:,}. Split it, or translate it as a file."
        )


def check_content(text: str) -> None:
    if not text.strip():
        raise Refused("There is nothing to translate: the text is empty.")
    check_characters(text)
    if not could_be_english(text):
        raise Refused("This does not look like English, and ICE-TEA translates only from English.")


def warm() -> None:
    """Load what a web process needs, so that its first user does not wait."""
    expander().warm()
    guess_language("")
    # Else every full collection walks the models' objects, in the middle of somebody's typing.
    gc.freeze()
