"""Other people's programs, against the running server."""

import subprocess
import sys
from pathlib import Path

import httpx
from libretranslatepy import LibreTranslateAPI
from playwright.sync_api import expect


def test_a_libretranslate_client_works_unchanged(site):
    client = LibreTranslateAPI(site.url)
    assert "ar" in client.languages()[0]["targets"]
    assert client.detect("Le train arrive demain matin.")[0]["language"] == "fr"
    assert "الذكاء الاصطناعي" in client.translate("The lab trains AI models.", "en", "ar")


def test_a_file_comes_back_through_libretranslates_link(site):
    subtitles = b"1\n00:00:01,000 --> 00:00:02,500\nThe UN met today.\n"
    answer = httpx.post(
        f"{site.url}/translate_file",
        data={"source": "en", "target": "ar"},
        files={"file": ("news.srt", subtitles)},
        timeout=120,
    )
    link = answer.json()["translatedFileUrl"]
    translated = httpx.get(link).text
    assert link.endswith("/news.ar.srt")
    assert translated.startswith("1\n00:00:01,000 --> 00:00:02,500\n")
    assert "المتحدة" in translated
    assert httpx.get(link.replace("/news.", "x/news.")).status_code == 404


def test_the_api_does_what_its_schema_says(site, tmp_path):
    # A valid request may still be refused, as not English.
    arguments = ["--exclude-checks", "positive_data_acceptance"]
    # As if through a proxy, where the key is needed.
    key = site.command("create_key", "admin").stdout.strip()
    arguments += ["-H", f"Authorization: Bearer {key}", "-H", "X-Forwarded-For: 192.0.2.1"]
    arguments += ["--max-examples", "8", "--seed", "1", "--request-timeout", "120"]
    arguments += ["--suppress-health-check", "all"]
    program = Path(sys.executable).with_name("schemathesis")
    done = subprocess.run(
        [program, "run", f"{site.url}/api/v1/openapi.json", *arguments],
        capture_output=True,
        text=True,
        cwd=tmp_path,
    )
    assert done.returncode == 0, done.stdout[-6000:]


def test_the_apis_page_needs_nothing_from_outside(page, site):
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.goto("/api/v1/docs")
    expect(page.get_by_text("/api/v1/expand")).to_be_visible()
    assert [url for url in asked if not url.startswith((site.url, "data:"))] == []
