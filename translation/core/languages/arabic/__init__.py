"""Arabic: attached prefixes, the article, and matching that sees through both."""

from dataclasses import replace

import regex

from expansion.core.analysis import Span
from translation.core.languages.arabic import heads, inflection, neighbours
from translation.core.languages.arabic.inflection import LETTER, attach
from translation.core.languages.arabic.wordings import PARTICIPLES, WORDINGS
from translation.core.languages.base import Language, Phrase, fold, words
from translation.core.transliteration import transliterate

_TATWEEL = "ـ"
#: A word made of prefixes alone, as an engine leaves it before a word that it cannot join.
_LOOSE_PREFIXES = regex.compile(
    r"(?<![\p{L}\p{M}])(?P<conjunction>[وف]?)\p{M}*"
    r"(?:(?P<preposition>ل)(?P<article>ل)|(?P<preposition>[بكل]?)\p{M}*(?P<article>ال)?)"
    r"(?P<joint>ـ*\s*)$"
)
_PREFIXES = regex.compile(r"[وف]?(?:[بكل]?ال|لل|[بكل])?")
_LOOSE_ENDING = regex.compile(r"^ـ*(?:ات|ون|ين|ية?|ة|س|ز|ك|كم|نا|ها?|هم|اً?)(?![\p{L}\p{M}])")
#: What follows these is definite, though the English is not: `many IDPs`.
_SOME_OF = regex.compile(r"(?:(?:عديد|كثير|عدد|مزيد|قليل) من|بعض) $")
_TIME_OF_DAY = regex.compile(r"(?:\d|صباح|مساء|ظهر)[ا\p{M}]* $")
_KINDS = ("conjunction", "preposition", "article")
#: The case endings of a sound plural, which make no other word of it.
_CASE = regex.compile(r"(?<=.{3})(?:ون|ين)$|(?<=.{4}|^ذو)و$")
_PARTICLES = regex.compile(r"([وف]\p{M}*)?([بكل]\p{M}*)?")
_ENDING = regex.compile(r"(?<=.{3})(?:تان|تين|تا|ات|ون|ين|و|ان|تها|ته|ها|هم|ة|ه|ا)$|(?<=^ذو)[وي]$")


