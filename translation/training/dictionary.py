"""Chooses the hints, one Arabic for each rare English word or phrase, and each word's senses.

The candidates come from word lists and from aligning the sentence pairs. The weights that rank
them were chosen on the dev sets of FLORES and TICO-19, by the hints' likeness to the references.

Alignment links single words, so it gives معروف for `unknown` and السلة for `basketball`.
`preferred_hints.tsv` overrules such choices, and a dash in it means no hint. It is model-written,
for the words and phrases that are commonest in English Wikipedia, Wikinews and UN speeches, and for
common negatives, phrasal verbs and set phrases.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from heapq import nlargest
from pathlib import Path

from translation.core.engines.hints import ENGLISH_WORD, LONGEST_PHRASE, Hints, bases
from translation.core.engines.senses import Senses, stem
from translation.training.alignment import count_links
from translation.training.arabic_words import ArabicWords
from translation.training.corpora import Corpus, Text
from translation.training.phrases import Phrase, count_phrases
from translation.training.slots import FUNCTION_WORDS

_PREFERRED = Path(__file__).with_name("preferred_hints.tsv")
_LISTS = ("terms", "names")
#: What a word list's vote, a name list's and a base form's evidence weigh beside one alignment.
_TERM, _NAME, _BASE = 0.8, 1.5, 0.03
#: Alignment takes about 100 bytes for each possible link. Beyond this many, it reads a sample.
_MOST_LINKS = 60_000_000
_MOST_LINKS_IN_A_PAIR = 2500
#: A sense has at least this share of the evidence that its word's best sense has.
_FAIR, _MOST_SENSES = 0.08, 12
_ARABIC_PHRASE = re.compile("[ء-غف-ي]+(?: [ء-غف-ي]+)*")


def _count_english(sentences: Sequence[Corpus], phrases: Iterable[str]) -> Mapping[str, float]:
    """The weighted count of each word as it is written, and of each phrase in small letters."""
    wanted = set(map(_words, phrases))
    seen: defaultdict[str, float] = defaultdict(float)
    for corpus in sentences:
        counts = Counter(word for english, _ in corpus.pairs for word in _words(english))
        found = count_phrases(wanted, (_words(english.lower()) for english, _ in corpus.pairs))
        counts.update({" ".join(phrase): n for phrase, n in found.items() if phrase in wanted})
        for english, count in counts.items():
            seen[english] += count * corpus.source.weight
    return seen


class Dictionary:
    def __init__(self, corpora: Sequence[Corpus], texts: Sequence[Text]) -> None:
        self._sentences = sentences = [c for c in corpora if c.source.kind not in _LISTS]
        self._lists = lists = [c for c in corpora if c.source.kind in _LISTS]
        english, arabic = (
            [line for text in texts if text.language == language for line in text.sentences]
            + [pair[side] for c in sentences if c.source.kind == "general" for pair in c.pairs]
            for side, language in enumerate(("en", "ar"))
        )
        self._arabic = ArabicWords(arabic, (pair[1] for c in lists for pair in c.pairs))
        # A sentence's first word says nothing about capitals.
        self._english_counts = Counter(word for line in english for word in _words(line)[1:])
        self._evidence: dict[str, dict[Phrase, float]] = defaultdict(lambda: defaultdict(float))
        #: How some list writes each key.
        self._listed: dict[Phrase, str] = {}
        self._add_lists()
        self._add_links()
        keys = {key for evidence in self._evidence.values() for key in evidence}
        self._arabic_counts = count_phrases(keys, map(self._arabic.key, arabic))

    def hints(self, rare: float) -> Hints:
        """`rare` is the count in the weighted sentences below which a word gets a hint."""
        preferred = (line.split("\t") for line in _PREFERRED.read_text("utf-8").splitlines())
        best = self._best() | {english: arabic.strip("-") for english, arabic in preferred}
        seen = _count_english(self._sentences, (english for english in best if " " in english))
        entries = {}
        for english, hint in best.items():
            # To the model, a word with a capital is another word.
            small, capital = (hint if seen[w] < rare else "" for w in (english, english.title()))
            if " " not in english:
                entries[english] = small
                if capital != small:
                    entries[english.title()] = capital
            elif small:
                entries[english] = small
        return Hints(entries)

    def senses(self) -> Senses:
        """For each word that English text uses, every Arabic that has fair evidence."""
        entries = {}
        for english, evidence in self._evidence.items():
            if " " in english or not self._uses(english):
                continue
            weights: defaultdict[str, float] = defaultdict(float)
            for key, weight in evidence.items():
                for word in key:
                    usual = (min(self._arabic_counts[key], 200) + 0.5) ** 0.15
                    weights[stem(word)] += weight * usual / len(key)
            best = nlargest(_MOST_SENSES, weights, weights.__getitem__)
            if fair := [word for word in best if weights[word] > _FAIR * weights[best[0]]]:
                entries[english] = " ".join(sorted(fair))
        return Senses(entries)

    def _uses(self, english: str) -> int:
        return sum(
            self._english_counts[form] for form in {english, english.title(), english.upper()}
        )

    def _best(self) -> dict[str, str]:
        """For each English word or phrase, its best Arabic, spelt as its translators most do."""
        keys = {english: key for english in self._evidence if (key := self._choose(english))}
        spellings: dict[str, Counter[str]] = defaultdict(Counter)
        for corpus in (*self._sentences, *self._lists):
            for source, target in corpus.pairs:
                written: dict[Phrase, str] = {
                    (key,): word for key, word in self._arabic.spellings(target)
                }
                for english in _words(source.lower()):
                    if keys.get(english) in written:
                        spellings[english][written[keys[english]]] += 1
        usual = {english: counts.most_common(1)[0][0] for english, counts in spellings.items()}
        return {e: hint for e in keys if (hint := usual.get(e) or self._listed.get(keys[e]))}

    def _choose(self, english: str) -> Phrase | None:
        evidence: dict[Phrase, float] = defaultdict(float, self._evidence[english])
        if " " in english:
            # Lists explain as well as translate. A phrase must be one that people write.
            evidence = {key: e for key, e in evidence.items() if self._arabic_counts[key]}
        else:
            for base in dict.fromkeys(bases(english)):
                for key, weight in self._evidence.get(base, {}).items():
                    evidence[key] += _BASE * weight
        # An Arabic word that is far commoner than the English is common in another sense.
        most = 8 * (self._english_counts[english] + self._english_counts[english.title()] + 3)
        return max(
            evidence,
            key=lambda key: evidence[key] * (min(self._arabic_counts[key], most) + 0.5) ** 0.3,
            default=None,
        )

    def _add_lists(self) -> None:
        votes: Counter[tuple[str, Phrase, str]] = Counter()
        for corpus in self._lists:
            entries = dict(self._entries(corpus))
            votes.update((english, key, corpus.source.kind) for english, key in entries)
            self._listed |= {key: arabic for (_, key), arabic in entries.items()}
        for (english, key, kind), count in votes.items():
            capital, small = (self._english_counts[word] for word in (english.title(), english))
            name = _NAME * count * (capital + 0.5) / (capital + small + 1)
            self._evidence[english][key] += name if kind == "names" else _TERM * count**0.5

    def _entries(self, corpus: Corpus) -> Iterator[tuple[tuple[str, Phrase], str]]:
        """The entries that are a few plain words, and can stand in a sentence as they are."""
        for english, arabic in corpus.pairs:
            words, key = _words(english.lower()), self._arabic.key(arabic)
            phrase = " ".join(words)
            if phrase != english.lower().replace("-", " ") or not _ARABIC_PHRASE.fullmatch(arabic):
                continue
            dangling = len(words) > 1 and any(words[i] in FUNCTION_WORDS for i in (0, -1))
            if not dangling and len(key) - 1 <= len(words) <= LONGEST_PHRASE:
                yield (phrase, key), arabic

    def _add_links(self) -> None:
        # Word lists take part, as they steer the rest.
        weighted = [(corpus, corpus.source.weight) for corpus in self._sentences]
        weighted += [(corpus, 0.3) for corpus in self._lists if corpus.source.kind == "terms"]
        pairs, weights = [], []
        for corpus, weight in weighted:
            stride = max(round(0.5 / corpus.source.weight), 1)
            for english, arabic in corpus.pairs[::stride]:
                pair = _words(english.lower()), self._arabic.key(arabic)
                if 0 < len(pair[0]) * len(pair[1]) < _MOST_LINKS_IN_A_PAIR:
                    pairs.append(pair)
                    weights.append(min(weight * stride, 1))
        stride = sum(len(left) * len(right) for left, right in pairs) // _MOST_LINKS + 1
        for (english, arabic), count in count_links(pairs[::stride], weights[::stride]).items():
            if count > 0.25:
                # One link may be chance, so the first counts for little.
                self._evidence[english][arabic,] += max(count - 1, count / 10) ** 0.67


def _words(english: str) -> Phrase:
    return tuple(ENGLISH_WORD.findall(english))
