"""What became of each mention in one translation.

A problem needs evidence: the abbreviation left in English, another meaning, a broken rule. Not
finding the term is none, since the engine may have a synonym. `comparison` looks into those cases.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from expansion.core.analysis import Span
from expansion.core.glossary import Term
from translation.core import style
from translation.core.checks import catalogue
from translation.core.checks.catalogue import Problem
from translation.core.languages import Language
from translation.core.languages.base import fold, words
from translation.core.slots import Slot

#: "right": the term or a variant is there. "reworded": most of its words are. "kept": the
#: abbreviation stays, and may. "faulty": a problem says what is wrong. "unseen": nothing was found.
Verdict = Literal["right", "reworded", "kept", "faulty", "unseen"]

#: The share of a term's words that shows it. Two of three would take the WTO for the WHO, unless
#: the engine was given the expansion and had only to word it.
_MOST, _OVER_HALF = 0.7, 0.55
_CAPITALS = re.compile(r"(?<![A-Za-zÀ-ÿ\d-])[A-ZÉ]{2,}(?![A-Za-zÀ-ÿ\d-])")
_INVENTED = re.compile(rf"{_CAPITALS.pattern}|\b[A-Z]{{3,}}(?=-[A-Z])|(?<=[ء-ي]{{3}})[A-Z]\b")
_HOUR = re.compile(r"\b(\d\d?)(?:[:.]\d\d)? ?$")


@dataclass(frozen=True)
class Finding:
    """What became of a slot in one translation."""

    slot: Slot
    verdict: Verdict
    problems: tuple[Problem, ...] = ()
    #: The faulty words that stand in the slot's place, when they can be told.
    place: Span | None = None
    #: Where it has another name than the term's, when that is a known variant.
    variant: Span | None = None


def forms(term: Term) -> list[str]:
    return [form for form in (term.full, term.plural, term.short, *term.variants) if form]


def resembles(phrase: str, text: str, language: Language, share: float = _MOST) -> bool:
    """Whether the text has that share of the phrase's longer words, or its initials (OMS)."""
    content = [word for word, _ in words(phrase) if len(word) > 2] or [phrase]
    if sum(bool(language.find(word, text)) for word in content) >= share * len(content):
        return True
    initials = "".join(fold(word)[0] for word in content if len(word) > 3).upper()
    # ONU, for Nations unies, has a letter more.
    spelled = re.compile(f".?{re.escape(initials)}")
    return (
        len(initials) > 1
        and language.latin
        and any(map(spelled.fullmatch, _CAPITALS.findall(text)))
    )


def term_problems(slot: Slot, term: Term, text: str, language: Language) -> list[Problem]:
    """A missing approved term, and forbidden forms."""
    problems = []
    short = "" if slot.kind == "words" and term.full else term.short
    present = _find([term.full, term.plural, short], text, language, exact=True)
    # Where no plural is stored, the term counts with plural endings too.
    inflected = style.lacks_plural(slot, term) and language.find(term.full, text)
    if term.approved and not (present or inflected):
        problems.append(catalogue.APPROVED_TERM(slot.name, term.full or term.short))
    for form in term.forbidden:
        spans = language.find(form, text, exact=True)
        if any(not any(_inside(span, allowed) for allowed in present) for span in spans):
            problems.append(catalogue.FORBIDDEN_TERM(form, slot.name))
    return problems


