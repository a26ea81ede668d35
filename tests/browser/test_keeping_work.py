"""Nothing that a translator typed or picked is lost, whatever the server or the translator does."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.test_translating import STORY, finished, mark, translate, type_text

MINE = "نصي أنا."


def box(page, number):
    return page.get_by_label(f"Translation of sentence {number}")


def test_with_the_server_down_an_edit_says_so_warns_and_is_saved_later(page):
    translate(page, STORY)
    box(page, 2).fill("المتجر.")
    expect(page.locator("#sentence-1")).to_contain_text("Your edit, saved")
    page.route("**/edit/", lambda route: route.abort())
    box(page, 2).fill(MINE)
    expect(page.locator("#sentence-1")).to_contain_text("Not saved")
    expect(page.locator("#sentence-1")).not_to_contain_text("Your edit, saved")

    page.route("**/edit/", lambda route: route.fulfill(body="A proxy's page: back soon."))
    warnings = []
    page.on("dialog", lambda dialog: (warnings.append(dialog.type), dialog.accept()))
    page.reload()
    assert warnings == ["beforeunload"]
    expect(box(page, 2)).to_have_value(MINE)
    expect(page.locator("#sentence-1")).to_contain_text("Not saved")

    page.unroute("**/edit/")
    expect(page.locator("#sentence-1")).to_contain_text("Your edit, saved")
    assert MINE in page.request.get(f"{page.url}download/translation/").text()


def test_use_can_be_undone_and_a_pick_survives_translating_again(page):
    translate(page, STORY)
    row = page.locator("#sentence-0")
    box(page, 1).fill(MINE)
    row.get_by_role("button", name="Use TT").click()
    expect(row).to_contain_text("TT, your pick")
    picked = box(page, 1).input_value()
    translate(page)
    expect(box(page, 1)).to_have_value(picked)
    row.get_by_role("button", name="Restore my edit").click()
    expect(box(page, 1)).to_have_value(MINE)


@pytest.mark.parametrize("on_a_job", [False, True])
def test_typed_english_and_its_options_outlast_history_back_and_a_reload(page, on_a_job):
    translate(page, STORY) if on_a_job else page.goto("/")
    english, secret = page.get_by_label("English", exact=True), page.get_by_label("Confidential")
    english.fill("The UN has a secret.")
    secret.check()
    page.get_by_role("link", name="History").click()
    for come_back in (page.go_back, page.reload):
        come_back()
        expect(english).to_have_value("The UN has a secret.")
        expect(secret).to_be_checked()
        expect(mark(page, "UN")).to_be_visible()
    translate(page)
    page.get_by_role("link", name="Translate", exact=True).click()
    expect(english).to_have_value("")


def test_two_windows_never_overwrite_each_other_in_silence(page):
    translate(page, STORY)
    other = page.context.new_page()
    other.goto(page.url)
    box(other, 2).fill("نصهم.")
    expect(other.locator("#sentence-1")).to_contain_text("Your edit, saved")
    box(page, 2).fill(MINE)
    expect(page.locator("#sentence-1 .conflict")).to_contain_text("نصهم.")
    page.get_by_role("button", name="Keep mine").click()
    expect(page.locator("#sentence-1")).to_contain_text("Your edit, saved")
    page.get_by_label("Confirm sentence 2").click()
    expect(page.locator("#origin-1")).to_contain_text("Confirmed")
    box(other, 2).fill("نصهم الثاني.")
    other.get_by_role("button", name="Use that").click()
    expect(box(other, 2)).to_have_value(MINE)
    expect(other.locator("#origin-1")).to_contain_text("Confirmed")


def test_a_correction_stays_behind_when_another_text_is_pasted(page):
    type_text(page, "The ATM kept my card.")
    mark(page, "ATM").click()
    page.get_by_role("dialog").get_by_role("button", name="air traffic management").click()
    expect(mark(page, "ATM")).to_have_class("mention chosen")
    page.get_by_label("English", exact=True).press("Control+a")
    page.keyboard.insert_text("The ATM gave me cash.")
    expect(page.locator(".chip")).to_contain_text("teller")


def test_a_result_is_marked_stale_while_the_english_differs(page):
    translate(page, STORY)
    expect(page.locator("#stale")).to_be_hidden()
    page.get_by_label("English", exact=True).fill(f"Listen. {STORY}")
    expect(page.locator("#stale")).to_be_visible()
    page.locator("#sentence-0 .source mark").click()
    page.get_by_role("dialog").get_by_role("button", name="air traffic management").click()
    expect(mark(page, "ATM")).to_have_class("mention chosen")
    translate(page)
    expect(page.locator("#stale")).to_be_hidden()
    expect(page.locator("#sentence-1 .source mark")).to_have_class("mention chosen")


def test_a_double_click_makes_one_job(page):
    type_text(page, STORY)
    page.get_by_role("button", name="Translate", exact=True).dblclick()
    finished(page)
    page.get_by_role("link", name="History").click()
    expect(page.locator(".job")).to_have_count(1)


def test_polling_leaves_the_cancel_button_in_place(page):
    type_text(page, " ".join(f"The old mill by the river sold {n} sacks." for n in range(2000)))
    page.get_by_role("button", name="Translate", exact=True).click()
    cancel = page.get_by_role("button", name="Cancel").element_handle()
    expect(page.locator("#sofar")).to_contain_text(re.compile(r"[1-9]\d* of 2,000"))
    cancel.click()
    expect(page.locator("#status")).to_contain_text("were not translated")


def test_confidential_takes_back_a_text_that_was_shared(page):
    type_text(page, "The XVK hid the ransom in the old harbour.")
    page.get_by_label("Help improve the glossary").check()
    translate(page)
    expect(page.locator("#sharing summary")).to_contain_text("annotators")
    page.get_by_label("Confidential").check()
    translate(page)
    expect(page.locator(".note.success")).to_contain_text("withdrawn")
    expect(page.locator("#sharing summary")).to_contain_text("only you")


def test_a_message_about_a_failure_goes_when_the_retry_works(page):
    page.route("**/highlight/", lambda route: route.abort())
    type_text(page, "The UN met.")
    expect(page.locator("#toast")).to_contain_text("does not answer")
    page.unroute("**/highlight/")
    page.keyboard.type(" ")
    expect(mark(page, "UN")).to_be_visible()
    assert page.locator("#toast").inner_text() == ""
