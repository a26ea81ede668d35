"""A failure says so, and never takes the place of a translation."""

import io
import json

import docx
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command

from expansion.core.analysis import Choice
from icetea_site.base.tasks.runner import run_waiting
from translation import jobs
from translation.core.options import Options
from translation.engines import installing
from translation.jobs import downloads, progress, running, uploads
from translation.pipeline.admission import Refused

OWNER = jobs.Owner(visitor="v")
TEXT = "The shop is closed today. The river runs past the old mill."
NO_TRANSLATIONS = {
    "nothing": lambda texts, language: [""] * len(texts),
    "the English": lambda texts, language: texts,
    "a refusal": lambda texts, language: ["Sorry, I cannot help with that."] * len(texts),
}


def only_the_shop(texts, language):
    return ["المتجر مغلق اليوم." if "shop" in text else "" for text in texts]


def ran(text, **options):
    job = jobs.create(text, Options(engine="office", **options), OWNER)
    run_waiting()
    return job


def sent_to(server):
    return " ".join(text for _, _, body in server.requests for text in body["q"])


@pytest.mark.parametrize("answer", NO_TRANSLATIONS)
def test_an_answer_that_is_no_translation_fails_the_job_until_a_retry_works(office, answer):
    working, office.translate = office.translate, NO_TRANSLATIONS[answer]
    job = ran(TEXT)
    known = progress.of(job)
    assert (known.status, known.untranslated) == ("failed", 2)
    assert known.error.startswith("2 of 2 sentences were not translated. ")
    assert jobs.translation(job) == TEXT
    office.translate = working
    jobs.retry(job)
    run_waiting()
    assert job.status == "finished"
    assert not job.sentences.exclude(failure="").exists()


def test_the_page_the_api_and_the_download_count_what_was_not_translated(office, client):
    office.translate = only_the_shop
    address = client.post("/", {"text": TEXT, "engine": "office"}).url
    body = {"text": TEXT, "engine": "office"}
    api = "/api/v1/jobs/" + client.post("/api/v1/jobs", body, "application/json").json()["id"]
    run_waiting()
    page = client.get(address).text
    assert "1 of 2 sentences was not translated" in page
    assert ">Retry<" in page
    assert client.get(f"{address}download/translation/")["X-Untranslated-Sentences"] == "1"
    assert (client.get(api).json()["status"], client.get(api).json()["untranslated"]) == (
        "failed",
        1,
    )
    refused = client.get(f"{api}/result")
    assert (refused.status_code, "1 of 2" in refused.json()["error"]) == (409, True)
    partial = client.get(f"{api}/result?partial=true").json()
    assert partial["untranslated"] == 1
    assert [bool(s["failure"]) for s in partial["sentences"]] == [False, True]


def test_libretranslates_route_fails_or_counts(office, client):
    office.row.default_for = ["ar"]
    office.row.save()
    office.translate = only_the_shop

    def ask(q):
        return client.post(
            "/translate", {"q": q, "source": "en", "target": "ar"}, "application/json"
        )

    assert ask("The river runs past.").status_code == 500
    some = ask(["The shop is closed.", "The river runs past."]).json()
    assert (some["translatedText"][1], some["untranslated"]) == ("The river runs past.", 1)
    assert "untranslated" not in ask("The shop is closed.").json()


@pytest.mark.parametrize("form", ["text", "--output", "--jsonl"])
def test_the_command_gives_what_there_is_and_fails(office, tmp_path, capfd, form):
    office.translate = only_the_shop
    source, target = tmp_path / "a.txt", tmp_path / "b.txt"
    source.write_text(json.dumps({"text": TEXT}) if form == "--jsonl" else TEXT)
    more = {"text": [], "--output": ["--output", target], "--jsonl": ["--jsonl"]}[form]
    with pytest.raises(CommandError, match="1 of 2 sentences was not translated"):
        call_command("translate", source, "--engine", "office", *more)
    given = target.read_text() if form == "--output" else capfd.readouterr().out
    assert "المتجر" in given
    assert "old mill" in given


def test_a_job_is_finished_once_the_translator_has_written_what_the_engine_left(office):
    office.translate = only_the_shop
    job = ran(TEXT)
    jobs.edit(job.sentences.last(), "يمر النهر بالطاحونة.")
    assert job.status == "finished"


def test_an_engine_that_is_down_is_not_asked_for_every_part(office, waits):
    office.faults = [(503, {})] * 100
    job = ran("It rained. " * 200)
    assert (job.status, len(office.requests)) == ("failed", 4)


