import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from expansion.core.analysis import Mention
from expansion.core.evaluation.acrodef import error_table, error_table_on_pages
from expansion.core.evaluation.cases import Case
from expansion.core.expander import Expander
from expansion.core.glossary import Entry, Expansion, MemoryGlossary
from expansion.core.rankers.acrodef import VARIANTS
from expansion.core.rankers.acrodef.context import KINDS, PageWords, choose_context
from expansion.core.rankers.acrodef.library import FILE_NAME, PAGE_WORDS, Library, page_words
from expansion.core.rankers.acrodef.measures import MEASURES, acrodef, phrases
from expansion.core.rankers.acrodef.pages import Pages
from expansion.core.text.words import TOOL_WORDS

GAMES, GAZETTE = "Jeux Olympiques", "Journal Officiel"
PAGES = [
    "Les Jeux Olympiques : un athlète, une médaille.",
    "Aux Jeux Olympiques, le stade fête la médaille.",
    "La flamme des Jeux Olympiques entre au stade.",
    "Le Journal Officiel publie la loi et le décret.",
    "Une loi paraît au Journal Officiel.",
    "Le journal parle des jeux et de la loi.",
    "Un site officiel lit le journal.",
]


class PapersCounts:
    """The page counts of section 3.2."""

    def nb(self, phrases, context):
        (phrase,) = phrases
        return {
            "jeux olympiques": 366_508,
            "jeux": 116_929_964,
            "olympiques": 1_207_545,
            "journal officiel": 603_036,
            "journal": 178_302_348,
            "officiel": 28_140_994,
        }[" ".join(phrase)]


@pytest.fixture
def library(tmp_path):
    library = Library(tmp_path)
    library.add(PAGES)
    return library


def score(measure, library, wording, context=(), short="XX"):
    sought = phrases(page_words(wording), page_words(short))
    return acrodef(MEASURES[measure], Pages(library.current()), sought, context, TOOL_WORDS["fr"])


def expander(home, games=(), gazette=()):
    entries = [
        Entry(Expansion("JO", GAZETTE, popularity=2), gazette),
        Entry(Expansion("JO", GAMES, popularity=4), games),
    ]
    return Expander(MemoryGlossary(entries), home)


def best(expander, text, ranker="acrodef"):
    (reading,) = expander.expand(text, ranker=ranker).readings
    return reading.options[0]


@pytest.mark.parametrize(("wording", "published"), [(GAMES, 0.0062), (GAZETTE, 0.0058)])
def test_basic_acrodef_gives_the_papers_figures_for_jo(wording, published):
    value = acrodef(MEASURES["dice"], PapersCounts(), [wording.lower().split()], (), ())
    assert round(value, 4) == published


def test_the_context_loi_gives_the_papers_figures_for_jo(tmp_path):
    """The paper prints these two scores without their counts, so the pages are made to fit."""
    groups = {"jeux olympiques": 1, "jeux": 109, "journal officiel": 7, "journal": 74}
    library = Library(tmp_path)
    library.add(f"{words} loi {n}" for words, count in groups.items() for n in range(count))
    library.add(f"jeux olympiques stade {n}" for n in range(50))
    assert score("dice", library, GAMES) > score("dice", library, GAZETTE)
    assert round(score("dice", library, GAMES, ["loi"]), 3) == 0.018
    assert round(score("dice", library, GAZETTE, ["loi"]), 3) == 0.159


@pytest.mark.parametrize(
    ("measure", "context", "expected"),
    [
        ("dice", (), 2 * 2 / (4 + 3)),
        ("mi", (), 2 / (4 * 3)),
        ("mi3", (), 2**3 / (4 * 3)),
        ("dice", ["loi"], 2 * 2 / (3 + 2)),
        ("mi", ["loi"], 2 / (3 * 2)),
        ("mi3", ["loi", "décret"], 1),
    ],
)
def test_each_measure_follows_its_formula(library, measure, context, expected):
    assert score(measure, library, GAZETTE, context) == pytest.approx(expected)


