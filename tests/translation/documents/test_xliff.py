import re

import pytest
from lxml import etree
from translate.storage import tmx, xliff, xliff2

from expansion.core.analysis import Span
from tests.translation.documents.files import sentences, translate
from translation.core import languages
from translation.documents import TranslatedSentence, bilingual, read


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
    data = bilingual.tmx([bilingual.Pair(source + "\0", target) for source, target in PAIRS], "ar")
    assert pairs_in(tmx.tmxfile.parsestring(data, "en", "ar")) == PAIRS


def test_bilingual_xliff_holds_each_pair_as_text():
    store = xliff.xlifffile.parsestring(
        bilingual.xliff([bilingual.Pair(*pair) for pair in PAIRS], "ar", "plan.docx")
    )
    assert pairs_in(store) == PAIRS
    assert (store.gettargetlanguage(), store.getfilenames()) == ("ar", ["plan.docx"])


TRADOS = 'xmlns:sdl="http://sdl.com/FileTypes/SdlXliff/1.0" target-language="fr"'
MEMOQ = 'xmlns:mq="MQXliff"'


def written(source, translation="Va", **flags):
    document = read(source.encode(), "a.xlf")
    sentence = TranslatedSentence(0, len(document.text), translation, **flags)
    return etree.fromstring(document.write([sentence], languages.get("fr")))


def trados(source, target="", record='<sdl:seg id="1"/>'):
    rest = f"<seg-source>{marks(source)}</seg-source><target>{marks(target)}</target>"
    return first(unit(source, f"{rest}<sdl:seg-defs>{record}</sdl:seg-defs>"), TRADOS)


@pytest.mark.parametrize(
    ("source", "path", "expected"),
    [
        (first(unit("Go")), "//@state", ["needs-review-translation", "translated", "final"]),
        (
            second(segment("Go")),
            "//@state | //@subState",
            ["translated icetea:needs-review", "translated", "final"],
        ),
        (
            trados("Go"),
            "//@conf | //@origin",
            ["Draft mt", "Draft interactive", "Translated mt"],
        ),
        (trados("Go", record=""), "//@conf", ["Draft", "Draft", "Translated"]),
        (
            first(unit("Go"), MEMOQ),
            "//@*[local-name()='status']",
            ["MachineTranslated", "PartiallyEdited", "ManuallyConfirmed"],
        ),
    ],
)
def test_a_draft_an_edit_and_a_confirmed_sentence_get_the_tools_own_status(source, path, expected):
    results = (written(source, **flags) for flags in ({}, {"edited": True}, {"confirmed": True}))
    assert [" ".join(root.xpath(path)) for root in results] == expected


@pytest.mark.parametrize(
    "source",
    [
        trados("Acme", "Acme", '<sdl:seg id="1" conf="ApprovedSignOff" origin="tm"/>'),
        first(unit("Acme", '<target state="translated">Acme</target>'), 'target-language="fr"'),
        first(
            '<trans-unit mq:status="Proofread"><source>Acme</source><target>Acme</target>'
            "</trans-unit>",
            f'{MEMOQ} target-language="fr"',
        ),
    ],
)
def test_an_approved_target_that_equals_its_source_stays_until_it_is_edited(source):
    assert etree.tostring(written(source)) == etree.tostring(etree.fromstring(source))
    edited = etree.tostring(written(source, edited=True)).decode()
    assert ">Va<" in edited
    assert not re.search('ApprovedSignOff|Proofread|"tm"', edited)


def test_an_existing_translation_has_the_sources_markers_and_its_tags_survive_an_edit():
    source = first(
        unit(
            'Put <x id="1"/> in <g id="3">the box</g> of %s. Go.',
            '<target>Chez %s, <g id="3">la boîte</g> reçoit <x id="1"/>. Va.</target>',
        ),
        'target-language="fr"',
    )
    document = read(source.encode(), "a.xlf")
    translation = "Chez [X2X], la boîte reçoit [X1X]. Va."
    assert document.existing("fr") == {Span(0, len(document.text)): translation}
    assert document.existing("ar") == {}
    result = etree.tostring(written(source, f"{translation} Vite.", edited=True), encoding=str)
    assert targets(result) == ['Chez %s, <g id="3">la boîte</g> reçoit <x id="1"/>. Va. Vite.']


def test_a_target_that_is_not_cut_into_segments_belongs_to_the_whole_source():
    rest = f"<seg-source>{marks('Go.', 'Stop.')}</seg-source><target>Va, puis arrête.</target>"
    document = read(first(unit("Go. Stop.", rest)).encode(), "a.xlf")
    assert document.existing("fr") == {Span(0, 9): "Va, puis arrête."}


def test_what_was_not_translated_says_so_and_erases_nothing():
    units = unit("Go. Stop.") + unit("Wait") + unit("Run", '<target state="new">Cours</target>')
    result = translate(first(units), "a.xlf", {"Go.": "Va."})
    assert targets(result) == ["Va. Stop.", "Wait", "Cours"]
    assert re.findall('state="(.*?)"', result) == ["needs-translation"] * 2 + ["new"]
    assert targets(translate(trados("Go"), "a.xlf", {})) == ['<mrk mtype="seg" mid="1"/>']


def test_tracked_changes_in_the_source_are_read_as_accepted():
    changed = 'Go <mrk mtype="x-sdl-deleted">far </mrk><mrk mtype="x-sdl-added">home</mrk> now'
    assert sentences(trados(changed), "a.sdlxliff") == ["Go home now"]
    result = translate(trados(changed), "a.sdlxliff")
    assert targets(result) == [marks("NOW HOME GO")]
    assert marks(changed) in result
