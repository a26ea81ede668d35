import pytest
from django.utils.html import escape, strip_tags
from hypothesis import given, settings
from hypothesis import strategies as st

from expansion.core.analysis import Choice
from translation.core.marks import Mark, revise
from translation.views import display


@pytest.mark.parametrize("stretch", ["+44 20 7946 0958", "1 250 000", "C++", "-5"])
def test_a_number_or_name_is_isolated_with_its_signs(stretch):
    assert display.isolated(f"هذا {stretch}.", rtl=True) == f"هذا <bdi>{stretch}</bdi>."


def test_latin_runs_are_isolated_by_markup_alone():
    assert (
        display.isolated("BBC تنشر تقريرا عن النظام (GPS).", rtl=True)
        == "<bdi>BBC</bdi> تنشر تقريرا عن النظام (<bdi>GPS</bdi>)."
    )


@pytest.mark.parametrize(
    ("text", "baseline", "expected"),
    [
        (
            "تقرير للأمم المتحدة.",
            "تقرير لـUN.",
            'تقرير <mark class="changed">للأمم المتحدة</mark>.',
        ),
        ("تقرير لـXYZ", "تقرير", 'تقرير <mark class="changed">لـ<bdi>XYZ</bdi></mark>'),
        ("في New York", "في New", 'في <mark class="changed"><bdi>New York</bdi></mark>'),
    ],
)
def test_a_highlight_covers_whole_words_and_whole_latin_runs(text, baseline, expected):
    assert display.highlighted(text, display.differences(text, baseline), rtl=True) == expected


@settings(derandomize=True, max_examples=200, deadline=None)
@given(*[st.text(alphabet="ab <>&'\".لـم،", max_size=30)] * 2)
def test_markup_adds_nothing_to_the_text_and_lets_no_tag_through(text, baseline):
    html = display.highlighted(text, display.differences(text, baseline), rtl=True)
    assert strip_tags(html) == escape(text)


def test_an_expansion_cannot_leave_its_attribute():
    html = display.with_marks("<UN>", [Mark(1, 3, "UN", "UN", "chosen", '"><script>')])
    assert "<script" not in html
    assert strip_tags(html) == "&lt;UN&gt;"


ALL, ONE, OTHER = Choice("ATM", "a"), Choice("ATM", "b", 4), Choice("UN", "c")


@pytest.mark.parametrize(
    ("before", "choice", "undo", "after"),
    [
        ([ALL, OTHER], ONE, False, [ALL, OTHER, ONE]),
        ([ONE, OTHER], ALL, False, [OTHER, ALL]),
        ([ALL, ONE, OTHER], ALL, True, [OTHER]),
        ([ALL, ONE], ONE, True, [ALL]),
        ([ALL], ONE, True, []),
    ],
)
def test_a_choice_replaces_those_that_it_covers(before, choice, undo, after):
    assert revise(before, choice, undo=undo) == after
