"""The bundled English-to-Arabic engine: a small Transformer, run by CTranslate2."""

import os
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import starmap
from lzma import LZMAError
from pathlib import Path

from sentencepiece import SentencePieceProcessor

from translation.core import placeholders
from translation.core.checks import lost_numbers
from translation.core.engines.base import Engine, EngineError
from translation.core.engines.hints import PRONOUNS, Hints
from translation.core.engines.rescoring import Judge, Judged
from translation.core.engines.senses import Senses
from translation.core.engines.splitting import halves, split

BUNDLED = Path(__file__).parents[2] / "data" / "compact"
VOCABULARY_FILE = "sentencepiece.model"
#: Each of these is one piece of the vocabulary.
PLACEHOLDERS = tuple(f"XQZ{n}" for n in range(1, 31))
#: How a source tells the model the Arabic for some words. It is used for decades.
TERM_MARKUP = "⟦ {english} ¦ {term} ⟧"

BEAM, _WIDE_BEAM = 8, 12
_MOST_PIECES = 48
_MOST_PLACEHOLDERS = 5

_MARKS = [
    (re.compile("[“”„«»]"), '"'),
    (re.compile("[‘’]"), "'"),
    (re.compile("[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff\ud800-\udfff]"), ""),
]
_PLACEHOLDER = re.compile(r"XQZ\d+")
_SUPPLIED = re.compile("⟦([^⟦¦⟧]*)¦([^⟦¦⟧]*)⟧")
_FOREIGN = "[^\0-\u036f\u1e00-\u1eff\u2010-\u2026€]"
#: What the model has no pieces for, and so gets as a placeholder: other scripts, symbols, and
#: runs too long to be words. Placeholders and decades are found in the same pass.
_VERBATIM = re.compile(
    rf"XQZ\d+|(?P<decade>\b[12]\d\d0)'?s\b|{_FOREIGN}(?: ?{_FOREIGN})*|\S{{40,}}"
)
_DECADES = (
    "العشرينيات",
    "الثلاثينيات",
    "الأربعينيات",
    "الخمسينيات",
    "الستينيات",
    "السبعينيات",
    "الثمانينيات",
    "التسعينيات",
)
_DECADE = re.compile("|".join(name.removeprefix("ال").replace("يات", "ي?ات") for name in _DECADES))
_ACCENTED = re.compile("[À-ɏḀ-ỿ]")
_STUTTER = re.compile(r"(?<!\S)((?:\S+ ){1,4})\1")
_ARABIC_MARKS = str.maketrans(",;", "،؛")
_Best = dict[str, Judged]


def plain(text: str) -> str:
    """Text as the model is trained on it: straight quotes, single spaces, no invisible marks."""
    for pattern, replacement in _MARKS:
        text = pattern.sub(replacement, text)
    return " ".join(text.split())


class CompactEngine(Engine):
    """The bundled model, or one that `train_engine` left in `folder`."""

    languages = ("ar",)

    def __init__(self, folder: Path = BUNDLED, *, name: str = "compact", threads: int = 0) -> None:
        # Imported here because it loads torch where that is installed, which takes seconds.
        import ctranslate2

        self.name = name
        try:
            self._vocabulary = SentencePieceProcessor(model_file=str(folder / VOCABULARY_FILE))
            self._hints, self._senses = Hints.read(folder), Senses.read(folder)
            # So small a model gains more from a batch on each core than from cores on one batch.
            self._model = ctranslate2.Translator(
                str(folder), inter_threads=threads or os.cpu_count() or 1, intra_threads=1
            )
        except (OSError, RuntimeError, ValueError, LZMAError) as error:
            raise EngineError(f"{folder} does not hold a compact engine: {error}") from error
        # A folder without senses was trained without genders too.
        self.reads_gender = bool(self._senses.entries)

    def translate(self, sentences: Sequence[str], language: str) -> list[str]:
        if language not in self.languages:
            raise EngineError(f"The {self.name} engine translates only into Arabic.")
        cut = [split(plain(sentence), self._fits) for sentence in sentences]
        arabic = self._translate_losing_least([*{p: None for parts in cut for p, _ in parts}])
        return [" ".join(_ended(arabic[part].text, mark) for part, mark in parts) for parts in cut]

    def _fits(self, text: str) -> bool:
        """Whether the text is of a size that the model translates whole."""
        masked, kept = _mask(text)
        pieces = self._vocabulary.encode(masked.rstrip(",;:-–—"))
        return len(kept) <= _MOST_PLACEHOLDERS and len(pieces) <= _MOST_PIECES

    def _translate_losing_least(self, parts: Sequence[str]) -> _Best:
        """A part that loses a placeholder or a number is tried again in halves, and so on."""
        best = dict(zip(parts, self._translate_parts(parts), strict=True))
        lossy = [part for part, whole in best.items() if any(_faults(part, whole.text)[:2])]
        cuts = {part: cut for part in lossy if (cut := halves(part))}
        if cuts:
            pieces = [half for cut in cuts.values() for half in cut[::2]]
            again = self._translate_losing_least(pieces)
            for part, (before, mark, after) in cuts.items():
                one, two, whole = again[before], again[after], best[part]
                joined = f"{_ended(one.text, mark)} {two.text}", one.likelihood + two.likelihood
                best[part] = self._best(part, [(whole.text, whole.likelihood), joined])
        return best

    def _translate_parts(self, parts: Sequence[str]) -> list[Judged]:
        masked = [_mask(part) for part in parts]
        sources = [(self._hinted(text, kept), text) for text, kept in masked]
        asked = {
            h: text for h, text in sources if re.search("[A-Za-z]", _PLACEHOLDER.sub("", text))
        }
        best = self._search(asked, BEAM)
        faulty = {h: source for h, source in asked.items() if any(_faults(source, best[h].text))}
        for hinted, wider in self._search(faulty, _WIDE_BEAM).items():
            if _faults(asked[hinted], wider.text) < _faults(asked[hinted], best[hinted].text):
                best[hinted] = wider
        found = (best.get(hinted, Judged(text, 0, 0)) for hinted, text in sources)
        return [
            replace(judged, text=_unmask(judged.text, kept))
            for judged, (_, kept) in zip(found, masked, strict=True)
        ]

    def _hinted(self, masked: str, kept: dict[str, str]) -> str:
        def with_pronoun(mark: re.Match[str]) -> str:
            gender = placeholders.gender(kept[mark[0]]) if self.reads_gender else ""
            return f"{mark[0]} {PRONOUNS[gender]}" if gender else mark[0]

        return _unaccented(_PLACEHOLDER.sub(with_pronoun, self._hints.add(masked)))

    def _search(self, sources: dict[str, str], beam: int) -> _Best:
        """`sources` has each source under its hinted form, as the result has its translation."""
        pieces = [["<ar>", *self._vocabulary.encode(s, out_type=str), "</s>"] for s in sources]
        results = self._model.translate_batch(
            pieces,
            max_batch_size=32,
            beam_size=beam,
            num_hypotheses=beam,
            return_scores=True,
            # With a penalty the search may stop before its best translation has ended.
            length_penalty=0,
            max_decoding_length=2 * max(map(len, pieces), default=0) + 10,
            disable_unk=True,
        )
        best = {}
        for (hinted, source), result in zip(sources.items(), results, strict=True):
            outputs = (
                _decades_mended(source, self._vocabulary.decode(h)) for h in result.hypotheses
            )
            best[hinted] = self._best(source, zip(outputs, result.scores, strict=True))
        return best

    def _best(self, source: str, found: Iterable[tuple[str, float]]) -> Judged:
        """Of those with the fewest faults, the one with the most merit."""
        judged = starmap(Judge(source, self._senses, self._hints), found)
        ranked = sorted(judged, key=lambda each: -each.merit)
        if not any(_faults(source, ranked[0].text)):
            return ranked[0]
        return min(ranked, key=lambda each: _faults(source, each.text))


