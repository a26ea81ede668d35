"""Documents in, and the same documents out in another language. See docs/using/documents.md."""

from translation.documents.document import Document, read
from translation.documents.fitting import TranslatedSentence
from translation.documents.formats import BILINGUAL_EXTENSIONS, EXTENSIONS
from translation.documents.limits import MAX_BYTES, MAX_CHARACTERS, DocumentError

__all__ = [
    "BILINGUAL_EXTENSIONS",
    "EXTENSIONS",
    "MAX_BYTES",
    "MAX_CHARACTERS",
    "Document",
    "DocumentError",
    "TranslatedSentence",
    "read",
]
