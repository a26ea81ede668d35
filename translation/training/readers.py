"""Reads sentence pairs from TMX and TSV, and sentences from text and JSON Lines."""

import json
import logging
import re
from collections.abc import Iterator
from lzma import LZMAError
from pathlib import Path
from xml.etree import ElementTree

from xopen import xopen

from expansion.core.sentences import split_sentences
from icetea_site.base.text import read_text
from translation.core.engines.compact import plain
from translation.training.recipe import TrainingError
from translation.training.spelling import is_arabic, tidy_arabic
from translation.training.tables import is_english, is_pair, text_cells

log = logging.getLogger(__name__)

Pair = tuple[str, str]
PAIR_FORMATS = (".tmx", ".tsv")
TEXT_FORMATS = (".txt", ".jsonl")
_XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
_BREAK = re.compile(r"(?i)<(?:\w+:)?(?:br|tab)\b|\\(?:line|par|tab)\b")
_LONG = 260
_PROSE = re.compile(r'[A-Z"].{25,400}[.?!]"?')


def file_format(path: Path) -> str:
    return Path(path.name.lower().removesuffix(".xz")).suffix


def read_pairs(path: Path) -> list[Pair]:
    """English and Arabic, whichever comes first. Rows without both are counted and left out."""
    rows = _tmx_rows(path) if file_format(path) == ".tmx" else _tsv_rows(path)
    pairs: list[Pair] = []
    left_out = []
    for cells in rows:
        english, arabic = (next(filter(fits, cells), "") for fits in (is_english, is_arabic))
        if english and arabic:
            pairs.append((plain(english), tidy_arabic(arabic)))
        else:
            left_out.append(" ".join(cells))
    if not pairs:
        raise TrainingError(
            f"{path} holds no English-Arabic pair. A TSV file needs English, a tab and Arabic on "
            "each line; a TMX file needs units with both an `en` and an `ar` variant."
        )
    if left_out:
        message = "%s: left out %d of %d rows, which lack English or Arabic. The first: %.60r"
        log.warning(message, path, len(left_out), len(left_out) + len(pairs), left_out[0])
    return pairs


def read_sentences(path: Path, lead: int | None = None) -> list[str]:
    """The sentences of Arabic text, one a line, or those of English articles or paragraphs."""
    content = read_text(path, TrainingError)
    texts = content.splitlines()
    rows = [text.split("\t") for text in texts if text.strip()][:100]
    if 2 * sum(map(is_pair, rows)) > len(rows):
        raise TrainingError(f"{path} holds pairs with tabs. Give it a name that ends in .tsv.")
    if file_format(path) == ".jsonl":
        try:
            texts = [json.loads(line)["text"][:lead] for line in content.split("\n") if line]
        except (ValueError, KeyError, TypeError) as error:
            raise TrainingError(f'Each line of {path} must be JSON with a "text".') from error
    if 2 * sum(map(is_arabic, texts)) > len(texts):
        lines = (tidy_arabic(line) for text in texts for line in text.splitlines())
        return [part for line in lines if line for part in _shortened(line)]
    pieces = (plain(text[s.start : s.end]) for text in texts for s in split_sentences(text))
    return [piece for piece in pieces if _PROSE.fullmatch(piece)]


def _shortened(sentence: str) -> list[str]:
    """Arabic joins with commas what English writes as sentences; a long chain is cut there."""
    commas = [comma.start() for comma in re.finditer("، (?=[وف]|حيث|كما|ثم|لكن)", sentence)]
    if len(sentence) < _LONG or not commas:
        return [sentence]
    cut = min(commas, key=lambda comma: abs(2 * comma - len(sentence)))
    return _shortened(sentence[:cut] + ".") + _shortened(sentence[cut + 2 :])


def _tsv_rows(path: Path) -> list[list[str]]:
    content = read_text(path, TrainingError)
    try:
        return text_cells(content)
    except ValueError as error:
        raise TrainingError(f"In {path}, {error}") from error


def _tmx_rows(path: Path) -> Iterator[list[str]]:
    try:
        with xopen(path, "rb", threads=0) as file:
            root = ElementTree.parse(file).getroot()
    except (ElementTree.ParseError, LookupError, ValueError, OSError, EOFError, LZMAError) as error:
        raise TrainingError(f"{path} is not valid TMX: {error}") from error
    for unit in root.iterfind(".//{*}tu"):
        yield [
            _segment(segment)
            for variant in unit.iterfind("{*}tuv")
            if re.match(r"(?i)(en|ar)([-_]|$)", variant.get(_XML_LANG) or variant.get("lang", ""))
            for segment in variant.iterfind("{*}seg")
        ]


def _segment(segment: ElementTree.Element) -> str:
    """A segment's words. Inline elements other than `hi` hold the original's formatting codes."""
    parts = [segment.text or ""]
    for child in segment:
        if child.tag.rpartition("}")[2] == "hi":
            parts.append(_segment(child))
        elif _BREAK.search(child.text or ""):
            parts.append(" ")
        parts.append(child.tail or "")
    return "".join(parts)
