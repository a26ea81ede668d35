"""The bundled English-to-Arabic engine: a small Transformer, run by CTranslate2."""

import os
import re
from collections import Counter
from collections.abc import Sequence
from lzma import LZMAError
from pathlib import Path

from sentencepiece import SentencePieceProcessor

from translation.core.engines.base import Engine, EngineError
from translation.core.engines.hints import Hints

BUNDLED = Path(__file__).parents[2] / "data" / "compact"
VOCABULARY_FILE = "sentencepiece.model"
#: Each of these is one piece of the vocabulary.
PLACEHOLDERS = tuple(f"XQZ{n}" for n in range(1, 31))
TERM_MARKUP = "⟦ {english} ¦ {term} ⟧"

BEAM, _WIDE_BEAM = 5, 8
#: The model leaves words out, so length is rewarded, up to what Arabic usually has for its English.
_LENGTH_REWARD, _USUAL_LENGTH = 2.0, 0.9
#: Up to this many characters it leaves nothing out, and the reward would only add words.
_SHORT = 45
_MOST_PIECES = 32
_MOST_PLACEHOLDERS = 5

_MARKS = [
    (re.compile("[“”„«»]"), '"'),
    (re.compile("[‘’]"), "'"),
    (re.compile("[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff\ud800-\udfff]"), ""),
]
_PLACEHOLDER = re.compile(r"XQZ\d+")
_SUPPLIED = re.compile("⟦([^⟦¦⟧]*)¦([^⟦¦⟧]*)⟧")
_FOREIGN = "[^\0-\u036f\u1e00-\u1eff\u2010-\u2026€]"
#: What must come out exactly as it went in: placeholders, addresses, other scripts, symbols,
#: and runs too long to be words. Supplied terms and decades are found in the same pass.
_VERBATIM = re.compile(
    rf"""(?P<supplied>{_SUPPLIED.pattern})|XQZ\d+|(?P<decade>\b[12]\d\d0)'?s\b(?![@\w])
    |\b(?:[a-z]{{2,9}}://|www\.)[^\s"<>]*[^\s"<>.,;:!?')\]]
    |\b[\w.+-]{{1,64}}@[\w-]+(?:\.[\w-]+)+
    |(?!⟦){_FOREIGN}(?:\ ?(?!⟦){_FOREIGN})*
    |[^\s⟦]{{40,}}""",
    re.VERBOSE,
)
_SHOUTED = re.compile(r"\b(?:THE|AN?|AND|OF|TO|IN|ON|FOR|IS|ARE|NOT?|WITH)\b")
_NUMBER = re.compile(r"(?<![Z\d])\d+(?:[.,]\d+)*")
#: Arabic writes these in words, and the model knows the ordinals as far as this century.
_ORDINAL_OR_DECADE = re.compile(r"\b(?:(?:1?\d|2[01])(?:st|nd|rd|th)|\d+'?s)\b")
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
_STUTTER = re.compile(r"(?<!\S)((?:\S+ ){1,4})\1")
#: Where to cut a long sentence, best first, and what joins the translated parts.
_CUTS = [
    (re.compile(r"(?<=[a-z]{3}[.!?]) (?=[A-Z\"])"), " "),
    (re.compile("; "), "؛ "),
    (re.compile(": "), ": "),
    (re.compile(" [-–—]+ "), " - "),
    (re.compile(", (?=(?:and|but|or|so|which|while|whereas|although|because|where|with) )"), "، "),
    (re.compile(", "), "، "),
    (re.compile(" (?=(?:and|but|that|which|who|because|when|after|before|in|for|with) )"), " "),
    (re.compile(" "), " "),
]


def plain(text: str) -> str:
    """Text as the model is trained on it: straight quotes, single spaces, no invisible marks."""
    for pattern, replacement in _MARKS:
        text = pattern.sub(replacement, text)
    return " ".join(text.split())


