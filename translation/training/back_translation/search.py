"""Joins phrases, from left to right, into the English that a language model likes best."""

import re
from collections.abc import Sequence
from heapq import nlargest
from pathlib import Path
from tempfile import TemporaryDirectory

import kenlm

from translation.core import kneser_ney
from translation.core.lm import open_model
from translation.training.arabic_words import ArabicWords
from translation.training.back_translation.table import LONGEST, learn_table
from translation.training.back_translation.tokens import ARTICLE, Arabic, English
from translation.training.corpora import Corpus, Text
from translation.training.phrases import Phrase
from translation.training.spelling import is_arabic

_BEAM = 3
#: What the language model's logarithms weigh beside the table's, and what each word adds.
_FLUENCY, _WORD = 0.8, 0.45
#: The words of a sentence that is translated. Longer ones come out worse, and cost more to learn.
_WORDS = range(4, 37)
#: Alignment takes about 100 bytes for each possible link.
_MOST_LINKS_IN_A_PAIR = 1600
_ENGLISH_SENTENCES = 450_000
_NUMBER = re.compile(r"\d+(?:[.,:]\d+)*")


class Translator:
    def __init__(self, corpora: Sequence[Corpus], texts: Sequence[Text]) -> None:
        listed = [p for c in corpora if c.source.kind in ("terms", "names") for p in c.pairs]
        pairs = [
            p for c in corpora if c.source.kind in ("general", "unpunctuated") for p in c.pairs
        ]
        english, arabic = (
            [line for text in texts if text.language == language for line in text.sentences]
            + [pair[side] for pair in pairs]
            for side, language in enumerate(("en", "ar"))
        )
        english = english[:: len(english) // _ENGLISH_SENTENCES + 1]
        self._english = English(english)
        self._arabic = Arabic(ArabicWords(arabic, (pair[1] for pair in listed)))
        sentences, entries = (
            [
                (left, right)
                for left, right in (
                    (self._arabic.tokens(a), self._english.tokens(e)) for e, a in some
                )
                if 0 < len(left) * len(right) < _MOST_LINKS_IN_A_PAIR
            ]
            for some in (pairs, listed)
        )
        # Lists give a word with or without its article, as they please.
        entries = [(left[left[0] == ARTICLE :], right) for left, right in entries]
        self._table = learn_table(sentences, entries)
        self._model = self._language_model(english)

    def translate(self, sentence: str) -> str:
        """Empty for a sentence that is too short or too long, or has an unknown word."""
        if sentence.count(" ") + 1 not in _WORDS:
            return ""
        tokens = tuple(self._arabic.tokens(sentence))
        options = [self._options(tokens[i : i + LONGEST]) for i in range(len(tokens))]
        reached = {0}
        for start, found in enumerate(options):
            reached |= {start + length for length, _, _, _ in found if start in reached}
        return self._english.text(self._search(options)) if len(tokens) in reached else ""

    def _options(self, tokens: Phrase) -> list[tuple[int, Phrase, Phrase, float]]:
        """For each phrase that the tokens begin with: its length, its English as written and as
        the language model knows it, and its merit."""
        if not is_arabic(tokens[0]):
            return [(1, tokens[:1], (_NUMBER.sub("0", tokens[0]),), 0.0)]
        return [
            (length, english, english, merit + _WORD * len(english))
            for length in range(1, len(tokens) + 1)
            for english, merit in self._table.get(tokens[:length], ())
        ]

    def _search(self, options: Sequence[list[tuple[int, Phrase, Phrase, float]]]) -> Phrase:
        begin, score = kenlm.State(), self._model.BaseScore
        self._model.BeginSentenceWrite(begin)
        #: For each count of tokens done, the best English that ends in each state of the model.
        done: list[dict[kenlm.State, tuple[float, Phrase]]] = [{} for _ in range(len(options) + 1)]
        done[0][begin] = 0.0, ()
        for start, found in enumerate(options):
            for before, (sofar, said) in nlargest(_BEAM, done[start].items(), lambda x: x[1][0]):
                for length, english, known, merit in found:
                    state, total = before, sofar + merit
                    for word in known:
                        total += _FLUENCY * score(state, word, state := kenlm.State())
                    rival = done[start + length].get(state)
                    if rival is None or total > rival[0]:
                        done[start + length][state] = total, said + english
        return max(done[-1].values())[1]

    def _language_model(self, english: Sequence[str]) -> kenlm.Model:
        sentences = (self._english.tokens(_NUMBER.sub("0", line)) for line in english)
        with TemporaryDirectory() as folder:
            path = Path(folder, "en.arpa")
            lines = kneser_ney.estimate(sentences, 3, (1, 2))
            path.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
            return open_model(path)
