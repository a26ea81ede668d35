import io
import json
from contextlib import closing

import pytest
from django.core.management import CommandError, call_command

from expansion.core import mining
from expansion.core.glossary import Entry, Expansion
from expansion.core.mining import workers
from expansion.core.mining.number import plural, singular
from expansion.core.mining.state import MAX_CONTEXTS
from expansion.core.mining.uses import Pair, UseFinder
from expansion.glossary import store

HARBOUR = [
    "The Harbour Pilots Guild (HPG) met on Monday.",
    "Tugs were lent to the Harbor Pilots' Guild (HPG).",
    "Fees of the Harbour Pilots Guild (HPG) rose.\nShips wait for the HPG at dawn.",
    "Nobody defines it here, but the harbour pilots guild steers tankers.",
    "Rain filled the high pressure gauge (HPG).",
]


def corpus(folder, texts, name="corpus.jsonl"):
    path = folder / name
    path.write_text("".join(json.dumps({"title": name, "text": text}) + "\n" for text in texts))
    return path


def mined(folder, path, threshold=3, jobs=1, known=()):
    with closing(mining.State(folder / "state.sqlite3")) as state:
        mining.collect_definitions([path], state, jobs)
        meanings = list(mining.merge(state.wordings(), known, threshold))
        mining.collect_uses(meanings, state, jobs)
        return list(mining.entries(meanings, state, MAX_CONTEXTS))


def test_variants_reach_the_threshold_together_and_uses_become_contexts(tmp_path):
    (entry,) = mined(tmp_path, corpus(tmp_path, HARBOUR))
    assert entry.expansion == Expansion(
        "HPG", "Harbour Pilots Guild", source="mined", times_defined=3, times_used=4, takes_the=True
    )
    assert set(entry.contexts[:3]) == set(HARBOUR[:3])
    assert entry.contexts[3:] == (HARBOUR[3],)


def test_a_lower_threshold_later_gives_what_it_would_have_given_at_first(tmp_path):
    path = corpus(tmp_path, HARBOUR)
    mined(tmp_path, path)
    later = mined(tmp_path, path, threshold=1)
    assert [e.expansion.text for e in later] == ["Harbour Pilots Guild", "high pressure gauge"]
    assert later == mined(tmp_path / "fresh", path, threshold=1)


def test_counts_add_up_over_runs(tmp_path):
    assert mined(tmp_path, corpus(tmp_path, HARBOUR[2:], "a.jsonl")) == []
    (entry,) = mined(tmp_path, corpus(tmp_path, HARBOUR[:2], "b.jsonl"))
    assert (entry.expansion.times_defined, entry.expansion.times_used) == (3, 4)


def test_a_near_variant_becomes_an_alias_of_the_singular_in_its_usual_case(tmp_path):
    texts = [
        "Automated teller machines (ATMs) pay out cash.",
        "Automated teller machines (ATMs) break down.",
        "He found an automatic teller machine (ATM).",
    ]
    (entry,) = mined(tmp_path, corpus(tmp_path, texts))
    assert entry.expansion.text == "automated teller machine"
    assert entry.expansion.aliases == ("automatic teller machine",)
    assert entry.expansion.takes_the is False


def test_contexts_are_limited_and_those_with_a_definition_are_kept(tmp_path):
    uses = [f"On day {number} the Harbour Pilots Guild sailed." for number in range(300)]
    (entry,) = mined(tmp_path, corpus(tmp_path, [*uses[:150], *HARBOUR[:3], *uses[150:]]))
    assert entry.expansion.times_used == 303
    assert len(entry.contexts) == MAX_CONTEXTS
    assert set(entry.contexts[:3]) == set(HARBOUR[:3])


@pytest.mark.slow
def test_several_workers_find_what_one_finds(tmp_path, monkeypatch):
    monkeypatch.setattr(workers, "BATCH_ITEMS", 1)
    path = corpus(tmp_path, HARBOUR * 2)
    (entry,) = mined(tmp_path, path, jobs=2)
    assert [entry] == mined(tmp_path / "alone", path)