def _mask(text: str) -> tuple[str, dict[str, str]]:
    """The text with a placeholder for each verbatim run, numbered from 1, and those runs."""
    kept: dict[str, str] = {}

    def hide(match: re.Match[str]) -> str:
        if match["decade"]:
            return TERM_MARKUP.format(english=match[0], term=_decade(int(match["decade"])))
        mark = f"XQZ{len(kept) + 1}"
        kept[mark] = match[0]
        return mark + (" " if text[match.end() : match.end() + 1].isdigit() else "")

    return _VERBATIM.sub(hide, text), kept


def _unaccented(text: str) -> str:
    """The model spells a name in Arabic only from letters that it has often seen."""
    return _ACCENTED.sub(lambda letter: unicodedata.normalize("NFD", letter[0])[0], text)


def _decade(year: int) -> str:
    """The model confuses one decade with another, so it is told the Arabic."""
    if 1920 <= year <= 1990:
        return _DECADES[(year - 1920) // 10]
    return f"عقد {year}" if year % 100 else f"سنوات {year}"


def _decades_mended(source: str, output: str) -> str:
    """Even when told, it may write another decade. That one gives way to one that is missing."""
    if not (wanted := _DECADE.findall(source)):
        return output
    output = _DECADE.sub(lambda found: found[0].replace("ينات", "ينيات"), output)
    missing: Counter[str] = Counter(wanted) - Counter(_DECADE.findall(output))

    def mend(found: re.Match[str]) -> str:
        if found[0] in wanted:
            wanted.remove(found[0])
        elif absent := next(missing.elements(), None):
            missing[absent] -= 1
            return absent
        return found[0]

    return _DECADE.sub(mend, output)


def _unmask(output: str, kept: dict[str, str]) -> str:
    """Puts each run back once. One that the model dropped goes last, unless it is a placeholder:
    whoever sent that has other candidates, and must learn that this one lost it."""
    left = dict(kept)
    output = _PLACEHOLDER.sub(lambda mark: left.pop(mark[0], ""), output.replace("\ufffd", ""))
    lost = [run for run in left.values() if not _PLACEHOLDER.fullmatch(run)]
    return " ".join(output.split() + lost)


def _faults(source: str, output: str) -> tuple[int, int, int]:
    """Counts, gravest first: wrong placeholders, missing numbers and terms, needless repeats."""
    sent, back = Counter(_PLACEHOLDER.findall(source)), Counter(_PLACEHOLDER.findall(output))
    # A prefix may change a term's article.
    terms = [term.strip().removeprefix("ال") for _, term in _SUPPLIED.findall(source)]
    return (
        (sent - back).total() + (back - sent).total(),
        len(lost_numbers(source, output, strict=True)) + sum(term not in output for term in terms),
        max(len(_STUTTER.findall(output + " ")) - len(_STUTTER.findall(source + " ")), 0),
    )


def _ended(part: str, mark: str) -> str:
    return part.rstrip(".،") + mark.translate(_ARABIC_MARKS) if mark else part
