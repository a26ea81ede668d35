"""Plain text, Markdown, HTML and SRT."""

import pytest
from markdown_it import MarkdownIt

from tests.translation.documents.files import sentences, translate
from translation.documents import read

WRAPPED = (
    "The committee met on Monday and heard a report from\n"
    "UNICEF, which asked for more help with its schools.\n"
)


def cues(*contents):
    return "".join(
        f"{n}\n00:00:{n:02},000 --> 00:00:{n:02},900\n{content}\n\n"
        for n, content in enumerate(contents, 1)
    )


@pytest.mark.parametrize(
    ("name", "source", "expected"),
    [
        ("a.txt", WRAPPED, [" ".join(WRAPPED.split())]),
        ("a.txt", "Agenda\nBudget\n- new staff\n2) old", ["Agenda", "Budget", "new staff", "old"]),
        ("a.txt", "Name\tRole\r\rAnn     Chair", ["Name", "Role", "Ann", "Chair"]),
        ("a.md", "The UN**HCR** is\nHere with `x`.", ["The UNHCR is Here with [X1X]."]),
        ("a.md", '![A cat](c.png "Tom") sat.', ["[X1X] sat.", "Tom", "A cat"]),
        ("a.md", '<div translate="no">\n\nKept.\n\n</div>\n\nFree.', ["Free."]),
        ("a.md", "It rains.[^1] We stay.\n\n[^1]: Often.", ["It rains.", "We stay.", "Often."]),
        ("a.html", "<p>The UN<b>HCR</b>\n  is here.", ["The UNHCR is here."]),
        ("a.html", "<p>Dear Sir,<br>We came<br>and saw.", ["Dear Sir,", "We came and saw."]),
        ("a.html", "<a href=a>Home</a> | <a href=b>News</a>", ["Home", "|", "News"]),
        ("a.html", "<ul><li translate=no>Kept<li>Free</ul>", ["Free"]),
        ("a.html", "<div class=notranslate>Kept<p translate=yes>Free</p></div>", ["Free"]),
        (
            "a.html",
            '<meta name=description content="A page"><input placeholder=Find>',
            ["A page", "Find"],
        ),
        (
            "a.srt",
            cues("The UN said", "that it\nwould come.", "Yes."),
            ["The UN said that it would come.", "Yes."],
        ),
        ("a.srt", cues("- Who?\n- Me", "[door shuts]"), ["Who?", "Me", "[door shuts]"]),
    ],
)
def test_sentences_are_read_whole(name, source, expected):
    assert sentences(source, name) == expected


@pytest.mark.parametrize(
    ("name", "source", "expected"),
    [
        ("a.txt", "  1. Go home\n\n\n* Eat well.  ", "  1. HOME GO\n\n\n* WELL EAT.  "),
        ("a.txt", "One two\nthree four.\n", "FOUR THREE\nTWO ONE.\n"),
        ("a.txt", "Next steps ....... 4", "STEPS NEXT ....... 4"),
        ("a.md", "# Big news #\n\nOld news\n===\n", "# NEWS BIG #\n\nNEWS OLD\n===\n"),
        ("a.md", "> 1. [x] Go\n>    home\n", "> 1. [x] HOME GO\n"),
        ("a.md", "> [!NOTE]\n> Go home\n", "> [!NOTE]\n> HOME GO\n"),
        ("a.md", "- One\\\n  Two\n", "- ONE  \n  TWO\n"),
        ("a.md", "|a b|c \\| d|\n|-|-|\n|a b|1|\n", "|B A|D \\| C|\n|-|-|\n|B A|1|\n"),
        ("a.md", "See [the plan](a_b.md) _now_", "_NOW_ [PLAN THE](a_b.md) SEE"),
        ("a.md", "See [plan]\n\n[plan]: /p\n", "[PLAN][plan] SEE\n\n[plan]: /p\n"),
        ("a.md", "Use ``a`b`` <http://a.b>", "<http://a.b> ``a`b`` USE"),
        ("a.md", "Hit <kbd>Esc</kbd> <u>twice</u>", "<u>TWICE</u> <kbd>Esc</kbd> HIT"),
        ("a.md", "Go\n```\nkept\n```\n\n    kept\n", "GO\n```\nkept\n```\n\n    kept\n"),
        ("a.md", "---\ntitle: kept\n---\nGo $a_b$\n", "---\ntitle: kept\n---\n$a_b$ GO\n"),
        ("a.md", "<details>\n<summary>Go on</summary>\n", "<details>\n<summary>ON GO</summary>\n"),
        (
            "a.html",
            "<P CLASS=a>Go<!-- c --></P>\n<pre>a &lt; b</pre>",
            "<P CLASS=a>GO<!-- c --></P>\n<pre>a &lt; b</pre>",
        ),
        ("a.html", "<script>a<b && 'Hi'</script>Go", "<script>a<b && 'Hi'</script>GO"),
        ("a.html", "Buy <b translate=no>Ice Tea</b>", "<b translate=no>Ice Tea</b> BUY"),
        ("a.html", "<img src='é' alt='A cat'/>", "<img src='é' alt=\"CAT A\"/>"),
        ("a.html", "<table><tr><td>a b<td>c</table>", "<table><tr><td>B A<td>C</table>"),
        ("a.srt", cues("One two", "three four."), cues("FOUR THREE", "TWO ONE.")),
        (
            "a.srt",
            cues("{\\an8}<i>One two</i>", "<i>six ten.</i>"),
            cues("{\\an8}<i>TEN SIX</i>", "<i>TWO ONE.</i>"),
        ),
        ("a.srt", cues("- Go <b>on</b>\n- No way", ""), cues("- <b>ON</b> GO\n- WAY NO", "")),
    ],
)
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_structure_and_line_endings_survive(name, source, expected, newline):
    assert translate(source.replace("\n", newline), name) == expected.replace("\n", newline)


