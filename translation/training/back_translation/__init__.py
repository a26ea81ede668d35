"""English for Arabic text that has none, so that the engine can learn its grammar from that text.

The translator is phrase-based (Koehn et al. 2003). It is built in minutes, where a neural one would
take as long as the engine itself, and it leaves no word out. Its English is clumsy, which matters
little: the engine learns to write the Arabic, and people wrote that.
"""

import json
import logging
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from random import Random

from translation.training.back_translation.search import Translator
from translation.training.corpora import Corpus, Text
from translation.training.recipe import Source

log = logging.getLogger(__name__)


def back_translate(corpora: Sequence[Corpus], texts: Sequence[Text], path: Path) -> None:
    """Stores pairs for as many sentences of each Arabic text as its source asks for."""
    wanted = [text for text in texts if text.language == "ar" and text.source.back_translated]
    if not wanted:
        path.unlink(missing_ok=True)
        return
    translator = Translator(corpora, texts)
    made = [
        (text.source.weight, list(islice(_pairs(translator, text), text.source.back_translated)))
        for text in wanted
    ]
    path.write_text(json.dumps(made, ensure_ascii=False), encoding="utf-8")


def read_back_translated(path: Path) -> list[Corpus]:
    made = json.loads(path.read_bytes()) if path.exists() else []
    return [
        Corpus(list(map(tuple, pairs)), Source(kind="synthetic", weight=weight), ("ar",))
        for weight, pairs in made
    ]


def _pairs(translator: Translator, text: Text) -> Iterator[tuple[str, str]]:
    log.info("Translating back up to %d sentences", text.source.back_translated)
    sentences = list(dict.fromkeys(text.sentences))
    Random(0).shuffle(sentences)
    return ((english, arabic) for arabic in sentences if (english := translator.translate(arabic)))
