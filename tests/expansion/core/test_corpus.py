import bz2
import gzip
import json
import lzma
import tarfile
import zipfile
from xml.sax.saxutils import escape

import pytest

from expansion.core.corpus import CorpusError, Document, formats, held_out, read_documents
from expansion.core.corpus.markup import html_to_text, wikitext_to_text

TEXT = "The café’s automated teller machine (ATM) is broken."
LINE = json.dumps({"title": "bank", "text": TEXT}).encode() + b"\n"


def page(title, text, namespace=0, extra=""):
    revision = f"<revision><text>{escape(text)}</text></revision>"
    return f"<page><title>{title}</title><ns>{namespace}</ns>{extra}{revision}</page>"


def dump(*pages):
    namespace = "http://www.mediawiki.org/xml/export-0.11/"
    return f'<mediawiki xmlns="{namespace}"><siteinfo/>{"".join(pages)}</mediawiki>'.encode()


def enterprise(namespace=0, **body):
    article = {"name": "bank", "namespace": {"identifier": namespace}, "article_body": body}
    return json.dumps(article).encode() + b"\n"


def read(folder, name, content):
    (folder / name).write_bytes(content)
    return list(read_documents([folder / name]))


FORMATS = {
    "bank.txt": TEXT.encode(),
    "bank.TXT": TEXT.encode("utf-16"),
    "bank.md": TEXT.encode("cp1252"),
    "bank": TEXT.encode("utf-8-sig") + b"\r\n",
    "bank.html": f"<html><head><title>x</title></head><p>{TEXT}</p></html>".encode(),
    "a.jsonl": b"\xef\xbb\xbf" + LINE + b"\r\n\n",
    "wiki_00": LINE,
    "wikitext.ndjson": enterprise(wikitext=f"'''{TEXT}'''", html="<p>other</p>"),
    "html.ndjson": enterprise(html=f"<p>{TEXT}</p>") + enterprise(6, html="<p>A picture</p>"),
    "pages.xml-p1p9": dump(
        page("Talk:bank", "Chatter", namespace=1),
        page("bank", TEXT),
        page("Bank", "#REDIRECT [[bank]]", extra='<redirect title="bank"/>'),
    ),
}
COMPRESSIONS = {"": bytes, ".gz": gzip.compress, ".bz2": bz2.compress, ".xz": lzma.compress}


@pytest.mark.parametrize("suffix", COMPRESSIONS)
@pytest.mark.parametrize("name", FORMATS)
def test_every_format_gives_the_same_document(tmp_path, name, suffix):
    content = COMPRESSIONS[suffix](FORMATS[name])
    assert read(tmp_path, name + suffix, content) == [Document("bank", TEXT)]


def test_folders_and_archives_are_read_in_order_without_hidden_files(tmp_path):
    corpus = tmp_path / "corpus"
    (corpus / "b").mkdir(parents=True)
    (corpus / "b" / "loop").symlink_to(corpus)
    (corpus / ".DS_Store").write_bytes(b"\0\1")
    (corpus / "a.txt").write_text("First.")
    (corpus / "b" / "empty.txt").touch()
    (tmp_path / "bank.ndjson").write_bytes(LINE)
    with tarfile.open(corpus / "b" / "dump.json.tar.gz", "w:gz") as archive:
        archive.add(tmp_path / "bank.ndjson", "dump_0.ndjson")
    with zipfile.ZipFile(corpus / "c.zip", "w") as archive:
        archive.writestr("texts/last.txt", "Last.")
        archive.writestr("__MACOSX/texts/._last.txt", b"\0\1")
    assert [d.text for d in read_documents([corpus])] == ["First.", TEXT, "Last."]


def test_a_long_text_file_is_cut_at_line_ends(tmp_path, monkeypatch):
    monkeypatch.setattr(formats, "TEXT_BYTES", 10)
    documents = read(tmp_path, "a.txt", b"One line.\nAnother line.\nA third.\n")
    assert [d.text for d in documents] == ["One line.\nAnother line.", "A third."]


