import json

import pytest
from django.core.management import CommandError, call_command

from expansion.core.corpus import Document, held_out
from expansion.core.evaluation import accuracy
from expansion.core.evaluation.cases import article_cases, for_reporting, for_tuning, read_cases
from expansion.glossary import store
from tests.expansion.core.small import ENTRIES, TELLER, TRAFFIC

CASES = [
    {"abbreviation": "ATM", "expansion": TELLER, "text": "Withdraw cash at the ATM."},
    {"abbreviation": "ATM", "expansion": TRAFFIC, "text": "Radar helps ATM with flights."},
    {"abbreviation": "WFP", "expansion": "World Food Program", "text": "WFP sent rations."},
    {"abbreviation": "QZR", "expansion": "Quiet Zone Register", "text": "The QZR is new."},
]


def write(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
    return path


@pytest.fixture
def evaluate(db, capsys):
    store.insert(ENTRIES, "test")

    def run(*arguments):
        call_command("evaluate_expansion", *map(str, arguments))
        return [line.split() for line in capsys.readouterr().out.splitlines()]

    return run


def row(lines, name):
    return next(line[1:] for line in lines if line[:1] == [name])


def test_table_3_has_the_types_and_a_row_for_every_ranker(evaluate, tmp_path):
    lines = evaluate("--cases", write(tmp_path / "cases.jsonl", CASES))
    assert ["4", "2", "1", "1"] in lines
    assert row(lines, "retrieval")[:3] == row(lines, "default")[:3] == ["75.0", "100.0", "100.0"]
    assert row(lines, "frequent")[:3] == ["25.0", "33.3", "0.0"]
    assert row(lines, "random") and row(lines, "acrodef")


def test_a_dictionary_beside_the_cases_gives_their_candidates(evaluate, tmp_path):
    write(tmp_path / "dictionary.json", [{"QZR": ["Quiet Zone Register"]}])
    lines = evaluate("--cases", write(tmp_path / "cases.jsonl", CASES), "--ranker", "retrieval")
    assert ["4", "2", "2", "0"] in lines


def test_removal_counts_the_answers_that_are_no_longer_sure(evaluate, tmp_path):
    path = write(tmp_path / "cases.jsonl", CASES[:3])
    lines = evaluate("--cases", path, "--ranker", "frequent", "--removal")
    # Without the teller machine, the commonest meaning has 91% of the definitions.
    assert lines[-2] == ["frequent", "66.7", "-"]


def test_articles_and_undefined_abbreviations_and_definitions_are_scored(evaluate, tmp_path):
    text = "An automated teller machine (ATM) gives cash. WFP fights hunger."
    article = {
        "text": text,
        "undefined": [["WFP", "World Food Programme"], ["XYZ", "not in the text"]],
        "pairs": [["ATM", TELLER], ["WFP", "World Food Programme"]],
    }
    path = write(tmp_path / "articles.jsonl", [article])
    assert row(evaluate("--articles", path, "--ranker", "default"), "default")[0] == "100.0"
    assert row(evaluate("--undefined", path, "--ranker", "default"), "default")[0] == "50.0"
    assert ["2", "100.0", "50.0", "66.7"] in evaluate("--definitions", path)


def test_the_papers_protocol_removes_every_use_of_the_expansion():
    text = "The World Food Programme (WFP) flew in. The world food programme left."
    [case] = article_cases([Document("Aid", text), Document("None", "No brackets.")])
    assert case.text.split() == ["The", "WFP", "flew", "in.", "The", "left."]
    assert (case.start, case.expansion) == (4, "World Food Programme")


def test_no_article_serves_two_of_mining_tuning_and_reporting():
    titles = [f"Article {n}" for n in range(400)]
    roles = {(not held_out(t), for_tuning(t), for_reporting(t)) for t in titles}
    assert roles == {(True, False, False), (False, True, False), (False, False, True)}


def test_calibration_error_is_the_gap_between_confidence_and_accuracy():
    outcomes = [accuracy.Outcome("I", n < 6, True, True, 0.95) for n in range(10)]
    assert accuracy.calibration_error(outcomes) == pytest.approx(0.35)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "holds no cases"),
        ("ATM,cash machine", "line 1: expected one JSON object"),
        ('{"text": "ATM", "abbreviation": "ATM"}', '"expansion" is missing'),
        ('{"text": "no", "abbreviation": "ATM", "expansion": "x"}', '"start" must be'),
    ],
)
def test_a_bad_file_is_refused_with_its_line(tmp_path, content, message):
    (tmp_path / "cases.jsonl").write_text(content)
    with pytest.raises(ValueError, match=message):
        read_cases(tmp_path / "cases.jsonl")


def test_it_asks_for_an_input(evaluate):
    with pytest.raises(CommandError, match="at least one of"):
        evaluate()
