import gzip

import pytest

from icetea_site.base.text import decode, read_text

ROW = "AB,Some long English words here,\n"
WESTERN = [
    "The WFP’s “plan” – €5",
    "São Paulo",
    "Zürich",
    "café",
    "5 × 3 m²",
    "ÉTATS-UNIS",
    "Ångström",
]
ARABIC = ["نعم", "الأمم المتحدة", "أعلنت منظمة الصحة العالمية عن خطة، فهل تنجح؟"]
SAVED = [(text, "cp1252") for text in WESTERN] + [(text, "cp1256") for text in ARABIC]


@pytest.mark.parametrize("rows", [1, 1000])
@pytest.mark.parametrize(("text", "windows"), SAVED)
def test_a_few_letters_among_much_english_are_read_rightly(text, windows, rows):
    text = ROW * rows + text
    for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32"):
        assert decode(text.encode(encoding)) == (text, "")
    assert decode(text.encode(windows)) == (text, windows.replace("cp", "windows-"))


@pytest.mark.parametrize("stray", [b"\xe9", b"\x92", b"\x81"])
@pytest.mark.parametrize("text", [*WESTERN, *ARABIC, "\ufeffPlain"])
def test_a_stray_byte_in_utf8_is_refused_with_its_line(text, stray):
    with pytest.raises(ValueError, match=r"Line 2 is not UTF-8.*stray byte"):
        decode(f"{text}\n".encode() + stray + b" more")


def test_a_named_encoding_applies_unless_the_file_is_unicode():
    assert decode("США".encode("cp1251"), "cp1251") == ("США", "")
    assert decode("США".encode(), "cp1251") == ("США", "")
    with pytest.raises(ValueError, match="no encoding named"):
        decode(b"caf\xe9", "klingon")


def test_a_compressed_file_is_read_and_a_fault_names_it(tmp_path):
    path = tmp_path / "a.txt.gz"
    path.write_bytes(gzip.compress("été".encode("utf-16")))
    assert read_text(path) == "été"
    path.write_bytes(path.read_bytes()[:-9])
    with pytest.raises(ValueError, match=r"Cannot read .*a\.txt\.gz"):
        read_text(path)


@pytest.mark.filterwarnings("error")
def test_bytes_that_fit_no_encoding_are_refused_without_a_warning():
    with pytest.raises(ValueError, match="not UTF-8"):
        decode(b"\xc7\xe4\xe5\xa1\x81\x8d\xff")
