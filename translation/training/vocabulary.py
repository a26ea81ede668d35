"""One vocabulary for both languages, so that copying a word is predicting the same pieces."""

import random
from collections.abc import Sequence
from pathlib import Path

import sentencepiece

from translation.core.engines.compact import PLACEHOLDERS
from translation.training.corpora import Corpus, Text
from translation.training.recipe import KINDS

PAD, START, END = 0, 1, 2
_SAMPLE = 300_000


def tag(language: str, kind: str = "general") -> str:
    """A source's first piece: the language to translate into, and the kind of text."""
    return f"<{language}>" if kind == "general" else f"<{language}:{kind}>"


def learn_vocabulary(
    corpora: Sequence[Corpus], texts: Sequence[Text], pieces: int, path: Path
) -> None:
    columns = [([p[side] for p in c.pairs], c.source.weight) for c in corpora for side in (0, 1)]
    columns += [(list(text.sentences), text.source.weight) for text in texts]
    share = _SAMPLE / sum(len(lines) * weight for lines, weight in columns)
    draw = random.Random(0)
    sample = [x for lines, weight in columns for x in lines if draw.random() < share * weight]
    with path.open("wb") as file:
        sentencepiece.SentencePieceTrainer.train(
            sentence_iterator=iter(sample),
            model_writer=file,
            vocab_size=pieces,
            hard_vocab_limit=False,
            # With byte fallback no text is unknown, so the unknown piece can serve as padding.
            byte_fallback=True,
            unk_id=PAD,
            bos_id=START,
            eos_id=END,
            split_digits=True,
            character_coverage=0.9999,
            # NFKC would turn 10² into 102.
            normalization_rule_name="identity",
            control_symbols=[tag(language, kind) for language in ("ar", "en") for kind in KINDS],
            user_defined_symbols=[*PLACEHOLDERS, "⟦", "¦", "⟧"],
            minloglevel=2,
        )
