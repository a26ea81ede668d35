"""Meaning as vectors: MiniLM for a few short texts, and word vectors distilled from it."""

from expansion.core.embeddings.minilm import fetch

__all__ = ["fetch"]
