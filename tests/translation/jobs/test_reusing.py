import pytest

from expansion.core.analysis import Choice
from expansion.models import Glossary
from icetea_site.base.tasks.runner import run_waiting
from tests.expansion.curating import log_in
from translation import jobs
from translation.core import recurring
from translation.core.options import Options
from translation.jobs import reusing, running
from translation.models import Memory, Remembered

SOURCE, OWN = "The report was published in the spring.", "صدر التقرير في الربيع."
CASH, CASH_OWN = "Use the ATM to withdraw cash.", "اسحب النقود من الصراف."
NETWORK = "Asynchronous Transfer Mode"
ME, OTHER = jobs.Owner(visitor="v"), jobs.Owner(visitor="w")


def texts(job):
    return [sentence.translation for sentence in job.sentences.all()]


def offers(job, reader=ME):
    return reusing.offers(job, [job.sentences.first()], reader)[0]


def test_a_second_version_costs_only_its_changed_sentences(finished, engine_calls):
    first = finished(f"{SOURCE} It rained.")
    jobs.edit(first.sentences.first(), OWN)
    jobs.edit(rain := first.sentences.last(), rain.suggestion, confirm=True)
    engine_calls.clear()
    second = finished(f"It rained. Prices rose. {SOURCE}")
    assert texts(second)[::2] == [rain.suggestion, OWN]
    assert set(engine_calls) == {"Prices rose."}


def test_an_edit_fills_its_repeats_and_leaves_them_when_it_is_withdrawn(finished):
    job = finished(f"{SOURCE} It rained. {SOURCE} {SOURCE}")
    before = texts(job)
    jobs.edit(job.sentences.last(), "نُشر في الربيع.")
    jobs.edit(job.sentences.first(), OWN)
    assert texts(job) == [OWN, before[1], OWN, "نُشر في الربيع."]
    for sentence in (job.sentences.first(), job.sentences.last()):
        jobs.edit(sentence, "")
    run_waiting()
    assert texts(job) == before and not Remembered.objects.exists()


def test_a_sentence_whose_abbreviation_now_means_something_else_is_offered(finished):
    jobs.edit(finished(CASH).sentences.get(), CASH_OWN)
    job = finished(CASH)
    assert texts(job) == [CASH_OWN]
    jobs.correct(job, Choice("ATM", NETWORK))
    run_waiting()
    [offer] = offers(job)
    assert texts(job) != [CASH_OWN]
    assert (offer.percent, offer.target) == (100, CASH_OWN) and "teller machine" in offer.caveat


def test_the_engines_candidates_can_replace_a_remembered_sentence(finished):
    jobs.edit(first := finished(SOURCE).sentences.get(), OWN)
    running.complete(sentence := finished(SOURCE).sentences.get())
    assert sentence.translation == OWN
    jobs.pick(sentence, "LT")
    assert sentence.translation == first.suggestion


def test_a_memory_is_its_owners_for_one_client_until_a_curator_shares_it(finished, member):
    for name in ("Bank", "Aid"):
        Glossary.objects.create(name=name)
    jobs.edit(finished(SOURCE, glossary="Bank").sentences.get(), OWN)
    jobs.edit(finished(CASH, glossary="Bank", confidential=True).sentences.get(), CASH_OWN)

    def reused(owner, glossary):
        found = texts(finished(f"{SOURCE} {CASH}", owner, glossary=glossary))
        return [text for text in found if text in (OWN, CASH_OWN)]

    assert reused(ME, "Bank|Aid") == [OWN, CASH_OWN]
    assert reused(ME, "Aid") == reused(ME, "") == reused(OTHER, "Bank") == []
    curator, memory = log_in(member("curator")), Memory.objects.get()
    assert curator.get(f"/memory/{memory.pk}/").status_code == 404
    curator.post(f"/admin/translation/memory/{memory.pk}/change/", {"shared": "on"})
    assert (reused(OTHER, "Bank"), reused(OTHER, "Aid")) == ([OWN], [])
    for address in (f"/memory/{memory.pk}/", f"/memory/{memory.pk}/ar.tmx"):
        page = curator.get(address).text
        assert OWN in page and CASH_OWN not in page
    assert curator.post(f"/memory/{memory.pk}/", {"everything": "on"}).status_code == 404
    finished(SOURCE, glossary="Bank", confidential=True)
    assert reused(OTHER, "Bank") == []


