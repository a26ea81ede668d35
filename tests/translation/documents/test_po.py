import polib
import pytest

from tests.translation.documents.files import sentences, translate
from translation.core import languages
from translation.documents import DocumentError, TranslatedSentence, read

FILE = r"""
msgid ""
msgstr "Language: fr\nPlural-Forms: nplurals=2; plural=(n > 1);\n"

#. A note
#: app.py:1
#, python-format
msgctxt "menu"
msgid "&Open %(name)s now\n"
msgstr ""

msgid "Yes"
msgstr "Oui"

#, fuzzy
msgid "Stop it"
msgstr "Devine"

msgid "%d file"
msgid_plural "%d files"
msgstr[0] ""
msgstr[1] ""

#~ msgid "Old"
#~ msgstr "Vieux"
"""


def test_open_messages_are_filled_as_fuzzy_and_the_rest_stays():
    opened, done, fuzzy, plural, old = polib.pofile(translate(FILE, "a.po"))
    assert (opened.msgstr, opened.flags) == ("&NOW %(name)s OPEN\n", ["fuzzy", "python-format"])
    assert (opened.msgctxt, opened.comment, opened.occurrences) == (
        "menu",
        "A note",
        [("app.py", "1")],
    )
    assert (done.msgstr, done.fuzzy, fuzzy.msgstr, old.msgstr) == ("Oui", False, "IT STOP", "Vieux")
    assert plural.msgstr_plural == {0: "FILE %d", 1: "FILES %d"}


def test_arabic_gets_six_forms_and_none_of_the_french():
    catalogue = polib.pofile(translate(FILE, "a.pot", code="ar"))
    assert catalogue.metadata["Language"] == "ar"
    assert catalogue.metadata["Plural-Forms"].startswith("nplurals=6")
    assert catalogue[1].msgstr == "YES"
    assert list(catalogue[3].msgstr_plural.values()) == ["FILES %d", "FILE %d", *["FILES %d"] * 4]


def test_an_edit_replaces_a_translation_and_what_is_not_translated_stays_as_it_was():
    document = read(FILE.encode(), "a.po")
    [(span, shown)] = document.existing("fr").items()
    edit = TranslatedSentence(span.start, span.end, f"{shown} !", edited=True)
    catalogue = polib.pofile(document.write([edit], languages.get("fr")).decode())
    assert [(e.msgstr, e.fuzzy) for e in catalogue[:3]] == [
        ("", False),
        ("Oui !", False),
        ("Devine", True),
    ]


def test_an_edit_of_one_plural_form_keeps_the_others():
    header = r'msgid ""' "\n" r'msgstr "Plural-Forms: nplurals=3; plural=n==1?0:n<5?1:2;\n"'
    forms = "".join(f'msgstr[{n}] "{word}"\n' for n, word in enumerate(["plik", "pliki", "plików"]))
    document = read(f'{header}\n\nmsgid "file"\nmsgid_plural "files"\n{forms}'.encode(), "a.po")
    assert list(document.existing("pl").values()) == ["plik", "plików"]
    result = document.write([TranslatedSentence(6, 11, "akt", edited=True)], languages.get("pl"))
    assert polib.pofile(result.decode())[0].msgstr_plural == {0: "plik", 1: "pliki", 2: "akt"}


def test_a_file_is_read_in_the_encoding_that_it_declares():
    header = 'msgid ""\nmsgstr "Content-Type: text/plain; charset=KOI8-R\\n"\n\n'
    assert sentences(f'{header}msgid "Ask Иван"\nmsgstr ""'.encode("koi8-r"), "a.po") == [
        "Ask Иван"
    ]


@pytest.mark.parametrize(("source", "reason"), [("Go", "no msgid"), ('msgid "a"\nGo', "line 2")])
def test_a_damaged_file_is_refused(source, reason):
    with pytest.raises(DocumentError, match=reason):
        read(source.encode(), "a.po")
