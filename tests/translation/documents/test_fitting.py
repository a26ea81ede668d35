"""Where markup goes in a sentence that was translated without it."""

import re

import lxml.html
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree

from expansion.core.analysis import Span
from tests.translation.documents.files import paragraph, run, select, translate, word_file
from translation.core import languages
from translation.documents import TranslatedSentence, read


def body(source, table, code):
    return re.sub("^<div[^>]*>|</div>$", "", translate(source, "a.html", table, code))


@pytest.mark.parametrize(
    ("source", "code", "sentence", "phrases", "expected"),
    [
        (
            "We thank the <b>red team</b> today.",
            "ar",
            "نتقدم اليوم بالشكر للفريق الأحمر.",
            {"red team": "فريق أحمر"},
            "نتقدم اليوم بالشكر <b>للفريق الأحمر</b>.",
        ),
        (
            "<a>The annual report</a> has a cover.",
            "fr",
            "Voici la couverture du rapport annuel.",
            {"The annual report": "Le rapport annuel"},
            "Voici la couverture du <a>rapport annuel</a>.",
        ),
        (
            "<b>School</b> doors close.",
            "fr",
            "Les portes de l'école ferment.",
            {"School": "École"},
            "Les portes de l'<b>école</b> ferment.",
        ),
        ("The UN<b>HCR</b> met us.", "ar", "قابلنا وفد وUNHCR.", {}, "قابلنا وفد <b>وUNHCR</b>."),
        (
            "<b>Note:</b> it rains.",
            "fr",
            "Remarque : il pleut.",
            {"Note:": "Remarque :"},
            "<b>Remarque :</b> il pleut.",
        ),
        ("One two <i>three</i> four.", "fr", "Aa bb cc dd.", {}, "Aa bb <i>cc</i> dd."),
        ("One<b>,</b> two three.", "fr", "Aa bb, cc.", {}, "Aa bb<b>,</b> cc."),
        (
            "A cat saw a dog and a <b>cat</b> ran.",
            "fr",
            "Un chat vit un chien et un chat courut.",
            {"cat": "chat"},
            "Un chat vit un chien et un <b>chat</b> courut.",
        ),
        (
            "<a id=1>Up</a> or <a id=2>down</a>",
            "fr",
            "Partout",
            {"Up": "Haut", "down": "Bas"},
            "<a id=1>Partout</a><a id=2> Bas</a>",
        ),
    ],
)
def test_markup_finds_its_words(source, code, sentence, phrases, expected):
    text = read(source.encode(), "a.html").text
    assert body(source, {text: sentence, **phrases}, code) == expected


@pytest.mark.parametrize(
    ("edit", "expected"),
    [
        ("Lancez donc cela vite.", "Lancez donc <code>ls</code> cela vite."),
        ("[X1X] et [X1X] et [X9X] fin.", "<code>ls</code> et et fin."),
    ],
)
def test_a_token_comes_out_once_whatever_an_edit_did(edit, expected):
    assert body("Run it <code>ls</code> right now.", lambda _: edit, "fr") == expected


def test_a_token_that_the_text_already_holds_stays_text():
    source = "Type [X1X] in <code>ls</code> now."
    assert read(source.encode(), "a.html").text == "Type [X1X] in [X2X] now."
    assert translate(source, "a.html") == "NOW <code>ls</code> IN [X1X] TYPE."


def test_phrases_are_cut_to_their_sentence_and_to_whole_words():
    document = read(b"<p><b>All bold.</b><p>It is re<i>ally late. Go</i> home now.", "a.html")
    assert document.phrases == (Span(19, 32),)
    assert document.stretches(0, 9) == []
    assert document.stretches(11, 29) == ["really late."]
    assert document.stretches(30, 42) == ["Go"]


def test_a_tag_over_two_sentences_stays_in_one_piece():
    assert translate("Aa <i>bb. Cc</i> dd.", "a.html").count("<i>") == 1


def test_a_sentence_that_is_left_out_stays_english():
    source = "It <b>rains</b>. We <i>stay</i>."
    assert body(source, {"We stay.": "On reste."}, "fr") == "It <b>rains</b>. On <i>reste</i>."


WORDS = st.sampled_from(["one ", "Two ", "UN", "end. ", "Go", ", ", " ", "7 ", "@"])
TREES = st.recursive(
    st.lists(WORDS, min_size=1, max_size=3).map("".join),
    lambda inner: st.lists(inner | inner.map("({})".format), min_size=1, max_size=4).map("".join),
    max_leaves=10,
)
OUTPUTS = st.lists(
    st.sampled_from(["والكتاب", "un", "UN", ".", ",", " ", " ", "[X1X]", "[X2X]", "<b>", "\0"]),
    max_size=9,
).map(lambda words: "".join(["x ", *words]))


def numbered(tree, opening, closing, token):
    numbers = iter(range(1000))
    markup = {"(": opening, ")": closing, "@": token}
    return re.sub("[()@]", lambda m: markup[m[0]].format(next(numbers)), f"Start {tree}")


