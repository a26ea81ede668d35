"""The singular and plural of an expansion."""

import re
from collections.abc import Callable
from functools import cache
from typing import Any

#: The noun that takes the ending: the last word, or the one before a preposition.
_HEAD = re.compile(r"[A-Za-z]+(?<!\bout)(?= (?:of|for|in|on|to|with|at|under|against) |$)")
#: inflect does not check a noun's number: it would make "viru" of virus and "datas" of data.
_ENDS_IN_S_BUT_SINGULAR = re.compile(r"(?:ss|us|is|\bgas|\bbias|\blens)$")
_HAS_NO_OTHER_NUMBER = re.compile(r"(?:ware|personnel|staff|people|data|media)$")
#: inflect reads these only under its classical rules, which would make "agendum" of agenda.
LATIN_PLURAL = r"(?:ind|append|matr|vert)ices|memoranda|curricula|consortia|strata|formulae|fungi"


def singular(text: str) -> str:
    """`Members of Parliament` becomes `Member of Parliament`."""
    return _with_head(text, _singular)


def plural(text: str) -> str:
    return _with_head(text, lambda word: word if _singular(word) != word else _plural(word))


def _with_head(text: str, change: Callable[[str], str]) -> str:
    head = _HEAD.search(text)
    if not head or _HAS_NO_OTHER_NUMBER.search(word := head[0].lower()):
        return text
    # inflect takes a capitalised word for a name ("Partys"), so the case is put back afterwards.
    changed = change(word)
    cased = (old if old.lower() == new else new for old, new in zip(head[0], changed, strict=False))
    return text[: head.start()] + "".join(cased) + changed[len(word) :] + text[head.end() :]


def _singular(word: str) -> str:
    if _ENDS_IN_S_BUT_SINGULAR.search(word):
        return word
    return _rules(ancient=bool(re.fullmatch(LATIN_PLURAL, word))).singular_noun(word) or word


def _plural(word: str) -> str:
    return str(_rules().plural_noun(word))


@cache
def _rules(*, ancient: bool = False) -> Any:
    # Importing it takes over a second, which most commands need not wait for.
    import inflect

    rules = inflect.engine()
    rules.classical(persons=True, ancient=ancient)
    return rules
