import pytest

from expansion.core.analysis import Choice
from icetea_site.base.tasks.runner import run_waiting
from icetea_site.base.tasks.sweeper import waiting
from translation import jobs
from translation.core.engines.base import EngineError
from translation.core.options import Options
from translation.engines import registry
from translation.jobs import progress
from translation.models import Job, Preferences, StoredAnalysis
from translation.pipeline import admission, translating

pytestmark = pytest.mark.usefixtures("glossary")

OWNER = jobs.Owner(visitor="v")
TEXT = "I need cash from an ATM. The shop is closed.\n\nThe UN met today. The ATM kept my card."


def numbered(count):
    return " ".join(f"The shop sold {n} books." for n in range(count))


def test_a_job_keeps_the_line_breaks_and_records_what_made_it(finished):
    job = finished(TEXT)
    job.refresh_from_db()
    assert [len(s.outcome.candidates) >= 4 for s in job.sentences.all()] == [1, 0, 1, 1]
    first, second = jobs.translation(job).split("\n\n")
    assert "الصراف الآلي" in first
    assert "الأمم المتحدة" in second
    assert job.options == Options("ar", "compact", "default", "default", "short")
    assert job.language_model == "bundled-ar"


def test_a_job_takes_the_house_style_unless_it_names_its_own(finished):
    Preferences.objects.create(style="full")
    assert finished("The UN met.").style == "full"
    assert finished("The UN met.", style="first").style == "first"


@pytest.mark.parametrize(("start", "again"), [(None, [0, 3]), (TEXT.rindex("ATM"), [3])])
def test_a_correction_translates_only_the_affected_sentences_again(finished, start, again):
    job = finished(TEXT)
    before = [s.translated for s in job.sentences.all()]
    jobs.correct(job, Choice("ATM", "air traffic management", start))
    run_waiting()
    after = list(job.sentences.all())
    assert [s.position for s in after if s.translated != before[s.position]] == again
    assert "air traffic management" in after[3].outcome.candidates[1].source
    assert job.status == "finished"


def test_a_dismissed_mention_leaves_a_plain_sentence_until_that_is_undone(finished):
    job = finished("The UN met today.")
    jobs.correct(job, Choice("UN", None))
    run_waiting()
    assert [c.method for c in job.sentences.get().outcome.candidates] == ["LT"]
    jobs.correct(job, Choice("UN", None), undo=True)
    run_waiting()
    assert [m.expansion for m in jobs.marks(job)] == ["United Nations"]


def test_a_correction_during_translation_is_not_overwritten(monkeypatch):
    job = jobs.create("I need cash from an ATM.", Options(), OWNER)
    engine = registry.engine("compact", "ar")
    translate = engine.translate

    def interrupted(sentences, language):
        monkeypatch.undo()
        jobs.correct(Job.objects.get(), Choice("ATM", "air traffic management"))
        return translate(sentences, language)

    monkeypatch.setattr(engine, "translate", interrupted)
    run_waiting()
    assert "air traffic" in job.sentences.get().outcome.candidates[1].source


def test_an_edit_survives_a_correction_and_translating_again(finished):
    job = finished(TEXT)
    jobs.edit(job.sentences.get(position=3), "نصي أنا.")
    jobs.correct(job, Choice("ATM", "air traffic management"))
    again = jobs.create("A new start. " + TEXT, Options(style="full"), OWNER, previous=job)
    run_waiting()
    assert jobs.translation(job).endswith("نصي أنا.")
    assert [s.position for s in again.sentences.exclude(edit="")] == [4]


def test_a_picked_candidate_replaces_the_choice(finished):
    job = finished("I need cash from an ATM.")
    sentence = job.sentences.get()
    jobs.pick(sentence, "TT")
    assert jobs.translation(job) == sentence.outcome.candidates[3].text
    with pytest.raises(admission.Refused):
        jobs.pick(sentence, "XX")


def test_a_failing_engine_fails_the_job_and_a_retry_keeps_finished_sentences(monkeypatch):
    job = jobs.create(numbered(12), Options(), OWNER)
    engine = registry.engine("compact", "ar")
    translate, calls = engine.translate, []

    def failing_once(sentences, language):
        calls.append(len(sentences))
        if len(calls) == 2:
            raise EngineError("It is out of memory.")
        return translate(sentences, language)

    monkeypatch.setattr(engine, "translate", failing_once)
    run_waiting()
    failed = progress.of(job)
    assert (failed.status, failed.done, failed.total) == ("failed", 8, 12)
    assert failed.error == "4 of 12 sentences were not translated. It is out of memory."
    jobs.retry(job)
    run_waiting()
    assert (job.status, calls) == ("finished", [8, 4, 4])


def test_a_cancelled_job_costs_nothing_and_can_be_resumed(engine_calls):
    job = jobs.create(TEXT, Options(), OWNER)
    jobs.cancel(job)
    run_waiting()
    assert (job.status, engine_calls) == ("cancelled", [])
    jobs.retry(job)
    run_waiting()
    assert job.status == "finished"


def test_a_short_job_goes_before_the_rest_of_a_long_one():
    long = jobs.create(numbered(200), Options(), OWNER)
    short = jobs.create("The UN met.", Options(), OWNER)
    assert [task.job_id for task in waiting()] == [long.pk, short.pk] + [long.pk] * 6


def test_changing_a_meaning_does_not_restart_a_cancelled_job(engine_calls):
    job = jobs.create(TEXT, Options(), OWNER)
    jobs.cancel(job)
    jobs.correct(job, Choice("ATM", "air traffic management"))
    run_waiting()
    assert (job.status, engine_calls) == ("cancelled", [])
    jobs.retry(job)
    run_waiting()
    assert any("air traffic management" in sent for sent in engine_calls)


def test_a_correction_does_not_read_the_text_again(finished, monkeypatch):
    job = finished(TEXT)
    monkeypatch.delattr(translating, "analyse")
    jobs.correct(job, Choice("ATM", "Asynchronous Transfer Mode"))
    assert {m.term for m in jobs.marks(job) if m.text == "ATM"} == {"نمط النقل"}
    jobs.correct(job, Choice("ATM", None), undo=True)
    assert {m.state for m in jobs.marks(job)}.isdisjoint({"chosen", "dismissed"})


def test_a_job_without_a_stored_analysis_can_be_corrected(finished):
    job = finished(TEXT)
    StoredAnalysis.objects.all().delete()
    jobs.correct(job, Choice("UN", "urea nitrogen"))
    assert [m.expansion for m in jobs.marks(job) if m.text == "UN"] == ["urea nitrogen"]
