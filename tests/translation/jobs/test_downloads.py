"""Downloads of jobs whose rows are written here, as a worker or an earlier version left them."""

import pytest
from lxml import etree

from expansion.core.sentences import split_sentences
from tests.translation.documents.test_xliff import first, targets, unit
from translation import documents
from translation.jobs import downloads
from translation.models import Job, Part, Sentence, Upload

pytestmark = pytest.mark.django_db

HUMAN = first(
    unit("It rains. We stay.", '<target state="final">Il pleut. On reste.</target>') + unit("Go"),
    'target-language="fr"',
)


def stored(content, name, *translations, text=None):
    """A translation that begins with `!` is an edit."""
    text = text or (documents.read(content.encode(), name).text if name else content)
    job = Job.objects.create(text=text, filename=name, language="fr", version="0.1.0")
    Upload.objects.create(job=job, data=content.encode())
    part = Part.objects.create(job=job)
    for n, (span, words) in enumerate(zip(split_sentences(text), translations, strict=False)):
        said = {"edit": words[1:]} if words.startswith("!") else {"suggestion": words}
        Sentence.objects.create(
            job=job, part=part, position=n, start=span.start, end=span.end, unit_data={}, **said
        )
    return job


def made(job, kind="translation"):
    return downloads.make(job, kind).data.decode()


def select(job, kind, path):
    return etree.fromstring(downloads.make(job, kind).data).xpath(path)


def test_a_human_target_is_in_every_download_in_place_of_machine_output():
    job = stored(HUMAN, "a.xlf", "Machine un.", "Machine deux.", "Va")
    assert targets(made(job)) == targets(made(job, "xliff")) == ["Il pleut. On reste.", "Va"]
    assert select(job, "xliff", "//@state") == ["final", "needs-review-translation"]
    assert select(job, "tmx", "//tuv[2]/seg/text()") == ["Il pleut. On reste.", "Va"]


def test_an_edit_replaces_its_own_part_of_a_human_target():
    job = stored(HUMAN, "a.xlf", "Machine un.", "!Nous restons.", "Va")
    assert targets(made(job)) == ["Il pleut. Nous restons.", "Va"]
    assert select(job, "tmx", "//tuv[2]/seg/text()") == ["Il pleut.", "Nous restons.", "Va"]


@pytest.mark.parametrize("name", ["", "a.txt"])
@pytest.mark.parametrize("rows", [["Un.", "", ""], ["Un."]])
def test_an_unfinished_job_says_how_much_is_missing_and_leaves_nothing_out(name, rows):
    job = stored("One cat. Two cats. Three cats.", name, *rows)
    assert made(job) == "Un. Two cats. Three cats."
    assert select(job, "xliff", "//@state")[1:] == ["needs-translation"] * 2
    assert "2 sentences" in select(job, "tmx", "string(//note)")
    for kind in ("translation", "tmx", "xliff"):
        response = downloads.response(job, kind)
        assert response["X-Untranslated-Sentences"] == "2"
        assert "fr.2-untranslated." in response["Content-Disposition"]


def test_a_finished_job_has_a_plain_name():
    file = downloads.make(stored(HUMAN, "a.xlf", "", "", "Va"), "translation")
    assert (file.name, file.untranslated) == ("a.fr.xlf", 0)


def test_markers_become_the_formats_own_tags_unless_the_text_really_has_them():
    job = stored("Type [X1X] in `ls` now.", "a.md", "Dans [X2X], tapez [X1X].")
    assert 'Dans <x id="2"/>, tapez [X1X].' in made(job, "xliff")
    assert '<seg>Type [X1X] in <ph x="2"/> now.</seg>' in made(job, "tmx")


def test_a_job_that_read_syntax_as_words_keeps_its_edit():
    message = "{n, select, other {Go}}"
    job = stored(first(unit(message)), "a.xlf", "!Va", text="{n, select, other [X1X]}")
    assert "Va" in targets(made(job))[0]
