"""Which pairs training draws, and under which tag."""

import re
from itertools import islice
from string import ascii_lowercase

from sentencepiece import SentencePieceProcessor

from translation.core.engines.compact import BUNDLED, VOCABULARY_FILE
from translation.training import batches
from translation.training.corpora import Corpus
from translation.training.recipe import Schedule, Source
from translation.training.variations import Variations

VOCABULARY = SentencePieceProcessor(model_file=str(BUNDLED / VOCABULARY_FILE))
FULL = (
    "The council will meet again at the end of the year.",
    "سيجتمع المجلس مرة أخرى في نهاية السنة الجارية.",
)
TERSE = (
    "The committee will meet again at the end of the year.",
    "ستجتمع اللجنة مجددا في آخر السنة.",
)


def stream(pairs, kind="general", **settings):
    corpora = [Corpus(pairs, Source(kind=kind))]
    schedule = Schedule(0, 0, 1, rows=1, recut=0, **settings)
    return batches.Batches(corpora, ["ar"], Variations(corpora), VOCABULARY, schedule)


def tags(pair, **settings):
    """The first piece of each source that is drawn."""
    return {
        VOCABULARY.id_to_piece(piece)
        for batch in islice(stream([pair], **settings), 20)
        for piece in batch[batches.SOURCE][batch[batches.SOURCE_POSITION] == 0].tolist()
    }


def test_every_pair_is_drawn_before_any_is_drawn_again():
    batch = next(iter(stream([(letter, "حرف") for letter in ascii_lowercase], "terms")))
    text = VOCABULARY.decode(batch[batches.SOURCE, 0].tolist())
    assert sorted(re.findall("[a-z]", text)[:26]) == list(ascii_lowercase)


def test_a_terse_translation_is_never_learned_under_the_tag_that_translates():
    assert "<ar>" in tags(TERSE)
    assert "<ar>" in tags(FULL, terse=0.82)
    drawn = tags(TERSE, terse=0.82)
    assert "<ar:software>" in drawn
    assert "<ar>" not in drawn