@pytest.mark.parametrize("step", ["add_documents", "add_uses"])
def test_an_interrupted_run_resumes_without_repeating_work(tmp_path, monkeypatch, step):
    monkeypatch.setattr(workers, "BATCH_ITEMS", 1)
    path = corpus(tmp_path, HARBOUR)
    real, calls = getattr(mining.State, step), []

    def interrupted_once(*arguments):
        calls.append(arguments)
        if len(calls) == 3:
            raise KeyboardInterrupt
        return real(*arguments)

    monkeypatch.setattr(mining.State, step, interrupted_once)
    with pytest.raises(KeyboardInterrupt):
        mined(tmp_path, path)
    resumed = mined(tmp_path, path)
    assert len(calls) == len(HARBOUR) + 1
    assert resumed == mined(tmp_path / "fresh", path)


def test_workers_read_only_a_little_ahead():
    stream = iter(range(10_000))
    results = workers.parallel_map(abs, stream, jobs=2)
    assert next(results) == 0
    assert next(stream) == 5
    results.close()


@pytest.mark.parametrize(
    ("text", "pairs"),
    [
        ("They joined the Football League.", [1]),
        ("They joined the National Football League.", [2]),
        ("Two football-leagues merged.", [1]),
        ("He plays football. League games are rare.", []),
        ("He is a football leaguer.", []),
    ],
)
def test_a_use_is_a_whole_phrase(text, pairs):
    finder = UseFinder(
        [Pair(1, "FL", ("Football League",)), Pair(2, "NFL", ("National Football League",))]
    )
    assert [use.pair for use in finder.find(text, {})] == pairs


def test_a_passage_keeps_whole_words_of_its_own_paragraph():
    text = "Elsewhere.\n東京 joined the Football League" + " together" * 50
    (use,) = UseFinder([Pair(1, "FL", ("Football League",))]).find(text, {})
    assert use.context == "東京 joined the Football League" + " together" * 22


@pytest.mark.parametrize(
    ("one", "many"),
    [
        ("Member of Parliament", "Members of Parliament"),
        ("least developed country", "least developed countries"),
        ("private branch exchange", "private branch exchanges"),
        ("small business", "small businesses"),
        ("computer virus", "computer viruses"),
        ("limited series", "limited series"),
    ],
)
def test_singular_and_plural(one, many):
    assert (singular(many), singular(one), plural(one)) == (one, one, many)


@pytest.fixture
def mine(db, settings, tmp_path):
    settings.HOME = tmp_path / "home"

    def run(*arguments):
        output = io.StringIO()
        call_command("mine", *map(str, arguments), stdout=output)
        return output.getvalue()

    return run


def stored():
    glossary = store.DatabaseGlossary()
    return {e.text: glossary.contexts([e.id]).get(e.id) for e in glossary.expansions()}


def test_the_command_adds_nothing_twice(mine, tmp_path):
    path = corpus(tmp_path, HARBOUR)
    assert mine(path) == "New documents read: 5. New expansions: 1.\n"
    first = stored()
    assert set(first["Harbour Pilots Guild"]) == set(HARBOUR[:4])
    assert mine(path) == "New documents read: 0. New expansions: 0.\n"
    assert stored() == first


def test_the_command_finds_contexts_for_what_the_glossary_has(mine, tmp_path):
    store.add_mined([Entry(Expansion("TB", "tug boat"))])
    mine(corpus(tmp_path, ["Two tug boats towed the barge."]))
    assert stored()["tug boat"] == ["Two tug boats towed the barge."]


def test_the_command_shows_progress_on_standard_error(mine, tmp_path, capsys):
    mine(corpus(tmp_path, HARBOUR))
    progress = capsys.readouterr().err
    assert "Definitions: 100%" in progress
    assert "Contexts: 100%" in progress


@pytest.mark.parametrize(
    ("arguments", "message"),
    [(["absent.xml"], "no such file or folder"), (["x", "--jobs", "0"], "from 1 up")],
)
def test_the_command_refuses_bad_input(mine, arguments, message):
    with pytest.raises(CommandError, match=message):
        mine(*arguments)
