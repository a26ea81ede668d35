"""The report on a job's abbreviations, and its list of them."""

import io

import docx
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command

from icetea_site.base.tasks.runner import run_waiting
from translation import jobs
from translation.core.options import Options
from translation.jobs import downloads, reporting, uploads
from translation.models import Job

pytestmark = pytest.mark.usefixtures("glossary")

TEXT = "The UN met the XVK. The Quiet Zone Register (QZR) is new. The QZR wrote to the UN."


def uploaded(name, data):
    job = uploads.create(SimpleUploadedFile(name, data), Options(), jobs.Owner(visitor="v"))
    run_waiting()
    return job


def word_file(*rows):
    document = docx.Document()
    if rows:
        document.add_heading("List of abbreviations")
        table = document.add_table(0, 2)
        for row in rows:
            for cell, text in zip(table.add_row().cells, row, strict=True):
                cell.text = text
    document.add_paragraph(TEXT if not rows else "The IRA built a canal for the UN.")
    document.save(data := io.BytesIO())
    return data.getvalue()


def tables(file):
    found = docx.Document(io.BytesIO(file.data)).tables
    return [[[cell.text for cell in row.cells] for row in table.rows] for table in found]


@pytest.mark.parametrize(
    ("edits", "found"),
    [
        (["اجتمعت الأمم المتحدة.", "سجل المناطق (QZR) جديد.", "كتب QZR للأمم المتحدة."], []),
        (["اجتمعت الهيئة.", "سجل المناطق (QZR) جديد.", "كتب QZR للأمم المتحدة."], ["UN rendering"]),
        (["اجتمعت الأمم المتحدة.", "إن QZR جديد.", "كتب QZR للأمم المتحدة."], ["QZR undefined"]),
    ],
)
def test_the_translation_is_reported_on_as_the_translator_left_it(finished, edits, found):
    job = finished(TEXT)
    for sentence, text in zip(job.sentences.all(), edits, strict=True):
        jobs.edit(sentence, text)
    remarks = reporting.report(job)["translation"]
    assert [f"{remark.abbreviation} {remark.kind}" for remark in remarks] == found


def test_the_report_is_on_the_page_and_in_the_api(client):
    assert "XVK is used but never" in client.post("/editor/report/", {"text": TEXT}).text
    [remark] = client.post("/api/v1/check", {"text": TEXT}, "application/json").json()["english"]
    assert (remark["kind"], remark["places"]) == ("undefined", [TEXT.index("XVK")])
    job = client.post("/api/v1/jobs", {"text": TEXT}, "application/json").json()["id"]
    assert client.get(f"/api/v1/jobs/{job}/report").json()["english"] == [remark]

    address = client.post("/", {"text": "It rained. " * 120 + TEXT}).url
    assert f"{address}next/?sentence=121" in client.get(f"{address}?tab=report").text
    assert client.get(f"{address}next/?sentence=121").url == f"{address}?page=2#edit-120"


def test_the_command_names_the_line_and_fails_only_on_findings(tmp_path, capsys):
    path = tmp_path / "guide.md"
    path.write_text("# Guide\n\n```\nXVK\n```\n\nThe UN met.\nAsk the **XVK** for help.\n")
    with pytest.raises(SystemExit, match="1"):
        call_command("check_abbreviations", path)
    assert capsys.readouterr().out == f"{path}:8: undefined: XVK is used but never defined.\n"
    path.write_text("The UN met.")
    call_command("check_abbreviations", path)
    with pytest.raises(CommandError) as refusal:
        call_command("check_abbreviations", tmp_path / "missing.md")
    assert refusal.value.returncode == 2


@pytest.mark.parametrize("kind", ["list", "with-list"])
def test_the_list_is_sorted_and_has_no_guess(kind):
    [[_, register, nations, unknown]] = tables(
        downloads.make(uploaded("a.docx", word_file()), kind)
    )
    assert (register[:2], register[2].isascii()) == (["QZR", "Quiet Zone Register"], False)
    assert (nations, unknown) == (["UN", "United Nations", "الأمم المتحدة"], ["XVK", "", ""])


@pytest.mark.parametrize(
    ("name", "source", "end"),
    [
        ("a.txt", "The UN met.", "UN\tUnited Nations\tالأمم المتحدة\n"),
        ("a.md", "The UN met.", "| UN | United Nations | الأمم المتحدة |\n"),
        ("a.html", "<html><body><p>The UN met.</p></body></html>", "</section>\n</body></html>"),
    ],
)
def test_the_list_is_placed_in_a_text_format(name, source, end):
    assert downloads.make(uploaded(name, source.encode()), "with-list").data.decode().endswith(end)


def test_a_documents_own_list_is_translated_row_for_row_and_keeps_its_short_forms():
    job = uploaded(
        "a.docx", word_file(("IRA", "Irrigation Research Agency"), ("UN", "United Nations"))
    )
    [rows] = tables(downloads.make(job, "with-list"))
    assert [short for short, _ in rows] == ["IRA", "UN"]
    assert not any(words.isascii() for _, words in rows)
    assert [mark.expansion for mark in jobs.marks(Job.objects.get()) if mark.text == "IRA"] == [
        "Irrigation Research Agency"
    ]


@pytest.mark.parametrize("kind", ["list", "with-list"])
def test_a_list_says_how_many_expansions_the_engine_left_untranslated(finished, office, kind):
    job = finished(TEXT, engine="office")
    office.row.delete()
    assert downloads.make(job, kind).name.rsplit(".", 2)[1] == "1-untranslated"


def test_a_list_sends_nothing_from_a_comment_to_a_remote_engine(office):
    document = docx.Document()
    document.add_comment(document.add_paragraph(TEXT).runs, "The Blue Falcon Plan (BFP) is late.")
    document.save(data := io.BytesIO())
    file = SimpleUploadedFile("a.docx", data.getvalue())
    job = uploads.create(file, Options(engine="office"), jobs.Owner(visitor="v"))
    run_waiting()
    downloads.make(job, "list")
    assert "Quiet Zone" in str(office.requests) and "Falcon" not in str(office.requests)