def test_lines_wrapped_by_an_editor_are_joined(tmp_path):
    text = "Grain for the flooded valleys was sent on Monday by the World\nFood Programme.\nNext."
    (document,) = read(tmp_path, "a.txt", text.encode())
    assert document.text == text.replace("World\n", "World ")


def test_unstorable_characters_are_replaced_and_null_texts_skipped(tmp_path):
    content = b'{"text": null}\n{"text": "a \\ud83d \\u0000"}'
    assert read(tmp_path, "a.jsonl", content) == [Document("", "a \ufffd \ufffd")]


@pytest.mark.parametrize(
    ("wikitext", "text"),
    [
        ("'''[[Bank|Banks]]''' lend [[money]].<ref>{{cite|a}} p. 3</ref>", "Banks lend money."),
        ("A<ref name=x/> B<ref name=y>''C'' <i>D</i></ref>.<!-- E -->", "A B."),
        ("{{Infobox|a={{b|c}}}}\n== History ==\nAT&amp;T&nbsp;grew.", "History\nAT&T grew."),
        ("[[File:a.jpg|thumb|A [[b]] c]]Text.[[Category:D]][[fr:E]]", "Text."),
        ("{|\n|-\n| cell\n|}\n* one\n* [http://example.org two]", "one\ntwo"),
        ("Navy ({{IPA|x}}; '''RN''') and Army ({{lang|x}})", "Navy (RN) and Army"),
    ],
)
def test_wikitext_leaves_its_prose(wikitext, text):
    assert wikitext_to_text(wikitext) == text


def test_html_leaves_its_prose():
    html = '<p>One<sup class="mw-ref reference">[1]</sup> <b>two</b></p><table><tr><td>x</table>3'
    assert html_to_text(html) == "One two\n3"


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.jsonl", LINE + b'{"text": "cut', "line 2 is not JSON"),
        ("a.jsonl", b"[" * 100_000, "line 1 is not JSON"),
        ("a.jsonl", b'{"body": "x"}', 'line 1 has neither a "text"'),
        ("a.jsonl", b"[1]", 'line 1 has neither a "text"'),
        ("a.jsonl.gz", gzip.compress(LINE * 99)[:-30], "damaged or cut short"),
        ("a.jsonl.bz2", bz2.compress(LINE)[:-30], "damaged or cut short"),
        ("a.jsonl.xz", lzma.compress(LINE)[:40] + b"x" * 99, "damaged or cut short"),
        ("a.jsonl.gz", gzip.compress(LINE)[:12] + b"\xff" * 99, "damaged or cut short"),
        ("a.jsonl.zst", b"\x28\xb5\x2f\xfd" + b"\xff" * 99, "damaged or cut short"),
        ("a.zip", b"no archive", "damaged or cut short"),
        ("a.xml", dump(page("a", "b"))[:-20], "XML is damaged or cut short"),
        ("a.xml", b"<feed><entry/></feed>", "not a MediaWiki export"),
        ("a.png", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0", "not plain text"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_damaged_file_is_named_with_the_cause(tmp_path, name, content, message):
    with pytest.raises(CorpusError, match=f"{name}: .*{message}"):
        read(tmp_path, name, content)


def test_a_missing_path_is_refused_before_anything_is_read(tmp_path):
    (tmp_path / "a.jsonl").write_bytes(LINE)
    with pytest.raises(CorpusError, match="absent: there is no such file or folder"):
        next(read_documents([tmp_path / "a.jsonl", tmp_path / "absent"]))


def test_one_article_in_twenty_is_held_out_however_its_title_is_typed():
    chosen = [number for number in range(4000) if held_out(f"Article {number}")]
    assert 160 < len(chosen) < 240
    assert all(held_out(f"article_{number}") for number in chosen)
