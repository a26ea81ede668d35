"""Stream the documents of a corpus, whatever its format."""

import hashlib
from collections.abc import Iterable, Iterator
from pathlib import Path

from expansion.core.corpus.files import read_sources
from expansion.core.corpus.records import CorpusError, Document, Source

__all__ = ["CorpusError", "Document", "Source", "held_out", "read_documents", "read_sources"]

_HELD_OUT_ONE_IN = 20


def read_documents(paths: Iterable[str | Path]) -> Iterator[Document]:
    """The documents in these files and folders, without markup. Raises `CorpusError`."""
    documents = (source.document() for source in read_sources(paths))
    return (document for document in documents if document.text.strip())


def held_out(title: str) -> bool:
    """Whether an article is kept from the starter glossary, so that it can serve as a test."""
    digest = hashlib.sha256(title.replace("_", " ").casefold().encode()).digest()
    return int.from_bytes(digest[:4]) % _HELD_OUT_ONE_IN == 0
