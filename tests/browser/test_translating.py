"""The real path: Chromium, the server, Redis, an RQ worker, the compact engine and KenLM."""

import re

import pytest
from playwright.sync_api import expect

ARABIC = re.compile("[\u0621-\u064a]{3}")
STORY = "I need cash from an ATM. The shop is closed. The UN met on Monday."


def type_text(page, text):
    page.goto("/")
    page.get_by_label("English", exact=True).fill(text)


def translate(page, text=None):
    if text is not None:
        type_text(page, text)
    with page.expect_navigation():
        page.get_by_role("button", name="Translate", exact=True).click()
    finished(page)


def finished(page):
    expect(page.locator("#status")).to_have_attribute("data-status", "finished")


def mark(page, text):
    return page.locator("#overlay mark", has_text=text)


def test_the_site_runs_on_redis_and_a_worker(page):
    answer = page.request.get("/health").json()
    assert answer == {"ready": True, "database": True, "redis": True, "worker": True}


@pytest.mark.parametrize(
    ("example", "expansions"),
    [
        ("Network", ["asynchronous transfer mode"]),
        ("Cash", ["automated teller machine"]),
        ("Taxes", ["internal revenue service", "individual retirement account"]),
    ],
)
def test_the_papers_examples_get_four_candidates_scores_and_a_choice(page, example, expansions):
    page.goto("/")
    page.get_by_role("button", name=example).click()
    expect(page.locator(".chip bdi")).to_have_text(expansions, ignore_case=True)
    translate(page)
    for method in ("LT", "ETC", "ETOC", "TT"):
        candidate = page.locator(f'.candidate[data-method="{method}"]')
        assert ARABIC.search(candidate.locator(".returned").inner_text())
        assert float(candidate.locator(".lm").inner_text()) < 0
    assert expansions[0] in page.locator('[data-method="ETC"] .sent').inner_text().lower()
    expect(page.locator(".comparison > summary")).to_contain_text("The hybrid chose")
    output = page.locator("#output")
    assert output.inner_text() == page.locator(".in-use .returned").inner_text()
    assert (output.get_attribute("dir"), output.get_attribute("lang")) == ("rtl", "ar")
    expect(page.locator("#engine-note")).to_contain_text("only the gist")


def test_mentions_light_up_in_states_that_differ_by_more_than_colour(page):
    type_text(page, "🚨 The World Food Programme (WFP) told the UN about QZR.")
    expect(page.locator("#overlay mark")).to_have_class(
        ["mention defined", "mention inferred", "mention unknown"]
    )
    lines = "marks => marks.map(m => getComputedStyle(m).textDecorationStyle)"
    assert page.locator("#overlay mark").evaluate_all(lines) == ["solid", "dashed", "dotted"]


def test_a_choice_made_by_keyboard_follows_its_mention_as_the_text_changes(page):
    type_text(page, "Take cash from the ATM. The bank has another ATM.")
    expect(mark(page, "ATM")).to_have_count(2)
    for key in ("Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    dialog = page.get_by_role("dialog")
    expect(dialog.locator("[aria-current] .evidence")).to_contain_text("bank")
    dialog.get_by_label("Apply to all 2 mentions").uncheck()
    dialog.get_by_label("Your own expansion").fill("<b>a tiny mouse</b>")
    page.keyboard.press("Enter")
    expect(mark(page, "ATM").last).to_have_class("mention chosen")
    expect(mark(page, "ATM").last).to_be_focused()

    page.get_by_label("English", exact=True).press("Control+Home")
    page.keyboard.type("🚨 Now! ")
    with page.expect_navigation():
        page.keyboard.press("Control+Enter")
    finished(page)
    expect(mark(page, "ATM")).to_have_class(["mention inferred", "mention chosen"])
    expect(page.locator('[data-method="ETC"] .sent').last).to_contain_text("<b>a tiny mouse</b>")


def test_a_correction_replaces_only_its_sentence_and_can_be_undone(page):
    translate(page, STORY)
    untouched = page.locator("#sentence-2").inner_text()
    mark(page, "ATM").click()
    page.get_by_role("dialog").get_by_role("button", name="air traffic management").click()
    expect(page.locator('#sentence-0 [data-method="ETC"]')).to_contain_text("air traffic")
    assert page.locator("#sentence-2").inner_text() == untouched

    page.locator("#sentence-0 .source mark").click()
    page.get_by_role("button", name="Not an abbreviation").click()
    expect(mark(page, "ATM")).to_have_class("mention dismissed")
    finished(page)
    expect(page.locator("#sentence-0 .candidate")).to_have_count(0)

    mark(page, "ATM").click()
    page.get_by_role("button", name="Undo my choice").click()
    expect(page.locator('#sentence-0 [data-method="ETC"]')).to_contain_text("teller")


def test_a_pick_and_an_edit_are_copied_and_are_there_on_return(new_page):
    page = new_page(permissions=["clipboard-read", "clipboard-write"])
    translate(page, STORY)
    page.locator("#sentence-0").get_by_role("button", name="Use TT").click()
    expect(page.locator('#sentence-0 [data-method="TT"]')).to_contain_text("In use")
    picked = page.locator('#sentence-0 [data-method="TT"] .returned').inner_text()
    page.get_by_label("Translation of sentence 2").fill("متجر BBC مغلق.")
    expect(page.locator("#sentence-1")).to_contain_text("Your edit, saved")

    page.get_by_role("link", name="History").click()
    page.get_by_role("link", name="I need cash").click()
    page.get_by_role("button", name="Copy").click()
    expect(page.locator("#toast")).to_have_text("Copied.")
    assert page.evaluate("navigator.clipboard.readText()").startswith(f"{picked} متجر BBC مغلق. ")
    assert new_page().goto(page.url).status == 404


def test_a_refused_text_stays_in_the_editor(page):
    text = "Le conseil de l'ONU se réunit demain à Genève."
    type_text(page, text)
    page.get_by_role("button", name="Translate", exact=True).click()
    expect(page.locator(".note.error")).to_contain_text("does not look like English")
    expect(page.get_by_label("English", exact=True)).to_have_value(text)


def test_the_page_fits_a_phone_in_the_dark(new_page):
    page = new_page(viewport={"width": 360, "height": 740}, color_scheme="dark")
    translate(page, STORY)
    expect(page.locator("#output")).to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert page.evaluate("document.documentElement.scrollHeight") < 4000
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(15, 21, 24)"
    mark(page, "UN").click()
    expect(page.get_by_role("dialog")).to_be_in_viewport(ratio=1)
