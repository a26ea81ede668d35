"""A document from upload to download, and every page under axe."""

import io

import docx
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.test_translating import ARABIC, STORY, finished, mark, translate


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
        page.get_by_role("link", name="The translation", exact=True).click()
    paragraphs = [p.text for p in docx.Document(download.value.path()).paragraphs]
    assert download.value.suggested_filename == "note.ar.docx"
    assert ["الجوية" in text for text in paragraphs] == [False, True, True, False]
    assert paragraphs[3] == "هطل مطر غزير."


def thirty_pages():
    """Each page has a heading and four paragraphs, which is two screens of sentences in all."""
    document, data = docx.Document(), io.BytesIO()
    for number in range(1, 31):
        document.add_heading(f"Report on village {number}")
        document.add_paragraph(f"The UN sent {number + 20} trucks to the village.")
        document.add_paragraph("The XVK paid for the road." if number % 2 else "It rained.")
        document.add_paragraph(f"The school has {number + 100} pupils.")
        document.add_paragraph(
            "Ask the VVK." if number == 7 else f"The well is {number + 30} years old."
        )
        document.add_page_break()
    document.save(data)
    return {"name": "report.docx", "mimeType": "application/zip", "buffer": data.getvalue()}


def tab_to(page, target, key="Tab"):
    expect(target).to_be_visible()
    for _ in range(40):
        if target.evaluate("element => element === document.activeElement"):
            return
        page.keyboard.press(key)
    raise AssertionError(f"{key} does not reach {target}")


def test_a_long_report_goes_from_upload_to_a_confirmed_download_by_keyboard(page):
    # Playwright does not wait for Chromium to start listening, so a key at once could be too soon.
    with page.expect_file_chooser() as chooser:
        page.goto("/")
        expect(page.locator("#text")).to_be_focused()
        tab_to(page, page.locator("#file"))
        page.keyboard.press("Enter")
    chooser.value.set_files(thirty_pages())
    finished(page)

    tab_to(page, page.get_by_role("button", name="Settle 2 doubts first"))
    page.keyboard.press("Enter")
    dialog = page.get_by_role("dialog")
    expect(dialog.locator(".passages li")).to_have_count(15)
    page.keyboard.press("n")
    page.keyboard.type("village council")
    page.keyboard.press("Enter")
    expect(dialog.get_by_role("heading")).to_contain_text("VVK")
    page.keyboard.press("x")
    expect(dialog).to_be_hidden()
    finished(page)

    edit = "تقرير عن القرية 1"
    expect(page.locator("#edit-0")).to_be_focused()
    page.keyboard.press("Control+a")
    page.keyboard.insert_text(edit)
    for position in range(150):
        page.wait_for_selector(f"#edit-{position}:focus")
        page.keyboard.press("Control+Enter")
    expect(page.locator("#download")).to_be_focused()
    expect(page.locator("#confirmed")).to_contain_text("150 of 150 confirmed")

    with page.expect_download() as download:
        for key in ("Enter", "Tab", "Enter"):
            page.keyboard.press(key)
    paragraphs = [p.text for p in docx.Document(download.value.path()).paragraphs if p.text]
    assert (download.value.suggested_filename, paragraphs[0]) == ("report.ar.docx", edit)
    assert [text for text in paragraphs if not ARABIC.search(text) or "XVK" in text] == []
    xliff = page.request.get(page.url.partition("#")[0] + "download/xliff/").text()
    assert xliff.count('state="final"') == 150


def test_sentences_are_searched_compared_and_replaced_with_an_undo(page):
    upload(page)
    page.get_by_label("Search both languages").fill("atm")
    page.keyboard.press("Enter")
    expect(page.locator(".sentence")).to_have_count(2)
    page.locator("#sentence-1").get_by_text("Compare four translations").click()
    expect(page.locator("#sentence-1 .candidate strong").first).to_have_text("LT")
    expect(page.locator('#sentence-1 [data-method="TT"] .lm')).to_be_visible()

    before = page.locator("#edit-1").input_value()
    page.get_by_text("Replace", exact=True).click()
    page.get_by_label("Find in the translation").fill("الصراف")
    page.get_by_label("Replace with").fill("السحب")
    page.keyboard.press("Enter")
    expect(page.locator("#preview ins").first).to_have_text("السحب")
    page.locator("#preview").get_by_role("button").click()
    expect(page.locator("#edit-1")).to_have_value(before.replace("الصراف", "السحب"))
    expect(page.locator(".sentence")).to_have_count(2)
    page.get_by_role("button", name="Undo").click()
    expect(page.locator("#edit-1")).to_have_value(before)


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
