"""Pairs of an English sentence and its translation, for translation memories and CAT tools."""

from collections.abc import Iterable

from lxml.builder import E, ElementMaker

from translation.documents.fitting import clean
from translation.documents.safe_xml import XML_LANG, to_bytes

TMX_MEDIA_TYPE = "application/x-tmx+xml"
XLIFF_MEDIA_TYPE = "application/xliff+xml"
_XLIFF = "urn:oasis:names:tc:xliff:document:1.2"


def tmx(pairs: Iterable[tuple[str, str]], language_code: str, version: str = "1") -> bytes:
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
    units = (
        E.tu(
            E.tuv({XML_LANG: "en"}, E.seg(clean(source))),
            E.tuv({XML_LANG: language_code}, E.seg(clean(translation))),
        )
        for source, translation in pairs
    )
    return to_bytes(E.tmx(header, E.body(*units), version="1.4"))


def xliff(pairs: Iterable[tuple[str, str]], language_code: str, original: str = "text") -> bytes:
    """XLIFF 1.2, the version that most tools read. `original` names the translated file."""
    x = ElementMaker(namespace=_XLIFF, nsmap={None: _XLIFF})
    units = (
        x(
            "trans-unit",
            x.source(clean(source)),
            x.target(clean(translation), state="needs-review-translation"),
            id=str(number),
        )
        for number, (source, translation) in enumerate(pairs, 1)
    )
    languages = {"source-language": "en", "target-language": language_code}
    file = x.file(languages, x.body(*units), original=clean(original), datatype="plaintext")
    return to_bytes(x.xliff(file, version="1.2"))
