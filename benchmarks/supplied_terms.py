"""Whether the compact engine does better with a term supplied in the source than with ETOC.

    python -m benchmarks.supplied_terms DATA/translation/flores200-dev.{en,ar}

Only lines in which every mention has a stored Arabic term count.
"""

import argparse
import tempfile
from pathlib import Path

import sacrebleu
from tabulate import tabulate

from expansion.core.embeddings import minilm
from expansion.core.expander import starter_expander
from translation.core import english, languages
from translation.core.engines.compact import TERM_MARKUP, CompactEngine
from translation.core.evaluation import parse_parallel
from translation.core.evaluation.run import read_lines
from translation.core.slots import find_slots
from translation.core.targets import Settings, etoc_phrase, make_target
from translation.core.translator import Translator
from translation.core.units import Unit

ARABIC = languages.get("ar")
SETTINGS = Settings(ARABIC, "short", use_terms=True, placeholder=CompactEngine.placeholder)


def has_terms(unit: Unit) -> bool:
    return all(r.expansion and "ar" in r.expansion.terms for r in unit.readings)


def supplied(unit: Unit) -> tuple[str, list[str]]:
    """The source with each mention's term in the engine's markup, and those terms."""
    marked, terms = {}, []
    for slot in find_slots(unit):
        _, term = ARABIC.insert("", etoc_phrase(make_target(slot, SETTINGS, {})))
        marked[slot] = TERM_MARKUP.format(english=english.expansion_of(slot), term=term)
        terms.append(term)
    return english.rewrite(unit, marked, {}), terms


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("files", nargs="+", type=Path, help="English, Arabic, and document ids")
    text = parse_parallel(*(path.read_text("utf-8") for path in parser.parse_args().files))
    with tempfile.TemporaryDirectory() as home:
        minilm.fetch(Path(home))
        expander = starter_expander(Path(home))
        read = [line for each in text.documents for line in read_lines(each, expander, "default")]
    lines = [x for x in read if x.readings and len(x.units) == 1 and has_terms(x.units[0])]
    units, references = [x.units[0] for x in lines], [[x.pair.reference for x in lines]]
    sources, terms = zip(*map(supplied, units), strict=True)

    engine = CompactEngine()
    outcomes = Translator(engine, "ar", None, selector="paper").translate(units)
    systems = {
        "Inserted afterwards (ETOC)": [
            next(c.text for c in outcome.candidates if c.method == "ETOC") for outcome in outcomes
        ],
        "Supplied in the source": engine.translate(sources, "ar"),
    }
    rows = []
    for name, outputs in systems.items():
        pairs = zip(terms, outputs, strict=True)
        found = [bool(ARABIC.find(term, output)) for its, output in pairs for term in its]
        bleu, chrf = sacrebleu.corpus_bleu, sacrebleu.corpus_chrf
        scores = (metric(outputs, references).score for metric in (bleu, chrf))
        rows.append([name, *scores, f"{sum(found) / len(found):.0%}"])
    headers = (f"{len(lines)} lines", "BLEU", "chrF", "Terms that arrive")
    print(tabulate(rows, headers, "github", floatfmt=".2f"))


if __name__ == "__main__":
    main()
