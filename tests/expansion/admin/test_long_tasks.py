import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from expansion import models
from expansion.admin.base import url
from expansion.glossary import chores, history
from expansion.glossary.exchange import applying
from icetea_site.base.tasks import queue
from icetea_site.base.tasks.runner import run_waiting
from tests.expansion.curating import everything, last_change, text_of

pytestmark = pytest.mark.django_db(transaction=True)

ROWS = 30
TABLE = "abbreviation,expansion,ar,glossary\n" + "".join(
    f"Q{n}Z,quiet zone {n},منطقة {n},Town\n,plain term {n},مصطلح {n},Town\n"
    for n in range(ROWS // 2)
)


@pytest.fixture
def submitted(curator, monkeypatch):
    """An import that waits for a worker. The limits are lowered, so that a short file is long."""
    for name in ("QUICK_BYTES", "QUICK_ENTRIES"):
        monkeypatch.setattr(f"expansion.admin.exchange.{name}", 5)
    monkeypatch.setattr(applying, "ROWS_AT_ONCE", 10)
    monkeypatch.setattr(chores, "EDITS_AT_ONCE", 30)
    file = SimpleUploadedFile("terms.csv", TABLE.encode())
    preview = curator.post(url("expansion_upload"), {"file": file}, follow=True)
    address = preview.redirect_chain[-1][0]
    answer = curator.post(address, {"digest": preview.context["plan"].digest}, follow=True)
    assert "queued" in text_of(answer)
    return address


def test_a_long_import_and_its_undo_are_one_change_each(curator, submitted):
    before = everything()
    run_waiting()
    assert f"{ROWS} added" in text_of(curator.get(url("chore_changelist")))
    assert "has been imported" in text_of(curator.get(submitted, follow=True))
    after = everything()
    for wanted in (before, after):
        curator.post(url("change_change", last_change().pk))
        assert everything() != wanted
        run_waiting()
        assert everything() == wanted
    assert models.Change.objects.count() == 3


def test_an_import_that_is_cut_off_goes_on_in_the_same_change(submitted, monkeypatch):
    def once(rows, change):
        assert not change.pk, "the worker dies"
        write(rows, change)

    write = applying.apply_part
    with monkeypatch.context() as patch:
        patch.setattr(applying, "apply_part", once)
        run_waiting()
    assert 0 < models.PlainTerm.objects.count() < ROWS // 2
    queue.restart(models.Chore.objects.all())
    run_waiting()
    assert models.PlainTerm.objects.count() == ROWS // 2
    assert models.Change.objects.count() == 1


def test_a_long_undo_takes_nothing_back_if_later_work_is_in_its_way(curator, submitted):
    run_waiting()
    imported = last_change()
    with history.recording(None, "Edited a term") as recorder:
        recorder.watch(["Q9Z"])
        models.Term.objects.filter(expansion__abbreviation__key="Q9Z").update(full="أخرى")
    before = everything()
    curator.post(url("change_change", imported.pk))
    run_waiting()
    assert "has been edited since" in text_of(curator.get(url("chore_changelist")))
    assert everything() == before


def test_a_long_export_is_fetched_when_it_is_ready(curator, submitted):
    run_waiting()
    for _ in range(2):
        curator.get(url("expansion_export", format="csv"))
    address = url("chore_file", models.Chore.objects.get(kind="export").pk)
    assert curator.get(address).status_code == 404
    run_waiting()
    assert "plain term 14" in curator.get(address).content.decode()


def test_definitions_add_up_across_corpora_but_not_from_an_undone_one(curator):
    def upload(text):
        file = SimpleUploadedFile("a.txt", f"The Quiet Zone Board (QZB) {text}.".encode())
        curator.post(url("corpus_add"), {"file": file, "threshold": 2})
        run_waiting()
        return models.Expansion.objects.filter(abbreviation__text="QZB").exists()

    assert [upload("met"), upload("met"), upload("voted")] == [False, False, True]
    history.undo(last_change(), None)
    page = text_of(curator.get(url("corpus_changelist")))
    assert "Undone" in page and "1 new expansion" not in page
    assert not upload("met")
