"""Target languages. Arabic and French have a grammar; any other gets plain insertion."""

from functools import lru_cache

from babel import Locale, UnknownLocaleError
from babel.core import get_global

from translation.core.languages.arabic import Arabic
from translation.core.languages.base import Language, Phrase
from translation.core.languages.french import French

__all__ = ["Language", "Phrase", "get"]

_GRAMMARS = {"ar": Arabic("ar", "Arabic", rtl=True, latin=False), "fr": French("fr", "French")}


@lru_cache(maxsize=512)
def get(code: str) -> Language:
    """The language with this code. One that is not in CLDR is named by its code."""
    if code in _GRAMMARS:
        return _GRAMMARS[code]
    try:
        locale = Locale.parse(code.replace("-", "_"))
    except (ValueError, UnknownLocaleError):
        return Language(code, code)
    script = locale.script or get_global("likely_subtags").get(locale.language, "Latn")
    grammar = type(_GRAMMARS.get(locale.language, Language(code, code)))
    return grammar(
        code, locale.english_name or code, locale.text_direction == "rtl", "Latn" in script
    )
