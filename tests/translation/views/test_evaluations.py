import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from playwright.sync_api import expect

from icetea_site.base.tasks.runner import run_waiting
from tests.browser.test_workbench import serious_faults
from tests.translation.core.test_evaluation import ARABIC, ENGLISH
from translation.models import Evaluation


@pytest.fixture
def submit(client, member, transactional_db):
    client.force_login(member("curator"))

    def post(source, reference):
        files = {"source": source, "reference": reference}
        data = {
            name: SimpleUploadedFile(f"{name}.txt", text.encode()) for name, text in files.items()
        }
        return client.post("/evaluations/", data | {"engine": "ar compact", "style": "short"})

    return post


def test_texts_that_are_not_aligned_are_refused_before_any_job(submit):
    answer = submit(ENGLISH, "نعم")
    assert answer.status_code == 400
    assert "has 3 lines, but the reference translation has 1" in answer.text
    assert not Evaluation.objects.exists()


def test_a_failed_evaluation_says_why_and_can_be_retried_and_deleted(submit, client):
    address = submit("It rained.", "أمطرت.").url
    run_waiting()
    assert "No line of the English text has an abbreviation" in client.get(address).text
    assert client.get(f"{address}download/").status_code == 404
    client.post(f"{address}retry/")
    run_waiting()
    assert Evaluation.objects.get().attempt > 1
    client.post(f"{address}delete/")
    assert client.get(address).status_code == 404


def test_staff_evaluate_in_the_browser_and_only_the_figures_are_kept(new_page, site):
    page = new_page(bypass_csp=True)
    page.goto("/evaluations/")
    page.get_by_label("User name").fill("admin")
    page.get_by_label("Password").fill(site.admin_password)
    page.get_by_role("button", name="Log in").click()
    for label, text in (("English text", ENGLISH), ("Reference translation", ARABIC)):
        file = {"name": "lines.txt", "mimeType": "text/plain", "buffer": text.encode()}
        page.get_by_label(label).set_input_files(file)
    page.get_by_role("button", name="Evaluate").click()

    expect(page.get_by_role("rowheader")).to_have_count(12)
    expect(page.get_by_role("main")).to_contain_text("2 of 3 lines scored, with 2 mentions")
    expect(page.locator(".chart .ours")).to_contain_text("100%")
    assert serious_faults(page) == []
    report = page.request.get(f"{page.url}download/").json()
    page.get_by_role("link", name="Without stored terms").click()
    chrf = report["rows_without_terms"][2]["chrf"]["value"]
    expect(page.get_by_role("row", name="ETOC").nth(0)).to_contain_text(f"{chrf:.2f}")
    kept = "from translation.models import Evaluation; print(Evaluation.objects.get().text)"
    assert site.python(kept) == "None"


@pytest.mark.parametrize(
    "reference", [ENGLISH, "We sent a letter today.\nIt was wet.\nWe did it.\n"]
)
def test_an_english_file_is_not_taken_for_the_arabic_reference(submit, reference):
    assert "does not look like Arabic" in submit(ENGLISH, reference).text
