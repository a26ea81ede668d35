"""What looks like words and is syntax: ICU messages, Markdown's extensions, icons, speakers."""

import html

import pytest
from lxml import etree

from tests.translation.documents.files import sentences, translate
from tests.translation.documents.test_text_formats import cues
from tests.translation.documents.test_xliff import first, targets, unit
from translation.core import languages
from translation.documents import TranslatedSentence, read

PLURAL = "{count, plural, one {# file saved} other {# files saved}}"


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (PLURAL, "{count, plural, one {# FILE SAVED} many {# FILES SAVED} other {# FILES SAVED}}"),
        ("{g, select, male {He} other {They}} left.", "{g, select, male {HE} other {THEY}} LEFT."),
        (
            "{g, select, other {{n, selectordinal, =1 {Top} other {{name} is #}}}}",
            "{g, select, other {{n, selectordinal, =1 {TOP} other {{name} IS #}}}}",
        ),
        ("Pay {n, number, ::currency/EUR} now", "PAY {n, number, ::currency/EUR} NOW"),
        ("{g, select, other {It''s '{'x'}' now}}", "{g, select, other {IT'S '{'X'}' NOW}}"),
    ],
)
def test_a_message_keeps_its_syntax_in_every_format(source, expected):
    assert targets(translate(first(unit(source)), "a.xlf", str.upper)) == [expected]
    assert f'msgstr "{expected}"' in translate(
        f'msgid "{source}"\nmsgstr ""', "a.po", str.upper
    ).replace('"\n"', "")
    for name in ("a.txt", "a.html", "a.md"):
        assert translate(source, name, str.upper) == expected


def test_arabic_gets_its_six_plural_categories():
    table = {"[X1X] file saved": "حفظ ملف [X1X]", "[X2X] files saved": "حفظ [X2X] ملف"}
    others = "".join(f" {name} {{حفظ # ملف}}" for name in ("zero", "two", "few", "many", "other"))
    assert (
        translate(PLURAL, "a.txt", table, "ar") == f"{{count, plural, one {{حفظ ملف #}}{others}}}"
    )


@pytest.mark.parametrize(
    ("code", "one", "other"), [("ar", "#", "#"), ("fr", "#e", "#e"), ("en", "#st", "#th")]
)
def test_an_ordinals_ending_is_not_translated_as_a_word(code, one, other):
    message = "{} {{n, selectordinal, one {{{}}} other {{{}}}}}".format
    source = message("Row", "#st", "#th")
    assert translate(source, "a.txt", str.upper, code) == message("ROW", one, other)


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("Open <b>this big</b> file", "FILE <b>BIG THIS</b> OPEN"),
        ("Read <a href='x'>our <i>rules</i></a> now", "NOW <a href='x'><i>RULES</i> OUR</a> READ"),
        ("<p>Go <br> on</p>", "<p>ON <br> GO</p>"),
        ("Go </b> on <b> now", "NOW <b> ON </b> GO"),
        ("{g, select, other {<b>They</b> left}}", "{g, select, other {LEFT <b>THEY</b>}}"),
    ],
)
def test_tags_that_are_text_in_a_string_stay_in_order_on_their_words(source, expected):
    assert f'msgstr "{expected}"' in translate(f'msgid "{source}"\nmsgstr ""', "a.po")
    written = translate(first(unit(html.escape(source))), "a.xlf")
    assert etree.fromstring(written.encode()).findtext(".//{*}target") == expected


def test_an_edit_of_a_finished_string_keeps_its_tags_once():
    document = read(b'msgid "Open <b>this</b> file"\nmsgstr "Ouvre <b>ce</b> fichier"', "a.po")
    [(span, shown)] = document.existing("fr").items()
    assert shown == "Ouvre ce fichier"
    edit = TranslatedSentence(span.start, span.end, "Ouvrez ce fichier", edited=True)
    assert b'msgstr "Ouvrez <b>ce</b> fichier"' in document.write([edit], languages.get("fr"))


def test_a_translation_cannot_break_a_message():
    result = translate("{g, select, other {Of {x}}}", "a.txt", lambda _: "} de l'[X1X]")
    assert result == "{g, select, other {'}' de l''{x}}}"


def test_a_message_with_a_stray_brace_is_left_and_named():
    document = read(f"Go\n\n{PLURAL[:-1]}".encode(), "a.txt")
    assert document.text == "Go"
    assert document.left == ("Not translated: 1 ICU message with a stray brace.",)


