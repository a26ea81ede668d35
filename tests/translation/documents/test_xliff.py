import re

import pytest
from lxml import etree
from translate.storage import tmx, xliff, xliff2

from tests.translation.documents.files import sentences, translate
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


def marks(*texts):
    return " ".join(f'<mrk mtype="seg" mid="{n}">{text}</mrk>' for n, text in enumerate(texts, 1))


def targets(result):
    return re.findall("<target[^>]*>(.*?)</target>", result, re.DOTALL)


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (
            first(unit('Go <g id="1">far off</g> <x id="2"/>')),
            '<x id="2"/> <g id="1">OFF FAR</g> GO',
        ),
        (
            first(unit('Go <bpt id="1">[b]</bpt>on<ept id="1">[/b]</ept>')),
            '<bpt id="1">[b]</bpt>ON<ept id="1">[/b]</ept> GO',
        ),
        (
            first(unit('Buy <mrk mtype="protected">Ice Tea</mrk>')),
            '<mrk mtype="protected">Ice Tea</mrk> BUY',
        ),
        (first(unit("Hi %1$s and {name}")), "{name} AND %1$s HI"),
        (first(unit("One two\nThree four")), "TWO ONE\nFOUR THREE"),
        (
            first(
                unit(
                    "a b c d",
                    f"<seg-source>{marks('a b', 'c d')}</seg-source>",
                )
            ),
            '<mrk mtype="seg" mid="1">B A</mrk> <mrk mtype="seg" mid="2">D C</mrk>',
        ),
        (
            second(segment('Go <pc id="1">far off</pc> <ph id="2"/>')),
            '<ph id="2"/> <pc id="1">OFF FAR</pc> GO',
        ),
        (
            second(segment('Go <sc id="1"/>on<ec startRef="1"/>')),
            '<sc id="1"/>ON<ec startRef="1"/> GO',
        ),
        (
            second(segment('Buy <sm id="1" translate="no"/>Tea<em startRef="1"/>')),
            '<sm id="1" translate="no"/>Tea<em startRef="1"/> BUY',
        ),
    ],
)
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


@pytest.mark.parametrize(
    ("target", "expected"),
    [
        ("", ["B A", "D C", "e f"]),
        ("<target/>", ["B A", "D C", "e f"]),
        (f"<target>{marks('Fait')}</target>", ["Fait", "D C", "e f"]),
        (f"<target>{marks('', 'Fait', 'Clos')}</target>", ["B A", "Fait", "Clos"]),
    ],
)
def test_only_the_open_segments_of_a_trados_unit_are_filled(target, expected):
    cut = f"<seg-source><g id='1'>{marks('a b', 'c d', 'e f')}</g></seg-source>"
    locks = '<sdl:seg-defs><sdl:seg id="1"/><sdl:seg id="3" locked="true"/></sdl:seg-defs>'
    source = first(unit("a b c d e f", cut + target + locks), 'xmlns:sdl="urn:sdl"')
    root = etree.fromstring(translate(source.encode(), "a.docx.sdlxliff"))
    assert [mark.text for mark in root.iterfind(".//{*}target//{*}mrk")] == expected


@pytest.mark.parametrize("lock", ['t:locked="locked"', 't:locked="true"', 'translate="no"'])
def test_a_locked_unit_is_left(lock):
    units = f"<trans-unit {lock}><source>Kept</source></trans-unit>{unit('Free')}"
    assert targets(translate(first(units, 'xmlns:t="urn:tool"'), "a.mqxliff")) == ["FREE"]


def test_a_translation_into_a_variety_is_kept_for_that_variety():
    source = first(unit("Yes", "<target>Sim</target>"), 'target-language="pt-BR"')
    assert targets(translate(source, "a.xlf", code="pt-BR")) == ["Sim"]


def pairs_in(store):
    """As translate-toolkit reads them, which Weblate and other tools are built on."""
    return [(entry.source, entry.target) for entry in store.units]


@pytest.mark.parametrize("kind", [xliff.xlifffile, xliff2.Xliff2File])
def test_another_tool_reads_the_translation_of_its_own_file(kind):
    store = kind()
    store.addsourceunit("Salt & pepper")
    result = kind.parsestring(translate(bytes(store), "a.xlf"))
    assert pairs_in(result) == [("Salt & pepper", "PEPPER & SALT")]
    assert result.gettargetlanguage() == "fr"


PAIRS = [("A <b> & c", "أ <b> & ج"), ("Two.", "اثنان.")]


def test_tmx_holds_each_pair_as_text():
    data = bilingual.tmx([(source + "\0", target) for source, target in PAIRS], "ar")
    assert pairs_in(tmx.tmxfile.parsestring(data, "en", "ar")) == PAIRS


def test_bilingual_xliff_holds_each_pair_as_text():
    store = xliff.xlifffile.parsestring(bilingual.xliff(PAIRS, "ar", "plan.docx"))
    assert pairs_in(store) == PAIRS
    assert (store.gettargetlanguage(), store.getfilenames()) == ("ar", ["plan.docx"])
