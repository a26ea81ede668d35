import pytest

from expansion.core.sentences import split_sentences


@pytest.mark.parametrize(
    "sentences",
    [
        ["The U.N. General Assembly voted.", "Work goes on in the U.S.", "Nobody is happy."],
        ["An E.U.-funded clinic got U.S./U.K. aid and the U.N.'s thanks."],
        ["Members of the U.S. Senate voted, and the U.S. Marines landed."],
        ["She joined the U.S. Ebola team and met U.K. Prime Minister Grey."],
        ["We flew to the U.S.", "Maria stayed home."],
        ["Talks go on at the U.N.", "Ministers expect a deal."],
        ["It left the E.U.", "Critics were angry."],
        ["He came to the U.S. 20 years ago.", "The U.S. (and Canada) agreed."],
        [
            "Dr. Amin and Sens. Cole and Day came at 5 p.m. on Jan. 3.",
            "They left at 6 p.m.",
            "Why?",
        ],
        ["J. K. Rowling met John F. Kennedy Jr. at Acme Inc. last year."],
        ["See No. 5 in Vol. 2, e.g. Fig. 3.", "I like art.", "A lot."],
        ["It costs $3.50 at www.example.org.", "25 people came.", "mRNA works."],
        ['"Stop!" he said.', '"Why?"', "She ran... and ran.", "(It rained.)"],
        ["It is so.[1]", "Pears, etc. are fruit."],
    ],
)
def test_splits_running_text(sentences):
    text = " ".join(sentences)
    assert [text[span.start : span.end] for span in split_sentences(text)] == sentences


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    "sentences",
    [
        ["Floods Hit Coast", "The river rose on Monday."],
        ["The ministers who met on Monday asked the\nWorld Bank for a loan that would\nlast."],
        ["Bring these:", "- a tent", "- a stove", "1. Pack them.", "2. Leave"],
        ["# Title", "some text"],
    ],
)
def test_tells_meant_line_breaks_from_wrapping(sentences, newline):
    sentences = [sentence.replace("\n", newline) for sentence in sentences]
    text = newline.join(sentences)
    assert [text[span.start : span.end] for span in split_sentences(text)] == sentences


def test_white_space_holds_no_sentence():
    assert split_sentences("") == split_sentences(" \n\t\n") == []


@pytest.mark.parametrize(
    "word", ["so we told the UN about it ", "one, two ", "WORD ", "x" * 400 + " "]
)
def test_a_text_without_full_stops_is_cut_into_pieces_between_words(word):
    text = word * 300
    pieces = [text[span.start : span.end] for span in split_sentences(text)]
    assert " ".join(pieces) == text.strip()
    assert max(map(len, pieces)) <= max(300, len(word))


def test_a_long_sentence_stays_whole():
    assert len(split_sentences("The parties agree, " * 50 + "in short.")) == 1
