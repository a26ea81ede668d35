import io
import json
import zipfile
from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.db.models import F

from expansion.annotation import figures, uploads
from expansion.annotation.models import Item, Text, Upload
from expansion.core.evaluation.cases import read_cases
from expansion.models import Context
from icetea_site.base.tasks.runner import run_waiting
from tests.expansion.annotation.helpers import ACCOUNT, ARMY, CLIMATE, item, parsed, words

PENSION = "My IRA holds pension savings at bank number {}, free of tax."


@pytest.fixture
def answered(submit, first, second):
    pairs = [(ACCOUNT, ACCOUNT), (ACCOUNT, ACCOUNT), (ARMY, ARMY), (ACCOUNT, ARMY), (ARMY, "")]
    for number, (one, other) in enumerate(pairs):
        submit(PENSION.format(number))
        first.says(Item.objects.latest("id"), one)
        second.says(Item.objects.latest("id"), other, kind="" if other else "unsure")
    submit(CLIMATE)


def test_the_dashboard_gives_progress_alpha_and_the_share_confirmed(answered, curator):
    # Of 8 values, 5 and 3 are alike, and one pair differs: alpha = 1 - 7 * 2 / (2 * 5 * 3).
    assert figures.agreement(Item.objects.all()) == figures.Agreement(pytest.approx(8 / 15), 4)
    page = parsed(curator.get("dashboard"))
    assert [words(tile) for tile in page.cssselect(".tiles dt + dd")] == ["3", "2", "0.53", "67%"]
    assert len(page.cssselect(".plot")) == 3


def test_figures_fall_into_the_periods_in_which_they_arose(answered):
    early = Item.objects.filter(
        pk__in=list(Item.objects.order_by("id").values_list("pk", flat=True)[:2])
    )
    early.update(created=F("created") - timedelta(100), since=F("since") - timedelta(1))
    *_, before, yesterday, today = figures.over_time("days")
    assert [(p.queued, p.settled) for p in (before, yesterday, today)] == [(2, 0), (2, 2), (6, 3)]
    assert [p.confirmed.value for p in (before, yesterday, today)] == [None, 1, 0]
    assert (yesterday.agreement.alpha, today.agreement.alpha) == (None, pytest.approx(0))
    assert figures.over_time("weeks")[-1].confirmed == figures.Share(2, 3)


def test_the_export_counts_code_points_and_the_evaluation_reads_it(
    submit, first, second, curator, tmp_path
):
    submit("🚨 The WFP convoy left.")
    submit("🚨 It rained. " * 100 + PENSION.format(1))
    submit("The QZR met.")
    for person in (first, second):
        person.says(item("WFP"), "World Food Programme")
        person.says(item("IRA"), ACCOUNT)
        person.says(item("QZR"), kind="none")
    assert (item("WFP").start, item("WFP").end) == (6, 9)
    content = b"".join(curator.get("download").streaming_content)
    short, long = map(json.loads, content.splitlines())
    assert (short["start"], short["end"], short["text"][6:9]) == (6, 9, "WFP")
    assert long["offset"] + long["start"] == item("IRA").start
    call_command("export_annotations", path := tmp_path / "answers.jsonl")
    assert path.read_bytes() == content
    assert [case.text[case.start :][:3] for case in read_cases(path)] == ["WFP", "IRA"]
    call_command(
        "evaluate_expansion", cases=[path], ranker=["default"], stdout=(report := io.StringIO())
    )
    assert "100.0" in report.getvalue()


def test_settled_answers_can_be_searched(answered, curator):
    for query, count in [("", 3), ("i.r.a.", 3), ("republican", 1), ("\0%", 0)]:
        assert len(parsed(curator.get("settled", q=query)).cssselect("li mark")) == count


def zipped(**files):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(f"{name}.txt", text)
    return data.getvalue()


def upload(curator, name, content, status=302):
    response = curator.post("texts", file=SimpleUploadedFile(name, content), status=status)
    run_waiting()
    return response


@pytest.mark.django_db(transaction=True)
class TestUploads:
    @pytest.mark.parametrize(
        ("name", "content"),
        [
            ("a.TXT", "Café’s QZR met.\r\nThe WFP left.".encode("utf-16")),
            ("a.html", b"<p>The <b>QZR</b> met.</p><script>XYZ</script><p>The WFP left.</p>"),
            ("a.jsonl", b'{"text": "The QZR met."}\n\n{"Text": "The WFP left."}'),
            ("a.zip", zipped(one="The QZR met.", two="The WFP left.")),
        ],
        ids=["text", "html", "jsonl", "zip"],
    )
    def test_a_file_fills_the_queue(self, curator, name, content):
        upload(curator, name, content)
        assert curator.sees() == ["QZR", "WFP"]
        assert bytes(Upload.objects.get().content) == b""

    def test_a_bad_file_gets_its_reason(self, curator, monkeypatch):
        monkeypatch.setattr(uploads, "MAX_CHARACTERS", 1000)
        assert b"extension" in upload(curator, "a.pdf", b"%PDF", status=400).content
        assert b"Choose a file" in curator.post("texts", status=400).content
        upload(curator, "cut.jsonl", b'{"text": "The QZR met."}\n{"te')
        upload(curator, "big.zip", zipped(one="The QZR met. " * 100))
        upload(curator, "blank.txt", b" \n")
        page = words(parsed(curator.get("texts")))
        for reason in ("cut.jsonl: line 2 is not JSON", "Split it", "holds no text"):
            assert reason in page
        assert not Item.objects.exists()

    def test_deleting_a_pasted_text_takes_back_what_it_taught(self, curator):
        curator.post("rules", annotators=1, status=302)
        curator.post("texts", text=CLIMATE, status=302)
        run_waiting()
        curator.says(item("IRA"), ARMY)
        assert Context.objects.filter(text=CLIMATE).exists()
        asked = words(parsed(curator.get("delete-upload", Upload.objects.get().pk)))
        assert "1 annotator's answer" in asked and "1 learned context" in asked
        curator.post("delete-upload", Upload.objects.get().pk, status=302)
        assert not (Text.objects.exists() or Context.objects.filter(text=CLIMATE).exists())
