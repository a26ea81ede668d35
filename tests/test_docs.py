"""The manual's examples run, and its links lead somewhere."""

import re
import subprocess
import sys

import pytest

from tests.site import ROOT

API = (ROOT / "docs" / "using" / "api.md").read_text(encoding="utf-8")
FOLDERS = ("docs", "expansion", "translation")
PAGES = [*ROOT.glob("*.md"), *(page for f in FOLDERS for page in (ROOT / f).rglob("*.md"))]


def blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", API, re.DOTALL)


def test_the_curl_examples_work(site, tmp_path):
    (tmp_path / "notes.txt").write_text("The UN met.")
    script = "".join(block for block in blocks("sh") if "curl" in block)
    script = script.replace("http://127.0.0.1:8000", site.url).replace("curl ", "curl -fsS ")
    output = subprocess.check_output(["bash", "-ec", script], cwd=tmp_path, text=True, timeout=300)
    for answer in ("Asynchronous Transfer Mode", "<tmx", '"proposed"', "translatedFileUrl"):
        assert answer.lower() in output.lower()


@pytest.mark.slow
def test_the_python_example_works_without_django(tmp_path):
    [example] = blocks("python")
    code = f"import sys; sys.path.insert(0, {str(ROOT)!r}); sys.modules['django'] = None\n{example}"
    output = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, text=True)
    assert "asynchronous transfer mode" in output.lower()
    assert re.search("[\u0621-\u064a]{3}", output)


def test_every_link_leads_to_a_file():
    links = [
        (page, link)
        for page in PAGES
        for link in re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text(encoding="utf-8"))
    ]
    assert links
    assert [(page.name, link) for page, link in links if not (page.parent / link).exists()] == []


def test_every_link_to_a_section_leads_to_a_heading():
    def anchors(page):
        headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
        return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}

    links = [
        (page.parent / file if file else page, anchor)
        for page in PAGES
        for file, anchor in re.findall(
            r"\]\(([\w./-]*)#([^)]+)\)", page.read_text(encoding="utf-8")
        )
    ]
    assert links
    assert [(page.name, anchor) for page, anchor in links if anchor not in anchors(page)] == []
