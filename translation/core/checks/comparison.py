"""Evidence about a mention whose term was not found, from the engine's other answers.

The translation with a placeholder shows the rest of the sentence. Whatever else LT has is its
wording of the mention. If it has nothing else, it dropped the mention. If it has words, and the
engine uses them for the expansion too, they are a synonym.
"""

from dataclasses import dataclass, replace

from translation.core.checks import catalogue
from translation.core.checks.mentions import Finding, forms, resembles
from translation.core.languages import Language
from translation.core.languages.base import fold, words

#: Two translations with less than this share of words in common say nothing about each other.
_ALIKE = 0.5


@dataclass(frozen=True)
class Witnesses:
    """What the engine made of the sentence with placeholders, and with its mentions spelled out."""

    #: Without the placeholders. Each is None if the engine's answer was unusable.
    rest: str | None
    spelled: str | None


def compare(
    findings: tuple[Finding, ...], text: str, witnesses: Witnesses, language: Language
) -> tuple[Finding, ...]:
    """The findings, with a problem for each mention that the other answers speak against."""
    rest = witnesses.spelled if witnesses.rest is None else witnesses.rest
    if rest is None:
        return findings
    # In a short sentence, the words for its shortened words may be most of it.
    leeway = 2 * sum(each.slot.ordinary for each in findings)
    if len(_others(rest, text, language)) > max((1 - _ALIKE) * len(_content(rest)), leeway):
        return tuple(_by_term(each, text, witnesses.spelled or "", language) for each in findings)
    explained = " ".join(
        form
        for each in findings
        if each.verdict != "unseen"
        for form in (each.slot.written, *(forms(each.slot.term) if each.slot.term else ()))
    )
    extra = _others(text, f"{rest} {explained}", language)
    spelled = None
    if witnesses.spelled is not None:
        spelled = _others(witnesses.spelled, f"{witnesses.rest or text} {explained}", language)
    # A shortened word is spelled out in both witnesses, so only a difference from them counts.
    differs = bool(_others(rest, f"{text} {explained}", language))
    return tuple(
        _judged(each, extra, spelled, language)
        if (each.slot.stored or not each.slot.shortened) and (spelled or witnesses.rest is not None)
        else _misread(each, differs and witnesses.spelled != text)
        for each in findings
    )


def _by_term(finding: Finding, text: str, spelled: str, language: Language) -> Finding:
    """Where the answers differ throughout, only a stored term that the engine uses is evidence."""
    slot = finding.slot
    known = slot.term and slot.stored and resembles(slot.term.full, spelled, language, 0.6)
    if finding.verdict == "unseen" and not (known and not slot.shortened):
        return finding
    return _judged(finding, _content(text), [], language)


def _misread(finding: Finding, differs: bool) -> Finding:
    slot = finding.slot
    if not (differs and slot.shortened and slot.meaning and finding.verdict == "unseen"):
        return finding
    problems = (*finding.problems, catalogue.NO_MEANING(slot.written, slot.meaning.text))
    return replace(finding, verdict="faulty", problems=problems)


def _judged(
    finding: Finding, extra: list[str], spelled: list[str] | None, language: Language
) -> Finding:
    """`extra` are the words for unseen mentions, and `spelled` those that the expansions get."""
    slot, problem = finding.slot, None
    if finding.verdict == "unseen":
        if not extra:
            problem = catalogue.DROPPED(slot.name)
        elif slot.meaning is None:
            # An engine that writes Latin letters may know the language's own abbreviation.
            invented = not language.latin
            problem = catalogue.UNKNOWN_CHANGED(slot.name) if invented else None
            if not problem and slot.kind != "name" and (guess := slot.reading.expansion):
                return replace(finding, problems=(catalogue.DOUBTFUL(slot.name, guess.text),))
        elif spelled is not None and slot.kind == "mention":
            wordings = [spelled, *map(_content, forms(slot.term) if slot.term else ())]
            if not any(_shares(wording, extra, language) for wording in wordings):
                problem = catalogue.NO_MEANING(slot.name, slot.meaning.text)
    if not problem and slot.term and wants_one_wording(finding):
        problem = catalogue.OTHER_WORDING(slot.name, slot.term.full or slot.term.short)
        finding = replace(finding, place=finding.place or finding.variant)
    if not problem:
        return finding
    return replace(finding, verdict="faulty", problems=(*finding.problems, problem))


def wants_one_wording(finding: Finding) -> bool:
    """Whether it lacks the term, where other sentences of the document will have it."""
    slot = finding.slot
    # Before a noun, an adjective may stand for a name.
    adjective = slot.modifier and slot.proper and slot.stored and finding.verdict == "unseen"
    free = slot.may_stay or slot.shortened or (adjective and slot.kind != "definition")
    # A text defines an abbreviation in order to use it, and a name has one official wording.
    wanted = slot.repeated or (slot.kind == "definition" and slot.proper and slot.stored)
    return wanted and bool(slot.term) and not free and finding.verdict in ("unseen", "reworded")


def _content(text: str) -> list[str]:
    return [word for word, _ in words(text) if len(word) > 2 or word.isupper()]


def _others(text: str, other: str, language: Language) -> list[str]:
    """The words of the text that the other does not have, in any form."""
    known = {stem for word, _ in words(other) for stem in language.stems(fold(word), False)}
    return [word for word in _content(text) if known.isdisjoint(language.stems(fold(word), False))]


def _shares(wording: list[str], extra: list[str], language: Language) -> bool:
    missing = _others(" ".join(wording), " ".join(extra), language)
    return bool(wording) and len(missing) <= len(wording) / 4
