"""Did the numbers, amounts, addresses and negations of the English arrive?"""

import re
from collections import Counter
from functools import lru_cache
from itertools import pairwise

from babel import numbers

from translation.core import values
from translation.core.checks import catalogue
from translation.core.checks.catalogue import Problem
from translation.core.languages import Language
from translation.core.languages.base import fold, words
from translation.core.literals import LITERAL
from translation.core.values import Value

_NUMBER = re.compile(r"\d+(?:[.,٫٬:]\d+|[\s،]\d{3}(?!\d))*")
_DECADE_OR_ORDINAL = re.compile(r"\b\d+0['’]?s\b|\b(?:1?\d|2[01])(?:st|nd|rd|th)\b")
#: Small and round numbers are rightly written as words.
_MAY_BE_A_WORD = re.compile(r"1?\d|[1-9]0|100|1,?000")
_NEGATION = re.compile(
    r"\b(?:not(?! only| just| to mention| least| until| unlike)|never|cannot|unable|without"
    r"|neither|nor|nobody"
    r"|nothing|none|no(?![.-]| ?\d| matter| doubt| more than| less than| later than))\b"
    r"|n['’]t\b",
    re.IGNORECASE,
)
_SIGNS = {"<": "<", "≤": "<≤", ">": ">", "≥": ">≥", "~": "~≈", "±": "±"}


def check_values(english: str, text: str, language: Language) -> list[Problem]:
    problems = [
        (catalogue.LOST_NUMBER if (v.text,) == v.numbers else catalogue.LOST_VALUE)(v.text)
        for v in lost_values(english, text, language)
    ]
    negation = _NEGATION.search(english.replace("or not", ""))
    if negation and "negation" in language.wordings and not _says("negation", text, language):
        problems.append(catalogue.LOST_NEGATION())
    return [*dict.fromkeys(problems)]


def lost_literals(english: str, text: str) -> list[Problem]:
    """Addresses, variables and markers, which must be there letter for letter."""
    wanted = Counter(re.split(r"(?<=X\])|\0", "\0".join(LITERAL.findall(english))))
    return [
        catalogue.LOST_VALUE(each)
        for each, count in wanted.items()
        if each and text.count(each) < count
    ]


def lost_numbers(english: str, text: str, *, strict: bool = False) -> list[Problem]:
    """By digits alone. With `strict`, only a number up to ten may have become a word."""
    found = _numbers_in(text.replace("،", " ، ") if strict else text)
    return [
        catalogue.LOST_NUMBER(number)
        for number in dict.fromkeys(_NUMBER.findall(_DECADE_OR_ORDINAL.sub("", english)))
        if not re.fullmatch(r"\d|10" if strict else _MAY_BE_A_WORD, number)
        and _digits(number) not in found
        and (strict or ":" not in number)
    ]


def lost_values(english: str, text: str, language: Language) -> list[Value]:
    wanted = [
        value
        for value in values.find(english)
        if not _DECADE_OR_ORDINAL.match(english, value.span.start)
    ]
    text = LITERAL.sub(" ", text) if wanted else text
    return [value for value in wanted if not arrived(value, text, language)]


def arrived(value: Value, text: str, language: Language) -> bool:
    if not value.numbers:
        return value.text in text or any(_has_unit(unit, text, language) for unit in value.units)
    found = _numbers_in(text)
    in_full = value.scale and all(_in_full(n, value.scale) in found for n in value.numbers)
    scaled = not value.scale or _has_scale(value.scale, text, language)
    if not in_full and not (scaled and all(_has_number(n, text, language) for n in value.numbers)):
        return False
    # Two of a scale has no word of its own in Arabic, but it has an ending.
    two = value.scale and value.numbers == ("2",) and "two of" in language.wordings
    if two and not (in_full or "2" in found or _says("two of", text, language)):
        return False
    signs = _SIGNS.get(value.sign, "")
    # Right-to-left text is often typed with the sign mirrored.
    has_sign = any(sign in text for sign in signs) or _says(signs[:1], text, language)
    millions = value.ambiguous and _has_scale(6, text, language)
    return all(
        (
            not value.sign or has_sign,
            not value.negative or re.search(r"[-−–] ?\d|\d-", text) or _says("-", text, language),
            not value.percent or "%" in text or "٪" in text or _says("%", text, language),
            not value.currency or _has_currency(value, text, language),
            millions or all(_has_unit(unit, text, language) for unit in value.units),
        )
    )


