"""Which text of a Word document is code, or is marked not to be translated."""

import re
from collections.abc import Sequence

from translation.documents.office.word.schema import VAL, W
from translation.documents.safe_xml import Element

_STYLE = re.compile(
    r"^(?:inline|source|html)? ?code(?: ?(?:block|char|inline|listing|text|sample))*$|verbatim"
    r"|preformatted|^source text|^macro|^html (?:keyboard|sample|typewriter|variable)"
    r"|(?:do ?not|don'?t|no|non)[ _-]?translat|tw4win",
    re.IGNORECASE,
)
_TYPEWRITER = re.compile(r"mono(?!type)|courier|consol|menlo|monaco|\bcode\b", re.IGNORECASE)


class Code:
    """Goes by the names of styles, and by a typewriter font where that is the exception."""

    def __init__(self, styles: Sequence[Element], body: Element) -> None:
        self._styles = {
            style.get(f"{W}styleId", "")
            for root in styles
            for style in root.iter(f"{W}style")
            if any(_STYLE.search(name.get(VAL, "")) for name in style.iter(f"{W}name"))
        }
        typed = (font.getparent() for font in body.iter(f"{W}rFonts") if _is_typewriter(font))
        runs = (properties.getparent() for properties in typed if properties is not None)
        fixed = sum(len(run.findtext(f"{W}t", "")) for run in runs if run is not None)
        self._by_font = fixed < sum(len(text.text or "") for text in body.iter(f"{W}t")) / 2

    def has_run(self, run: Element) -> bool:
        return self._is_styled(run, f"{W}rPr/{W}rStyle") or (
            self._by_font and any(map(_is_typewriter, run.iterfind(f"{W}rPr/{W}rFonts")))
        )

    def has_paragraph(self, paragraph: Element) -> bool:
        if self._is_styled(paragraph, f"{W}pPr/{W}pStyle"):
            return True
        worded = [run for run in paragraph.iter(f"{W}r") if run.findtext(f"{W}t", "").strip()]
        return bool(worded) and all(map(self.has_run, worded))

    def _is_styled(self, element: Element, path: str) -> bool:
        return any(style.get(VAL) in self._styles for style in element.iterfind(path))


def _is_typewriter(font: Element) -> bool:
    return bool(_TYPEWRITER.search(font.get(f"{W}ascii", "")))
