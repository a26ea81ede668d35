"""What the compact engine is trained on. None of this needs torch."""

import lzma

import pytest

from translation.training.corpora import Corpus, load
from translation.training.readers import read_pairs, read_sentences
from translation.training.recipe import DEFAULT_RECIPE, Source, TrainingError, read_recipe
from translation.training.slots import agreement, build_lexicon, find_slots
from translation.training.spelling import restorer, tidy_arabic
from translation.training.variations import Variations

PAIRS = [("Open the valve.", "افتح الصمام."), ('Say "yes", then go.', 'قل "نعم" ثم اذهب.')]
TSV = "".join(f"{english}\t{arabic}\n" for english, arabic in PAIRS)
TMX = """<?xml version="1.0" encoding="{}"?><tmx version="1.4"><header/><body>
<tu><tuv xml:lang="fr"><seg>Ouvrez la vanne.</seg></tuv>
    <tuv xml:lang="ar-EG"><seg>افتح الصمام.</seg></tuv>
    <tuv xml:lang="EN-US"><seg>Open <bpt i="1">&lt;b></bpt>the <hi>valve</hi>.</seg></tuv></tu>
<tu><tuv xml:lang="en"><seg>No translation yet.</seg></tuv></tu>
<tu><tuv lang="en"><seg>Say “yes”, then go.</seg></tuv>
    <tuv lang="ar"><seg>قل «نعم» ثم اذهب.</seg></tuv></tu>
</body></tmx>"""
TERMS = [("bank", "بنك"), ("central", "مركزي"), ("letter", "رسالة")]
LETTER = ("She wrote a letter to the head of the central bank.", "كتبت رسالة لرئيس البنك المركزي.")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.tsv", TSV.encode()),
        (
            "a.TSV",
            ("My memory\nEnglish\tArabic\n\n" + TSV).replace("\n", "\r\n").encode("utf-8-sig"),
        ),
        ("a.tsv", ("English\tالعربية\n" + TSV).encode()),
        ("a.tsv", "".join(f"7\t{arabic}\t{english}\n" for english, arabic in PAIRS).encode()),
        (
            "a.tsv",
            "".join(f"row_7\t{english}\t{arabic}\tok\n" for english, arabic in PAIRS).encode(),
        ),
        ("a.tsv", TSV.replace(PAIRS[1][0], '"Say ""yes"", then go."').encode()),
        ("a.tsv.xz", lzma.compress(TSV.encode())),
        ("a.tmx", TMX.format("UTF-8").encode()),
        ("a.tmx", TMX.format("UTF-16").encode("utf-16")),
    ],
)
def test_pairs_are_read_however_they_were_saved(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    assert read_pairs(tmp_path / name) == PAIRS


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.tsv", b"", "no English-Arabic pair"),
        ("a.tsv", TSV.replace("\t", ";").encode(), "a tab"),
        ("a.tsv", TSV.encode("cp1256"), "not UTF-8"),
        ("a.tsv.xz", b"plain", "Cannot read"),
        ("a.tmx", b"<tmx><body>", "not valid TMX"),
        ("a.jsonl", b'{"body": 1}', 'JSON with a "text"'),
        ("a.txt", "نص بلا ترجمة.".encode(), "at least one TMX or TSV"),
        ("a.txt", TSV.encode(), r"ends in \.tsv"),
        ("a.tsv", "Save\tEnregistrer\tحفظ".encode(), "columns 1 and 2 could both be the English"),
        ("a.tmx", TMX.format("UCS-2").encode(), "not valid TMX"),
        ("a.docx", b"PK", "nothing to train on"),
    ],
)
def test_a_bad_file_is_refused_with_the_cause(tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(TrainingError, match=message):
        load([tmp_path / name], read_recipe(DEFAULT_RECIPE))


def test_held_out_pairs_are_not_trained_on(tmp_path):
    (tmp_path / "a.tsv").write_text(TSV, encoding="utf-8")
    [corpus], _ = load([tmp_path], read_recipe(DEFAULT_RECIPE), PAIRS[:1])
    assert corpus.pairs == PAIRS[1:]


def test_english_articles_give_their_whole_sentences(tmp_path):
    article = '{"text": "History\\nThe town grew up around a ford. Its mill was built much later."}'
    (tmp_path / "a.jsonl").write_text(article)
    assert read_sentences(tmp_path / "a.jsonl", 60) == ["The town grew up around a ford."]


@pytest.mark.parametrize(
    ("written", "tidy"),
    [
        ("كَتَبَ أيضًا", "كتب أيضاً"),
        ("جمـــيل لـXQZ1", "جميل لـXQZ1"),
        ("عام ١٩٩٠ ، ثم ( بعد ذلك ) .", "عام 1990، ثم (بعد ذلك)."),
        ("هذا و ذاك", "هذا وذاك"),
    ],
)
def test_arabic_gets_one_spelling(written, tidy):
    assert tidy_arabic(written) == tidy


def test_capitals_and_hamzas_are_restored_from_other_text():
    restore = restorer(["We flew to Cairo in the rain", "ذهب إلى المؤتمر"])
    assert restore("to cairo الى الموتمر") == "to Cairo إلى المؤتمر"


@pytest.mark.parametrize(
    ("pair", "found"),
    [
        (LETTER, [("letter", "", "رسالة"), ("central bank", "", "البنك المركزي")]),
        (("It is good for the banks.", "هذا جيد للبنك."), [("banks", "ل", "البنك")]),
        (("Use the API.", "استعن بـAPI."), [("API", "", "API")]),
        (("We sat on the bank.", "جلسنا على الضفة."), []),
    ],
)
def test_slots_are_phrases_that_translate_each_other(pair, found):
    slots = find_slots(pair, build_lexicon(TERMS))
    assert [(pair[0][slot.english], slot.prefix, slot.term) for slot in slots] == found


def test_a_prefix_that_stands_alone_is_no_slot():
    assert find_slots(("We met Al.", "التقينا و ذهبنا."), build_lexicon([("al", "ال")])) == []


def test_a_placeholder_takes_the_prefix_of_the_phrase_it_replaces():
    variations = Variations([Corpus(TERMS, Source(kind="terms"))])
    variations.random.seed(0)
    made = {variations.placeholders(("Go for the bank.", "اذهب للبنك.")) for _ in range(50)}
    english = ("Go for the XQZ1.", "Go for XQZ1 هو.", "Go for the XQZ1 هو.")
    assert {(source, "اذهب لـXQZ1.") for source in english} < made


def test_a_placeholder_before_a_noun_comes_after_it_in_arabic():
    terms = [("water", "مياه"), ("tank", "خزان")]
    variations = Variations([Corpus(terms, Source(kind="terms"))])
    variations.random.seed(0)
    made = {
        variations.placeholders(("Fill the water tank.", "املأ خزان المياه.")) for _ in range(80)
    }
    english = ("Fill the XQZ1 tank.", "Fill the XQZ1's tank.")
    assert {(source, "املأ خزان XQZ1.") for source in english} < made


@pytest.mark.parametrize(
    ("english", "arabic", "gender"),
    [
        ("central bank", "البنك المركزي", "m"),
        ("Security Council", "مجلس الأمن", "m"),
        ("government", "الحكومة", "f"),
        ("books", "الكتب", "f"),
        ("teachers", "المعلمون", "mp"),
        ("children", "الأطفال", "mp"),
        ("doctors", "الأطباء", ""),
        ("war", "الحرب", ""),
        ("Egypt", "مصر", ""),
        ("API", "API", ""),
    ],
)
def test_a_phrase_has_a_gender_only_where_its_form_shows_one(english, arabic, gender):
    assert agreement(english, arabic) == gender


def test_a_number_changes_alike_on_both_sides():
    variations = Variations([])
    variations.random.seed(0)
    english, arabic = variations.numbers(("3 of 1999", "3 من 1999"))
    assert english != "3 of 1999"
    assert english.startswith("3 of ")
    assert english.replace("of", "من") == arabic


@pytest.mark.parametrize(
    "table",
    [
        "Save\tحفظ\tapproved\nOpen it\tافتحه\tapproved",
        "menu.file.save\tSave\tحفظ\nmenu.file.open\tOpen it\tافتحه",
        "EN\tfr\tar-EG\nSave\tEnregistrer\tحفظ\nOpen it\tOuvrez-le\tافتحه",
        "قوائم\tSave\tحفظ\nقوائم\tOpen it\tافتحه",
        "Source\tEnglish\tArabic\nthe manual\tSave\tحفظ\nthe website\tOpen it\tافتحه",
        "Our memory\tذاكرتنا\nEnglish text\tالنص العربي\nSave\tحفظ\nOpen it\tافتحه",
        'Save\tحفظ\r\n"Open\nit"\t"افتحه\n"\r\n',
        "Save\tحفظ\nOpen\x0bit\tافتحه",
        "Save\tحفظ\nافتحه\tOpen it",
    ],
)
def test_other_columns_headers_and_line_breaks_do_not_change_the_pairs(tmp_path, table):
    (tmp_path / "a.tsv").write_bytes(table.encode())
    assert read_pairs(tmp_path / "a.tsv") == [("Save", "حفظ"), ("Open it", "افتحه")]


def test_a_quotation_that_spans_rows_does_not_join_them(tmp_path):
    (tmp_path / "a.tsv").write_text('"Go.\tاذهب.\nStop."\tقف.', encoding="utf-8")
    assert read_pairs(tmp_path / "a.tsv") == [('"Go.', "اذهب."), ('Stop."', "قف.")]


def test_inline_codes_leave_only_their_words(tmp_path):
    codes = '<hi><bpt i="1">{\\b </bpt>Open</hi><ph>&lt;br/></ph>the valve.'
    sides = {"en": codes, "ar": PAIRS[0][1]}
    unit = "".join(f'<tuv xml:lang="{code}"><seg>{s}</seg></tuv>' for code, s in sides.items())
    (tmp_path / "a.tmx").write_text(f"<tmx><tu>{unit}</tu></tmx>", encoding="utf-8")
    assert read_pairs(tmp_path / "a.tmx") == PAIRS[:1]


def test_rows_and_files_that_are_left_out_are_named(tmp_path, caplog):
    (tmp_path / "a.tsv").write_text(TSV + "Save;حفظ\n", encoding="utf-8")
    (tmp_path / "b.csv").touch()
    read_pairs(tmp_path / "a.tsv")
    load([tmp_path], read_recipe(DEFAULT_RECIPE))
    assert "left out 1 of 3 rows, which lack English or Arabic. The first: 'Save;" in caplog.text
    assert "b.csv" in caplog.text
