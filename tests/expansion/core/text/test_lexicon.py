import lzma
from io import StringIO

from django.core.management import call_command

from expansion.core.text.lexicon import usage
from expansion.core.text.words import content_words, language_of


def test_the_lexicon_counts_cases_except_at_a_sentences_start(tmp_path):
    corpus, output = tmp_path / "corpus.txt", tmp_path / "cases.tsv.xz"
    corpus.write_text("Aids is rare. " + "Of aids, AIDS, AIDS and Aids. " * 2)
    call_command("build_lexicon", corpus, output=output, stdout=StringIO())
    assert lzma.decompress(output.read_bytes()) == b"aids\t2\t2\t4\n"


def test_the_bundled_lexicon_tells_words_names_and_abbreviations():
    kinds = [(usage(w).is_word, usage(w).is_common_word) for w in ("HOUSE", "Paris", "nato", "zqx")]
    assert kinds == [(True, True), (True, False), (False, False), (False, False)]


def test_tool_words_show_the_language_and_are_no_content():
    assert language_of("La loi est dans le journal.") == "fr"
    assert language_of("The law is in the journal.") == language_of("") == "en"
    assert content_words("The 2 laws of Rome weren't new.") == ["laws", "rome", "new"]
