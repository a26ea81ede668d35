import pytest

from tests.translation.documents.files import sentences, translate
from translation.documents import DocumentError, read

FILE = """WEBVTT - Kept
Language: en

STYLE
::cue { color: red }

NOTE kept too

intro
00:01.000 --> 00:02.000 align:start
<v Ira>Salt &amp; oil

00:00:02.000 --> 00:00:03.000
<v Ira>are <c.loud>here</c>.
<v Al>Not yet
"""


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_only_the_words_of_cues_change(newline):
    assert sentences(FILE, "a.vtt") == ["Salt & oil are here.", "Not yet"]
    head = FILE.partition("<v")[0].replace("Language: en", "Language: fr")
    assert translate(FILE.replace("\n", newline), "a.vtt", str.upper) == (
        f"{head}<v Ira>SALT &amp;</v>\n\n00:00:02.000 --> 00:00:03.000\n"
        "<v Ira>OIL ARE <c.loud>HERE</c>.</v>\n<v Al>NOT YET</v>\n"
    ).replace("\n", newline)


def test_a_translation_cannot_become_a_tag_or_a_timing():
    result = translate("WEBVTT\n\n00:01.000 --> 00:02.000\nGo", "a.vtt", {"Go": "<b> -->\n\na"})
    assert result.endswith("\n&lt;b&gt; --&gt; a")


def test_joined_files_and_cues_with_no_empty_line_between_them_are_read():
    one = "\ufeffWEBVTT\n1\n00:01.000 --> 00:02.000\n \nOne.\n2\n00:02,000 --> 00:03,000\nTwo."
    assert sentences(one + one, "a.vtt") == ["One.", "Two."] * 2


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        ("Go", "not a WebVTT"),
        ("WEBVTT\n\n00:0x.000 --> 00:02.000\nGo", "line 3 is no timing"),
        ("WEBVTT\n\n00:01.000 --> 00:02.000\nGo\n\nLost words\n", "line 6 belongs to no cue"),
    ],
)
def test_a_damaged_file_is_refused_with_its_line(source, reason):
    with pytest.raises(DocumentError, match=reason):
        read(source.encode(), "a.vtt")
