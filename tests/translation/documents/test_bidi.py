import pytest

from tests.translation.documents.files import translate
from tests.translation.documents.test_text_formats import cues
from translation.documents import bidi


@pytest.mark.parametrize(
    "stretch",
    [
        *("+44 20 7946 0958", "+1 (555) 010-4477", "(020) 7946 0958", "555-0100", "1 250 000"),
        *("12 500,5", "-5", "2026-12-31", "C++", "Visual C#", ".NET", "@icetea", "--force"),
    ],
)
def test_what_would_display_in_the_wrong_order_is_found_whole(stretch):
    assert bidi.fragile(f"هذا {stretch}، وذاك.") == [(4, 4 + len(stretch))]


@pytest.mark.parametrize("text", ["10-20", "2020 15", "3.5", "New York", "COVID-19", "\u200eC++"])
def test_the_rest_is_left_alone(text):
    assert bidi.fragile(f"هذا {text} وذاك.") == []


@pytest.mark.parametrize(
    ("name", "source", "expected"),
    [
        ("a.html", "<p>Go", '<p><bdi dir="ltr">C++</bdi> لغة'),
        ("a.html", "<option value=1>Go", "<option value=1>\u200f\u200eC++\u200e لغة"),
        ("a.html", "<td>Go<td>1 250 000", '<td><bdi dir="ltr">1 250 000</bdi>'),
        ("a.txt", "Go", "\u200f\u200eC++\u200e لغة"),
        ("a.md", "Go", "\u200f\u200eC++\u200e لغة"),
        ("a.srt", cues("Go"), "\u200f\u200eC++\u200e لغة"),
    ],
)
def test_each_format_isolates_in_its_own_way(name, source, expected):
    assert expected in translate(source, name, {"Go": "C++ لغة"}, "ar")


def test_a_stretch_that_markup_cuts_is_isolated_as_one():
    table = {"Call +44 20 7946": "اتصل +44 20 7946"}
    result = translate("Call <b>+44</b> 20 7946", "a.html", table, "ar")
    assert "اتصل <b>\u200e+44</b> 20 7946\u200e" in result
