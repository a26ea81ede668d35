"""A memory as a TMX file, and back."""

import io
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet
from lxml import etree
from more_itertools import chunked, unique_everseen

from expansion.glossary.history import in_turns
from expansion.models.glossary import BATCH
from icetea_site import __version__
from translation.core import recurring
from translation.core.literals import MARKER
from translation.documents import bilingual
from translation.documents.safe_xml import XML_LANG, name_of
from translation.memory import index
from translation.models import Memory, Remembered, records

MAX_MEGABYTES = 100
MAX_CHARACTERS = 20_000
#: The property in which an export says what a sentence's abbreviations meant.
MEANINGS = "x-icetea-meanings"


class TmxError(Exception):
    """The file cannot be read. The message names the cause."""


@dataclass(frozen=True)
class Pair:
    language: str
    source: str
    target: str
    meanings: Any


def write(entries: QuerySet[Remembered], language: str) -> bytes:
    rows = entries.filter(language=language).order_by("modified", "id")
    pairs = (
        bilingual.Pair(
            source,
            target,
            markers=MARKER.findall(source),
            properties={MEANINGS: json.dumps(meanings)} if meanings else {},
        )
        for source, target, meanings in rows.values_list("source", "target", "meanings")
    )
    distinct = unique_everseen(pairs, lambda pair: (pair.source, pair.translation))
    return bilingual.tmx(distinct, language, __version__)


def read(data: bytes) -> tuple[list[Pair], int]:
    """The pairs that have an English side, and how many units gave none."""
    if len(data) > MAX_MEGABYTES * 2**20:
        raise TmxError(f"The file is over {MAX_MEGABYTES} MB. Split it.")
    stream = io.BytesIO(data.lstrip() if data.lstrip()[:2] == b"<?" else data)
    units = etree.iterparse(stream, tag="{*}tu", resolve_entities=False, no_network=True)
    pairs, unused = [], 0
    try:
        for _, unit in units:
            pairs += (found := list(_pairs(unit)))
            unused += not found
            unit.clear()
    except etree.XMLSyntaxError as error:
        raise TmxError(f"This is not a TMX file, or it is damaged: {error.msg[:150]}.") from error
    if not pairs:
        raise TmxError("The file has no TMX unit with an English sentence and its translation.")
    return pairs, unused


def _pairs(unit: Any) -> Iterator[Pair]:
    if next(unit.iter(etree.Entity), None) is not None:
        raise TmxError("The file uses XML entities. Write the characters themselves.")
    texts: dict[str, str] = {}
    for variant in unit.iterchildren("{*}tuv"):
        code = re.split("[-_]", variant.get(XML_LANG) or variant.get("lang", ""))[0].strip().lower()
        text = "".join(map(_text, variant.iterchildren("{*}seg"))).strip()
        if re.fullmatch("[a-z]{2,3}", code) and 0 < len(text) <= MAX_CHARACTERS:
            texts.setdefault(code, text)
    if source := texts.pop("en", ""):
        for code, target in texts.items():
            english, other = (recurring.renumbered(text, source) for text in (source, target))
            yield Pair(code, english, other, _meanings(unit))


def _text(element: Any) -> str:
    """Inline tags hold another format's code, which is left out. An empty `ph` is a marker."""
    pieces = [element.text or ""]
    for child in element:
        if name_of(child) == "hi":
            pieces.append(_text(child))
        elif name_of(child) == "ph" and not child.text and child.get("x", "").isdecimal():
            pieces.append(f"[X{child.get('x')}X]")
        pieces.append(child.tail or "")
    return "".join(pieces)


def _meanings(unit: Any) -> dict[str, list[str]] | None:
    try:
        stated = unit.findtext(f"{{*}}prop[@type='{MEANINGS}']") or "null"
        return records.load(dict[str, list[str]], json.loads(stated))
    except (ValueError, RecursionError):
        return None


def entry(pair: Pair, memory: Memory) -> Remembered:
    return Remembered(memory=memory, digest=recurring.digest(pair.source), **vars(pair))


def store(pairs: list[Pair], memory: Memory) -> int:
    """Returns how many were new. Others can write between two batches."""
    added = 0
    for batch in in_turns(chunked(pairs, 2 * BATCH)):
        rows = {(p.language, recurring.digest(p.source), p.target): p for p in batch}
        for some in chunked([digest for _, digest, _ in rows], BATCH):
            held = Remembered.objects.filter(digest__in=some, sentence=None)
            for owner, code, digest, target in held.values_list(
                "memory", "language", "digest", "target"
            ):
                if owner == memory.pk:
                    rows.pop((code, digest, target), None)
        added += len(Remembered.objects.bulk_create(entry(pair, memory) for pair in rows.values()))
    if added > BATCH:
        index.catch_up_later(memory.pk)
    return added