def test_a_finished_message_is_shown_and_edited_whole():
    done = "{count, plural, one {fichier} other {# fichiers}}"
    document = read(first(unit(PLURAL, f"<target>{done}</target>")).encode(), "a.xlf")
    [(span, shown)] = document.existing("fr").items()
    edit = TranslatedSentence(span.start, span.end, shown.replace("#", "# bons"), edited=True)
    root = etree.fromstring(document.write([edit], languages.get("fr")))
    assert root.findtext(".//{*}target") == done.replace("#", "# bons")


@pytest.mark.parametrize(
    ("name", "source", "expected"),
    [
        ("a.md", "[TOC]\n\nGo on\n[[_TOC_]]\n", "[TOC]\n\nON GO\n[[_TOC_]]\n"),
        (
            "a.md",
            '!!! warning "Read this"\n    Boil it.\n\n    - Then stop\n\nGo on\n',
            '!!! warning "THIS READ"\n    IT BOIL.\n\n    - STOP THEN\n\nON GO\n',
        ),
        ("a.md", "??? note\n\n    Boil it\n", "??? note\n\n    IT BOIL\n"),
        ("a.md", '=== "Tab one"\n    Boil it\n', '=== "ONE TAB"\n    IT BOIL\n'),
        ("a.md", ":::tip\nBoil it\n:::\n", ":::tip\nIT BOIL\n:::\n"),
        ("a.md", "::: tip My tip\nBoil it\n:::\n", "::: tip TIP MY\nIT BOIL\n:::\n"),
        ("a.md", ":::tip[My tip]\nBoil it\n:::\n", ":::tip[TIP MY]\nIT BOIL\n:::\n"),
        ("a.md", "> [!tip] My tip\n", "> [!tip] TIP MY\n"),
        ("a.md", "*[UN]: United Nations\n", "*[UN]: NATIONS UNITED\n"),
        (
            "a.md",
            "[a b](#water-costs-1)\n\n# Water costs\n\n## Water costs!\n",
            '[B A](#water-costs-1)\n\n# COSTS WATER\n\n## <a id="water-costs-1"></a>COSTS! WATER\n',
        ),
        ("a.md", "[Go](#c-d)\n\n# c d {#c-d}\n", "[GO](#c-d)\n\n# D C {#c-d}\n"),
        ("a.md", "# c d { #x .wide }\n", "# D C { #x .wide }\n"),
        ("a.md", 'Go <i class="material-icons">home</i>', '<i class="material-icons">home</i> GO'),
        ("a.html", "Go <mat-icon>home</mat-icon>", "<mat-icon>home</mat-icon> GO"),
        (
            "a.html",
            '<button class="material-symbols-outlined" title="Go on">close</button>',
            '<button class="material-symbols-outlined" title="ON GO">close</button>',
        ),
        (
            "a.html",
            "<select><option> Salt &amp;\n oil<option value=2>Tea</select>",
            '<select><option value="Salt &amp; oil"> OIL &amp; SALT<option value=2>TEA</select>',
        ),
        (
            "a.html",
            "Go<input type=submit name=do value=Save>",
            "GO<input type=submit name=do value=Save>",
        ),
        (
            "a.srt",
            cues("IRA: We are\n- DR. AL (V.O.): Not yet", "<b>AL</b>: Go on", "MAN: Hi"),
            cues("IRA: ARE WE\n- DR. AL (V.O.): YET NOT", "<b>AL:</b> ON GO", "MAN: HI"),
        ),
    ],
)
def test_syntax_stays_and_its_words_are_translated(name, source, expected):
    assert translate(source, name) == expected


def test_a_speakers_name_is_no_mention_and_is_named():
    document = read(cues("IRA: We are late", "AL: Not yet.").encode(), "a.srt")
    assert document.text == "We are late\n\nNot yet."
    assert document.left == ("Left as speakers' names: “IRA”, “AL”.",)


@pytest.mark.parametrize("ending", ["\n\n", "\n", ""])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_joined_subtitle_files_are_read(ending, encoding):
    data = (cues("One.").rstrip() + ending).encode(encoding) + cues("Two.").encode(encoding)
    assert sentences(data, "a.srt") == ["One.", "Two."]


@pytest.mark.parametrize(
    ("name", "source", "text"),
    [
        ("a.srt", cues("IRA: Go."), "IRA: Go."),
        ("a.md", "!!! note\n    Go.", "!!! note Go."),
        ("a.html", "<i class=material-icons>home</i>", "home"),
    ],
)
def test_a_stored_job_gets_the_reading_that_it_was_made_with(name, source, text):
    assert read(source.encode(), name, text).text == text


def test_a_stored_job_whose_file_has_a_stray_byte_still_opens():
    assert read("Café ".encode() + b"\xe9.", "a.txt", "CafÃ© é.").text == "CafÃ© é."