@pytest.mark.parametrize("fault", ["switched off", "answers nothing"])
def test_a_correction_leaves_the_stored_translation_until_there_is_a_new_one(office, fault):
    job = ran("I need cash from an ATM.")
    before = jobs.translation(job)
    office.translate = NO_TRANSLATIONS["nothing"]
    office.row.enabled, office.row.model = fault != "switched off", "forget the cache"
    office.row.save()
    jobs.correct(job, Choice("ATM", "Asynchronous Transfer Mode"))
    run_waiting()
    assert (job.status, jobs.translation(job)) == ("failed", before)
    jobs.retry(job, "" if fault == "switched off" else "compact")
    run_waiting()
    assert (job.status, job.engine) == ("finished", "compact")
    assert "نمط النقل" in jobs.translation(job)


def test_a_job_follows_its_engine_to_a_new_name(office):
    job = ran("I need cash from an ATM.")
    office.row.name = "upstairs"
    installing.save(office.row)
    jobs.correct(job, Choice("ATM", "Asynchronous Transfer Mode"))
    run_waiting()
    job.refresh_from_db()
    assert (job.status, job.engine) == ("finished", "upstairs")


def test_a_retry_never_sends_a_confidential_text_away(office):
    job = jobs.create(TEXT, Options(confidential=True), OWNER)
    jobs.cancel(job)
    with pytest.raises(Refused, match="Choose another engine: compact"):
        jobs.retry(job, "office")
    assert office.requests == []


@pytest.mark.parametrize(
    ("keeps_text_here", "asked", "sent"),
    [(False, False, False), (False, True, True), (True, False, True)],
)
def test_comments_go_to_a_remote_engine_only_when_asked(office, keeps_text_here, asked, sent):
    office.row.keeps_text_here = keeps_text_here
    office.row.save()
    document = docx.Document()
    document.add_comment(document.add_paragraph("The shop is closed.").runs, "The client lies.")
    document.save(data := io.BytesIO())
    file = SimpleUploadedFile("a.docx", data.getvalue())
    job = uploads.create(file, Options(engine="office", comments=asked), OWNER)
    run_waiting()
    assert ("client lies" in sent_to(office)) == sent
    assert (job.status, progress.of(job).withheld) == ("finished", not sent)


@pytest.mark.parametrize("asked", [False, True])
def test_a_meaning_from_a_comment_is_offered_but_not_sent(office, asked):
    document = docx.Document()
    runs = document.add_paragraph("The BFP is late.").runs
    document.add_comment(runs, "The Blue Falcon Plan (BFP) is a secret.")
    document.save(data := io.BytesIO())
    file = SimpleUploadedFile("a.docx", data.getvalue())
    job = uploads.create(file, Options(engine="office", comments=asked), OWNER)
    run_waiting()
    downloads.make(job, "list")
    assert ("Falcon" in sent_to(office)) == asked
    assert jobs.marks(job)[0].expansion == "Blue Falcon Plan"


def test_a_files_own_translation_is_shown_never_sent_and_can_be_edited(office):
    xliff = """<xliff version="1.2" xmlns="urn:oasis:names:tc:xliff:document:1.2">
    <file source-language="en" target-language="ar" original="a" datatype="plaintext"><body>
    <trans-unit id="1"><source>The mill is old. It is shut.</source>
    <target state="final">الطاحونة قديمة ومغلقة.</target></trans-unit>
    <trans-unit id="2"><source>The shop is closed.</source></trans-unit></body></file></xliff>"""
    job = uploads.create(
        SimpleUploadedFile("a.xlf", xliff.encode()), Options(engine="office"), OWNER
    )
    run_waiting()
    first, _ = job.sentences.all()
    assert (first.translation, "mill" in sent_to(office)) == ("الطاحونة قديمة ومغلقة.", False)
    jobs.edit(first, "الطاحونة عتيقة.")
    assert "الطاحونة عتيقة." in downloads.make(job, "translation").data.decode()


def test_a_files_other_candidates_are_made_when_its_sentence_is_opened(office):
    office.translate = lambda texts, language: ["اجتمعت الأمم المتحدة اليوم."] * len(texts)
    file = SimpleUploadedFile("a.txt", b"The UN met today.")
    job = uploads.create(file, Options(engine="office"), OWNER)
    run_waiting()
    assert sent_to(office) == "The UN met today."
    running.complete(job.sentences.get())
    sentence = job.sentences.get()
    assert [c.method for c in sentence.outcome.candidates] == ["LT", "ETC", "ETOC", "TT"]
    assert sentence.outcome.complete
    assert sentence.translation == sentence.candidate.text == "اجتمعت الأمم المتحدة اليوم."
