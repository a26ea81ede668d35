"""A document before and after its markup is removed."""

from dataclasses import dataclass
from typing import Literal

from expansion.core.corpus.markup import html_to_text, wikitext_to_text


class CorpusError(Exception):
    """A corpus cannot be read. The message names the file and the cause."""


@dataclass(frozen=True)
class Document:
    title: str
    text: str


@dataclass(frozen=True)
class Source:
    """A document as its file holds it. Removing markup is slow, so it is left to the workers."""

    title: str
    body: str
    markup: Literal["none", "wikitext", "html"] = "none"

    def document(self) -> Document:
        if self.markup == "none":
            return Document(self.title, self.body)
        to_text = wikitext_to_text if self.markup == "wikitext" else html_to_text
        return Document(self.title, to_text(self.body))