def _has_number(number: str, text: str, language: Language) -> bool:
    found = _numbers_in(text)
    if ":" in number:
        hour, minutes = map(int, number.split(":"))
        hours = {str(h) for h in (hour, (hour + 12) % 24)} | {f"0{hour}"}
        parts = {fold(digits) for digits in re.findall(r"\d+", text)}
        if hours & parts:
            return not minutes or f"{minutes:02}" in parts or _says("1/2", text, language)
        return _digits(number) in parts or (not minutes % 15 and _says("time", text, language))
    if "/" in (spelled := values.fraction(number)):
        *whole, part = spelled.split()
        above, below = map(int, part.split("/"))
        decimal = _digits(f"{int(whole[0] if whole else 0) + above / below:g}")
        if _says(part, text, language):
            return all(_has_number(n, text, language) for n in whole)
        written = r"\W+(?:\w{1,3} ?)?".join([*whole, part])
        return decimal in found or bool(re.search(written, values.fraction(text)))
    if _digits(number) in found:
        return True
    if (thousands := re.fullmatch(r"(\d+),000", number)) and _has_scale(3, text, language):
        return _has_number(thousands[1], text, language)
    if not _MAY_BE_A_WORD.fullmatch(number):
        return False
    # One and two may show only in a noun's ending, and some languages' words are not listed.
    word = number.replace(",", "")
    on_the_other_clock = int(word) < 12 and str(int(word) + 12) in found
    return word not in language.wordings or _says(word, text, language) or on_the_other_clock


def _has_scale(power: int, text: str, language: Language) -> bool:
    if not values.locale(language.code) or (power == 9 and _says("billion", text, language)):
        return True
    short = {3: "k|K", 6: "M|m|Mio", 9: "Mds?|Mrd|bn", 12: "tn"}[power]
    kept = language.latin and re.search(rf"\d\s?(?:{short})\b", text)
    names = values.scale_names(power, language.code)
    # Chinese and Japanese count in ten thousands, so their words tell nothing about millions.
    return bool(kept) or any(not name or _has_word(name, text, language) for name in names)


def _has_currency(value: Value, text: str, language: Language) -> bool:
    known, symbol = values.locale(language.code), re.search(r"[^\w\s.,<>~±≤≥/-]", value.text)
    if not known or value.currency in text or (symbol and symbol[0] in text):
        return True
    local = numbers.get_currency_symbol(value.currency, known)
    names = {numbers.get_currency_name(value.currency, count, known) for count in (1, 5)}
    # "dollar" alone will do for "US dollar", in whichever order the language has the two.
    parts = {part for name in names for part in re.split(r"[\s-]", name) if len(part) > 1}
    return (local[0] in "$€£" and local[0] in text) or any(
        _has_word(p, text, language) for p in parts
    )


def _has_unit(unit: str, text: str, language: Language) -> bool:
    if not values.locale(language.code) or _says(unit, text, language):
        return True
    if "-per-" in unit and all(_has_unit(part, text, language) for part in unit.split("-per-")):
        return True
    symbols = "|".join(re.escape(symbol) for symbol, its in values.PER.items() if its == unit)
    if symbols and re.search(rf"(?<![A-Za-z'’])(?:{symbols})(?![A-Za-z'’])", text):
        return True
    if unit in values.SYMBOLS:
        # Without its name, there is no telling whether a word in Latin letters is that unit.
        return language.latin
    names = {n for size in ("long", "short") for n in values.unit_names(unit, language.code, size)}
    return any(_has_word(name.split()[0], text, language) for name in names if name)


def _has_word(name: str, text: str, language: Language) -> bool:
    """Loan words have many spellings, so long ones are compared by their consonants."""
    if language.find(name, text):
        return True
    wanted = _consonants(name)
    if len(name) < 3 or len(wanted) < 2:
        return False
    found = [_consonants(word) for word, _ in words(text)]
    found += [one + two for one, two in pairwise(found)]
    pattern = re.compile(f"[بلف]{{0,2}}{re.escape(wanted)}[تن]?")
    return len(wanted) > 2 and any(map(pattern.fullmatch, found))


@lru_cache(maxsize=10_000)
def _consonants(word: str) -> str:
    return re.sub(r"(.)\1", r"\1", re.sub("[اويةaeiou]", "", fold(word).replace("ج", "غ")))


def _says(concept: str, text: str, language: Language) -> bool:
    pattern = language.wordings.get(concept)
    return bool(pattern and re.search(pattern, " ".join(fold(word) for word, _ in words(text))))


def _in_full(number: str, power: int) -> str:
    whole, _, decimals = number.replace(",", "").partition(".")
    return (whole + decimals.ljust(power, "0")).lstrip("0")


@lru_cache(maxsize=256)
def _numbers_in(text: str) -> frozenset[str]:
    whole = _NUMBER.findall(text)
    # The parts of `2019, 2020` or `9:30` are numbers too, but not those of `3.5` or `45,310`.
    parts = [part for n in whole for part in re.split(r"[\s:،]|[,.](?=\d{4})", n)]
    found = {_digits(number) for number in whole + parts}
    # Right-to-left documents often store the groups of 10 800 in the order 800 10.
    turned = re.findall(r"\b\d{3}(?:[\s,]\d{3})*[\s,]\d{1,3}\b", text)
    found |= {"".join(map(fold, reversed(re.findall(r"\d+", number)))) for number in turned}
    # A span of years may be written out: 1968/69, 1968-1969.
    years = {digits[2:] for digits in found if re.fullmatch(r"(?:19|20)\d\d", digits)}
    return frozenset(found | years | {digits.lstrip("0") for digits in found})


def _digits(number: str) -> str:
    """Without the marks between thousands, which differ by language, but with a decimal point."""
    groups = [fold(group) for group in re.findall(r"\d+", number)]
    return groups[0] + "".join(g if len(g) == 3 else f".{g}" for g in groups[1:])
