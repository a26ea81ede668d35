"""Bytes to text and back, for the formats that are text."""

import codecs
import re
from dataclasses import dataclass

from icetea_site.base import text as plain_text
from translation.documents.limits import DocumentError

LINE_END = re.compile(r"\r\n|\r|\n")
_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


@dataclass(frozen=True)
class Decoded:
    text: str
    marked: bool
    #: A warning, where the encoding is not one that the bytes themselves prove.
    notes: tuple[str, ...]

    @property
    def newline(self) -> str:
        match = LINE_END.search(self.text)
        return match.group() if match else "\n"

    def encode(self, text: str) -> bytes:
        """Always UTF-8, which holds any language, with a byte order mark if there was one."""
        return text.encode("utf-8-sig" if self.marked else "utf-8")


def decode(data: bytes, encoding: str = "", *, old: bool = False) -> Decoded:
    """Version 0.1, which `old` stands for, read whatever was not Unicode as Western Windows."""
    try:
        text, guessed = plain_text.decode(data, encoding or "windows-1252" * old)
    except ValueError as error:
        raise DocumentError(str(error)) from error
    note = f"The file is not Unicode and was read as {guessed}: check its accented letters."
    return Decoded(text, data.startswith(_MARKS), (note,) if guessed else ())
