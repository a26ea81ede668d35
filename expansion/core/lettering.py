"""Whether a term can be meant: it is in its language's alphabet, and no letter was lost."""

from collections.abc import Collection
from functools import cache

import regex
from babel import Locale
from babel.core import get_global

from expansion.core.glossary import key

#: Alphabets that are checked. Chinese and Japanese mix several, and are not.
_SCRIPTS = frozenset({"Latn", "Arab", "Cyrl", "Grek", "Hebr", "Deva", "Thai"})
_LOST = regex.compile(r"\?\?|\ufffd")


@cache
def script(language: str) -> str:
    """The ISO 15924 code of the language's alphabet, such as `Arab`."""
    return str(get_global("likely_subtags").get(language, "en_Latn_US")).split("_")[1]


def looks_short(text: str) -> bool:
    return " " not in text and sum(map(str.isupper, text)) >= 2


def is_in_alphabet(text: str, language: str) -> bool:
    own = script(language)
    letters = regex.findall(r"\p{L}", text)
    if own not in _SCRIPTS or not letters:
        return True
    found = len(regex.findall(rf"\p{{Script={own}}}", "".join(letters)))
    # Arabic terms often hold a Latin name, and French ones hardly ever an Arabic word.
    return 2 * found >= len(letters) if own == "Latn" else bool(found)


def term_fault(term: str, language: str, english: Collection[str] = ()) -> str:
    """Why it cannot be meant; empty if it can. One that repeats the `english` stays in English."""
    if _LOST.search(term):
        return f"“{term[:40]}” has lost letters, which show as question marks."
    stays = term.casefold() in map(str.casefold, english) or looks_short(term)
    if stays or is_in_alphabet(term, language):
        return ""
    name = Locale("en").languages.get(language, language)
    return f"“{term[:40]}” is not in the {name} alphabet."


def only_repeats(abbreviation: str, wording: str) -> bool:
    """`VVK`, `v.v.k.`, `VVKs` and `the VVK` do not say what VVK stands for."""
    return key(regex.sub(r"^(?i:the|an?) |(?<=[A-Z])['’]?s$", "", wording.strip())) == key(
        abbreviation
    )
