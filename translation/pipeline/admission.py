"""Refusing, with a reason, what cannot be translated."""

import gc
import re
from dataclasses import replace
from functools import cache

from django.conf import settings
from py3langid.langid import MODEL_FILE, LanguageIdentifier

from expansion.core.text.lexicon import usage
from expansion.core.text.words import TOOL_WORDS
from expansion.glossary.expanding import expander, glossary_names
from translation import documents
from translation.core import selectors, style
from translation.core.options import Options
from translation.engines import registry
from translation.models.preferences import Preferences

SAMPLE = 3000
WORD = re.compile(r"[^\W\d_]+")
LAST_LATIN_LETTER = "\u024f"
#: English prose has far more tool words than this; other languages share a few ("a", "in").
ENGLISH_SHARE = 0.2
#: Of 2,000 tuning sentences, no English one had under 0.09 and 99% of French ones had under 0.001.
UNLIKELY = 0.003


class Refused(ValueError):
    """The message tells the user what is wrong and what to do."""


def settle(options: Options) -> Options:
    """The options with their defaults filled in."""
    try:
        offer = registry.resolve(options.engine, options.language)
    except ValueError as error:
        raise Refused(str(error)) from error
    if offer.remote and options.confidential:
        raise Refused(
            f"A confidential text stays on this machine, and {offer.label} would send it away. "
            "Choose another engine."
        )
    options = replace(options, style=options.style or Preferences.get_solo().style)
    check_glossary(options.glossary)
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


def check_glossary(name: str) -> None:
    if name and name not in (known := glossary_names()):
        raise Refused(
            f"There is no glossary named “{name}”. There is: {', '.join(known) or 'none'}."
        )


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


def could_be_english(text: str) -> bool:
    """Errs towards yes: names, headlines and abbreviations say little about a language."""
    text = _sample(text)
    words = WORD.findall(text)
    letters = "".join(words)
    if sum(letter > LAST_LATIN_LETTER for letter in letters) > len(letters) / 2:
        return False
    # Capitals mark names, which belong to any language, unless all of a long text is in them.
    shouted = letters.isupper() and len(words) >= 6
    ordinary = [word.lower() for word in words if word[1:] and (shouted or word.islower())]
    if len(ordinary) < 2:
        return True
    odds = guess_language(text)
    english = sum(len(word) > 2 and word in TOOL_WORDS["en"] for word in ordinary)
    if english >= ENGLISH_SHARE * len(ordinary):
        return True
    # A short text gives weak odds, so they count only with words that English does not have.
    strange = sum(not usage(word).is_common_word for word in ordinary) >= len(ordinary) / 2
    return odds["en"] > (max(odds.values()) / 3 if strange and ordinary[2:] else UNLIKELY)


def guess_language(text: str) -> dict[str, float]:
    """Each language's probability, the likeliest first."""
    return {code: float(odds) for code, odds in _identifier().rank(_sample(text).lower())}


def _sample(text: str) -> str:
    """From all over a long text, whose title page or summary may be in another language."""
    if len(text) <= SAMPLE:
        return text
    return " ".join(text[at : at + SAMPLE // 10] for at in range(0, len(text), len(text) // 10))


@cache
def _identifier() -> LanguageIdentifier:
    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)


def warm() -> None:
    """Load what a web process needs, so that its first user does not wait."""
    expander().warm()
    _identifier()
    # Else every full collection walks the models' objects, in the middle of somebody's typing.
    gc.freeze()
