"""The DOCX for the pages of a PDF."""

import io
import re
import unicodedata
from collections import Counter
from itertools import groupby

import docx
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import RGBColor
from docx.text.paragraph import Paragraph as WordParagraph

from translation.documents.fitting import clean
from translation.documents.pdf import layout
from translation.documents.pdf.layout import Page, Paragraph, Table
from translation.documents.pdf.lines import BULLET, LINE_HYPHEN, Face, Line

_UNWRITABLE = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff\xad]")
#: The dots that lead to a page's number in a table of contents.
_LEADER = re.compile(r" ?(?:\. ?){5,}")


class Writer:
    def __init__(self, pages: list[Page], old: bool) -> None:
        self.pages, self.old = pages, old
        self.document = docx.Document()
        self.document.core_properties.author = self.document.core_properties.comments = ""
        sizes: Counter[float] = Counter()
        fixed = 0
        self.vocabulary: set[str] = set()
        for line in (line for page in pages for line in page.lines):
            sizes[line.face.size] += len(line.text)
            fixed += len(line.text) * line.face.fixed
            self.vocabulary.update(re.findall(r"[\w-]+", line.text.lower()))
        # A typewriter font marks code only where it is the exception.
        self.has_code = fixed < sizes.total() / 3
        self.body_size = sizes.most_common(1)[0][0]
        self.heading_sizes = sorted(
            (s for s in sizes if s > layout.HEADING * self.body_size), reverse=True
        )
        # Adding before a last paragraph takes constant time, where appending does not.
        self.end = self.document.add_paragraph()

    def write(self) -> bytes:
        section = self.document.sections[0]
        heads, feet = layout.take_running_heads(self.pages, self.body_size, self.old)
        for story, lines in ((section.header, heads), (section.footer, feet)):
            for line in lines:
                self._running_head(story.add_paragraph(), line)
        for block in layout.blocks(self.pages, self.old):
            if isinstance(block, Table):
                self._table(block)
            else:
                self._paragraph(block)
        output = io.BytesIO()
        self.document.save(output)
        return output.getvalue()

    def _running_head(self, paragraph: WordParagraph, line: Line) -> None:
        text, figure = line.text, layout.page_number(line, self.body_size)
        span = figure.span() if figure and len(figure[0]) < 4 else None
        if self.old:
            found = re.fullmatch(r"((?:.*\b[Pp]age )?\W*)(\d{1,3})\b(?: of \d+)?(.*)", text)
            span = found.span(2) if found and not any(map(str.isalpha, found[3])) else None
            text = text[: span[1]] if span else text
        if not span:
            self._fill(paragraph, [line], plain=False)
            return
        paragraph.add_run(clean(text[: span[0]]) + " ")
        field = OxmlElement("w:fldSimple", {qn("w:instr"): "PAGE"})
        field.append(paragraph.add_run(text[span[0] : span[1]])._r)
        paragraph._p.append(field)  # type: ignore[arg-type]
        paragraph.add_run(_UNWRITABLE.sub("", text[span[1] :]))

    def _paragraph(self, lines: Paragraph) -> None:
        paragraph = self.end.insert_paragraph_before()
        first = lines[0]
        heading = first.face.size in self.heading_sizes and len(lines) < 4
        if self.has_code and all(word.face.fixed for line in lines for word in line.words):
            paragraph._p.style = "MacroText"
            paragraph.add_run("\n".join(clean(line.text) for line in lines))
            return
        if heading:
            paragraph._p.style = f"Heading{min(self.heading_sizes.index(first.face.size) + 1, 4)}"
        elif (
            layout.starts_item(first) and BULLET.fullmatch(first.words[0].text) and first.words[1:]
        ):
            paragraph._p.style = "ListBullet"
            del first.words[0]
        elif layout.starts_item(first) and " " in first.text:
            words = next(n for n, word in enumerate(first.words) if n and word.spaced)
            paragraph.add_run(clean(first.text.partition(" ")[0]) + "\t")
            del first.words[:words]
        self._fill(paragraph, lines, plain=heading)

    def _table(self, table: Table) -> None:
        widest = max(table.rows, key=len)
        made = self.document.add_table(len(table.rows), len(widest), "Table Grid")
        for row, made_row in zip(table.rows, made.rows, strict=True):
            cells, free = made_row.cells, 0
            for n, lines in enumerate(row):
                # A row with empty cells goes by where its text lies.
                choices = range(free, len(widest) - (len(row) - n) + 1)
                distances = {c: abs(widest[c][0].left - lines[0].left) for c in choices}
                free = min(distances, key=distances.__getitem__) + 1
                self._fill(cells[free - 1].paragraphs[0], lines, plain=False)
        self.end._p.addprevious(made._tbl)
        self.end.insert_paragraph_before()

    def _pieces(self, lines: Paragraph) -> list[tuple[Face, str]]:
        pieces: list[tuple[Face, str]] = []
        for line in lines:
            for n, word in enumerate(line.words):
                face, last = pieces[-1] if pieces else (word.face, "")
                text = re.sub("[ﬀ-ﬆ]", lambda m: unicodedata.normalize("NFKC", m[0]), word.text)
                if last.endswith(LINE_HYPHEN):
                    pieces[-1] = face, last[:-1] + "-" * self._is_compound(last[:-1], text)
                elif last and (word.spaced or not n):
                    pieces.append((face if face == word.face else Face(0, False, False), " "))
                pieces.append((word.face, text))
        return pieces

    def _is_compound(self, before: str, after: str) -> bool:
        """Whether a hyphen at the end of a line belongs to the word, going by the other pages."""
        if (before + after).lower() in self.vocabulary:
            return False
        if not after.islower() or before.isupper():
            return True
        return f"{before}-{after}".lower() in self.vocabulary

    def _fill(self, paragraph: WordParagraph, lines: Paragraph, plain: bool) -> None:
        def look(piece: tuple[Face, str]) -> tuple[bool, bool, bool, bool, str]:
            face = piece[0]
            code = face.fixed and self.has_code
            return face.bold and not plain, face.italic, face.raised, code, face.link

        for (bold, italic, raised, code, address), group in groupby(self._pieces(lines), look):
            run = paragraph.add_run()
            text = "".join(text for _, text in group)
            run.text = _LEADER.sub("\t", _UNWRITABLE.sub("", text))
            if bold or italic:
                run.bold, run.italic = bold or None, italic or None
            if raised:
                run.font.superscript = True
            if code:
                run._r.style = "MacroTextChar"
            if address:
                run.underline, run.font.color.rgb = True, RGBColor(5, 99, 193)
                key = paragraph.part.relate_to(address, RELATIONSHIP_TYPE.HYPERLINK, True)
                link = OxmlElement("w:hyperlink", {qn("r:id"): key})
                paragraph._p.append(link)  # type: ignore[arg-type]
                link.append(run._r)
