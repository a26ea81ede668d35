"""Annotating in Chromium, on a site of its own so that no other test's mention is in the queue."""

import json
import shutil
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.site import serving

RANGER = "Arctic tern monitor"
CORRECTED = "🚨 The ATM counted nesting seabirds and their chicks on the island."
LATER = "Our ATM saw seabirds nesting on the island with two chicks."

PEOPLE = """
from django.contrib.auth.models import Group, User
from django.test import Client
for name, role in [("translator", "translator"), ("other", "translator"), ("first", "annotator"),
                   ("second", "annotator"), ("curator", "curator")]:
    user, client = User.objects.create_user(name), Client()
    user.groups.add(Group.objects.get(name=role))
    client.force_login(user)
    print(name, client.session.session_key)
"""


@pytest.fixture(scope="module")
def site(prepared_home, tmp_path_factory):
    with serving(shutil.copytree(prepared_home, tmp_path_factory.mktemp("own") / "home")) as site:
        yield site


@pytest.fixture(scope="module")
def sessions(site):
    return dict(line.split() for line in site.python(PEOPLE).splitlines())


@pytest.fixture
def person(new_page, site, sessions):
    def open_page(name, address, **options):
        page = new_page(**options)
        cookie = {"name": "icetea_session", "value": sessions[name], "url": site.url}
        page.context.add_cookies([cookie])
        page.goto(address)
        return page

    return open_page


@pytest.fixture
def add_text(person):
    """A curator adds a text, and deletes it after the test."""
    page = person("curator", "/annotate/texts/")

    def add(text):
        page.get_by_label("Or paste a text").fill(text)
        page.get_by_role("button", name="Add to the queue").click()
        expect(page.locator("#uploads .badge")).to_have_text("Finished")

    yield add
    page.get_by_role("link", name="Delete").click()
    page.get_by_role("button", name="Delete").click()
    expect(page.locator("#uploads")).to_have_count(0)


def card(page):
    return page.locator(".task:visible")


def translate(page, text, shared=False):
    """Returns the expansion that went to the engine, and the translation."""
    page.goto("/")
    page.get_by_label("English", exact=True).fill(text)
    page.get_by_label("Help improve the glossary").set_checked(shared)
    with page.expect_navigation():
        page.get_by_role("button", name="Translate", exact=True).click()
    expect(page.locator("#status")).to_have_attribute("data-status", "finished")
    sent = page.locator('[data-method="ETC"] .sent').text_content()
    return sent, page.locator("#output").inner_text()


def serious_faults(page):
    found = (
        Axe()
        .run(page, options={"preload": False, "resultTypes": ["violations"]})
        .response["violations"]
    )
    return [
        (v["id"], v["nodes"][0]["html"]) for v in found if v["impact"] in ("serious", "critical")
    ]


def test_a_correction_goes_through_two_annotators_and_a_curator_to_a_changed_translation(person):
    # The one who makes a correction has its benefit at once, so somebody else waits for it.
    translator, other = person("translator", "/"), person("other", "/")
    # The very same request within a few seconds would count as a double click.
    later = (LATER + " " * n for n in range(4))
    sent, before = translate(other, next(later))
    assert RANGER not in sent
    translate(translator, CORRECTED, shared=True)
    translator.locator("#overlay mark").click()
    translator.get_by_label("Your own expansion").fill(RANGER)
    translator.keyboard.press("Enter")
    expect(translator.locator("#overlay mark")).to_have_class("mention chosen")

    for name, key, receipt in [("first", "1", RANGER), ("second", "x", "not an abbreviation")]:
        annotator = person(name, "/annotate/")
        expect(card(annotator)).to_contain_text("Corrected by a translator")
        expect(card(annotator).locator(".passage")).to_have_text(CORRECTED)
        expect(card(annotator).locator("mark")).to_have_text("ATM")
        expect(card(annotator).locator(".voter")).to_have_count(0)
        annotator.keyboard.press(key)
        expect(annotator.locator("#said")).to_contain_text(receipt)
    assert translate(other, next(later)) == (sent, before)

    curator = person("curator", "/annotate/adjudicate/")
    expect(card(curator).get_by_role("button", name=RANGER)).to_contain_text("first")
    expect(card(curator).get_by_role("button", name="Not an abbrev")).to_contain_text("second")
    assert not serious_faults(curator)
    curator.keyboard.press("1")
    expect(curator.locator("#end")).to_contain_text("No disagreement waits")
    sent_after, after = translate(other, next(later))
    assert RANGER in sent_after and after != before

    curator.get_by_role("link", name="Settled").click()
    with curator.expect_download() as download:
        curator.get_by_role("link", name="Export").click()
    row = json.loads(Path(download.value.path()).read_text(encoding="utf-8"))
    assert (row["start"], row["text"][6:9], row["expansion"]) == (6, "ATM", RANGER)
    curator.get_by_role("button", name="Withdraw").click()
    expect(curator.get_by_text("Nothing is settled yet")).to_be_visible()
    assert translate(other, next(later)) == (sent, before)


def test_the_next_card_needs_no_server_and_a_failed_answer_comes_back(person, add_text):
    add_text("The QZR met the XQV on Monday.")
    page, held = person("first", "/annotate/"), []
    page.route("**/answer/", lambda route: held.append(route))
    page.keyboard.press("n")
    page.keyboard.type("<i>six cats</i>")
    with page.expect_request("**/answer/"):
        page.keyboard.press("Enter")
    expect(card(page).locator("mark")).to_have_text("XQV")
    held[0].abort()
    expect(page.locator("#toast")).to_contain_text("Nothing was saved")
    expect(card(page).get_by_label("A new expansion")).to_have_value("<i>six cats</i>")

    page.unroute("**/answer/")
    for key in ("n", "Enter", "c"):
        page.keyboard.press(key)
    expect(page.locator("#said")).to_contain_text("cannot tell")
    for short in ("XQV", "QZR"):
        page.keyboard.press("u")
        expect(card(page).locator("mark")).to_have_text(short)


def test_a_missed_mention_is_marked_and_an_answer_covers_the_document(person, add_text):
    add_text("The QZR met. 🚨🚨🚨🚨🚨 wash, wash and the QZR left.")
    page = person("first", "/annotate/")
    card(page).locator(".words").evaluate(
        """words => {
          const {firstChild: text} = [...words.children].find(s => s.textContent.includes("wash"));
          const at = text.data.indexOf("wash");
          getSelection().setBaseAndExtent(text, at, text, at + 4);
        }"""
    )
    page.keyboard.press("m")
    expect(card(page).locator("h2")).to_have_text("WASH")
    assert '</span><mark>wash</mark><span class="">, wash' in card(page).inner_html()
    page.keyboard.press("u")
    expect(card(page).locator("h2")).to_have_text("QZR")
    page.keyboard.press("m")
    page.keyboard.type("left")
    page.keyboard.press("Enter")
    expect(card(page).locator("h2")).to_have_text("LEFT")
    for key in ("s", "a", "x"):
        page.keyboard.press(key)
    expect(page.locator("#said")).to_have_text("Saved for 2 mentions: not an abbreviation")


def test_the_pages_fit_a_phone_in_the_dark_with_no_serious_fault(person, add_text):
    add_text("The ICC met the PM.")
    page = person("curator", "/", viewport={"width": 360, "height": 740}, color_scheme="dark")
    for address in ("", "texts/", "shared/", "dashboard/"):
        page.goto(f"/annotate/{address}")
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        assert not serious_faults(page)
