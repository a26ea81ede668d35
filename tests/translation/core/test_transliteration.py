import lzma
import re

import pytest
from django.core.management import CommandError, call_command
from hypothesis import given, settings
from hypothesis import strategies as st

from translation.core.transliteration import transliterate
from translation.core.transliteration.names import pronounce
from translation.core.transliteration.reading import is_pronounced
from translation.core.transliteration.tables import PAPER


@pytest.mark.parametrize(
    ("abbreviation", "arabic"),
    [
        ("BBC", "بي بي سي"),
        ("FBI", "إف بي آي"),
        ("BMW", "بي إم دبليو"),
        ("NASA", "ناسا"),
        ("OPEC", "أوبك"),
        ("AIDS", "إيدز"),
        ("UNESCO", "يونسكو"),
        ("U.N.", "يو إن"),
        ("N.A.T.O.", "ناتو"),
        ("DVDs", "دي في دي"),
        ("NASA’s", "ناسا"),
        ("AT&T", "إيه تي أند تي"),
        ("C++", "سي بلس بلس"),
        ("MP3", "إم بي 3"),
        ("H1N1", "إتش 1 إن 1"),
        ("COVID-19", "كوفيد-19"),
        ("802.11n", "802.11 إن"),
        ("TCP/IP", "تي سي بي/آي بي"),
        ("PhD", "بي إتش دي"),
        ("iOS", "آي أو إس"),
        ("mRNA", "إم آر إن إيه"),
        ("Interpol", "إنتربول"),
        ("MacGPT", "ماك جي بي تي"),
    ],
)
def test_writes_an_abbreviation_in_arabic_letters(abbreviation, arabic):
    assert transliterate(abbreviation) == arabic


@pytest.mark.parametrize("word", ["FIFA", "SARS", "NASDAQ", "TOEFL", "OSHA", "LiDAR", "CRISPR"])
def test_what_falls_into_syllables_is_pronounced(word):
    assert is_pronounced(word)


@pytest.mark.parametrize("word", ["CIA", "HSBC", "UNHCR", "USDA", "IAEA", "IEEE", "OECD", "YMCA"])
def test_the_rest_is_spelled_out(word):
    assert not is_pronounced(word)


@pytest.mark.parametrize(("word", "arabic"), [("CITY", "سيتي"), ("COLD", "كولد")])
def test_the_model_of_names_chooses_among_the_papers_mappings(word, arabic):
    assert pronounce(word, PAPER) == arabic


@pytest.mark.parametrize("text", ["", "A" * 41, "AB" * 500_000, "ÖBB", "中国", "ناسا"], ids=len)
def test_what_it_cannot_read_stays_as_it_is(text):
    assert transliterate(text) == text


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.from_regex(r"[A-Za-z][A-Za-z0-9&./-]{0,20}|([B-T]?[AEIOUY]){2,8}", fullmatch=True))
def test_no_latin_letter_is_left_and_no_digit_is_lost(abbreviation):
    arabic = transliterate(abbreviation)
    assert re.search("[ء-ي]", arabic)
    assert not re.search("[A-Za-z]", arabic)
    assert re.findall(r"\d", arabic) == re.findall(r"\d", abbreviation)


def test_the_model_is_built_from_the_names_that_the_table_can_spell(tmp_path, capsys):
    (tmp_path / "names.tsv").write_text("Sasha\tساشا\n\nhasan\tحسن\t2\n", encoding="utf-8")
    call_command("build_names_model", tmp_path / "names.tsv", output=tmp_path / "model.xz")
    assert "from 1 of 2 names" in capsys.readouterr().out
    assert "<s> S:س" in lzma.decompress((tmp_path / "model.xz").read_bytes()).decode()


def test_a_file_without_names_is_refused(tmp_path):
    (tmp_path / "names.csv").write_text("Sasha,ساشا\n", encoding="utf-8")
    with pytest.raises(CommandError, match="a tab"):
        call_command("build_names_model", tmp_path / "names.csv", output=tmp_path / "model.xz")
