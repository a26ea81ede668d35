import re

import pytest
from lxml import etree

from tests.documents.files import sentences, translate
from translation.documents import bilingual, read


def first(units, attributes=""):
    return (
        '<xliff xmlns="urn:oasis:names:tc:xliff:document:1.2" version="1.2">'
        f'<file source-language="en-US" {attributes}><body>{units}</body></file></xliff>'
    )


def second(units):
    return (
        '<xliff xmlns="urn:oasis:names:tc:xliff:document:2.0" version="2.1" srcLang="en">'
        f'<file id="f">{units}</file></xliff>'
    )


def unit(source, rest=""):
    return f"<trans-unit><source>{source}</source>{rest}</trans-unit>"


def segment(source):
    return f"<unit><segment><source>{source}</source></segment></unit>"


def targets(result):
    return re.findall("<target[^>]*>(.*?)</target>", result, re.DOTALL)


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (first(unit('Go <g id="1">far off</g> <x id="2"/>')), '<x id="2"/> <g id="1">OFF FAR</g> GO'),
        (first(unit('Go <bpt id="1">[b]</bpt>on<ept id="1">[/b]</ept>')), '<bpt id="1">[b]</bpt>ON<ept id="1">[/b]</ept> GO'),
        (first(unit('Buy <mrk mtype="protected">Ice Tea</mrk>')), '<mrk mtype="protected">Ice Tea</mrk> BUY'),
        (first(unit("Hi %1$s and {name}")), "{name} AND %1$s HI"),
        (first(unit("One two\nThree four")), "TWO ONE\nFOUR THREE"),
        (
            first(unit("a b c d", '<seg-source><mrk mtype="seg" mid="1">a b</mrk> <mrk mtype="seg" mid="2">c d</mrk></seg-source>')),
            '<mrk mtype="seg" mid="1">B A</mrk> <mrk mtype="seg" mid="2">D C</mrk>',
        ),
        (second(segment('Go <pc id="1">far off</pc> <ph id="2"/>')), '<ph id="2"/> <pc id="1">OFF FAR</pc> GO'),
        (second(segment('Go <sc id="1"/>on<ec startRef="1"/>')), '<sc id="1"/>ON<ec startRef="1"/> GO'),
        (second(segment('Buy <sm id="1" translate="no"/>Tea<em startRef="1"/>')), '<sm id="1" translate="no"/>Tea<em startRef="1"/> BUY'),
    ],
)  # fmt: skip
def test_the_target_has_the_inline_tags_of_its_source(source, expected):
    result = translate(source, "a.xlf")
    assert targets(result) == [expected]
    assert re.search("<source>.*</source>", source, re.DOTALL)[0] in result


def test_units_marked_not_to_be_translated_are_left_and_named():
    source = first(f'<group translate="no">{unit("Kept")}</group>{unit("Free", "<note>n</note>")}')
    assert sentences(source, "a.xlf") == ["Free"]
    assert read(source.encode(), "a.xlf").left == (
        "Left as locked or marked not to be translated: 1 segment.",
    )
    assert 'needs-review-translation">FREE</target><note>' in translate(source, "a.xlf")


@pytest.mark.parametrize(("code", "expected"), [("fr", "Oui"), ("ar", "YES")])
def test_a_translation_is_kept_if_it_is_in_the_language_asked_for(code, expected):
    units = unit("Yes", "<target>Oui</target>") + unit("No", "<target>No</target>")
    units += unit("Go", '<target state="new">Va</target>')
    result = translate(first(units, 'target-language="fr-CA"'), "a.xlf", code=code)
    assert targets(result) == [expected, "NO", "GO"]
    assert f'target-language="{code}' in result


def test_version_2_says_language_direction_and_state():
    root = etree.fromstring(translate(second(segment("Go")).encode(), "a.xliff", code="ar"))
    assert root.xpath("@trgLang | */@trgDir | //@state") == ["ar", "rtl", "translated"]


def test_english_spelled_out_replaces_the_source():
    result = translate(first(unit("The ILO")), "a.xlf", {"The ILO": "The Labour Office"}, "en")
    assert unit("The Labour Office") in result


PAIRS = [("A <b> & c\0", "أ <b> & ج"), ("Two.", "اثنان.")]


def test_tmx_holds_each_pair_as_text():
    root = etree.fromstring(bilingual.tmx(PAIRS, "ar"))
    assert root.xpath("//tuv[@xml:lang='en']/seg/text()") == ["A <b> & c", "Two."]
    assert root.xpath("//tuv[@xml:lang='ar']/seg/text()") == ["أ <b> & ج", "اثنان."]


def test_bilingual_xliff_holds_each_pair_as_text():
    root = etree.fromstring(bilingual.xliff(PAIRS, "ar", "plan.docx"))
    assert [[e.text for e in unit] for unit in root.iter("{*}trans-unit")] == [
        ["A <b> & c", "أ <b> & ج"],
        ["Two.", "اثنان."],
    ]
    assert (root[0].get("target-language"), root[0].get("original")) == ("ar", "plan.docx")