class Examiner:
    """Looks for a sentence's mentions in one translation of it."""

    def __init__(self, english: str, slots: Sequence[Slot], text: str, language: Language):
        self._english = english
        self._slots = slots
        self._text = text
        self._language = language
        self._found: dict[tuple[frozenset[str], bool], list[Span]] = {}
        # Words that carry one mention's meaning are no evidence against another's.
        self._claimed = self._find(f for slot in slots if slot.term for f in forms(slot.term))

    def findings(self, methods: Sequence[str]) -> tuple[Finding, ...]:
        """`methods` has the method by which each slot was treated."""
        found = [self._examine(*each) for each in zip(self._slots, methods, strict=True)]
        # Capitals that the English does not have are what the engine made of a mention.
        for place in self._invented():
            made = self._text[place.start : place.end]
            lost = [i for i, each in enumerate(found) if each.verdict == "unseen"]
            torn = [i for i, each in enumerate(found) if each.slot.name.endswith(made)]
            glued = self._text[place.start - 1 : place.start].isalpha()
            suspects = torn if glued and torn else lost
            slot = found[suspects[0]].slot if len(suspects) == 1 else None
            if slot and slot.kind == "mention" and (slot.stored or not self._language.latin):
                problems = (*found[suspects[0]].problems, catalogue.GARBLED(slot.name, made))
                found[suspects[0]] = Finding(slot, "faulty", problems, None if glued else place)
        return tuple(found)

    def _examine(self, slot: Slot, method: str) -> Finding:
        spellings = [slot.reading.mention.abbreviation, slot.written]
        latin = [] if slot.kind == "words" else self._find(spellings, exact=True)
        latin = [
            Span(span.start, span.end + self._tail(slot, span))
            for span in latin
            if not self._text.startswith("$", span.end)
        ]
        if slot.meaning is None:
            return self._unexpanded(slot, latin)
        term = slot.term
        problems = term_problems(slot, term, self._text, self._language) if term else []
        finding = self._expanded(slot, method, latin)
        place = finding.place
        if problems and term and not place:
            wrong = self._find([*term.forbidden, *forms(term)])
            place = self._place(slot, wrong or latin or self._resembling(term.full))
        # Arabic counts more than ten of a thing with the singular.
        counted = self._language.head_first and slot.role.count > 10
        singular = term and style.lacks_plural(slot, term) and self._find([term.full], exact=True)
        if term and singular and not counted:
            problems.append(catalogue.NO_PLURAL(slot.written, term.full))
        return replace(finding, problems=(*problems, *finding.problems), place=place)

    def _tail(self, slot: Slot, span: Span) -> int:
        """The length of what belongs to a mention but is no letter: the ends of CO₂ and Ph.D."""
        dot = r"\.(?=\s*\S)|" * slot.written.endswith(".")
        match = re.match(f"{dot}[₀-₉⁺⁻²³]+", self._text[span.end :])
        return match.end() if match else 0

    def _unexpanded(self, slot: Slot, latin: list[Span]) -> Finding:
        """For an unknown abbreviation, a doubtful one, or one inside a name."""
        guess = slot.reading.expansion if slot.kind != "name" else None
        pointer = (catalogue.DOUBTFUL(slot.name, guess.text),) if guess else ()
        if latin or self._transliterated(slot) or self._reordered(slot):
            return Finding(slot, "kept", pointer)
        # An engine that finds a known meaning by itself is not overruled.
        for text, term in slot.rivals:
            if spans := self._find(forms(term)):
                place = slot.reading.expansion and slot.reading.expansion.takes_the
                if slot.kind == "name" and not place:
                    made = self._text[spans[0].start : spans[0].end]
                    return Finding(slot, "faulty", (catalogue.GARBLED(slot.name, made),))
                agrees = guess and text == guess.text and slot.reading.confidence >= 0.5
                return Finding(slot, "kept", () if agrees else pointer)
        return Finding(slot, "unseen")

    def _expanded(self, slot: Slot, method: str, latin: list[Span]) -> Finding:
        term, language = slot.term, self._language
        # Capitals of the engine's own may be the language's abbreviation: SRAS for SARS.
        borrowed = slot.may_stay and (latin or (method == "LT" and self._invented()))
        reordered = not (latin or (term and term.short) or slot.must_expand) and self._reordered(
            slot
        )
        if slot.kind == "mention" and (borrowed or reordered) and not (term and term.approved):
            return Finding(slot, "kept")
        coined = not (language.latin or (term and term.short))
        if method == "TT" and coined and slot.kind in ("mention", "definition"):
            return Finding(slot, "faulty", (catalogue.TRANSLITERATED(slot.name),))
        rivals = [(text, self._find(forms(rival))) for text, rival in slot.rivals]
        own = self._find(forms(term)) if term else []
        own = [s for s in own if not any(_inside(s, r) and s != r for _, rs in rivals for r in rs)]
        spelled = method == "ETC" or slot.kind != "mention"
        share = _OVER_HALF if spelled else _MOST
        bare = [span for span in latin if not self._is_a_gloss(span)]
        if term and not spelled and (left := self._left_over(slot, term, own, bare)):
            return Finding(slot, "faulty", (catalogue.LEFT_IN_ENGLISH(slot.name),), left)
        if term and (own or resembles(term.full or term.short, self._text, language, share)):
            problems = self._style_faults(slot, term, latin, method)
            place = self._place(slot, _outside(latin, own) or own) if problems else None
            if not problems and not latin and (misfit := self._misfit(slot, term, method)):
                problems, place = [catalogue.AGREEMENT(slot.name)], misfit
            # A variant of one word may be an adjective; a longer one is another name for the body.
            renamed = slot.proper and all(" " in self._text[s.start : s.end] for s in own)
            exact = own and not (renamed and not self._find([term.full, term.plural, term.short]))
            variant = self._place(slot, own) if own and not exact else None
            if method == "ETC" and slot.kind == "mention" and slot.stored and not slot.shortened:
                # Word for word from the expansion, an engine often has the words but not the form.
                exact = exact and self._find([term.full, term.plural, term.short], exact=True)
            return Finding(slot, "right" if exact else "reworded", (*problems,), place, variant)
        if self._on_another_clock(slot):
            return Finding(slot, "right")
        if slot.kind == "words":
            return Finding(slot, "unseen")
        if slot.kind != "mention":
            return self._defined(slot, latin)
        if bare:
            problem = catalogue.LEFT_IN_ENGLISH(slot.name)
            return Finding(slot, "faulty", (problem,), self._place(slot, bare))
        if letters := self._transliterated(slot):
            if slot.must_expand:
                problem = catalogue.TRANSLITERATED(slot.name)
                return Finding(slot, "faulty", (problem,), self._place(slot, letters))
            return Finding(slot, "kept")
        for text, spans in rivals:
            if (spans := _outside(spans, self._claimed)) and not self._in_english(text):
                problem = catalogue.OTHER_MEANING(slot.name, text, slot.meaning.text)  # type: ignore[union-attr]
                return Finding(slot, "faulty", (problem,), self._place(slot, spans))
        if slot.form == "both" and slot.must_expand and not latin:
            return Finding(slot, "faulty", (catalogue.STYLE(style.wish(slot)),))
        return Finding(slot, "kept" if slot.measure else "reworded" if latin else "unseen")

    def _left_over(self, slot: Slot, term: Term, own: list[Span], bare: list[Span]) -> Span | None:
        """This mention's English letters, if no words for it stand just before them."""
        if not bare or any(fold(form) == fold(slot.name) for form in forms(term)):
            # The short form is the English one, but its plural ending is not.
            foreign = slot.form == "full" and slot.plural and not self._language.latin
            return self._place(slot, [s for s in bare if foreign and self._text[s.end - 1] == "s"])
        lone = []
        for span in _outside(bare, own):
            before = self._text[max(span.start - len(term.full) - 10, 0) : span.start]
            beside = any(0 <= span.start - words.end <= 3 for words in own)
            if not beside and (own or not resembles(term.full, before, self._language)):
                lone.append(span)
        if len(own) >= len(self._siblings(slot)):
            return None
        place = self._place(slot, lone + own)
        return place if place in lone else None

    def _defined(self, slot: Slot, latin: list[Span]) -> Finding:
        """The engine had the long form, so it has words for it unless it copied or dropped them."""
        assert slot.meaning is not None
        copied = self._find([slot.meaning.text])
        if copied and not self._language.latin and not self._is_a_gloss(copied[0]):
            return Finding(slot, "faulty", (catalogue.LEFT_IN_ENGLISH(slot.meaning.text),))
        if slot.term and (faults := self._style_faults(slot, slot.term, latin, "ETC")):
            return Finding(slot, "faulty", (*faults,), self._place(slot, latin))
        return Finding(slot, "kept" if copied else "unseen")

    def _style_faults(
        self, slot: Slot, term: Term, latin: list[Span], method: str
    ) -> list[Problem]:
        siblings = self._siblings(slot)
        full = self._find([term.full, term.plural])
        if slot.kind in ("definition", "long") and len(full) > len(siblings):
            return [catalogue.TWICE(slot.name)]
        # Where the engine itself chose words for a common noun (télévision for TV), they may stay.
        own_words = method == "LT" and slot.kind == "mention" and not slot.proper
        binding = slot.must_expand or term.approved
        if slot.kind == "words" or not (binding or not (slot.may_stay or own_words)):
            return []
        short = _outside(self._find([term.short]), full)
        english = _outside(latin, full + short)
        # Beside a full form with its abbreviation, there is no telling whose abbreviation it is.
        introduced = slot.kind == "long" or any(other.form == "both" for other in siblings)
        if slot.form == "short":
            fits = bool(short) or not full or term.short == term.full
            # In another script, words are no worse than a short form that is the English one.
            fits |= term.short.isascii() and not (binding or self._language.latin)
        elif slot.form == "full":
            fits = introduced or not slot.must_expand or not (english or short)
        else:
            # Before a noun, a good translation often has an adjective, which no style forbids.
            adjective = slot.modifier and not full and not short
            abbreviated = short if term.short else english or adjective or self._reordered(slot)
            fits = bool(abbreviated) and (bool(full) or not short or slot.kind == "definition")
            fits |= not (binding or self._language.latin)
        return [] if fits else [catalogue.STYLE(style.wish(slot))]

    def _misfit(self, slot: Slot, term: Term, method: str) -> Span | None:
        """The place of the term, if the words around it are in the wrong gender, case or state."""
        spans = self._find([term.full, term.plural, term.short], exact=True)
        variant = not spans
        if variant and (slot.role.link or (slot.role.subject and not slot.role.head)):
            spans = self._find(v for v in term.variants if slot.role.link or " " in v)
        if len(spans) != 1 or len(self._siblings(slot)) > 1 or slot.kind == "definition":
            return None
        if style.is_person(slot) and not slot.plural:
            # A masculine title may be a woman's, and only the engine read the sentence.
            return None
        [span], phrase = spans, style.phrase(slot.form, slot, term, self._language)
        before, after = self._text[: span.start], self._text[span.end :]
        phrase = replace(phrase, text=self._text[span.start : span.end])
        if phrase.text == term.short and not term.short_gender:
            phrase = replace(phrase, gender="")  # Usage varies for a loan word.
        elif variant and not slot.plural:
            gender = self._language.gender("", phrase.text, plural=False, people=False)
            phrase = replace(phrase, gender=gender or "m")
        # Beside a long expansion, engines often lose the participle of `IMF-backed`.
        lost = method == "ETC" and phrase.link and self._language.misfits(before, phrase)
        return span if lost or self._language.disagrees(before, phrase, after) else None

    def _is_a_gloss(self, span: Span) -> bool:
        """Whether English stands in brackets of the engine's own, after its words for it."""
        before, after = self._text[: span.start], self._text[span.end :]
        bracketed = re.search(r"\w[\"»”]? ?\([^()]{0,60}$", before[-70:]) and re.match(
            r"[^()]*\)", after
        )
        written = re.escape(self._text[span.start : span.end])
        return bool(bracketed) and not re.search(rf"\([^()]*\b{written}\b", self._english)

    def _transliterated(self, slot: Slot) -> list[Span]:
        if self._language.latin:
            return []
        return self._find([self._language.transliterate(slot.reading.mention.abbreviation)])

    def _reordered(self, slot: Slot) -> bool:
        """Another word order gives the same initials in another order: IRM for MRI."""
        capitals = _CAPITALS.findall(self._text) if self._language.latin else []
        return sorted(slot.name) in map(sorted, capitals)

    def _in_english(self, meaning: str) -> bool:
        return meaning.lower() in self._english.lower()

    def _on_another_clock(self, slot: Slot) -> bool:
        """The 24-hour clock says `9 p.m.` as 21, and, in French, `9 a.m.` as `9 h`."""
        if slot.name.upper() not in ("AM", "PM"):
            return False
        if not (hour := _HOUR.search(self._english[: slot.start])):
            return False
        value = int(hour[1]) % 12
        wanted = rf"{value + 12}(?!\d)" if slot.name.upper() == "PM" else rf"0?{value}\s?(?:h|Uhr)"
        return bool(re.search(rf"(?<![\d:.]){wanted}", self._text))

    def _resembling(self, term: str) -> list[Span]:
        """Stretches that begin and end as the term does, and are about as long."""
        parts = term.split()
        if len(parts) < 3:
            return []
        stretches = [
            Span(first.start, last.end)
            for first in self._find(parts[:1])
            for last in self._find(parts[-1:])
            if first.end < last.start
        ]
        return [s for s in stretches if self._text.count(" ", s.start, s.end) <= len(parts)]

    def _siblings(self, slot: Slot) -> list[Slot]:
        return [other for other in self._slots if other.name == slot.name]

    def _place(self, slot: Slot, spans: list[Span]) -> Span | None:
        siblings = self._siblings(slot)
        if len(spans) == len(siblings):
            index = [other.start for other in siblings].index(slot.start)
            return sorted(spans, key=lambda span: span.start)[index]
        alike = len({(other.term, other.form) for other in siblings}) == 1
        return spans[0] if len(spans) == 1 and alike else None

    def _invented(self) -> list[Span]:
        english = {word.upper().replace(".", "") for word, _ in words(self._english)}
        spans = [
            Span(*match.span())
            for match in _INVENTED.finditer(self._text)
            if english.isdisjoint((match[0], f"{match[0]}S"))
        ]
        return _outside(spans, self._claimed)

    def _find(self, wanted: Iterable[str], *, exact: bool = False) -> list[Span]:
        key = frozenset(wanted), exact
        if key not in self._found:
            self._found[key] = _find(key[0], self._text, self._language, exact=exact)
        return self._found[key]


def _find(wanted: Iterable[str], text: str, language: Language, *, exact: bool) -> list[Span]:
    """The places that have any of the forms; of two that overlap, the longer."""
    found = {span for form in set(wanted) for span in language.find(form, text, exact=exact)}
    spans: list[Span] = []
    for span in sorted(found, key=lambda span: (span.start - span.end, span.start)):
        spans += _outside([span], spans)
    return spans


def _inside(inner: Span, outer: Span) -> bool:
    return outer.start <= inner.start and inner.end <= outer.end


def _outside(spans: list[Span], others: list[Span]) -> list[Span]:
    return [s for s in spans if not any(s.start < o.end and o.start < s.end for o in others)]