@pytest.mark.parametrize(
    "text", ["# *a* _b_ `c`", "1. [a](b) ![c](d)", "- <b>&amp; \\ ~~a~~", "> a", "===", "a | b"]
)
def test_a_translation_that_looks_like_markdown_stays_text(text):
    tokens = MarkdownIt("js-default", {"html": True}).parse(translate("Go", "a.md", {"Go": text}))
    assert [token.type for token in tokens] == ["paragraph_open", "inline", "paragraph_close"]
    assert [(child.type, child.content) for child in tokens[1].children] == [("text", text)]


@pytest.mark.parametrize(
    ("name", "source", "text", "expected"),
    [
        (
            "a.html",
            "<p title=Go>Go",
            '<i>"&\0\ud800',
            '<p title="&lt;i&gt;&quot;&amp;">&lt;i&gt;"&amp;',
        ),
        ("a.srt", cues("Go"), "a\n\n2\n<i>b --> c", cues("a 2 ‹i›b → c")),
        ("a.md", "Go", "Voir http://a.b/_c_", "Voir http://a.b/_c_"),
    ],
)
def test_other_translations_stay_text(name, source, text, expected):
    assert translate(source, name, {"Go": text}) == expected


def test_an_arabic_page_says_its_direction_language_and_encoding():
    page = '<html lang="en-GB"><head><meta charset=latin1></head><body>Go <code>ls</code>'
    result = translate(page, "a.html", {"Go [X1X]": "اذهب [X1X]"}, "ar")
    assert result.startswith('<html lang="ar" dir="rtl"><head><style>pre, code')
    assert result.endswith('<meta charset="utf-8"></head><body>اذهب <code>ls</code>')


def test_an_arabic_fragment_is_wrapped():
    result = translate("<p>Go</p>", "a.html", {"Go": "اذهب"}, "ar")
    assert result == '<div lang="ar" dir="rtl"><p>اذهب</p></div>'


def test_no_cue_is_left_empty_and_one_that_opens_in_latin_runs_right_to_left():
    result = translate(cues("It is the", "UN."), "a.srt", {"It is the UN.": "UN."}, "ar")
    assert result == cues("\u200fUN.", "\u200fUN.")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_usual_encodings_are_read_and_a_guess_is_named(encoding):
    document = read("The café’s “menu”.".encode(encoding), "a.txt")
    assert document.text == "The café’s “menu”."
    assert any("windows-1252" in note for note in document.left) == (encoding == "cp1252")


def test_a_page_is_read_in_the_encoding_that_it_declares():
    page = '<meta charset="windows-1251"><p>Ask Иван.'
    assert read(page.encode("cp1251"), "a.html").text == "Ask Иван."


@pytest.mark.parametrize(
    ("name", "expected"), [("C:\\a\\Plan.v2.TXT", "Plan.v2.ar.txt"), ("../a\r\n.md", "a .ar.md")]
)
def test_the_result_is_named_after_the_file(name, expected):
    assert read(b"Go", name).output_name("ar") == expected


def test_what_is_left_is_named():
    assert read(b"---\na: b\n---\nGo\n\n    code\n", "a.md").left == (
        "Left as code: 1 code block.",
        "Not translated: the front matter.",
    )
