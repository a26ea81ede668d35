"""The one place where the bytes of a user's file become text."""

import lzma
import re
import zlib
from pathlib import Path
from typing import NamedTuple

import chardet
from xopen import xopen

_UNICODE = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
#: An Arabic word in one byte a letter. Detectors overlook a table's few among its English words.
_ARABIC = re.compile(rb"(?<![A-Za-z\xc0-\xff])[\xc1-\xdf\xe1-\xed]{3,}")
_ARABIC_ENCODINGS = ["windows-1256", "iso-8859-6"]


class Text(NamedTuple):
    text: str
    #: The encoding, if it is a guess that the user should hear of.
    guessed: str


def decode(data: bytes, encoding: str = "") -> Text:
    """`encoding` is for a file that is not Unicode, so "utf-8" refuses one. Raises ValueError."""
    legacy = "windows-1252"
    if arabic := b" ".join(_ARABIC.findall(data)):
        legacy = _detect(arabic, _ARABIC_ENCODINGS) or _ARABIC_ENCODINGS[0]
    name = _detect(data, [*_UNICODE, legacy])
    if not name.startswith("utf"):
        name = encoding or (legacy if name == legacy and not _mostly_utf8(data) else "utf-8")
    try:
        text = data.decode(name)
    except LookupError as error:
        raise ValueError(f"There is no encoding named “{name[:40]}”.") from error
    except UnicodeDecodeError as error:
        line, name = data.count(b"\n", 0, error.start) + 1, name.upper().removesuffix("-SIG")
        cause = "It has a stray byte, or the file has another encoding or is not plain text"
        raise ValueError(f"Line {line} is not {name}. {cause}. Save it as UTF-8.") from error
    if "\0" in text:
        raise ValueError("This is not plain text. Save it as text in UTF-8.")
    return Text(text.removeprefix("\ufeff"), name if name == legacy and not encoding else "")


def _detect(data: bytes, among: list[str]) -> str:
    """Empty if none of the encodings fits."""
    found = chardet.detect(
        data, include_encodings=among, max_bytes=len(data) + 1, no_match_encoding=None
    )
    return (found["encoding"] or "").lower()


def _mostly_utf8(data: bytes) -> bool:
    """Read in another encoding for the sake of a stray byte, every “ would become â€œ."""
    text = data.decode("utf-8", "replace")
    beyond_ascii = len(text) - len(text.encode("ascii", "ignore"))
    return text.startswith("\ufeff") or text.count("\ufffd") <= 0.8 * beyond_ascii


def read_text(path: Path, refusal: type[Exception] = ValueError) -> str:
    """A Unicode file, compressed or not. Raises `refusal` with a message that names it."""
    try:
        with xopen(path, "rb", threads=0) as file:
            return decode(file.read(), "utf-8").text
    except (ValueError, OSError, EOFError, lzma.LZMAError, zlib.error) as error:
        raise refusal(f"Cannot read {path}: {error}") from error
