"""A curator's day in Chromium, on the real site with its worker."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

CURATOR = """
from django.contrib.auth.models import User
from django.test import Client
# Another account would close the site to the other tests, which translate without one.
user, client = User.objects.get(username="admin"), Client()
client.force_login(user)
print(client.session.session_key)
"""
TABLE = """abbreviation;expansion;ar;popularity;context
ZQF;Zebra Quota Fund;صندوق الحصص;5;The ZQF paid the herders for their grazing land.
ZQF;zonal quartz filter;;5;The ZQF removes noise from the radio signal.
"""


@pytest.fixture(scope="module")
def session(site):
    return site.python(CURATOR)


@pytest.fixture
def curator(new_page, site, session):
    def open_page(address, **options):
        page = new_page(**options)
        page.context.add_cookies([{"name": "icetea_session", "value": session, "url": site.url}])
        page.goto(f"/admin/{address}")
        return page

    return open_page


def press(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


def upload(page, name, content):
    page.get_by_label("File").first.set_input_files(
        {"name": name, "mimeType": "text/plain", "buffer": content}
    )


def test_a_curator_imports_tries_a_sentence_gives_a_term_rejects_and_undoes(curator):
    def ranking():
        page.get_by_label("Try a sentence").fill("Radio noise got past the ZQF.")
        press(page, "Rank")
        return page.locator("#ranking")

    page = curator("expansion/expansion/import/")
    upload(page, "terms.csv", TABLE.encode("cp1256"))
    press(page, "Preview")
    expect(page.locator("tbody")).to_contain_text("صندوق الحصص")
    press(page, "Import")
    expect(page.locator(".messagelist")).to_contain_text("2 added")

    page.goto("/admin/expansion/termgap/?q=ZQF")
    page.get_by_label("Term for zonal quartz filter").fill("مرشح الكوارتز")
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="✓ Approved")).to_be_visible()

    page.get_by_role("link", name="ZQF", exact=True).click()
    meaning = page.locator(".meaning", has_text="zonal quartz filter")
    expect(meaning).to_contain_text("مرشح الكوارتز")
    expect(ranking()).to_contain_text("ZQF is read as zonal quartz filter")
    press(meaning, "Reject")
    expect(meaning.locator("h3 .badge")).to_have_text("rejected")
    expect(ranking().locator("tbody td").first).to_have_text("Zebra Quota Fund")

    page.get_by_role("link", name="Review or undo").click()
    press(page, "Undo this change")
    expect(page.locator(".messagelist")).to_contain_text("Undid 1 change")
    page.goto("/admin/expansion/expansion/?q=ZQF&status__exact=approved")
    expect(page.locator("#result_list tbody tr")).to_have_count(2)


def test_the_worker_mines_an_uploaded_corpus(curator):
    page = curator("expansion/corpus/add/")
    upload(page, "news.txt", b"The Yak Quality Jury (YQJ) met. The YQJ then left.")
    page.get_by_label("Threshold").fill("1")
    press(page, "Save")
    expect(page.locator("#result_list")).to_contain_text("1 document, 1 new expansion")


def test_the_pages_fit_a_phone_in_the_dark_and_have_no_serious_fault(curator):
    def check():
        assert page.evaluate("document.documentElement.scrollWidth") <= 390, page.url
        found = Axe().run(page, options={"preload": False, "resultTypes": ["violations"]})
        serious = (
            v for v in found.response["violations"] if v["impact"] not in ("minor", "moderate")
        )
        assert [(v["id"], v["nodes"][0]["html"]) for v in serious] == [], page.url

    page = curator("", viewport={"width": 390, "height": 800}, color_scheme="dark")
    assert page.evaluate("getComputedStyle(document.documentElement).colorScheme") == "light dark"
    check()
    for name in ("term", "termgap", "expansion"):
        page.goto(f"/admin/expansion/{name}/?q=UNHCR")
        check()
    for link in (".field-text a", "a:has-text('All of')"):
        with page.expect_navigation():
            page.locator(link).first.click()
        check()


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_user_form_can_be_read(curator, scheme):
    page = curator("auth/user/add/", color_scheme=scheme)
    expect(page.get_by_text("Chosen groups")).to_be_visible()
    colours = page.locator(".selector-chosen-title").evaluate(
        "e => [getComputedStyle(e).backgroundColor, getComputedStyle(e.firstChild).color]"
    )
    assert colours[0] != colours[1]
    found = Axe().run(page, ".selector", {"preload": False, "runOnly": ["color-contrast"]})
    assert found.response["violations"] == []
