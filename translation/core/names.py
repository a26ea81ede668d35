"""Telling when an abbreviation is only a part of a name, which must not be expanded: Audi TT."""

import re

from expansion.core.analysis import Reading, Span
from expansion.core.text.lexicon import usage
from expansion.core.text.words import TOOL_WORDS
from translation.core.languages.base import word_set

#: After an abbreviation, these make the name of a firm, a product or an event.
_DESIGNATORS = word_set(
    "Air Airlines Airways Associates Bancorp Brands Capital Chemicals Co Comics Communications "
    "Company Consulting Corp Corporation Digital Electronics Energy Enterprises Entertainment "
    "Express Financial Foods Games GmbH Group Holdings Inc Industries Insurance International "
    "Investments Labs Limited LLC Logistics Ltd Management Media Motors Networks Open Partners "
    "Pharma Pictures PLC Plc Pro Products Properties Records Securities Software Solutions Sports "
    "Steel Studios Systems Technologies Telecom Today Trading United Ventures"
)
#: After a maker's abbreviation, these name a product, as a model number does.
_PRODUCTS = re.compile(
    r" (?:Word|Excel|Office|Outlook|Access|Teams|Windows|Paint|Edge|PowerPoint|Cloud|Watson"
    r"|Golf|Polo|Passat|Beetle|Mini|[A-Za-z]\d{1,4}[A-Za-z]?)(?![\w/.-]\w|\w)"
)
_BEFORE = re.compile(r"(?<![\w'’-])([A-Z][a-z]+|[a-z][A-Z][a-z]+) $")
_AFTER = re.compile(r"(?: [A-Z][a-z]+\b){1,4}| (?:LLC|PLC|GmbH)\b")
_DAYS_AND_MONTHS = re.compile(
    r"\w+day|January|February|March|April|May|June|July|August|(?:Sept|Nov|Dec)ember|October"
)
#: From this popularity on, a meaning is known well enough to describe a name: `US Navy`.
_FAMILIAR = 3


def name_around(text: str, reading: Reading) -> Span | None:
    """The whole name that the mention belongs to, if it does."""
    mention, expansion = reading.mention, reading.expansion
    if reading.basis == "chosen" or reading.definition or not mention.abbreviation.isupper():
        return None
    if pair := _slashed_pair(text, reading):
        return pair
    if code := re.search(r"\b[A-Z]\($", text[: mention.start][-3:]):
        # The subtype in `influenza A(H5N1)`.
        return Span(mention.start - len(code[0]), mention.end + text.startswith(")", mention.end))
    if mention.plural or mention.text.endswith(".") or _is_title_case(text):
        return None
    maker = expansion and expansion.text[0].isupper() and not expansion.takes_the
    if maker and (product := _PRODUCTS.match(text, mention.end)):
        return Span(mention.start, product.end())
    before = _BEFORE.search(text, max(mention.start - 30, 0), mention.start)
    after = None if mention.possessive else _AFTER.match(text, mention.end)
    following = after[0].split() if after else []
    # A body's own units are not firms: `UN Capital Development Fund`, `WHO Management Group`.
    body = bool(expansion and expansion.takes_the and expansion.popularity >= _FAMILIAR)
    firm = bool(following) and following[0] in _DESIGNATORS
    firm &= not body or (len(following) == 1 and following[0] != "Group")
    firm &= reading.basis != "defined" or not body
    brand = bool(before and _is_brand(before[1], first=not text[: before.start()].strip(' "“')))
    if expansion and expansion.popularity >= _FAMILIAR and not reading.doubtful:
        # `Apple CEO` and `Labour MP` say whose, and `In Yemen UN staff` is two phrases.
        proper = expansion.text[0].isupper() and " of " not in expansion.text
        place = before and re.search(r"(?i)\b(?:in|across|from) $", text[: before.start()][-9:])
        proper &= not (body and (place or len(mention.abbreviation) > 2))
        rare = expansion.popularity == _FAMILIAR and not body
        brand &= rare or (proper and not re.match(r" [a-z]+s\b| [A-Z]", text[mention.end :]))
    elif following and not _DAYS_AND_MONTHS.fullmatch(following[0]):
        counts = usage(following[0])
        words = expansion.text.split() if expansion else ["none"]
        strange = not counts.is_common_word and words[0][0].isupper() and not body
        firm |= strange and (reading.basis != "defined" or (not counts.total and len(words) < 3))
    brand &= reading.basis != "defined"
    if not (firm or brand):
        return None
    return Span(
        before.start() if before and brand else mention.start,
        after.end() if after and firm else mention.end,
    )


def _slashed_pair(text: str, reading: Reading) -> Span | None:
    """`AC/DC` and `PS/2` are read as they stand. `HIV/AIDS` and `US/UK` are two mentions."""
    mention, expansion = reading.mention, reading.expansion
    if len(mention.text) > 2 or (expansion and expansion.takes_the and not reading.doubtful):
        return None
    if after := re.match(r"/(?:[A-Z]{2}|\d)\b", text[mention.end : mention.end + 4]):
        return Span(mention.start, mention.end + after.end())
    return None


def _is_brand(word: str, *, first: bool) -> bool:
    if word.lower() in TOOL_WORDS["en"] or _DAYS_AND_MONTHS.fullmatch(word):
        return False
    if (
        re.search("(?:an|ish|ese|ench|ern|(?:el|aq|aud|stan|men|ait|tar)i)$", word)
        and usage(word).title > 350
    ):
        return False  # A nationality: `Israeli PM`.
    # Any word has a capital at the start of a sentence.
    return not (first and usage(word).is_common_word)


def _is_title_case(text: str) -> bool:
    long = re.findall(r"\b[A-Za-z][a-z]{3,}", text[:500])
    return len(long) > 3 and all(word[0].isupper() for word in long)
