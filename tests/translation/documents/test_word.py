import docx
import pytest

from expansion.core.glossary import MemoryGlossary
from expansion.core.text.mentions import find_mentions
from tests.translation.documents.files import (
    opened,
    paragraph,
    run,
    saved,
    select,
    sentences,
    translate,
    unzipped,
    word_file,
)
from translation.documents import read

BOLD = "<w:b/>"
NOTE = '<w:r><w:footnoteReference w:id="2"/></w:r>'


def field(code, result):
    begin, separate, end = (
        f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>' for kind in ("begin", "separate", "end")
    )
    return f"{begin}<w:r><w:instrText>{code}</w:instrText></w:r>{separate}{run(result)}{end}"


def text_box(content):
    box = f"<w:txbxContent>{content}</w:txbxContent>"
    return (
        '<w:r><mc:AlternateContent><mc:Choice Requires="wps"><w:drawing><wp:anchor>'
        f"<wps:txbx>{box}</wps:txbx></wp:anchor></w:drawing></mc:Choice><mc:Fallback><w:pict>"
        f"<v:textbox>{box}</v:textbox></w:pict></mc:Fallback></mc:AlternateContent></w:r>"
    )


def outline(data):
    """The words of the body, with the names of the things between them."""
    found = select(data, "//w:r/*[not(self::w:rPr)] | //w:bookmarkStart | //w:bookmarkEnd")
    return "".join(e.text or f"<{e.tag.rpartition('}')[2]}>" for e in found)


@pytest.mark.parametrize(
    "between",
    [
        "",
        '<w:proofErr w:type="spellStart"/>',
        '<w:bookmarkStart w:id="0" w:name="_GoBack"/><w:bookmarkEnd w:id="0"/>',
        "<w:r><w:lastRenderedPageBreak/><w:softHyphen/></w:r>",
        "<w:del><w:r><w:delText>gone</w:delText></w:r></w:del>",
    ],
)
def test_runs_do_not_cut_a_word(between):
    data = word_file(paragraph("The UNI", between + run("CEF", BOLD), " depot closed."))
    text = read(data, "a.docx").text
    assert text == "The UNICEF depot closed."
    assert [mention.text for mention in find_mentions(text, MemoryGlossary([]))] == ["UNICEF"]
    assert select(translate(data, "a.docx"), "//w:r[w:rPr/w:b]/w:t/text()") == ["UNICEF"]


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (["It rains.", NOTE, " We stay."], "RAINS IT.<footnoteReference> STAY WE."),
        (["Rain ", NOTE, " fell."], "FELL <footnoteReference> RAIN."),
        (
            ["<w:r><w:t>a b</w:t><w:tab/><w:t>c d</w:t><w:br/><w:t>E f</w:t></w:r>"],
            "B A<tab>D C<br>F E",
        ),
        (["On page ", field("PAGE", "4")], "<fldChar>PAGE<fldChar>4<fldChar> PAGE ON"),
        (
            ["See ", field("HYPERLINK x", "the plan")],
            "<fldChar>HYPERLINK x<fldChar>PLAN THE<fldChar> SEE",
        ),
        (
            ['<w:bookmarkStart w:id="1"/>', "a b", '<w:bookmarkEnd w:id="1"/>'],
            "<bookmarkStart>B A<bookmarkEnd>",
        ),
        (
            [
                f"<w:ins>{run('New ')}</w:ins>",
                f"<w:sdt><w:sdtContent>{run('plan')}</w:sdtContent></w:sdt>",
            ],
            "PLAN NEW",
        ),
    ],
)
def test_what_is_not_text_keeps_its_place(content, expected):
    assert outline(translate(word_file(paragraph(*content)), "a.docx")) == expected


def test_a_link_keeps_its_target_and_its_look():
    link = f'<w:hyperlink r:id="r7" w:tooltip="Open it">{run("the plan", "<w:u/>")}</w:hyperlink>'
    result = translate(word_file(paragraph("See ", link, " now.")), "a.docx")
    assert select(result, '//w:hyperlink[@r:id="r7"]/w:r[w:rPr/w:u]/w:t/text()') == ["PLAN THE"]
    assert select(result, "//@w:tooltip") == ["IT OPEN"]


def test_text_outside_the_body_is_translated():
    data = word_file(
        paragraph("The body", text_box(paragraph("A box")), " goes on."),
        header=paragraph("Our head"),
        footer=paragraph("ILO proof"),
        footnotes=f"<w:footnote>{paragraph('See ILO data.')}</w:footnote>",
        endnotes=f"<w:endnote>{paragraph('The end')}</w:endnote>",
        comments=f"<w:comment>{paragraph('Check it')}</w:comment>",
    )
    expected = ["The body goes on.", "A box", "See ILO data.", "The end", "Our head", "ILO proof"]
    assert sentences(data, "a.docx") == [*expected, "Check it"]
    result = translate(data, "a.docx")
    assert select(result, "//w:txbxContent//w:t/text()") == ["BOX A", "BOX A"]
    assert [
        select(result, "string(.)", part)
        for part in ("header", "footer", "footnotes", "endnotes", "comments")
    ] == ["HEAD OUR", "PROOF ILO", "DATA ILO SEE.", "END THE", "IT CHECK"]


