import csv
import io

import docx
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from lxml import etree

from icetea_site.base.tasks.runner import run_waiting
from translation.models import Job

pytestmark = pytest.mark.usefixtures("glossary")


def report():
    document = docx.Document()
    document.add_paragraph("The Quiet Zone Register (QZR) is new.")
    paragraph = document.add_paragraph("The ")
    paragraph.add_run("UN").bold = True
    paragraph.add_run(" envoy met the QZR.")
    document.add_paragraph("The shop is closed.")
    document.save(file := io.BytesIO())
    return SimpleUploadedFile('my "report".docx', file.getvalue())


@pytest.fixture
def address(client):
    address = client.post("/", {"file": report()}).url
    assert "Waiting for a worker" in client.get(address).text
    run_waiting()
    client.post(f"{address}sentences/2/edit/", {"translation": "=نصي <أنا>."})
    return address


def download(client, address, kind):
    return client.get(f"{address}download/{kind}/").getvalue()


def paragraphs(data):
    return docx.Document(io.BytesIO(data)).paragraphs


def test_the_file_comes_back_with_its_formatting_and_the_edit(client, address):
    _, second, third = paragraphs(download(client, address, "translation"))
    assert "".join(run.text for run in second.runs if run.bold).endswith("أمم المتحدة")
    assert third.text == "=نصي <أنا>."


def test_a_definition_holds_across_the_document_and_is_spelled_out(client, address):
    _, second, _ = paragraphs(download(client, address, "english"))
    assert second.text == "The United Nations envoy met the Quiet Zone Register."


@pytest.mark.parametrize("kind", ["tmx", "xliff"])
def test_a_bilingual_file_pairs_each_sentence_with_its_translation(client, address, kind):
    texts = [t for t in etree.fromstring(download(client, address, kind)).itertext() if t.strip()]
    assert (len(texts), texts[-2:]) == (6, ["The shop is closed.", "=نصي <أنا>."])


def test_the_abbreviation_table_downloads(client, address):
    rows = csv.DictReader(io.StringIO(download(client, address, "csv").decode("utf-8-sig")))
    assert {(r["abbreviation"], r["expansion"], r["ar"], r["mentions"]) for r in rows} == {
        ("UN", "United Nations", "الأمم المتحدة", "1"),
        ("QZR", "Quiet Zone Register", "", "2"),
    }
    assert "الأمم المتحدة" in etree.fromstring(download(client, address, "tbx")).itertext()


def test_translating_a_file_again_keeps_the_edit(client, address):
    again = client.post(f"{address}again/", {"style": "first"}).url
    run_waiting()
    assert Job.objects.first().style == "first"
    assert paragraphs(download(client, again, "translation"))[2].text == "=نصي <أنا>."


def test_a_file_that_a_later_reader_lays_out_differently_still_downloads(client, address):
    Job.objects.update(text=Job.objects.get().text + "\n\nNo longer read.")
    assert paragraphs(download(client, address, "translation"))[2].text == "=نصي <أنا>."


def test_a_damaged_file_is_refused_and_the_typed_text_stays(client):
    damaged = SimpleUploadedFile("a.docx", report().read()[:900])
    response = client.post("/", {"file": damaged, "text": "Typed before."})
    assert (response.status_code, Job.objects.count()) == (400, 0)
    assert "damaged" in response.text
    assert "Typed before." in response.text


def test_a_version_that_was_cancelled_unread_passes_the_work_on(client, address):
    client.post(f"{address}sentences/2/edit/", {"translation": "نصي.", "confirm": "on"})
    second = client.post(f"{address}again/", {"style": "full"}).url
    client.post(f"{second}cancel/")
    refusal = client.post(f"{second}term/", {"english": "shop", "term": "متجر"})
    assert (refusal.status_code, refusal.text) == (400, "The file has not been read yet.")
    client.post(f"{second}again/", {"style": "first"})
    run_waiting()
    assert Job.objects.first().sentences.get(confirmed=True).edit == "نصي."


def test_an_emptied_box_says_what_the_download_will_have(client, address):
    answer = client.post(f"{address}sentences/2/edit/", {"translation": " "}).text
    assert "the draft is used" in answer
    assert Job.objects.get().sentences.last().suggestion in answer
