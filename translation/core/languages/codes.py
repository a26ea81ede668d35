"""The many codes by which models, servers and CAT tools name one language."""

from collections.abc import Collection

from babel.core import get_global

#: LibreTranslate's own codes for two varieties.
_PRIVATE = {"zt": "zh-hant", "pb": "pt-br"}


def usual(language: str) -> str:
    """CLDR's code for a language that has several: `ar` for `ara`, `fil` for `tl`."""
    return str(get_global("language_aliases").get(language, language)).partition("_")[0]


def likely_subtags(language: str, region: str = "") -> list[str]:
    """Its usual script and region: `Hans` and `CN` for `zh`, but `Hant` for `zh` in `TW`."""
    likely = get_global("likely_subtags")
    return str(likely.get(f"{language}_{region}") or likely.get(language, "")).split("_")[1:]


def nearest(asked: str, offered: Collection[str]) -> str:
    """The offered code that is closest to the asked one; without any, the bare language."""
    language, script, region = _parts(asked)

    def distance(code: str) -> tuple[bool, ...]:
        _, its_script, its_region = _parts(code)
        bare = "-" not in code and code not in _PRIVATE
        return its_script != script, bare or its_region != region, not bare

    same = [code for code in offered if _parts(code)[0] == language]
    if asked in same:
        return asked
    return min(same, key=distance, default=language)


def _parts(code: str) -> tuple[str, str, str]:
    """The language, its script, and the region if one is named."""
    code = code.strip().lower().replace("_", "-")
    language, *subtags = _PRIVATE.get(code, code).split("-")
    language = usual(language)
    region = next((tag.upper() for tag in subtags if len(tag) in (2, 3)), "")
    scripts = [tag.title() for tag in subtags if len(tag) == 4] + likely_subtags(language, region)
    return language, next(iter(scripts), ""), region