@settings(max_examples=150, derandomize=True, deadline=None)
@given(TREES, OUTPUTS)
def test_every_xliff_tag_comes_out_exactly_once(tree, output):
    source = numbered(tree, '<g id="{}">', "</g>", '<x id="{}"/>')
    data = f"<xliff><file><trans-unit><source>{source}</source></trans-unit></file></xliff>"
    root = etree.fromstring(translate(data.encode(), "a.xlf", lambda _: output, "ar"))
    assert sorted(root.xpath("//target//@id")) == sorted(root.xpath("//source//@id"))
    assert "".join(root.xpath("//target//text()")).count("والكتاب") == sum(
        text.count("والكتاب") for text in root.xpath("//target//text()")
    )


@settings(max_examples=100, derandomize=True, deadline=None)
@given(TREES, OUTPUTS)
def test_no_link_loses_all_its_words(tree, output):
    source = numbered(tree, '<i><a href="{}">word</a> ', "</i>", "<img src={}>")
    before, after = map(lxml.html.fromstring, (source, body(source, lambda _: output, "ar")))
    worded = {link.get("href") for link in after.iter("a") if link.text_content() or len(link)}
    assert worded == set(before.xpath("//@href"))
    assert sorted(after.xpath("//@src")) == sorted(before.xpath("//@src"))


@settings(max_examples=50, derandomize=True, deadline=None)
@given(st.lists(st.tuples(WORDS, st.sampled_from(["", "<w:b/>", "<w:i/>"])), max_size=8))
def test_formatting_neither_adds_nor_drops_words_in_docx(pieces):
    data = word_file(paragraph("Start ", *(run(text, look) for text, look in pieces)))
    result = translate(data, "a.docx", str.upper)
    expected = "Start " + "".join(text for text, _ in pieces)
    assert "".join(select(result, "//w:t/text()")).split() == expected.upper().split()


def test_a_tag_comes_out_once_when_the_translation_has_too_few_words():
    source = 'Go <g id="0">on</g><g id="1">, one </g><g id="2">end. <g id="3">Go</g></g>'
    data = f"<xliff><file><trans-unit><source>{source}</source></trans-unit></file></xliff>"
    root = etree.fromstring(translate(data.encode(), "a.xlf", lambda _: "هيا", "ar"))
    assert sorted(root.xpath("//target//@id")) == ["0", "1", "2", "3"]


@pytest.mark.parametrize(
    ("source", "sentence", "phrases", "expected"),
    [
        ("Its CO<sub>2</sub> rose.", "زاد ثاني أكسيد الكربون.", {}, "زاد ثاني أكسيد الكربون."),
        ("Its CO<sub>2</sub> rose.", "زاد الغاز (CO2).", {}, "زاد الغاز (CO<sub>2</sub>)."),
        ("Use V<sub>max</sub> here.", "هنا وVmax فقط.", {}, "هنا وV<sub>max</sub> فقط."),
        ("On the 2<sup>nd</sup> day.", "في اليوم الثاني.", {}, "في اليوم الثاني."),
        (
            "Its <b>CO<sub>2</sub></b> rose.",
            "زاد ثاني أكسيد الكربون (CO2) فيه.",
            {"CO2": "ثاني أكسيد الكربون (CO2)"},
            "زاد <b>ثاني أكسيد الكربون (CO<sub>2</sub>)</b> فيه.",
        ),
        (
            "<i>UNDP</i> met the <b>UN</b> envoy today in town.",
            "التقى اليوم في المدينة برنامج الأمم المتحدة الإنمائي مبعوث الأمم المتحدة.",
            {"UNDP": "برنامج الأمم المتحدة الإنمائي", "UN": "الأمم المتحدة"},
            "التقى اليوم في المدينة <i>برنامج الأمم المتحدة الإنمائي</i> "
            "مبعوث <b>الأمم المتحدة</b>.",
        ),
        (
            "Rain <b>forced</b> them out.",
            "أجبرت الأمطار الناس على الرحيل.",
            {"forced": "مجبر"},
            "<b>أجبرت</b> الأمطار الناس على الرحيل.",
        ),
    ],
)
def test_markup_follows_a_whole_term_and_spelling_follows_its_word(
    source, sentence, phrases, expected
):
    text = read(source.encode(), "a.html").text
    assert body(source, {text: sentence, **phrases}, "ar") == expected


def test_a_long_lowered_part_does_not_lower_the_whole_translation():
    data = word_file(paragraph("PM", run("2.5", '<w:vertAlign w:val="subscript"/>')))
    assert select(translate(data, "a.docx", {"PM2.5": "Particules"}), "//w:vertAlign") == []


def test_an_abbreviation_that_looks_like_a_small_word_keeps_its_markup():
    document = read(b"The <b>World Health Organization (WHO)</b> cut it.", "a.html")
    wordy = "The World Health Organization (WHO) cut fine particulate matter by ten per cent."
    sentence = TranslatedSentence(0, len(document.text), wordy)
    assert b"Organization (WHO)</b>" in document.write([sentence], languages.get("en"))


def test_a_possessives_markup_leaves_the_full_stop_alone():
    table = {"The NGOs' plans.": "Les plans des ONG.", "NGOs'": "ONG"}
    assert translate("The <b>NGOs'</b> plans.", "a.html", table) == "Les plans des <b>ONG</b>."
