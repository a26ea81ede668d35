import io

import pptx
import pytest
from pptx.chart.data import CategoryChartData
from pptx.enum.chart import XL_CHART_TYPE
from pptx.enum.text import PP_ALIGN

from tests.translation.documents.files import saved, sentences, translate
from translation.documents import read


@pytest.fixture(scope="module")
def deck():
    made = pptx.Presentation()
    last, first = (made.slides.add_slide(made.slide_layouts[n]) for n in (6, 1))
    order = made.slides._sldIdLst
    order.append(order[0])
    first.shapes.title.text = "Big news"
    paragraph = first.placeholders[1].text_frame.paragraphs[0]
    for text in ("See the UN", "HCR ", "plan", " now"):
        paragraph.add_run().text = text
    paragraph.runs[2].hyperlink.address = "https://a.example"
    first.notes_slide.notes_text_frame.text = "Speak up"
    table = last.shapes.add_table(1, 2, 0, 0, 900, 900).table
    table.cell(0, 0).text, table.cell(0, 1).text = "A cell", "+44 20 7946"
    data = CategoryChartData()
    data.categories = ["East"]
    data.add_series("Sales", [1])
    chart = last.shapes.add_chart(XL_CHART_TYPE.PIE, 0, 0, 900, 900, data).chart
    chart.chart_title.text_frame.text = "Our sales"
    return saved(made)


def test_slides_are_read_in_the_order_of_the_show(deck):
    expected = ["Big news", "See the UNHCR plan now", "Speak up", "A cell", "Our sales"]
    assert sentences(deck, "a.pptx") == expected
    assert "1 chart" in read(deck, "a.pptx").left[0]


def test_a_link_keeps_its_words_and_shapes_stay(deck):
    first, _ = pptx.Presentation(io.BytesIO(translate(deck, "a.pptx"))).slides
    runs = first.placeholders[1].text_frame.paragraphs[0].runs
    assert [(run.text, run.hyperlink.address) for run in runs] == [
        ("NOW ", None),
        ("PLAN", "https://a.example"),
        (" UNHCR THE SEE", None),
    ]
    assert first.notes_slide.notes_text_frame.text == "UP SPEAK"


def test_arabic_runs_from_the_right_and_a_centred_title_stays_centred(deck):
    result = translate(deck, "a.pptx", lambda _: "نص", "ar")
    first, last = pptx.Presentation(io.BytesIO(result)).slides
    table = last.shapes[0].table
    frames = [shape.text_frame for shape in (*first.shapes, *table.iter_cells())]
    assert [(f.paragraphs[0].alignment, f.paragraphs[0]._p.pPr.get("rtl")) for f in frames] == [
        (None, "1"),
        (PP_ALIGN.RIGHT, "1"),
        (PP_ALIGN.RIGHT, "1"),
        (PP_ALIGN.RIGHT, None),
    ]
    assert table._tbl.tblPr.get("rtl") == "1"