class Arabic(Language):
    head_first = True
    wordings = WORDINGS
    participles = PARTICIPLES
    signs = {"<": "أقل من ", ">": "أكثر من ", "~": "نحو "}

    def fit(self, before: str, phrase: Phrase, after: str) -> tuple[str, str, str]:
        if LETTER.match(phrase.text):
            # An engine may join a word or an ending to Latin letters: غيرEU, IDPات.
            before += " " * (before[-1:].isalpha() and not any(_loose_prefixes(before)[1:]))
            after = regex.sub(r"^(?=\p{L})", " ", _LOOSE_ENDING.sub("", after))
        if phrase.unlinked:
            before, after = heads.with_participle(_without_link(before), phrase, after)
        elif LETTER.match(phrase.text):
            before = self._without_repeat(before, phrase)
            if phrase.link and phrase.proper:
                before = regex.sub(r"(?<=\b(?:ال)?م\w+ )بـ? ?$", "من ", before)
            elif phrase.possessive and _loose_prefixes(before)[2] == "ب":
                before = _loose_prefixes(before)[0]
            before, after = self._agree(before, phrase, after)
            after = neighbours.with_owner(before, phrase, after)
            # A demonstrative follows a construct phrase: واجهات البرمجة هذه.
            pointer = regex.search(r"(?<=^|\s)(?:هذا|هذه|هؤلاء) $", before)
            if (
                pointer
                and phrase.owner in ("this", "these")
                and phrase.countable
                and not inflection.has_article(self.insert("", phrase)[1])
            ):
                before, after = before[: pointer.start()], f" {pointer[0].strip()}{after}"
        return *self.insert(before, phrase), after

    def disagrees(self, before: str, phrase: Phrase, after: str) -> bool:
        if not LETTER.match(phrase.text):
            return False
        if phrase.link:
            # A participle needs a preposition before its agent, and ل is seldom the one.
            rest, _, preposition, _ = _loose_prefixes(before)
            word, wanted = neighbours.last_word(rest), PARTICIPLES.get(phrase.link, "").split()
            same = len(wanted) > 1 and bool(self.find(wanted[0], word))
            bare = not preposition and inflection.has_article(phrase.text)
            if not preposition and heads.has_bare_verbal_noun(rest):
                return True
            if phrase.link == "based" and phrase.proper:
                return word == "على"
            return same and (bare or (preposition == "ل" and wanted[1] != "ل"))
        prefixed = bool(_loose_prefixes(before)[2])
        if not prefixed and inflection.misplaces_article(phrase.text, phrase.term):
            return True
        if prefixed or neighbours.last_word(before) in inflection.PREPOSITIONS:
            plural = phrase.gender == "mp"
            return plural and inflection.in_case(phrase.text, nominative=False) != phrase.text
        fitted = self._agree(before, phrase, after)
        if phrase.modifier or phrase.possessive:
            # On the noun before the term, only an article, a final ن or a tanwin is surely wrong.
            plural = phrase.head_plural and inflection.is_sound_plural(neighbours.last_word(before))
            counted = bool(phrase.count) and "\u064b" in neighbours.last_word(before)
            case = before.endswith("ي ") and fitted[0] == f"{before[:-2]}و "
            return plural or counted or case or len(fitted[0]) < len(before) - 1
        if phrase.gender == "mp" and phrase.subject and neighbours.opens_clause(before):
            return inflection.in_case(phrase.text, nominative=True) != phrase.text or fitted != (
                before,
                after,
            )
        return fitted != (before, after)

    def _agree(self, before: str, phrase: Phrase, after: str) -> tuple[str, str]:
        if any(_loose_prefixes(before)[1:3]):
            return before, neighbours.agreeing("", replace(phrase, subject=False), after)[1]
        first = phrase.text.split()[0]
        if (phrase.modifier or phrase.possessive) and not inflection.is_adjective(first):
            return heads.with_head(before, phrase, after)
        return neighbours.agreeing(before, phrase, after)

    def insert(self, before: str, phrase: Phrase) -> tuple[str, str]:
        before, conjunction, preposition, article = _loose_prefixes(before)
        if before[-1:].isalpha():
            before += " "
        if not LETTER.match(phrase.text):
            joining = attach(preposition, "ال") if article else preposition
            return before, conjunction + (joining + _TATWEEL if joining else "") + phrase.text
        if _TIME_OF_DAY.search(before[-20:]) and regex.match("(?:ال)?توقيت ", phrase.text):
            preposition = preposition or "ب"  # 14:00 بالتوقيت العالمي
        text, known = phrase.text, inflection.adjectives_of(phrase.term)
        nominative = not preposition and neighbours.is_nominative(before, phrase.subject)
        if phrase.two and (dual := inflection.dual(phrase.term.full, known, nominative=nominative)):
            # The dual says "two" by itself.
            before, text = regex.sub(r"\bاثنت?[اي]ن (?:من )?$", "", before), dual
        elif phrase.gender == "mp":
            text = inflection.in_case(text, known, nominative=nominative)
        definite = phrase.definite or (phrase.gender.endswith("p") and _SOME_OF.search(before))
        if (definite and phrase.countable) or (article and not phrase.proper):
            text = inflection.definite(text, known)
        elif phrase.gender == "m" and not (phrase.definite or phrase.fixed or preposition):
            is_object = not phrase.modifier and neighbours.is_accusative(before, phrase)
            text = inflection.accusative(text, known) if is_object else text
        return before, conjunction + attach(preposition, text)

    def misfits(self, before: str, phrase: Phrase) -> bool:
        if phrase.link and not phrase.unlinked:
            # Engines often lose or garble the participle. One that did not has a preposition here.
            if wanted := PARTICIPLES.get(phrase.link, "").removeprefix("غير ").split():
                passive = regex.search(r"\b(?:(?:ال)?م\w+ من|قبل|بواسطة) $", before)
                place = phrase.link == "based" and before.endswith("في ")
                linked = len(wanted) < 2 or len(wanted[1]) < 2 or before.endswith(f"{wanted[1]} ")
                return not (passive or place or (linked and self.find(wanted[0], before[-30:])))
            return not regex.search(r"\b(?:من|قبل|إلى|في|بواسطة) $", before)
        has_head = phrase.modifier or phrase.possessive
        lacking = heads.lacks_head(before) if has_head else neighbours.lacks_verb(before, phrase)
        return lacking and bool(LETTER.match(phrase.text))

    def gender(self, stored: str, text: str, *, plural: bool, people: bool) -> str:
        first = inflection.unvowelled(text.split()[0])
        if plural:
            return "mp" if people and not first.endswith("ات") else "fp"
        return stored or ("f" if first.endswith(("ة", "ات")) else "")

    def _without_repeat(self, before: str, phrase: Phrase) -> str:
        """An engine may add the noun that the term begins with: نظام GPS."""
        first, word = phrase.text.split()[0], neighbours.last_word(before)
        if word and " " in phrase.text and (found := self.find(first, word)):
            return before.removesuffix(f"{word} ") + word[: found[0].start]
        return before

    def transliterate(self, abbreviation: str) -> str:
        return transliterate(abbreviation)

    def tidy(self, text: str) -> str:
        text = regex.sub(r"(?<=[ء-ي]{2})ة(?=(?:ه|ها|هم|نا)\b)", "ت", super().tidy(text))
        return regex.sub(r"؟(?:\s*\?)+|\?\s*؟", "؟", text)

    def find(self, form: str, text: str, *, exact: bool = False) -> list[Span]:
        """A span leaves out the particles before it, which must stay if it is replaced."""
        spans = []
        for span in super().find(form, text, exact=exact):
            key = self.stem(fold(words(form)[0][0]), exact)
            word = words(text[span.start : span.end])[0][0]
            particles = _PARTICLES.match(word)
            sizes = (particles.end(), particles.end(1)) if particles else ()
            size = next((n for n in sizes if n > 0 and key in self.stems(fold(word[n:]), exact)), 0)
            spans.append(Span(span.start + size, span.end))
        return spans

    def stem(self, word: str, exact: bool) -> str:
        bare = word[2:] if word.startswith("ال") and len(word) > 3 else word
        return _CASE.sub("ي", bare) if exact else _ENDING.sub("", bare)

    def stems(self, word: str, exact: bool) -> set[str]:
        bare = {word} | {
            word[size:]
            for size in range(1, min(5, len(word) - 1))
            if _PREFIXES.fullmatch(word[:size])
        }
        # Folded, ألماني seems to have an article, so its stem has lost two letters.
        bare |= {form[2:] for form in bare if form.startswith("ال") and len(form) > 3}
        # Inside a term the article comes after the conjunction: صغرى ومتوسطة, الصغرى والمتوسطة.
        bare |= {f"و{word[3:]}"} if word.startswith("وال") else set()
        return bare | {_CASE.sub("ي", form) if exact else _ENDING.sub("", form) for form in bare}


def _without_link(before: str) -> str:
    """Without the preposition that the engine chose for `of`."""
    return regex.sub(r"(?<=\w )(?:من|في|على|عن|الخاصة?) $", "", _loose_prefixes(before)[0])


def _loose_prefixes(before: str) -> tuple[str, str, str, str]:
    """The text without the prefixes at its end; their conjunction, preposition and article."""
    loose = _LOOSE_PREFIXES.search(before, max(len(before) - 20, 0))
    if not loose or not any(found := [loose[n] or "" for n in _KINDS]):
        return before, "", "", ""
    return before[: loose.start()], found[0], found[1], found[2]
