"""What expanding and translating a file costs, as a ratio to bare CTranslate2.

    python -m benchmarks.translation_cost DATA/translation/ntrex128.en \\
        DATA/translation/ntrex128.docid --t5 FOLDER

FOLDER holds t5-small as `install_engine` converts it. Both sides get the same sentences, beam and
batch size on one thread. They take turns, and processor time is compared, so that other load on the
machine counts little. Loading models is not timed; indexing the entries that the text needs is.
"""

import argparse
import tempfile
import time
from collections.abc import Callable, Sequence
from itertools import groupby
from pathlib import Path

import ctranslate2
from more_itertools import chunked
from sentencepiece import SentencePieceProcessor

from expansion.core.expander import Expander, starter_expander
from translation.core import lm
from translation.core.engines import compact, local
from translation.core.translator import Translator
from translation.core.units import prepare

Bare = Callable[[Sequence[str]], object]

DOCUMENTS_A_TURN = 10


def bare(folder: Path, vocabulary: str, prefix: Sequence[str], beam: int) -> Bare:
    pieces = SentencePieceProcessor(model_file=str(folder / vocabulary))
    model = ctranslate2.Translator(str(folder), intra_threads=1)

    def translate(sentences: Sequence[str]) -> list[str]:
        encoded = [[*prefix, *pieces.encode(s, out_type=str), "</s>"] for s in sentences]
        results = model.translate_batch(encoded, max_batch_size=32, beam_size=beam)
        return [pieces.decode(result.hypotheses[0]) for result in results]

    return translate


def compare(documents: list[str], expander: Expander, translator: Translator, peer: Bare) -> str:
    bare_time = expanding = translating = 0.0
    sentences = with_mention = 0
    for turn in chunked(documents, DOCUMENTS_A_TURN):
        start = time.process_time()
        units = [unit for document in turn for unit in prepare(expander.expand(document))]
        expanded = time.process_time()
        translator.translate(units, all_methods=False)
        translated = time.process_time()
        peer([unit.text for unit in units])
        bare_time += time.process_time() - translated
        expanding += expanded - start
        translating += translated - expanded
        sentences += len(units)
        with_mention += sum(bool(unit.readings) for unit in units)
    return (
        f"{translator.engine.name}: {(expanding + translating) / bare_time:.2f} times bare "
        f"(expanding {expanding:.1f} s, translating {translating:.1f} s, bare {bare_time:.1f} s; "
        f"{with_mention} of {sentences} sentences have a mention)"
    )


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("text", type=Path, help="English, a sentence a line")
    parser.add_argument("documents", type=Path, help="a document id for each line")
    parser.add_argument("--t5", type=Path, help="measure this model, and not the compact engine")
    parser.add_argument("--every", type=int, default=1, help="take only every Nth document")
    options = parser.parse_args()
    ids, lines = (p.read_text("utf-8").splitlines() for p in (options.documents, options.text))
    groups = groupby(zip(ids, lines, strict=True), key=lambda pair: pair[0])
    documents = ["\n\n".join(line for _, line in group) for _, group in groups][:: options.every]

    if options.t5:
        language, engine = "fr", local.load(options.t5, name="t5-small", threads=1)
        prompts = local.PROMPTS.validate_json((options.t5 / local.PROMPTS_FILE).read_bytes())
        peer = bare(options.t5, local.PIECES_FILE, prompts["fr"].source, local.BEAM)
    else:
        language, engine = "ar", compact.CompactEngine(threads=1)
        peer = bare(compact.BUNDLED, compact.VOCABULARY_FILE, ["<ar>"], compact.BEAM)
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder)
        translator = Translator(engine, language, lm.load(language, home))
        expander = starter_expander(home)
        expander.warm()
        translator.translate(prepare(expander.expand("The UN team helped some NGOs.")))
        print(compare(documents, expander, translator, peer))


if __name__ == "__main__":
    main()
