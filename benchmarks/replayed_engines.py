"""What the product does to good translations: stored ones are replayed as the engine's answers.

    python -m benchmarks.replayed_engines DATA/translation/flores200-dev.{en,ar} DATA/outputs/*.ar

Each file answers for LT, the human reference too. Other versions of a sentence have no stored
answer and get an empty one, so only mending can act. The compact engine translates bare expansions.
Only lines with a mention count. A line is flagged if LT has a problem.
"""

import argparse
import tempfile
from collections.abc import Sequence
from pathlib import Path

import sacrebleu
from tabulate import tabulate

from expansion.core.expander import starter_expander
from translation.core import languages, lm
from translation.core.engines.base import Engine
from translation.core.engines.compact import CompactEngine
from translation.core.evaluation import parse_parallel
from translation.core.evaluation.run import Line, make_judges, read_lines
from translation.core.results import Outcome
from translation.core.translator import Translator

HEADERS = (
    "LT is",
    "Lines",
    "Flagged",
    "Changed",
    "BLEU",
    "after",
    "chrF",
    "after",
    "Right",
    "after",
)


class Replay(Engine):
    name = "replay"
    languages = ("ar",)

    def __init__(self, line: Line, answer: str, compact: Engine) -> None:
        self._english, self._answer, self._compact = line.units[0].text, answer, compact
        self._plain = ""

    def translate(self, sentences: Sequence[str], language: str) -> list[str]:
        return [self._one(sentence) for sentence in sentences]

    def _one(self, source: str) -> str:
        # LT's source comes first. It differs from the line where an address is masked.
        self._plain = self._plain or source
        if source == self._plain:
            return self._answer
        is_sentence = self.placeholder[:3] in source or source[-4:] == self._english[-4:]
        is_sentence |= len(source) >= len(self._english)
        return "" if is_sentence else self._compact.translate([source], "ar")[0]


def replay(
    lines: list[Line], answers: list[str], compact: Engine, model: lm.LanguageModel | None
) -> list[Outcome]:
    return [
        Translator(Replay(line, answer, compact), "ar", model).translate(line.units)[0]
        for line, answer in zip(lines, answers, strict=True)
    ]


def row(
    lines: list[Line], answers: list[str], outcomes: list[Outcome], compact: Engine
) -> list[object]:
    before = [languages.get("ar").tidy(answer) for answer in answers]
    after = [outcome.translation for outcome in outcomes]
    references = [[line.pair.reference for line in lines]]
    judges = [make_judges(line, compact, "ar") for line in lines]
    flagged = sum(bool(outcome.candidates[0].problems) for outcome in outcomes)
    changed = sum(old != new for old, new in zip(before, after, strict=True))
    return [
        len(lines),
        *(f"{count} ({count / len(lines):.0%})" for count in (flagged, changed)),
        *(sacrebleu.corpus_bleu(texts, references).score for texts in (before, after)),
        *(sacrebleu.corpus_chrf(texts, references).score for texts in (before, after)),
        *(
            sum(j.fate(t) == "right" for its, t in zip(judges, texts, strict=True) for j in its)
            for texts in (before, after)
        ),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("english", type=Path)
    parser.add_argument("reference", type=Path)
    parser.add_argument("outputs", type=Path, nargs="*")
    options = parser.parse_args()
    text = parse_parallel(options.english.read_text("utf-8"), options.reference.read_text("utf-8"))
    compact, table = CompactEngine(), []
    with tempfile.TemporaryDirectory() as folder:
        expander, model = starter_expander(Path(folder)), lm.load("ar", Path(folder))
        read = [line for each in text.documents for line in read_lines(each, expander, "default")]
    # A stored answer is for a whole line, so a line of several sentences cannot be replayed.
    kept = {n: line for n, line in enumerate(read) if line.readings and len(line.units) == 1}
    for path in (options.reference, *options.outputs):
        stored = path.read_text("utf-8").splitlines()
        lines, answers = [*kept.values()], [stored[n] for n in kept]
        outcomes = replay(lines, answers, compact, model)
        table.append([path.name, *row(lines, answers, outcomes, compact)])
    print(tabulate(table, HEADERS, "github", floatfmt=".2f"))


if __name__ == "__main__":
    main()
