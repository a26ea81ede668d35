"""What holds whatever the text is."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from expansion.core.sentences import split_sentences
from expansion.core.text.definitions import find_definitions
from tests.expansion.core.text.support import (
    FRAGMENTS,
    check_definitions,
    check_mentions,
    check_sentences,
    mentions_of,
)

seeded = settings(derandomize=True, max_examples=150, deadline=None, database=None)
texts = st.lists(st.sampled_from(FRAGMENTS), max_size=30).map("".join) | st.text(max_size=40)
SENTENCES = [
    "The U.N. Security Council met at 9 a.m. on Friday.",
    "They flew to the U.K.",
    "Did Dr. Amin see the E.U.-funded clinic?",
    'She said, "It costs $3.50."',
    "The World Food Programme (WFP) helps two NGOs!",
    "It was 😀 in Fig. 2.",
]


@seeded
@given(texts)
def test_sentences_are_trimmed_in_order_and_lose_nothing(text):
    check_sentences(text)


@seeded
@given(texts)
def test_definitions_offsets_hold_their_words(text):
    check_definitions(text)


@seeded
@given(texts)
def test_mentions_offsets_hold_their_text_within_one_sentence(text):
    check_mentions(text)


@seeded
@given(
    st.lists(st.sampled_from(SENTENCES), max_size=6), st.sampled_from([" ", "  ", "\n", "\r\n\r\n"])
)
def test_joined_sentences_come_apart_again(sentences, gap):
    text = gap.join(sentences)
    assert [text[span.start : span.end] for span in split_sentences(text)] == sentences


@seeded
@given(st.text("😀𝒜é\u0301ع ", max_size=9), st.sampled_from(SENTENCES))
def test_offsets_count_code_points(before, sentence):
    shift = len(before) + 2
    moved = [(m.start - shift, m.end - shift) for m in mentions_of(f"{before}\n\n{sentence}")]
    assert moved == [(m.start, m.end) for m in mentions_of(sentence)]


@pytest.mark.parametrize("unit", ["(", "[(a", "A", "A.", ".", " ", "a-", "&", "'", " stands for"])
def test_a_definition_is_found_after_a_long_hostile_run(unit):
    text = unit * (30_000 // len(unit)) + "\n\nThe World Food Programme (WFP) met."
    assert find_definitions(text)[-1].expansion == "World Food Programme"
    assert mentions_of(text)[-1].text == "WFP"
    assert split_sentences(text)[-1].start == text.index("The World")
