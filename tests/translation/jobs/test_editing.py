import pytest

from expansion.core.analysis import Choice
from expansion.models import Term
from icetea_site.base.tasks.runner import run_waiting
from translation import jobs
from translation.core.options import Options
from translation.jobs import downloads, editing, replacing, searching
from translation.jobs.editing import Reviser

OWNER = jobs.Owner(visitor="v")
TEXT = "I need cash from an ATM. The shop sold 250 books. The UN met today."
TRANSFER = Choice("ATM", "Asynchronous Transfer Mode")


@pytest.fixture
def job(finished):
    return finished(TEXT)


def at(job, position):
    return job.sentences.get(position=position)


def said(sentence):
    return " ".join(problem.message for problem in editing.problems(sentence))


def test_a_sentence_is_a_draft_edited_or_confirmed_and_xliff_says_so(job):
    editing.edit(at(job, 0), "نصي.")
    editing.edit(at(job, 1), at(job, 1).suggestion, confirm=True)
    assert [s.state for s in job.sentences.all()] == ["edited", "confirmed", "draft"]
    states = downloads.make(job, "xliff").data.decode().split('state="')[1:]
    assert [s.partition('"')[0] for s in states] == [
        "translated",
        "final",
        "needs-review-translation",
    ]
    editing.edit(at(job, 1), at(job, 1).suggestion)
    assert at(job, 1).state == "draft"


def test_a_pick_and_a_confirmation_survive_translating_again(job):
    editing.pick(at(job, 0), "TT")
    editing.edit(at(job, 2), at(job, 2).suggestion, confirm=True)
    again = jobs.create(f"It rained. {TEXT}", Options(), OWNER, previous=job)
    run_waiting()
    assert (at(again, 1).picked, at(again, 1).translation) == ("TT", at(job, 0).translation)
    assert (at(again, 3).state, again.series) == ("confirmed", job.series)


def test_an_edit_that_a_pick_displaced_comes_back(job):
    editing.edit(at(job, 0), "نصي أنا.")
    editing.pick(at(job, 0), "TT")
    editing.pick(at(job, 0), "LT")
    editing.restore(at(job, 0))
    assert at(job, 0).translation == "نصي أنا."


def test_an_edit_of_a_wording_that_somebody_has_changed_is_refused(job):
    editing.edit(at(job, 0), "الأول.", Reviser("a", "one", 0))
    with pytest.raises(editing.Conflict):
        editing.edit(at(job, 0), "الثاني.", Reviser("b", "two", 0))
    with pytest.raises(editing.Conflict):
        editing.pick(at(job, 0), "TT", Reviser("b", "two", 0))
    # The answer to this page's first edit was lost, so it still names the old revision.
    editing.edit(at(job, 0), "الأول معدلا.", Reviser("a", "one", 0))
    editing.edit(at(job, 0), "الثاني.", Reviser("b", "two", 2))
    assert (at(job, 0).edit, at(job, 0).reviser) == ("الثاني.", "b")


def test_the_checks_run_on_what_is_typed(finished):
    Term.objects.filter(full="الأمم المتحدة").update(status="approved", forbidden="عصبة الأمم")
    job = finished(TEXT)
    editing.edit(at(job, 1), "باع المتجر كتبا.")
    editing.edit(at(job, 2), "اجتمعت عصبة الأمم اليوم.")
    assert "250" in said(at(job, 1))
    assert "forbidden" in said(at(job, 2))
    assert "approved term" in said(at(job, 2))
    editing.edit(at(job, 1), "باع المتجر ٢٥٠ كتابا.")
    assert [at(job, n).flagged for n in (1, 2)] == [False, True]


def test_changing_a_meaning_marks_the_edit_that_still_holds_the_old_one(job):
    old = "أريد نقودا من جهاز الصراف الآلي."
    editing.edit(at(job, 0), old, confirm=True)
    jobs.correct(job, TRANSFER)
    run_waiting()
    assert (at(job, 0).state, at(job, 0).edit, at(job, 0).flagged) == ("edited", old, True)
    assert "when ATM meant “automated teller machine”" in said(at(job, 0))
    editing.edit(at(job, 0), old.replace("أريد", "أحتاج"))
    assert at(job, 0).outdated
    jobs.correct(job, TRANSFER, undo=True)
    assert not at(job, 0).outdated


def test_an_edit_that_has_the_new_meaning_already_is_not_marked(job):
    editing.edit(at(job, 0), "أريد نقودا من نمط النقل.", confirm=True)
    jobs.correct(job, TRANSFER)
    assert (at(job, 0).state, at(job, 0).outdated) == ("confirmed", [])


@pytest.mark.parametrize(
    ("wanted", "found"),
    [
        ({"state": "confirmed"}, [0]),
        ({"state": "open"}, [1, 2]),
        ({"state": "edited", "problem": True}, [1]),
        ({"abbreviation": "u.n."}, [2]),
        ({"q": "SHOP sold"}, [1]),
        ({"q": "اريد"}, [0]),
        ({"q": "%"}, []),
    ],
)
def test_sentences_are_filtered(job, wanted, found):
    editing.edit(at(job, 0), "أُريد نقودا.", confirm=True)
    editing.edit(at(job, 1), "باع المتجر كتبا.")
    assert searching.positions(job, searching.Filter(**wanted), jobs.marks(job)) == found


def test_a_replacement_does_what_its_preview_showed_and_is_undone(job):
    for position, text in enumerate(["قط [X1X] قط 1.", "قط كبير.", "كلب."]):
        editing.edit(at(job, position), text, confirm=True)
    assert replacing.preview(job, "1", "2").changes[0].text == "قط [X1X] قط 2."
    preview = replacing.preview(job, "قط", r"\1هر")
    assert (preview.places, at(job, 1).edit) == (3, "قط كبير.")
    editing.edit(at(job, 2), "قط صغير.")
    with pytest.raises(editing.Conflict):
        replacing.replace(job, "قط", r"\1هر", preview.digest, Reviser())

    replacing.replace(job, "قط", "هر", replacing.preview(job, "قط", "هر").digest, Reviser())
    assert [(s.edit[:2], s.state) for s in job.sentences.all()] == [("هر", "edited")] * 3
    editing.edit(at(job, 2), "شيء آخر.")
    assert replacing.undo(job.replacements.get(), Reviser()) == 1
    assert [(s.edit, s.confirmed) for s in job.sentences.all()][1:] == [
        ("قط كبير.", True),
        ("شيء آخر.", False),
    ]


def test_no_break_spaces_stay_in_an_edit_and_through_a_replacement(job):
    editing.edit(at(job, 0), " Prix\u202f:\n 10\u00a0000  € ")
    digest = replacing.preview(job, "Prix", "Coût").digest
    replacing.replace(job, "Prix", "Coût", digest, Reviser())
    assert at(job, 0).edit == "Coût\u202f: 10\u00a0000 €"


def test_an_edit_that_is_reopened_in_a_later_version_outlives_the_earlier_one(job):
    editing.edit(at(job, 1), "نصي.", confirm=True)
    second = jobs.create(TEXT, Options(), OWNER, previous=job)
    editing.edit(at(second, 1), "نصي.")
    job.delete()
    third = jobs.create(TEXT, Options(), OWNER, previous=second)
    assert (at(third, 1).translation, at(third, 1).state) == ("نصي.", "edited")
