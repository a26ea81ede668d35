"""Telling what language a text is in."""

import re
from functools import cache

from py3langid.langid import MODEL_FILE, LanguageIdentifier

from expansion.core.text.lexicon import usage
from expansion.core.text.words import TOOL_WORDS

SAMPLE = 3000
WORD = re.compile(r"[^\W\d_]+")
#: Three words or more with only spaces between them. A list has commas or line breaks.
PHRASE = re.compile(r"[^\W\d_]+(?:[ '’-]+[^\W\d_]+){2,}")
#: English prose has far more tool words than this; other languages share a few ("a", "in").
ENGLISH_SHARE = 0.2
#: Of 2,000 tuning sentences, no English one had under 0.09 and 99% of French ones had under 0.001.
UNLIKELY = 0.003


def could_be_english(text: str) -> bool:
    """Errs towards yes: names, headlines and abbreviations say little about a language."""
    text = _sample(text)
    words = WORD.findall(text)
    letters = "".join(words)
    # Another script, or one that was read in the wrong encoding and came out as accents.
    if sum(not letter.isascii() for letter in letters) > len(letters) / 2:
        return False
    # Capitals mark names, which belong to any language, unless all of a long text is in them.
    shouted = _shouted_words(text) if letters.isupper() and len(words) >= 6 else []
    ordinary = [word.lower() for word in shouted or filter(str.islower, words) if word[1:]]
    if len(ordinary) < 2:
        return True
    odds = guess_language(text)
    english = sum(len(word) > 2 and word in TOOL_WORDS["en"] for word in ordinary)
    if english >= ENGLISH_SHARE * len(ordinary):
        return True
    # A short text gives weak odds, so they count only with words that English does not have.
    strange = sum(not usage(word).is_common_word for word in ordinary) >= len(ordinary) / 2
    return odds["en"] > (max(odds.values()) / 3 if strange and ordinary[2:] else UNLIKELY)


def _shouted_words(text: str) -> list[str]:
    """The words of a text in capitals, or none if it is mostly a row of abbreviations."""
    words = WORD.findall(" ".join(PHRASE.findall(text)))
    shortened = sum(usage(w).upper_share > 0.5 or not re.search("[AEIOUY]", w) for w in words)
    return words if 2 * shortened < len(words) else []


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
