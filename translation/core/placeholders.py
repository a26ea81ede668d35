"""The paper's out-of-vocabulary words: choosing them, and finding them in a translation."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import count

from expansion.core.analysis import Span
from translation.core.languages import Language

#: The thousands of a placeholder's number may tell the gender of what it stands for: XQZ2001.
_GENDERS = ("", "m", "f", "mp")


def choose(template: str, text: str, genders: Sequence[str]) -> list[str]:
    """A placeholder for each gender, which may be empty. The text has none of them already."""
    numbers = {gender: count(1000 * place + 1) for place, gender in enumerate(_GENDERS)}
    chosen: dict[str, None] = {}
    for wanted in genders:
        names = (template.format(n=n) for n in numbers[wanted])
        chosen[next(n for n in names if n not in chosen and not _pattern(n).search(text))] = None
    return [*chosen]


def gender(placeholder: str) -> str:
    match = re.fullmatch(r"[A-Z]+([1-3])\d{3}", placeholder)
    return _GENDERS[int(match[1])] if match else ""


def present(template: str, text: str) -> list[str]:
    """The placeholders that a source has."""
    return re.findall(re.escape(template).replace(re.escape("{n}"), r"\d+"), text)


def locate(placeholders: Sequence[str], output: str) -> list[list[Span]]:
    """Where each one stands, even with another case, spaces inside, or Arabic digits."""
    return [[Span(*m.span()) for m in _pattern(p).finditer(output)] for p in placeholders]


def without_debris(text: str, template: str, english: str, language: Language) -> str:
    """The text without pieces of placeholders, except such as the English itself has."""
    return _debris(template, language).sub(
        lambda match: match[0] if match[0] in english else "", text
    )


@lru_cache(maxsize=32)
def _debris(template: str, language: Language) -> re.Pattern[str]:
    stem = re.sub(r"\{n\}|[\W_]", "", template)
    pieces = [stem[i:j] for i in range(len(stem)) for j in range(i + 2, len(stem) + 1)]
    pieces += [language.transliterate(stem)] if stem else []
    forms = [r"[ -]?".join(map(re.escape, p)) for p in sorted(pieces, key=len, reverse=True)]
    return re.compile(
        rf"(?<![A-Za-zÀ-ÿ])(?:(?:{'|'.join(forms) or '(?!)'})[A-Z]*(?: ?\d{{1,2}})?"
        rf"|[{stem or '_'}]+\d{{1,2}}|(?i:{stem or '(?!)'})\d*)(?![a-zà-ÿ\d])"
    )


@lru_cache(maxsize=256)
def _pattern(placeholder: str) -> re.Pattern[str]:
    characters = [
        f"[{c}{chr(0x660 + int(c))}{chr(0x6F0 + int(c))}]" if c.isdigit() else re.escape(c)
        for c in placeholder
    ]
    # No space inside the number, or `XQZ1 2019` would begin with `XQZ12`.
    body = re.sub(r"\]\[ -\]\?\[", "][", "[ -]?".join(characters))
    return re.compile(rf"{body}(?!\d)(?:['’]?s\b)?", re.IGNORECASE)
