"""PDF with a text layer. It becomes a DOCX, which is then translated like any other."""

import json
import subprocess
import sys
from functools import lru_cache
from pathlib import Path

from translation.documents.limits import DocumentError

TIMEOUT_SECONDS = 120
_ROOT = str(Path(__file__).parents[3])
_PROGRAM = f"import sys; sys.path.insert(0, {_ROOT!r}); from {__name__}.convert import main; main()"


@lru_cache(maxsize=2)
def to_docx(data: bytes, old: bool = False) -> tuple[bytes, list[str]]:
    """The DOCX, and sentences on what it lacks.

    PDFium runs in a process of its own: it is not thread-safe, and only so can its memory and
    time be bounded, since a small PDF can unpack to any size.
    """
    if b"%PDF-" not in data[:1024]:
        raise DocumentError(
            "This file is named .pdf, but it is not a PDF. Give it the right extension."
        )
    try:
        done = subprocess.run(
            [sys.executable, "-P", "-c", _PROGRAM, *["--old"] * old],
            input=data,
            capture_output=True,
            timeout=TIMEOUT_SECONDS,
            check=True,
        )
    except subprocess.SubprocessError as error:
        raise DocumentError(
            "This PDF is damaged, or needs more memory or time than the limit. "
            "Split it, or use its original."
        ) from error
    head, _, converted = done.stdout.partition(b"\n")
    if not converted:
        raise DocumentError(*json.loads(head))
    return converted, json.loads(head)
