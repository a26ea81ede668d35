"""Whether the compact engine does better when `Art.`, `govt` or `km` is spelled out for it.

    python -m benchmarks.spelling_out DATA/translation/tico19-dev.en DATA/parallel/tata-dhs.tsv.xz

It takes an `.en` file with an `.ar` beside it, or lines of English, a tab and Arabic. For each kind
of form, it translates the sentences that have one as they are, and with that kind in words.
"""

import argparse
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from sacrebleu.metrics.chrf import CHRF

from expansion.core.expander import by_table
from expansion.core.text.shortened import find_shortened
from icetea_site.base.text import read_text
from translation.core.engines.compact import CompactEngine
from translation.core.ordinary import spell_out
from translation.core.units import Unit

#: The most sentences of one kind.
SAMPLE = 150


def pairs(path: Path) -> Iterator[tuple[str, str]]:
    lines = read_text(path).splitlines()
    if path.suffix == ".en":
        return zip(lines, read_text(path.with_suffix(".ar")).splitlines(), strict=True)
    return (line.partition("\t")[::2] for line in lines)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
    rows = defaultdict(list)
    for source, reference in (pair for path in parser.parse_args().files for pair in pairs(path)):
        readings = defaultdict(list)
        for found in filter(by_table.is_ordinary, find_shortened(source)):
            readings[found.sense.kind].append(by_table.reading(found, ()))
        for kind, own in readings.items():
            if (spelled := spell_out(Unit(0, len(source), source), own).text) != source:
                rows[kind].append((source, spelled, reference))
    engine = CompactEngine()
    print("| Kind | Sentences | chrF as written | Spelled out |\n|---|---|---|---|")
    for kind, triples in sorted(rows.items()):
        *versions, references = zip(*triples[:SAMPLE], strict=True)
        scores = (CHRF().corpus_score(engine.translate(v, "ar"), [references]) for v in versions)
        print(f"| {kind} | {len(references)} | {' | '.join(f'{s.score:.1f}' for s in scores)} |")


if __name__ == "__main__":
    main()
