"""A fresh site whose hub refuses Opus-MT, and has t5-small."""

from playwright.sync_api import expect

from tests.site import serving
from tests.translation.core.engines import hubs
from tests.translation.core.engines.models import published_t5
from translation.core.engines.hub import T5


def test_french_is_added_with_one_click(browser, home, tmp_path):
    with hubs.serving() as hub:
        hub.folders[T5] = published_t5()
        hub.go.clear()
        variables = {"HF_ENDPOINT": hub.url, "HF_HOME": str(tmp_path), "ICETEA_DOWNLOADS": "1"}
        with serving(home, **variables) as site, browser.new_context() as context:
            page = context.new_page()
            page.goto(site.url)
            note = page.locator("#engine-note")
            expect(note).to_contain_text("could not be downloaded")
            page.reload()
            expect(note).to_contain_text("Compact")
            expect(note).not_to_contain_text("could not be downloaded")

            page.fill("#text", "The house is small.")
            page.select_option("#id_language", "fr")
            page.get_by_role("button", name="Add French").click()
            expect(note.locator("progress[value]")).to_be_visible()
            expect(note).to_contain_text(f"Downloading {T5}")
            hub.go.set()
            expect(note).to_contain_text("Installed t5-small", timeout=180_000)
            page.click("#translate")
            expect(page.locator("#output")).to_contain_text("La maison est petite.")
