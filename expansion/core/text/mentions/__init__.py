"""Finding the abbreviations that a text uses."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache

from expansion.core.analysis import Definition, Mention, Span
from expansion.core.glossary import KNOWN_IN_FIELD, OBSCURE, WELL_KNOWN, Glossary, key
from expansion.core.text.cleaning import Edited, typesetting
from expansion.core.text.lexicon import usage
from expansion.core.text.mentions.judgement import Knowledge, read
from expansion.core.text.mentions.surroundings import Surroundings
from expansion.core.text.mentions.tokens import (
    LONGEST,
    Token,
    as_mention,
    compounds,
    singular,
    token_at,
    unit_of,
)
from expansion.core.text.words import TOOL_WORDS

__all__ = ["find_mentions", "mention_at"]

#: The most parts that one abbreviation has: `SARS-CoV-2`.
_MOST_PARTS = 3
_NUMBERED_NAME = re.compile(r"[A-Za-z]{2,}(?:-[A-Za-z]{2,4})?-\d{1,2}")
#: Models and stage names, whose letters mean nothing apart: `AR-15`, `C-SPAN`, `JAY-Z`.
_DESIGNATION = re.compile(r"(?!EU|UN|US|UK)[A-Z]{2}-\d{2,3}|(?![RDI]-)[A-Z]-[A-Z]{3,}|[A-Z]{3,}-Z")
#: Endings that are part of the abbreviation: `MERS-CoV`, `SAF-T`.
_SUFFIX = re.compile(r"CoV|[A-HJ-UW-Z]")
_SECOND_WORD = re.compile(r" (?:[A-Z][A-Za-z]*|\d+)\b")
_SPACED_LETTERS = re.compile(r" & [A-Z]s?\b(?!\. ?[A-Z]\.)|(?<=\bU)\. [SNK]\.(?: A\.)?")


def find_mentions(
    text: str, glossary: Glossary, definitions: Sequence[Definition] = ()
) -> list[Mention]:
    """The mentions in a text, in order and not overlapping."""
    clean = Edited(text, typesetting(text))
    if clean.text == text:
        return _in_clean_text(text, glossary, definitions)
    moved = [replace(d, short=clean.edited(d.short)) for d in definitions]
    found = _in_clean_text(clean.text, glossary, moved)
    spans = (clean.original(Span(mention.start, mention.end)) for mention in found)
    return [
        replace(mention, start=span.start, end=span.end, text=text[span.start : span.end])
        for mention, span in zip(found, spans, strict=True)
    ]


def _in_clean_text(
    text: str, glossary: Glossary, definitions: Sequence[Definition]
) -> list[Mention]:
    defined = {key(d.abbreviation): d.abbreviation for d in definitions}

    def wanted(written: str) -> bool:
        return _may_be_abbreviation(written) or (bool(defined) and key(written) in defined)

    candidates = [
        (token, partial)
        # A single letter may begin `R & D`.
        for parts in compounds(text, lambda word: len(word) == 1 or wanted(word))
        for token, partial in _candidates(text, parts)
        if wanted(token.text)
    ]
    forms = {form for token, _ in candidates for form in _forms(token.bare)}
    knowledge = Knowledge(glossary.lookup({key(form) for form in forms}), defined)
    found = [mention for d in definitions if (mention := _defined_at(text, d))]
    refused = []
    for token, joined in candidates:
        if joined and not _is_one_name(token, knowledge):
            continue
        if text[token.end : token.end + 1] == "$":
            continue  # `US$5` is a sum of money, which every engine knows.
        around = Surroundings(text, token)
        if reading := read(around, knowledge):
            found.append(as_mention(text, token, *reading))
        elif token.text.isupper():
            refused.append(around)
    found += _vouched_for(refused, {mention.text: mention.abbreviation for mention in found})
    mentions: list[Mention] = []
    for mention in sorted(found, key=lambda mention: (mention.start, -mention.end)):
        if not mentions or mentions[-1].end <= mention.start:
            mentions.append(mention)
    return mentions


def mention_at(text: str, start: int) -> Mention | None:
    """The token at an offset, taken as a mention whatever its case."""
    token = token_at(text, start)
    if token is None or not any(map(str.isalpha, token.text)):
        return None
    if stem := singular(token.bare):
        return as_mention(text, token, stem, plural=True)
    return as_mention(text, token, token.bare.upper() if token.bare.islower() else token.bare)


def _vouched_for(refused: Iterable[Surroundings], accepted: Mapping[str, str]) -> Iterator[Mention]:
    """A word in capitals that is plainly an abbreviation in one place is one in others too."""
    for around in refused:
        word = around.token.text
        if word in accepted and word.isalpha() and word.lower() not in TOOL_WORDS["en"]:
            in_doubt = around.among_capitals or around.is_numeral or around.before_surname
            if not in_doubt:
                yield as_mention(around.text, around.token, accepted[word])


def _candidates(text: str, parts: Sequence[Token]) -> Iterator[tuple[Token, bool]]:
    """Each part, and whatever joins several and may be one abbreviation, marked True."""
    for index, part in enumerate(parts):
        unit = unit_of(part)
        yield part, unit is not None
        if unit:
            yield unit, False
        ends = [last.end for last in parts[index + 1 : index + _MOST_PARTS]]
        if part.text[:2].isupper() and (second := _SECOND_WORD.match(text, part.end)):
            ends.append(second.end())
        if len(part.text) == 1 and (spaced := _SPACED_LETTERS.match(text, part.end)):
            ends.append(spaced.end())
        for end in ends:
            yield Token(part.start, end, text[part.start : end]), True


@lru_cache(maxsize=50_000)
def _may_be_abbreviation(written: str) -> bool:
    """Filter out ordinary words, so that the glossary is not asked about each."""
    if not 1 < len(written) <= LONGEST or written.isdigit():
        return False
    if not written.isalpha() or not (written.islower() or written.istitle()):
        return True
    counts = usage(written)
    if not counts.is_word:
        return len(written) < 10
    return counts.upper_share >= 0.15 or (len(written) < 5 and not set(written) & set("aeiouy"))


def _forms(bare: str) -> list[str]:
    """A token and what it may be the plural or a numbered kind of."""
    return [bare, singular(bare) or bare.removesuffix("S"), bare.rpartition("-")[0] or bare]


def _is_one_name(token: Token, knowledge: Knowledge) -> bool:
    """Whether a compound is one abbreviation, like `COVID-19` or `TCP/IP`, unlike `ex-CIA`."""
    bare = token.bare
    stem = singular(bare) or bare
    if key(stem) in knowledge.defined or key(bare) in knowledge.defined:
        return " " in knowledge.spelling(stem) or " " not in bare
    if _DESIGNATION.fullmatch(bare):
        return True
    if _NUMBERED_NAME.fullmatch(bare):
        return (
            knowledge.standing(bare) > 0 or knowledge.standing(bare.rpartition("-")[0]) <= OBSCURE
        )
    first, hyphen, last = stem.rpartition("-")
    if hyphen and " " not in bare:
        # `EU-UK` joins two familiar ones, whatever a list says. `MS-DOS` and `UN-Habitat` do not.
        familiar = min(knowledge.standing(first), knowledge.standing(last)) >= WELL_KNOWN
        listed = knowledge.standing(stem) > 0 and not last.islower() and not familiar
        programme = first == "UN" and not last.islower() and _is_plain_word(last)
        if listed or programme or _SUFFIX.fullmatch(last):
            return first[:2].isupper() or knowledge.standing(stem) >= KNOWN_IN_FIELD
    exactly = " " in bare
    return max(knowledge.standing(form, exactly=exactly) for form in (bare, stem)) >= KNOWN_IN_FIELD


def _is_plain_word(word: str) -> bool:
    counts = usage(word)
    return counts.lower > counts.title + counts.upper


def _defined_at(text: str, definition: Definition) -> Mention | None:
    """The short form of a definition is a mention, whatever it looks like."""
    span = definition.short
    token = Token(span.start, span.end, text[span.start : span.end])
    written = unicodedata.normalize("NFKC", token.text)
    plural = key(written) != key(definition.abbreviation)
    if not written or (plural and key(written[:-1]) != key(definition.abbreviation)):
        return None
    return as_mention(text, token, definition.abbreviation, plural)
