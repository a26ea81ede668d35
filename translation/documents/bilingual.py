"""Pairs of an English sentence and its translation, for translation memories and CAT tools."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field

from lxml.builder import E, ElementMaker

from translation.core.literals import MARKER
from translation.documents.fitting import clean, with_markers
from translation.documents.runs import State, count
from translation.documents.safe_xml import XML_LANG, Element, to_bytes
from translation.documents.xliff_status import STATES

TMX_MEDIA_TYPE = "application/x-tmx+xml"
XLIFF_MEDIA_TYPE = "application/xliff+xml"
_XLIFF = "urn:oasis:names:tc:xliff:document:1.2"


@dataclass(frozen=True)
class Pair:
    source: str
    #: Empty if the sentence was not translated.
    translation: str
    state: State = State.DRAFT
    #: The source's markers, such as `[X1X]`, that stand for inline tags.
    markers: Collection[str] = ()
    #: For TMX, by their type.
    properties: Mapping[str, str] = field(default_factory=dict)


def _contents(pair: Pair, tag: Callable[[str], Element]) -> list[list[str | Element]]:
    """The source and the translation, with the format's own empty tag for each marker."""
    translation = clean(pair.translation)
    if translation and pair.markers:
        translation = with_markers(translation, pair.markers, pair.source)
    return [
        [
            tag(piece[2:-2]) if piece in pair.markers else piece
            for piece in re.split(f"({MARKER.pattern})", text)
        ]
        for text in (clean(pair.source), translation)
    ]


def tmx(pairs: Iterable[Pair], language_code: str, version: str = "1") -> bytes:
    """TMX 1.4. `version` is that of the program, which the format asks for."""
    header = E.header(
        {"o-tmf": "ICE-TEA"},
        creationtool="ICE-TEA",
        creationtoolversion=version,
        segtype="sentence",
        adminlang="en",
        srclang="en",
        datatype="plaintext",
    )
    body, missing = E.body("\n"), 0
    for pair in pairs:
        if not pair.translation:
            missing += 1
            continue
        source, translation = _contents(pair, lambda number: E.ph(x=number))
        english = E.tuv({XML_LANG: "en"}, E.seg(*source))
        notes = (E.prop(text, type=kind) for kind, text in pair.properties.items())
        body.append(E.tu(*notes, english, E.tuv({XML_LANG: language_code}, E.seg(*translation))))
        body[-1].tail = "\n"
    if missing:
        header.append(E.note(f"Left out, because not translated: {count(missing, 'sentence')}."))
    return to_bytes(E.tmx(header, body, version="1.4"))


def xliff(pairs: Iterable[Pair], language_code: str, original: str = "text") -> bytes:
    """XLIFF 1.2, the version that most tools read. `original` names the translated file."""
    x = ElementMaker(namespace=_XLIFF, nsmap={None: _XLIFF})
    body = x.body("\n")
    for number, pair in enumerate(pairs, 1):
        source, translation = _contents(pair, lambda marker: x.x(id=marker))
        state = STATES[pair.state if pair.translation else State.UNFINISHED]
        target = x.target(*translation, state=state)
        body.append(x("trans-unit", x.source(*source), target, id=str(number)))
        body[-1].tail = "\n"
    languages = {"source-language": "en", "target-language": language_code}
    file = x.file(languages, body, original=clean(original), datatype="plaintext")
    return to_bytes(x.xliff(file, version="1.2"))
