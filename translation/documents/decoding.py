"""Bytes to text and back, for the formats that are text."""

import re
from dataclasses import dataclass

from bs4.dammit import UnicodeDammit

from translation.documents.limits import DocumentError

LINE_END = re.compile(r"\r\n|\r|\n")
_BINARY = re.compile("[\x00-\x08\x0e-\x19]")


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


def decode(data: bytes, legacy: str = "windows-1252") -> Decoded:
    decoded = UnicodeDammit(data, user_encodings=["utf-8", legacy])
    text, encoding = decoded.unicode_markup, decoded.original_encoding or ""
    unicode = encoding.startswith("utf")
    if text is None or _BINARY.search(text) or not (unicode or encoding == legacy):
        raise DocumentError(
            "This file is not text, or its encoding is unknown. Save it as UTF-8, or give it "
            "the extension of the format that it really has."
        )
    note = f"The file is not Unicode and was read as {encoding}: check its accented letters."
    return Decoded(text, bool(decoded.detector.sniffed_encoding), () if unicode else (note,))