def test_tool_words_count_in_the_string_but_not_apart(library):
    library.add(["impôt sur le revenu", "impôt revenu", "revenu"])
    assert score("dice", library, "Impôt sur le Revenu") == pytest.approx(2 * 1 / (2 + 3))


@pytest.mark.parametrize("measure", MEASURES)
def test_a_zero_count_scores_zero(library, measure):
    assert score(measure, library, "Jardin Oublié") == score(measure, library, GAMES, ["loi"]) == 0


def test_a_one_word_expansion_is_paired_with_its_abbreviation(library):
    library.add(["infrarouge ou IR", "un rayon infrarouge", "IR et impôt", "taux IR"])
    assert score("dice", library, "infrarouge", short="IR") == pytest.approx(2 * 1 / (2 + 3))


@pytest.mark.parametrize(
    ("kind", "expected"),
    [
        ("frequent", ["law", "court"]),
        ("names", ["geneva", "amina"]),
        ("rare", ["amina", "geneva"]),
        ("terms", ["printed", "gazette"]),
    ],
)
def test_each_kind_of_context(kind, expected):
    text = (
        "The law, the law and the laws of a court in Geneva. A court in Geneva, a court and a law "
        "for Amina: a gazette of the JO printed it."
    )
    words = PageWords(text, lambda word: {"amina": 1, "geneva": 2, "jo": 0}.get(word, 9))
    mention = Mention(text.index("JO"), text.index("JO") + 2, "JO", "JO")
    assert [word for word in KINDS[kind](words, mention) if word != "jo"][:2] == expected


def test_french_has_its_own_tool_words():
    words = PageWords("Dans les lois et dans les décrets, dans le décret.", lambda word: 0)
    assert list(words.most_frequent(None)) == ["décret", "lois"]


def test_a_context_word_that_leaves_no_page_is_passed_over():
    chosen = choose_context("abcde", 3, lambda context: "b" not in context)
    assert chosen == ["a", "c", "d"]


@pytest.mark.parametrize("name", [name for name, variant in VARIANTS.items() if variant.size])
def test_every_contextual_variant_follows_the_context(library, tmp_path, name):
    assert best(expander(tmp_path), "Le JO et la Loi.", name).expansion.text == GAZETTE
    assert best(expander(tmp_path), "Le JO et le Stade.", name).expansion.text == GAMES


def test_backing_off_lets_many_words_outvote_the_three_nearest(library, tmp_path):
    text = "Un athlète, une flamme et une médaille au stade : voilà ce que dit la loi du JO."
    assert best(expander(tmp_path), text, "acrodef-mi3-3-terms").expansion.text == GAZETTE
    assert best(expander(tmp_path), text, "acrodef-backoff").expansion.text == GAMES


def test_basic_acrodef_ignores_the_context(library, tmp_path):
    assert best(expander(tmp_path), "Le JO et la loi.", "acrodef-basic").expansion.text == GAMES


def test_the_glossarys_contexts_count_as_pages(tmp_path):
    option = best(expander(tmp_path, ("medal stadium",), ("decree law",)), "A decree in the JO.")
    assert (option.expansion.text, option.evidence) == (GAZETTE, ("decree",))


def test_with_no_pages_the_best_known_wins_without_confidence(tmp_path):
    option = best(expander(tmp_path), "A decree in the JO.")
    assert (option.expansion.text, option.confidence) == (GAMES, 0.5)


def test_added_documents_count_at_once_and_only_once(tmp_path, settings):
    settings.HOME = tmp_path
    running, corpus = expander(tmp_path), tmp_path / "law.txt"

    def add(text, *options):
        corpus.write_text(text)
        call_command("add_documents", corpus, *options, verbosity=0, stdout=(output := StringIO()))
        return output.getvalue().strip(), best(running, "Le décret du JO.").expansion.text

    assert add("Un texte.") == ("New pages: 1.", GAMES)
    assert add(PAGES[3]) == ("New pages: 1.", GAZETTE)
    assert add(PAGES[3]) == ("New pages: 0.", GAZETTE)
    assert add(PAGES[0], "--replace") == ("New pages: 1.", GAMES)