def test_a_close_match_is_shown_with_its_difference_to_its_owner_alone(finished, member):
    user, colleague = member("translator"), member("translator", name="colleague")
    jobs.edit(finished(SOURCE, jobs.Owner(user)).sentences.get(), OWN)
    job = finished(SOURCE.replace("spring", "<autumn>"), jobs.Owner(user))
    job.colleagues.create(user=colleague, may_revise=True)
    page = log_in(user).get(job.get_absolute_url()).text
    assert "<del>spring</del><ins>&lt;autumn&gt;</ins>" in page and OWN in page
    assert OWN not in log_in(colleague).get(job.get_absolute_url()).text

    jobs.edit(job.sentences.get(), "مسودة")
    take = f"/jobs/{job.pk}/sentences/0/take/{Remembered.objects.get(target=OWN).pk}/"
    assert log_in(colleague).post(take).status_code == 400
    assert log_in(user).post(take).status_code == 200
    assert (texts(job), job.sentences.get().displaced) == ([OWN], "مسودة")


@pytest.mark.parametrize("what", ["job", "entry", "everything"])
def test_what_is_deleted_is_not_used_again(finished, member, what):
    owner = jobs.Owner(member("translator"))
    jobs.edit((job := finished(SOURCE, owner)).sentences.get(), OWN)
    entry, page = Remembered.objects.get(), log_in(owner.user)
    if what == "job":
        page.post(f"/jobs/{job.pk}/delete/")
    else:
        jobs.create(SOURCE, Options(), owner, previous=job)
        page.post(f"/memory/{entry.memory_id}/", {what: entry.pk})
    again = finished(SOURCE, owner)
    assert texts(again) != [OWN] and offers(again, owner) == []


def test_tags_are_renumbered_for_the_place_where_a_sentence_recurs():
    old, new = "Press [X7X] or [X8X].", "Press [X41X] or [X42X]."
    assert recurring.digest(old) == recurring.digest(new)
    stored = recurring.renumbered("[X8X] أو [X7X]", old)
    assert recurring.for_source(stored, new) == "[X42X] أو [X41X]"


@pytest.fixture
def for_the_client(finished, member):
    """A job whose first sentence is in a memory that a curator has made the client's."""
    Glossary.objects.create(name="Bank")
    job = finished(f"{SOURCE} {CASH}", jobs.Owner(member("translator")), glossary="Bank")
    jobs.edit(job.sentences.first(), OWN)
    Memory.objects.update(shared=True)
    return job


def test_a_job_says_that_its_sentences_go_to_the_clients_memory(for_the_client):
    page, address = log_in(for_the_client.owner), for_the_client.get_absolute_url()
    assert "every translator can read" in (said := page.get(address).text)
    assert "only you" not in said
    Memory.objects.update(shared=False)
    assert "only you" in page.get(address).text


def test_a_sentence_leaves_the_clients_memory_with_any_confidential_text(finished, for_the_client):
    finished(f"It rained. {SOURCE}", jobs.Owner.of(for_the_client), confidential=True)
    assert Remembered.objects.get().confidential


def test_an_earlier_version_of_a_confidential_text_gives_no_more(finished, for_the_client):
    finished(for_the_client.text, jobs.Owner.of(for_the_client), confidential=True)
    jobs.edit(for_the_client.sentences.last(), CASH_OWN)
    assert Remembered.objects.get(target=CASH_OWN).confidential