class CompactEngine(Engine):
    """The bundled model, or one that `train_engine` left in `folder`."""

    languages = ("ar",)
    term_markup = TERM_MARKUP

    def __init__(self, folder: Path = BUNDLED, *, name: str = "compact", threads: int = 0) -> None:
        # Imported here because it loads torch where that is installed, which takes seconds.
        import ctranslate2

        self.name = name
        try:
            self._vocabulary = SentencePieceProcessor(model_file=str(folder / VOCABULARY_FILE))
            self._hints = Hints.read(folder)
            # So small a model gains more from a batch on each core than from cores on one batch.
            self._model = ctranslate2.Translator(
                str(folder), inter_threads=threads or os.cpu_count() or 1, intra_threads=1
            )
        except (OSError, RuntimeError, ValueError, LZMAError) as error:
            raise EngineError(f"{folder} does not hold a compact engine: {error}") from error

    def translate(self, sentences: Sequence[str], language: str) -> list[str]:
        if language not in self.languages:
            raise EngineError(f"The {self.name} engine translates only into Arabic.")
        split = [self._split(_unshouted(plain(sentence))) for sentence in sentences]
        parts = list(dict.fromkeys(part for parts in split for part, _ in parts))
        arabic = self._translate_losing_least(parts)
        return ["".join(_joined(arabic[part], joint) for part, joint in parts) for parts in split]

    def _split(self, text: str, joint: str = "") -> list[tuple[str, str]]:
        """Parts of a size that the model translates whole, each with the mark that follows it."""
        masked, kept = _mask(text)
        if len(kept) <= _MOST_PLACEHOLDERS and len(self._vocabulary.encode(masked)) <= _MOST_PIECES:
            return [(text, joint)]
        if halves := _halves(text):
            before, mark, after = halves
            return self._split(before, mark) + self._split(after, joint)
        return [(text, joint)]

    def _translate_losing_least(self, parts: Sequence[str]) -> dict[str, str]:
        """A part that loses a placeholder or a number is tried again in halves."""
        arabic = dict(zip(parts, self._translate_parts(parts), strict=True))
        lossy = [p for p in arabic if any(_faults(p, arabic[p])[:2])]
        cuts = {part: halves for part in lossy if (halves := _halves(part))}
        if cuts:
            again = self._translate_losing_least([h for cut in cuts.values() for h in cut[::2]])
            for part, (before, mark, after) in cuts.items():
                joined = _joined(again[before], mark) + again[after]
                if _faults(part, joined)[:2] < _faults(part, arabic[part])[:2]:
                    arabic[part] = joined
        return arabic

    def _translate_parts(self, parts: Sequence[str]) -> list[str]:
        masked = [_mask(part) for part in parts]
        sources = [text for text, _ in masked if re.search("[A-Za-z]", _PLACEHOLDER.sub("", text))]
        best = self._search(sources, BEAM)
        faulty = [source for source in sources if any(_faults(source, best[source]))]
        for source, output in self._search(faulty, _WIDE_BEAM).items():
            if _faults(source, output) < _faults(source, best[source]):
                best[source] = output
        return [_unmask(best.get(text, text), kept) for text, kept in masked]

    def _search(self, sources: Sequence[str], beam: int) -> dict[str, str]:
        """For each source, the best of the beam's translations with the fewest faults."""
        hinted = map(self._hints.add, sources)
        pieces = [["<ar>", *self._vocabulary.encode(s, out_type=str), "</s>"] for s in hinted]
        results = self._model.translate_batch(
            pieces,
            max_batch_size=16,
            beam_size=beam,
            num_hypotheses=beam,
            return_scores=True,
            # With a penalty the search may stop before its best translation has ended.
            length_penalty=0,
            max_decoding_length=2 * max(map(len, pieces), default=0) + 10,
            disable_unk=True,
        )
        best = {}
        for source, result in zip(sources, results, strict=True):
            found = zip(result.hypotheses, result.scores, strict=True)
            means = [score / (len(pieces) + 1) for pieces, score in found]
            best[source] = _best(source, self._vocabulary.decode(result.hypotheses), means)
        return best


def _halves(text: str) -> tuple[str, str, str] | None:
    """The text before and after its best cut, and between them the mark that joins them."""
    outline = _SUPPLIED.sub(lambda supplied: "x" * len(supplied[0]), text)
    for margin in (len(text) // 5, 0):
        for pattern, mark in _CUTS:
            cuts = pattern.finditer(outline, margin, len(text) - margin)
            if cut := min(cuts, key=lambda c: abs(2 * c.start() - len(text)), default=None):
                return text[: cut.start()], mark, text[cut.end() :]
    return None


def _best(source: str, outputs: Sequence[str], scores: Sequence[float]) -> str:
    def cost(output: str, score: float) -> tuple[tuple[int, int, int], float]:
        length = min(len(output) / len(source), _USUAL_LENGTH) if len(source) > _SHORT else 0
        return _faults(source, output), -score - _LENGTH_REWARD * length

    return min(zip(outputs, scores, strict=True), key=lambda each: cost(*each))[0]


def _unshouted(text: str) -> str:
    """A sentence all in capitals would be copied, like a row of unknown abbreviations."""
    if not _SHOUTED.search(text) or not text.isupper() or text.count(" ") < 2:
        return text
    return re.sub(r"(?<!^)\b[A-Z]+\b|(?<=^[A-Z])[A-Z]+\b", lambda word: word[0].lower(), text)


def _mask(text: str) -> tuple[str, dict[str, str]]:
    """The text with a placeholder for each verbatim run, numbered from 1, and those runs."""
    kept: dict[str, str] = {}

    def replace(match: re.Match[str]) -> str:
        if match["supplied"]:
            return match[0]
        if match["decade"]:
            return TERM_MARKUP.format(english=match[0], term=_decade(int(match["decade"])))
        mark = f"XQZ{len(kept) + 1}"
        kept[mark] = match[0]
        return mark + (" " if text[match.end() : match.end() + 1].isdigit() else "")

    return _VERBATIM.sub(replace, text), kept


def _decade(year: int) -> str:
    """The model confuses one decade with another, so it is told the Arabic."""
    if 1920 <= year <= 1990:
        return _DECADES[(year - 1920) // 10]
    return f"عقد {year}" if year % 100 else f"سنوات {year}"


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
    # A number up to ten is often a word in Arabic, and a prefix may change a term's article.
    missing = _numbers(_ORDINAL_OR_DECADE.sub("", source)) - _numbers(output)
    numbers = {n for n in missing if len(n) > 1 and n != "10"}
    terms = [term.strip().removeprefix("ال") for _, term in _SUPPLIED.findall(source)]
    return (
        (sent - back).total() + (back - sent).total(),
        len(numbers) + sum(term not in output for term in terms),
        max(len(_STUTTER.findall(output + " ")) - len(_STUTTER.findall(source + " ")), 0),
    )


def _numbers(text: str) -> set[str]:
    return {number.replace(",", "") for number in _NUMBER.findall(text)}


def _joined(part: str, joint: str) -> str:
    return (part if joint in ("", " ") else part.rstrip(".،")) + joint
