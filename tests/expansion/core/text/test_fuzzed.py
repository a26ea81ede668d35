"""Inputs with which a fuzzer once broke the finders or the corpus readers."""

import pytest

from expansion.core.corpus import Source
from tests.expansion.core.text.support import check_mentions


@pytest.mark.parametrize("text", ["عU. S.", "ﬁU. S.", "Deputy Chief Minister (Dy. CM)"])
def test_no_sentence_ends_within_a_mention(text):
    check_mentions(text)


@pytest.mark.parametrize("character", ["\x12", "\x0c", "&#1;", "\ufffe"])
def test_a_control_character_in_html_parts_words(character):
    assert Source("", f"one<br>two{character}three", "html").document().text == "one\ntwo three"


@pytest.mark.parametrize("reference", ["&#xD800;", "&#1;"])
def test_a_wiki_reference_to_no_character_parts_words(reference):
    assert Source("", f"one{reference}two", "wikitext").document().text == "one two"


@pytest.mark.parametrize("opener", ["<div>", "{{", "[[", "{|", "<!--", '<a b="x">'])
def test_heaps_of_unclosed_wiki_markup_are_dropped(opener):
    wikitext = "The [[United Nations|UN]] met." + opener * 20_000
    assert Source("", wikitext, "wikitext").document().text == "The UN met."
