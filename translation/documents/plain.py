"""Plain text. Indents, list markers, columns and line endings stay where they are."""

import re
from itertools import pairwise

from translation.core.languages import Language
from translation.documents import bidi, limits
from translation.documents.decoding import decode
from translation.documents.layout import runs_on
from translation.documents.runs import HARD, SOFT, Block, Parsed, Run, Translated, as_text, carve

_LINE = re.compile(r"([^\r\n]*)(\r\n|\r|\n|\Z)")
_MARKER = re.compile(r"\s*(?:(?:[-*+•–>]+|#+|\(?(?:\d{1,3}(?:\.\d+)*|[a-z]|[ivx]+)[.)])\s+)?")
_COLUMN_GAP = re.compile(r"\t\s*|(?<![.!?]) {3,}\s*|\f| ?\.{5,} *")
#: The widths at which people and programs wrap lines.
WRAP_WIDTHS = range(40, 121)


def parse(data: bytes, old: bool = False) -> Parsed:
    decoded = decode(data, old=old)
    limits.check_characters(len(decoded.text))
    limits.check(max(map(decoded.text.count, "\r\n")), limits.MAX_PIECES, "lines")
    paragraphs: list[list[tuple[str, str]]] = [[]]
    for line, ending in _LINE.findall(decoded.text):
        paragraphs[-1].append((line, ending))
        if not line.strip():
            paragraphs.append([])
    blocks = [_paragraph(lines) for lines in paragraphs if lines]

    def write(translated: Translated, language: Language) -> bytes:
        written = (
            as_text(bidi.marked(new) if new and language.rtl else new or source)
            for source, new in zip(blocks, translated, strict=True)
        )
        return decoded.encode("".join(written))

    return Parsed(blocks, write, decoded.notes)


def _paragraph(lines: list[tuple[str, str]]) -> Block:
    texts = [line.rstrip() for line, _ in lines]
    width = max(map(len, texts))
    # A list of headlines has lines of like length too, but no full stop.
    wrapped = width in WRAP_WIDTHS and "".join(texts[-2:]).rstrip("\"'”’)")[-1:] in ".!?:"
    runs: Block = []
    pending = ""
    for (previous, text), (line, ending) in zip(pairwise(["", *texts]), lines, strict=True):
        match = _MARKER.match(text)
        marker = match.group() if match else ""
        words = text[len(marker) :]
        full = wrapped and len(previous) + len(words.partition(" ")[0]) >= 0.9 * width
        soft = previous and words and not marker.strip() and (full or runs_on(previous, words))
        runs.append(Run(SOFT if soft else HARD, thing=pending + marker))
        runs += carve(Run(words), _COLUMN_GAP, HARD)
        pending = line[len(text) :] + ending
    return [*runs, Run(HARD, thing=pending)]