def test_a_bad_file_adds_and_removes_nothing(library, tmp_path, settings):
    settings.HOME = tmp_path
    (tmp_path / "bad.jsonl").write_text('{"text": "nouveau"}\n{oops')
    with pytest.raises(CommandError, match=r"line 2.*Nothing was added"):
        call_command("add_documents", tmp_path / "bad.jsonl", "--replace", verbosity=0)
    assert [library.current().page_count(word) for word in ("nouveau", "loi")] == [0, 3]


def test_a_damaged_library_is_reported_and_left_out(tmp_path):
    (tmp_path / FILE_NAME).write_bytes(b"not a database" * 100)
    analysis = expander(tmp_path, (), ("decree",)).expand("A decree in the JO.", ranker="acrodef")
    assert analysis.readings[0].expansion.text == GAZETTE
    assert "add_documents" in analysis.notices[0]


def test_query_syntax_stays_text(library):
    library.add(["this NOT that"])
    assert library.current().holding(("this", "NOT", "that")).bit_count() == 1
    assert library.current().holding(('loi" OR "stade',)) == 0


def test_a_long_document_is_cut_into_pages(tmp_path):
    library = Library(tmp_path)
    assert library.add(["first " + "word " * PAGE_WORDS + "last"]) == 2
    assert Pages(library.current()).nb([["first"]], ["last"]) == 0


def test_the_error_table_has_half_wrong_without_context_as_in_the_paper():
    cases = [
        Case("Le JO et la loi.", 3, "JO", GAZETTE, (GAMES, GAZETTE)),
        Case("Le JO et le stade.", 3, "JO", GAMES, (GAMES, GAZETTE)),
        Case("Le JO et la rose.", 3, "JO", "Jardin Oublié", (GAMES, "Jardin Oublié")),
    ]
    table = error_table(cases, PAGES)
    assert (table.cases, table.left_out, table.chance) == (2, 1, 50)
    assert table.errors == {measure: {0: 50, 1: 0, 2: 0, 3: 0} for measure in MEASURES}


def test_pages_that_become_cases_are_not_counted():
    texts = [f"{page} {number}" for number in range(12) for page in (PAGES[1], PAGES[3])]
    table = error_table_on_pages({"JO": [GAMES, GAZETTE]}, texts)
    assert table.cases > 0
    assert table.cases + table.pages == len(texts)
    assert table.errors["mi3"][3] == 0 < table.errors["mi3"][0]
    rotated = error_table_on_pages({"JO": [GAMES, GAZETTE]}, iter(texts), rotate=True)
    assert (rotated.cases, rotated.back_off) == (len(texts), 0)


def test_an_empty_expansion_in_a_dictionary_is_refused():
    with pytest.raises(ValueError, match="expansion of JO has no words"):
        error_table_on_pages({"JO": [GAMES, " "]}, PAGES)


@pytest.mark.django_db
def test_the_command_prints_the_table(tmp_path):
    rows = [json.dumps({"text": f"{page} {number}"}) for number in range(12) for page in PAGES]
    (tmp_path / "pages.jsonl").write_text("\n".join(rows))
    (tmp_path / "jo.json").write_text(json.dumps({"JO": [GAMES, GAZETTE]}))
    arguments = ["--acrodef", tmp_path / "jo.json", "--corpus", tmp_path / "pages.jsonl"]
    call_command("evaluate_expansion", *arguments, stdout=(output := StringIO()))
    (row,) = (line for line in output.getvalue().splitlines() if line.startswith("Cubic MI"))
    assert row.split()[-1] == "0.0"
