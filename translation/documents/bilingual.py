"""Pairs of an English sentence and its translation, for translation memories and CAT tools."""

from collections.abc import Iterable

from lxml import etree
from lxml.builder import E, ElementMaker

from translation.documents.fitting import clean

TMX_MEDIA_TYPE = "application/x-tmx+xml"
XLIFF_MEDIA_TYPE = "application/xliff+xml"
_XLIFF = "urn:oasis:names:tc:xliff:document:1.2"
_LANG = "{http://www.w3.org/XML/1998/namespace}lang"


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
            E.tuv({_LANG: "en"}, E.seg(clean(source))),
            E.tuv({_LANG: language_code}, E.seg(clean(translation))),
        )
        for source, translation in pairs
    )
    return _bytes(E.tmx(header, E.body(*units), version="1.4"))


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
    return _bytes(x.xliff(file, version="1.2"))


def _bytes(root: etree._Element) -> bytes:
    return etree.tostring(root, encoding="UTF-8", xml_declaration=True, pretty_print=True)
