"""Definitions that a sentence states: `WFP stands for ...`, `..., also known as WFP`."""

import re
from collections.abc import Iterator

from expansion.core.analysis import Definition, Span
from expansion.core.text.definitions.long_forms import long_form_after, long_form_before
from expansion.core.text.definitions.short_forms import ShortForm, as_acronym, define, short_form
from expansion.core.text.words import TOOL_WORDS, tokenize

PLAIN_JOIN = 0.45
CUED = 0.7

_ADVERBS = r"(?:(?:also|more|most|better|best|often|otherwise|sometimes|now|\w+ly)\s+){0,3}"
_NAMED = rf"""(?:(?:which\s+)?(?:is|are|was)\s+|or\s+)?{_ADVERBS}
    (?:known|called|termed|named|referred\s+to|abbreviated|shortened|a\.k\.a\.|aka
      |here(?:in)?after(?:\s+referred\s+to|\s+called)?)
    (?:\s+(?:as|to|by|simply|just|its|the|acronym|initials|abbreviation)\b){{0,4}}"""
_STANDS_FOR = rf"""(?:(?:which|that)\s+)?(?:(?:is|was)\s+)?{_ADVERBS}
    (?:(?:stands?|stood|standing|short)\s+for|means|meaning|i\.e\.,?|that\s+is,|denotes|refers\s+to
      |(?:an?|the)\s+(?:acronym|abbreviation|initialism|short\s+form)\s+(?:for|of))"""
# A cheap first test: most uses are followed by an ordinary word, and define nothing.
_MAY_JOIN = re.compile(
    r"""\s?[^\w\s.)]|\t|\s(?:or|st[ao]|short|mean|denot|refer|which|that|also|is|was|known|called|a\.?k)"""
)
_JOIN_AFTER = re.compile(
    rf"""["”’']?(?:,?\s+(?P<cue>{_STANDS_FOR}|{_NAMED}):?\s|,?\s+or\s|[,:]\s|\s*=|\s+[–—-]\s|—|\t)
    \s{{0,3}}["“‘']?(?=\w)""",
    re.VERBOSE,
)
_JOIN_BEFORE = re.compile(
    rf"""(?:,?["”]?\s(?P<cue>{_NAMED})\s|,?["”]?\sor\s(?:simply\s)?(?:the\s)?|,\s|\s[–—-]\s|—)
    ["“‘']?$""",
    re.VERBOSE,
)
_OPENING = re.compile(r"(?:[Tt]he )?(\w)(?![A-Z])")
_LAST_WORDS = frozenset(
    "as to by or the simply just acronym initials abbreviation called termed named abbreviated "  # noqa: SIM905
    "aka a.k.a. hereafter hereinafter - – —".split()
)
_NAMING = re.compile(
    r" (?:or|known|called|termed|named|referred|abbreviated|shortened|aka|a\.k\.a\.|here\w+)\s"
)
_CLOSED = re.compile(r"[\"”’']?(?:\s*(?:[,.;:)—–]|$)|\s+(?:for short|is|was|are|has|-)\s?)")
#: Cues that are strong enough for a short form that looks like a word: `Laser stands for ...`.
_STRONG_CUES = (" stands for", " short for", " acronym ", " abbreviation ")
_SUBJECT = re.compile(r"(\w[\w&.-]*)[\"”’']?,?(?: which)?(?: is| was)?(?: an| the)?$")


def stated_definition(text: str, short: ShortForm, span: Span) -> Definition | None:
    """The definition that the words on either side of a short form give."""
    if _MAY_JOIN.match(text, span.end) and (join := _JOIN_AFTER.match(text, span.end)):
        budget = short.budget * CUED if join["cue"] else PLAIN_JOIN
        opening = _OPENING.match(text, join.end())
        if join["cue"] or (opening and opening[1].lower() == short.letters[0]):
            long = long_form_after(text, join.end(), short, budget)
            if long and _is_phrase(text, long) and (join["cue"] or _is_closed(text, long.end)):
                return define(text, short, span, long, Span(span.start, long.end))
    floor = max(0, span.start - 70)
    last = text[max(0, span.start - 16) : span.start].rstrip("\"“‘' \n").rpartition(" ")[2]
    if last not in _LAST_WORDS and not last.endswith((",", "—", ',"', ",”")):
        return None
    if last[-1] in ',”"' and not _CLOSED.match(text, span.end):
        return None
    if last[0].isalpha() and last[-1] not in ',—”"':
        naming = _NAMING.search(text, floor, span.start)
        if naming is None:
            return None
        floor = max(floor, naming.start() - 35)
    else:
        floor = max(0, span.start - 6)
    join = _JOIN_BEFORE.search(text, floor, span.start)
    if join and (join["cue"] or _CLOSED.match(text, span.end)):
        budget = short.budget * CUED if join["cue"] else PLAIN_JOIN
        long = long_form_before(text, join.start(), short, budget)
        if long and (join["cue"] or _is_phrase(text, long)):
            return define(text, short, span, long, Span(long.start, span.end))
    return None


def cued_definitions(text: str) -> Iterator[Definition]:
    """Definitions with `stands for` and its like, whatever the short form looks like."""
    for cue in _STRONG_CUES:
        position = text.find(cue)
        while position >= 0:
            subject = _SUBJECT.search(text, max(0, position - 40), position)
            if subject and (short := _subject(subject[1])):
                span = Span(*subject.span(1))
                if definition := stated_definition(text, short, span):
                    yield definition
            position = text.find(cue, position + 1)


def _subject(word: str) -> ShortForm | None:
    short = short_form(word)
    if short and short.evident:
        return short
    return as_acronym(word) if word.lower() not in TOOL_WORDS["en"] else None


def _is_phrase(text: str, long: Span) -> bool:
    """Tells a long form from the next abbreviation in a list."""
    words = tokenize(text[long.start : long.end])
    if len(words) == 2 and words[0].lower() in TOOL_WORDS["en"]:
        return False
    return words[0].islower() or (len(words) > 1 and sum(map(str.isupper, words)) * 2 < len(words))


def _is_closed(text: str, end: int) -> bool:
    return text[end : end + 1] in "\r\n" or _CLOSED.match(text, end) is not None
