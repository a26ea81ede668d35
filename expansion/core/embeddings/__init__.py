"""Meaning as vectors: a sentence encoder for a few short texts, and word vectors for the rest."""

from pathlib import Path

from expansion.core.embeddings import encoder

__all__ = ["fetch"]


def fetch(folder: Path) -> bool:
    """Load the sentence encoder, and say whether it works. It is bundled: nothing is fetched."""
    return encoder.bundled() is not None
