"""A document from upload to download, and every page under axe."""

import io

import docx
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.test_translating import STORY, finished, mark, translate


def upload(page):
    document, data = docx.Document(), io.BytesIO()
    for text in ("The UN met.", "I need cash from an ATM.", "The ATM took my card.", "It rained."):
        document.add_paragraph(text)
    document.save(data)
    page.goto("/")
    with page.expect_navigation():
        file = {"name": "note.docx", "mimeType": "application/zip", "buffer": data.getvalue()}
        page.locator("#file").set_input_files(file)
    finished(page)


def serious_faults(page):
    found = (
        Axe()
        .run(page, options={"preload": False, "resultTypes": ["violations"]})
        .response["violations"]
    )
    serious = [fault for fault in found if fault["impact"] in ("serious", "critical")]
    return [(page.url, fault["id"], fault["nodes"][0]["html"]) for fault in serious]


def test_a_change_in_the_table_and_an_edit_are_in_the_download(page):
    upload(page)
    page.get_by_label("Translation of sentence 4").fill("هطل مطر غزير.")
    expect(page.locator("#sentence-3")).to_contain_text("Your edit, saved")
    page.get_by_role("link", name="Abbreviations").click()
    page.get_by_role("button", name="Change ATM").click()
    page.get_by_role("dialog").get_by_role("button", name="air traffic management").click()
    expect(page.get_by_role("row", name="air traffic management")).to_contain_text("2")
    finished(page)

    page.get_by_text("Download", exact=True).click()
    with page.expect_download() as download:
        page.get_by_role("link", name="The translation").click()
    paragraphs = [p.text for p in docx.Document(download.value.path()).paragraphs]
    assert download.value.suggested_filename == "note.ar.docx"
    assert ["الجوية" in text for text in paragraphs] == [False, True, True, False]
    assert paragraphs[3] == "هطل مطر غزير."


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_no_serious_fault(new_page, site, scheme):
    page, faults = new_page(color_scheme=scheme, bypass_csp=True), []
    translate(page, STORY)
    faults += serious_faults(page)
    mark(page, "ATM").click()
    expect(page.get_by_role("dialog")).to_be_visible()
    faults += serious_faults(page)
    upload(page)
    page.get_by_role("link", name="Abbreviations").click()
    faults += serious_faults(page)

    page.goto("/login/")
    faults += serious_faults(page)
    page.get_by_label("User name").fill("admin")
    page.get_by_label("Password").fill(site.admin_password)
    page.get_by_role("button", name="Log in").click()
    for address in (
        *("/", "/jobs/", "/account/", "/account/password/", "/evaluations/", "/nowhere/"),
        *("/admin/", "/admin/expansion/expansion/", "/admin/expansion/expansion/import/"),
        *("/admin/expansion/abbreviation/1/change/", "/admin/translation/configuredengine/add/"),
    ):
        page.goto(address)
        faults += serious_faults(page)
    assert faults == []
