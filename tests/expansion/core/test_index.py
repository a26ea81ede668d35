from dataclasses import replace
from random import Random

import pytest
from whoosh import index as whoosh_index

from expansion.core.analysis import Mention
from expansion.core.glossary import MemoryGlossary
from expansion.core.index.contexts import ContextIndex, profile
from expansion.core.index.scoring import query_likelihood
from expansion.core.rankers.document import Document
from expansion.core.rankers.retrieval import context_query
from tests.expansion.core.small import ENTRIES, entry


def fill(index, expansions):
    index.profiles(expansions)
    index.flush()


def atm(glossary):
    return glossary.lookup(["ATM"])["ATM"]


class Counting(MemoryGlossary):
    """Stamps its expansions as the database does, and notes whose contexts are read."""

    def __init__(self, entries, stamp="1"):
        super().__init__(replace(e, expansion=replace(e.expansion, stamp=stamp)) for e in entries)
        self.read = []

    def contexts(self, ids):
        self.read += ids
        return super().contexts(ids)


def test_whoosh_scores_as_brute_force_does(tmp_path):
    random = Random(1)
    words = [f"word{n}x" for n in range(40)]

    def context():
        return " ".join(random.choices(words, k=random.randint(3, 60)))

    entries = [
        entry(short, f"meaning {n}", *(context() for _ in range(25)))
        for short in ("ATM", "IRA")
        for n in range(6)
    ]
    glossary = Counting(entries)
    index = ContextIndex(glossary, tmp_path / "index")
    fill(index, [e for found in glossary.lookup(["ATM", "IRA"]).values() for e in found])
    glossary.read.clear()
    for size in (1, 5, 30):
        query = random.sample(words, size)
        expected = [
            max(query_likelihood(query, c) for c in profile(e.expansion, e.contexts).contexts)
            for e in entries[:6]
        ]
        assert index.search(atm(glossary), query) == pytest.approx(expected)
    assert glossary.read == []


def test_what_a_request_found_missing_is_in_the_index_for_the_next_process(tmp_path):
    first = ContextIndex(Counting(ENTRIES), tmp_path / "index")
    scores = first.search(atm(Counting(ENTRIES)), ["cash"])
    first.flush()
    assert {"abbreviation", "expansion", "context"} < set(
        whoosh_index.open_dir(str(tmp_path / "index")).schema.names()
    )
    glossary = Counting(ENTRIES)
    second = ContextIndex(glossary, tmp_path / "index")
    assert second.search(atm(glossary), ["cash"]) == pytest.approx(scores)
    assert second.profiles(atm(glossary))[0].pooled["cash"] == 2
    assert glossary.read == []


def test_an_edit_counts_at_once_and_replaces_the_old_contexts(tmp_path):
    fill(ContextIndex(old := Counting(ENTRIES), tmp_path / "index"), atm(old))
    edited = Counting([*ENTRIES[:2], replace(ENTRIES[2], contexts=("zeppelin",))], stamp="2")
    index = ContextIndex(edited, tmp_path / "index")
    scores = index.search(atm(edited), ["zeppelin"])
    assert scores.index(max(scores)) == 2
    index.flush()
    with whoosh_index.open_dir(str(tmp_path / "index")).searcher() as searcher:
        assert not list(searcher.documents(context="radar"))
        assert len(list(searcher.documents(context="zeppelin"))) == 1


@pytest.mark.parametrize("pattern", ["*.toc", "*.seg"])
def test_a_damaged_index_gives_the_same_answers_and_comes_back(tmp_path, pattern):
    glossary, folder = Counting(ENTRIES), tmp_path / "index"
    fill(ContextIndex(glossary, folder), atm(glossary))
    before = ContextIndex(glossary, folder).search(atm(glossary), ["radar"])
    for file in folder.glob(pattern):
        file.write_bytes(b"damaged")
    index = ContextIndex(glossary, folder)
    assert index.search(atm(glossary), ["radar"]) == pytest.approx(before)
    index.flush()
    assert whoosh_index.open_dir(str(folder)).doc_count() == 7


def test_another_writer_delays_the_index_and_not_the_answer(tmp_path):
    glossary, folder = Counting(ENTRIES), tmp_path / "index"
    index = ContextIndex(glossary, folder)
    fill(index, atm(glossary)[:1])
    writer = whoosh_index.open_dir(str(folder)).writer()
    scores = index.search(atm(glossary), ["radar"])
    index.flush()
    writer.cancel()
    assert scores.index(max(scores)) == 2
    assert whoosh_index.open_dir(str(folder)).doc_count() == 3
    index.flush()
    assert whoosh_index.open_dir(str(folder)).doc_count() == 7


def mentions_in(text):
    starts = [n for n in range(len(text)) if text.startswith("ATM", n)]
    return [Mention(start, start + 3, "ATM", "ATM") for start in starts]


def test_the_papers_query_is_ten_words_each_side_without_stop_words():
    left, right = ([f"{side}{n}" for n in range(12)] for side in ("left", "right"))
    text = " of the ".join([*left, "ATM", *right])
    assert set(context_query(Document(text), mentions_in(text))) == {*left[2:], *right[:10]}


def test_the_papers_query_pools_the_mentions_and_keeps_the_fifty_most_frequent():
    text = " ".join("ATM" if n % 21 == 10 else f"word{n}" for n in range(84)) + " word83" * 3
    query = context_query(Document(text), mentions_in(text))
    assert (len(query), query[0]) == (50, "word83")