def test_arabic_runs_from_right_to_left():
    look = '<w:b/><w:i/><w:sz w:val="28"/><w:u w:val="single"/>'
    centred = '<w:pPr><w:pStyle w:val="a"/><w:jc w:val="center"/></w:pPr>'
    data = word_file(paragraph(centred, run("The ILO plan is out.", look)) + paragraph("Left."))
    result = translate(data, "a.docx", {"The ILO plan is out.": "صدرت خطة (ILO) اليوم."}, "ar")

    def names(path):
        return " ".join(element.tag.rpartition("}")[2] for element in select(result, path))

    assert names("//w:p[1]/w:pPr/*") == "pStyle bidi jc"
    assert names("//w:p[1]/w:r[1]/w:rPr/*") == "b bCs i iCs sz szCs u rtl lang"
    assert select(result, "//w:r[w:rPr/w:rtl]/w:t/text()") == ["صدرت خطة (", ") اليوم."]
    assert select(result, "//w:p[2]//w:bidi") == []


def test_a_whole_document_keeps_its_styles_tables_and_other_parts():
    document = docx.Document()
    document.add_heading("Big news", 1)
    document.add_paragraph("An item", "List Bullet")
    document.add_paragraph("print(1)", "macro")
    for cell, text in zip(document.add_table(1, 2).rows[0].cells, ["A cell", "12"], strict=True):
        cell.text = text
    data = saved(document)
    result = translate(data, "a.docx", code="ar")
    assert [(p.style.name, p.text) for p in opened(result).paragraphs] == [
        ("Heading 1", "NEWS BIG"),
        ("List Bullet", "ITEM AN"),
        ("macro", "print(1)"),
    ]
    assert select(result, "//w:tbl[w:tblPr/w:bidiVisual]//w:p[w:pPr/w:bidi]//w:t/text()") == [
        "CELL A",
        "12",
    ]
    before, after = unzipped(data), unzipped(result)
    assert {name for name in before if before[name] != after[name]} == {"word/document.xml"}
    assert read(data, "a.docx").left == ("Not translated: the text of 1 code paragraph.",)


def test_english_is_written_without_a_change_of_direction_or_language():
    data = word_file(paragraph("The ", run("ILO", BOLD), " met."))
    result = translate(data, "a.docx", {"The ILO met.": "The Labour Office (ILO) met."}, "en")
    assert outline(result) == "The Labour Office (ILO) met."
    assert select(result, "//w:bidi | //w:lang") == []


def test_fields_and_objects_are_named_as_left():
    data = word_file(paragraph("See ", field("REF a", "Table one"), "<w:r><w:object/></w:r>"))
    assert read(data, "a.docx").left == (
        "Not translated: the text of 1 embedded object.",
        "Not translated: the text of 1 field (REF).",
    )


def test_hidden_text_stays_hidden_and_out_of_the_sentence():
    data = word_file(paragraph("Prices ", run("once ", "<w:vanish/>"), "rose."))
    assert sentences(data, "a.docx") == ["Prices rose."]
    assert select(translate(data, "a.docx"), "//w:r[w:rPr/w:vanish]/w:t/text()") == ["once "]
    assert read(data, "a.docx").left == ("Not translated: the text of 1 hidden passage.",)


def test_a_typewriter_font_marks_code_unless_the_document_is_typed_in_it():
    font = '<w:rFonts w:ascii="Courier New"/>'
    listing = paragraph(run("make all", font))
    data = word_file(paragraph("Now type ", run("ls", font), " and wait.") + listing)
    result = translate(data, "a.docx", code="ar")
    assert outline(result) == "WAIT AND ls TYPE NOW.make all"
    assert select(result, "//w:p[2]//w:bidi") == []
    assert sentences(word_file(listing), "a.docx") == ["make all"]


def test_words_in_automatic_list_labels_are_named_as_left():
    labels = '<w:lvlText w:val="Article %1."/><w:lvlText w:val="%1.%2"/>'
    document = read(word_file(paragraph("Scope"), numbering=labels), "a.docx")
    assert document.left == ("Not translated: the text of 1 automatic list label.",)


def test_the_groups_of_a_telephone_number_keep_their_order_in_arabic():
    data = word_file(paragraph("Call +20 2 555 0100.") + paragraph("+20 22 555"))
    result = translate(data, "a.docx", lambda _: "اتصل +20 2 555 0100.", "ar")
    assert select(result, "//w:r[not(w:rPr/w:rtl)]/w:t/text()") == [
        "\u200e+20 2 555 0100\u200e",
        "+20 22 555",
    ]
    assert select(result, "//w:p[2]/w:pPr[not(w:bidi)]/w:jc/@w:val") == ["right"]


def test_comments_are_told_apart_from_the_text():
    data = word_file(paragraph("The body"), comments=f"<w:comment>{paragraph('Why?')}</w:comment>")
    document = read(data, "a.docx")
    assert [document.text[span.start : span.end] for span in document.comments] == ["Why?"]
