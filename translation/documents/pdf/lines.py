"""The lines of a PDF page, in the order in which its program wrote them."""

import ctypes
import re
from collections import Counter
from dataclasses import dataclass, field, replace

import pypdfium2 as pdfium
import pypdfium2.raw as raw

#: A gap of this many times the font's size parts two cells.
CELL_GAP = 1.2
BULLET = re.compile(r"[•◦▪‣●○■–*\uf000-\uf8ff-]")
NUMBER = re.compile(r"\(?(?:\d{1,3}(?:\.\d+)*|[a-z]|[ivx]+)[.)]")
#: What PDFium puts for a hyphen at the end of a line.
LINE_HYPHEN = "\x02"


@dataclass(frozen=True)
class Face:
    size: float
    bold: bool
    italic: bool
    #: In a typewriter font.
    fixed: bool = False
    link: str = ""
    raised: bool = False


@dataclass
class Word:
    text: str
    face: Face
    spaced: bool
    left: float
    right: float


@dataclass
class Line:
    left: float
    right: float
    #: The height of its baseline above the foot of the page.
    base: float
    words: list[Word] = field(default_factory=list)

    @property
    def text(self) -> str:
        return "".join(" " * word.spaced + word.text for word in self.words).strip()

    @property
    def face(self) -> Face:
        faces: Counter[Face] = Counter()
        for word in self.words:
            faces[word.face] += len(word.text)
        return faces.most_common(1)[0][0]


#: Left, bottom, right, top.
Box = tuple[float, float, float, float]
Link = tuple[raw.FS_RECTF, str]


def _links(document: pdfium.PdfDocument, page: pdfium.PdfPage) -> list[Link]:
    links = []
    position, link = ctypes.c_int(0), raw.FPDF_LINK()
    while raw.FPDFLink_Enumerate(page, position, link):
        box, address = raw.FS_RECTF(), ctypes.create_string_buffer(2048)
        raw.FPDFLink_GetAnnotRect(link, box)
        if action := raw.FPDFLink_GetAction(link):
            raw.FPDFAction_GetURIPath(document, action, address, len(address))
        if re.fullmatch(rb"(?:https?|mailto):[ -~]+", address.value):
            links.append((box, address.value.decode("ascii")))
    return links


def _rules(page: pdfium.PdfPage) -> list[Box]:
    """The upright lines of tables."""
    boxes = (path.get_bounds() for path in page.get_objects([raw.FPDF_PAGEOBJ_PATH], max_depth=1))
    return [box for box in boxes if box[2] - box[0] < 4 < box[3] - box[1]]


def _font(text: pdfium.PdfTextPage, index: int) -> tuple[float, bool, bool, bool]:
    name, matrix = ctypes.create_string_buffer(200), raw.FS_MATRIX()
    raw.FPDFText_GetFontInfo(text, index, name, len(name), None)
    raw.FPDFText_GetMatrix(text, index, matrix)
    # Many programs write size 1 and scale it.
    size = raw.FPDFText_GetFontSize(text, index) * abs(complex(matrix.c, matrix.d))
    return (
        min(max(round(size * 2) / 2, 1), 200),
        bool(re.search(rb"(?i)bold|black|heavy|cmbx|-medi\b", name.value)),
        bool(re.search(rb"(?i)ital|oblique|cmti", name.value)),
        bool(re.search(rb"(?i)mono(?!type)|courier|consolas|menlo|cmtt", name.value)),
    )


def read_lines(
    document: pdfium.PdfDocument, page: pdfium.PdfPage, text: pdfium.PdfTextPage
) -> list[Line]:
    links, rules = _links(document, page), _rules(page)
    characters = "".join(
        chr(min(raw.FPDFText_GetUnicode(text, n), 0x10FFFF)) for n in range(text.count_chars())
    )
    lines: list[Line] = []
    x, y, box = ctypes.c_double(), ctypes.c_double(), raw.FS_RECTF()
    for match in re.finditer(rf"(?:\d+|[^\W\d]+){LINE_HYPHEN}?|\S", characters):
        start, end = match.span()
        raw.FPDFText_GetCharOrigin(text, start, x, y)
        raw.FPDFText_GetLooseCharBox(text, end - 1, box)
        size, bold, italic, fixed = _font(text, start)
        middle = (x.value + box.right) / 2, y.value + size / 4
        link = next((address for area, address in links if _holds(area, *middle)), "")
        spaced = characters[start - 1 : start].isspace()
        if not lines or not _continues(lines[-1], x.value, y.value, size, rules):
            lines.append(Line(x.value, box.right, y.value))
        line = lines[-1]
        # A footnote begins with its raised number, and goes on at its own height.
        if len(line.words) == 1 and line.base - y.value > size / 5:
            line.base, line.words[0].face = y.value, replace(line.words[0].face, raised=True)
        face = Face(size, bold, italic, fixed, link, raised=y.value - line.base > size / 5)
        line.words.append(Word(match.group(), face, spaced, x.value, box.right))
        line.right = box.right
    return lines


def _holds(area: raw.FS_RECTF, x: float, y: float) -> bool:
    low, high = sorted((area.bottom, area.top))
    return bool(area.left <= x <= area.right and low <= y <= high)


def _continues(line: Line, x: float, y: float, size: float, rules: list[Box]) -> bool:
    note = line.words[-1].face.size < size and len(line.words) == 1 and line.text.isdigit()
    size = max(size, line.words[-1].face.size)
    if abs(y - line.base) > 0.6 * size or x < line.right - size:
        return False
    if x - line.right > size / 3 and any(
        line.right < (left + right) / 2 < x and low <= y <= high for left, low, right, high in rules
    ):
        return False
    if x - line.right < CELL_GAP * size:
        return True
    marker = note or BULLET.fullmatch(line.text) or NUMBER.fullmatch(line.text)
    return bool(marker) and x - line.right < 3 * size
