"""Changes to a sentence pair that teach what the corpora have too little of."""

import re
import string
from collections.abc import Callable, Sequence
from dataclasses import replace
from random import Random

from translation.core.engines.compact import PLACEHOLDERS, TERM_MARKUP
from translation.core.engines.hints import PRONOUNS
from translation.training.corpora import Corpus
from translation.training.readers import Pair
from translation.training.slots import Slot, agreement, build_lexicon, find_slots
from translation.training.spelling import ARABIC_LETTER

NUMBER = re.compile(r"\d+")
_ARTICLE = re.compile(r"\b(?:[Tt]he|[Aa]n?) $")


class Variations:
    """Each public method takes a pair and gives it back changed, or unchanged if it cannot be."""

    def __init__(self, corpora: Sequence[Corpus]) -> None:
        self.random = Random()
        self._names = [p for c in corpora if c.source.kind == "names" for p in c.pairs]
        self._terms = [p for c in corpora if c.source.kind == "terms" for p in c.pairs]
        self._known_names = {english for english, _ in self._names}
        self._lexicon = build_lexicon(self._names + self._terms)

    def placeholders(self, pair: Pair) -> Pair:
        slots = self._slots(pair, self.random.choice((1, 1, 1, 2, 2, 3, 5, 12)))
        if self.random.random() < 0.5:
            marks = list(PLACEHOLDERS[: len(slots)])
        else:
            marks = self.random.sample(PLACEHOLDERS, len(slots))
        fillings = [(m + self._ending(s, pair[0]), m) for s, m in zip(slots, marks, strict=True)]
        if self.random.random() < 0.3:
            slots = [_with_article(slot, pair[0]) for slot in slots]
        return _fill(pair, slots, fillings)

    def codes(self, pair: Pair) -> Pair:
        """Unknown abbreviations, to be copied."""
        slots = self._slots(pair, self.random.choice((1, 1, 2)))
        return _fill(pair, slots, [(code, code) for code in (self._code() for _ in slots)])

    def lists(self, pair: Pair) -> Pair:
        """A list of placeholders or codes in the place of one phrase."""
        count = self.random.choice((2, 2, 3, 3, 4, 6, 9))
        codes = [self._code() for _ in range(count)]
        items = self.random.choice((codes, self.random.sample(PLACEHOLDERS, count)))
        listed = (f"{', '.join(items[:-1])} and {items[-1]}", " و".join(items))
        slots = self._slots(pair, 1)
        return _fill(pair, slots, [listed] * len(slots))

    def names(self, pair: Pair) -> Pair:
        def is_name(slot: Slot) -> bool:
            words = pair[0][slot.english].split()
            return self._known_names.issuperset(words) and not slot.term.startswith("ال")

        slots = self._slots(pair, 3, is_name)
        names = [self.random.choices(self._names, k=s.term.count(" ") + 1) for s in slots]
        return _fill(pair, slots, [join(name) for name in names])

    def terms(self, pair: Pair) -> Pair:
        """Dictionary entries inside a sentence, where they are otherwise seen only alone."""
        slots = self._slots(pair, 4) if self._terms else []
        terms = [self.random.choice(self._terms) for _ in slots]
        return _fill(pair, slots, terms)

    def supplied_terms(self, pair: Pair) -> Pair:
        slots = self._slots(pair, self.random.choice((1, 1, 2, 3)))
        fillings = []
        for slot in slots:
            english, term = pair[0][slot.english], slot.term
            # Beside the wrong English, the term is the only way to the right answer.
            if self._terms and self.random.random() < 0.3:
                english = self.random.choice(self._terms)[0]
            supplied = term
            if self.random.random() < 0.15 and english.islower() and " " not in term:
                supplied = term[2:] if term.startswith("ال") else "ال" + term
            elif self._terms and self.random.random() < 0.15:
                english, term = self._long_term()
                supplied = term
            fillings.append((TERM_MARKUP.format(english=english, term=supplied), term))
        return _fill(pair, slots, fillings)

    def numbers(self, pair: Pair) -> Pair:
        shared = set(NUMBER.findall(pair[0])) & set(NUMBER.findall(pair[1]))
        # Up to ten, the number decides the form of the Arabic noun.
        fresh = {
            old: str(self.random.randrange(10 ** (len(old) - 1), 10 ** len(old)))
            for old in sorted(shared)
            if 1 < len(old) < 20 and old != "10"
        }
        english, arabic = (NUMBER.sub(lambda n: fresh.get(n[0], n[0]), side) for side in pair)
        return english, arabic

    def _slots(
        self, pair: Pair, most: int, wanted: Callable[[Slot], bool] | None = None
    ) -> list[Slot]:
        slots = list(filter(wanted, find_slots(pair, self._lexicon)))
        chosen = self.random.sample(slots, min(most, len(slots)))
        return sorted(chosen, key=lambda slot: slot.english.start)

    def _ending(self, slot: Slot, english: str) -> str:
        """What may follow a placeholder in use: `'s` before a noun, else its pronoun."""
        if slot.modifier:
            return "'s" * (self.random.random() < 0.5)
        gender = agreement(english[slot.english], slot.term)
        free = not english.startswith(("'", "-"), slot.english.stop)
        return f" {PRONOUNS[gender]}" if gender and free and self.random.random() < 0.85 else ""

    def _code(self) -> str:
        code = self.random.choices(string.ascii_uppercase, k=self.random.choice((3, 3, 3, 4, 5, 6)))
        if self.random.random() < 0.3:
            for _ in range(self.random.choice((1, 2))):
                place = self.random.randrange(1, len(code))
                code[place] = self.random.choice(string.digits * 4 + string.ascii_lowercase)
        return "".join(code)

    def _long_term(self) -> Pair:
        return max(self.random.choices(self._terms, k=8), key=lambda term: term[1].count(" "))


def join(pairs: Sequence[Pair]) -> Pair:
    return " ".join(pair[0] for pair in pairs), " ".join(pair[1] for pair in pairs)


def _with_article(slot: Slot, english: str) -> Slot:
    article = _ARTICLE.search(english, 0, slot.english.start)
    start = article.start() if article else slot.english.start
    return replace(slot, english=slice(start, slot.english.stop))


def _attach(prefix: str, phrase: str) -> str:
    if not ARABIC_LETTER.match(phrase):
        return prefix + ("ـ" if prefix not in ("", "و") else "") + phrase
    if prefix.endswith("ل") and phrase.startswith("ال"):
        return prefix + phrase[1:]
    return prefix + phrase


def _fill(pair: Pair, slots: Sequence[Slot], fillings: Sequence[Pair]) -> Pair:
    filled = list(zip(slots, fillings, strict=True))
    return (
        _splice(pair[0], [(slot.english, new[0]) for slot, new in filled]),
        _splice(pair[1], [(slot.arabic, _attach(slot.prefix, new[1])) for slot, new in filled]),
    )


def _splice(text: str, edits: list[tuple[slice, str]]) -> str:
    for span, new in sorted(edits, key=lambda edit: -edit[0].start):
        text = text[: span.start] + new + text[span.stop :]
    return text
