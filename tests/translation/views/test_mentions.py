import json
import re
from html import unescape

import pytest

from icetea_site.base.tasks.runner import run_waiting
from translation import jobs
from translation.models import Job

pytestmark = pytest.mark.usefixtures("glossary")

TWO_MEANINGS = (
    "The Quiet Zone Register (QZR) is new. The QZR lists parks.\n\n"
    "A quick zinc reaction (QZR) is hot. The QZR needs acid."
)


def choose(client, **fields):
    return client.post("/editor/choose/", {"action": "own", "everywhere": "on", **fields})


def choices_in(response):
    return json.loads(unescape(re.search(r'id="choices" value="(.*?)"', response.text)[1]))


def test_changing_one_row_leaves_the_abbreviations_other_meaning(client):
    client.post("/", {"text": TWO_MEANINGS})
    job = Job.objects.get()
    row = {"job": job.pk, "of_job": "on", "start": TWO_MEANINGS.rindex("QZR")}
    assert "all 2 mentions with this meaning" in client.post("/editor/inspect/", row).text
    choose(client, **row, own="quartz zone reading")
    assert [(m.expansion, m.state) for m in jobs.marks(job)] == [
        *[("Quiet Zone Register", "defined")] * 2,
        *[("quartz zone reading", "chosen")] * 2,
    ]
    choose(client, **row, action="undo")
    assert {m.state for m in jobs.marks(job)} == {"defined"}


@pytest.mark.parametrize("typed", ["VVK", " v.v.k. ", "VVKs", "the VVK", "???"])
def test_an_abbreviation_is_not_its_own_expansion(client, typed):
    answer = choose(client, text="Ask the VVK.", start=8, own=typed)
    assert (answer.status_code, answer.text) == (400, "Type the words that VVK stands for.")


def test_a_correction_in_the_result_reaches_the_edited_english(client):
    text = "The XVK met on Monday. The XVK left the town."
    client.post("/", {"text": text})
    edited = {"text": f"Now this. {text}", "job": Job.objects.get().pk, "of_job": "on"}
    answer = choose(client, **edited, start=text.rindex("XVK"), own="Valley Club", everywhere="")
    assert [choice["start"] for choice in choices_in(answer)] == [edited["text"].rindex("XVK")]
    other = edited | {"text": "Something else about an XVK."}
    assert 'id="choices"' not in choose(client, **other, start=4, own="Valley Club").text


def test_doubts_are_settled_the_most_frequent_first_each_with_its_sentences(client):
    text = "The XVK met the Quiet Zone Register (QZR). Ask the VVK. Pay the VVK today."

    def shown(skipped):
        answer = client.post("/editor/settle/", {"text": text, "skipped": skipped})
        return answer.content and [" ".join(p).split() for p in answer.context["passages"]]

    assert shown(0) == [["Ask", "the", "VVK", "."], ["Pay", "the", "VVK", "today."]]
    assert (shown(1)[0][1], shown(2)) == ("XVK", b"")


@pytest.mark.parametrize(("ranker", "percent"), [("default", True), ("acrodef", False)])
def test_only_a_calibrated_ranker_shows_a_percentage(client, ranker, percent):
    address = client.post("/", {"text": "I need cash from an ATM.", "ranker": ranker}).url
    run_waiting()
    panel = {"job": Job.objects.get().pk, "of_job": "on", "start": 20}
    pages = client.get(f"{address}?tab=abbreviations"), client.post("/editor/inspect/", panel)
    assert [bool(re.search(r"\d%", page.text)) for page in pages] == [percent] * 2
