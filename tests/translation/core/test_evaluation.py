import json
from dataclasses import asdict
from io import StringIO

import pytest
import sacrebleu
from django.core.management import CommandError, call_command

from expansion.core.expander import Expander
from expansion.core.glossary import Entry, MemoryGlossary
from tests.translation.core.support import GLOSSARY, Scripted, analyse
from translation.core import languages
from translation.core.evaluation import evaluate, parse_parallel
from translation.core.evaluation.mentions import Judge

ENGLISH = "We wrote to the IMF today.\nIt rained.\nWe wrote to the WFP today.\n"
ARABIC = "كتبنا إلى صندوق النقد الدولي اليوم.\nأمطرت.\nكتبنا إلى برنامج الأغذية العالمي اليوم.\n"


def copying(source):
    return source.replace("We wrote to the", "كتبنا إلى").replace("today", "اليوم")


@pytest.fixture(scope="module")
def expander(tmp_path_factory):
    return Expander(MemoryGlossary(map(Entry, GLOSSARY)), tmp_path_factory.mktemp("home"))


def test_the_report_has_table_4_the_default_and_the_oracle(expander):
    engine, steps = Scripted(copying), []
    report = evaluate(
        parse_parallel(ENGLISH, ARABIC),
        expander,
        engine,
        "ar",
        None,
        ranker="retrieval",
        progress=lambda done, step: steps.append(done),
    )
    rows = {row.name: row for row in report.rows}
    assert [*rows] == [
        "LT",
        "ETC",
        "ETOC",
        "TT",
        "Hybrid (LT, ETC)",
        "Hybrid (LT, ETOC)",
        "Hybrid (LT, ETC, TT)",
        "Hybrid (LT, ETOC, TT)",
        "Hybrid (LT, ETC, ETOC)",
        "Hybrid (LT, ETC, ETOC, TT)",
        "Default",
        "Oracle",
    ]
    assert (report.lines, report.lines_scored, report.mentions) == (3, 2, 2)
    plain = sacrebleu.corpus_chrf(
        ["كتبنا إلى IMF اليوم.", "كتبنا إلى WFP اليوم."], [ARABIC.split("\n")[::2]]
    )
    assert rows["LT"].chrf.value == pytest.approx(plain.score)
    assert rows["Default"].chrf.gain == pytest.approx(100 - plain.score)
    assert {score.p for row in report.rows for score in (row.bleu, row.chrf)} == {None}
    assert (rows["LT"].mentions.latin, rows["Default"].mentions.right) == (2, 2)
    assert rows["Default"].chosen == {"LT": 0, "ETC": 0, "ETOC": 2, "TT": 0, "MIX": 0}
    assert report.rows_without_terms[-2].mentions.right == 0
    assert "bs:1000" in json.loads(json.dumps(asdict(report)))["bleu_signature"]
    assert steps == sorted(steps) and steps[-1] == 1
    sent = [source for batch in engine.batches for source in batch]
    assert len(sent) == len(set(sent))


def test_p_values_come_with_enough_lines(expander):
    text = parse_parallel(ENGLISH * 15, ARABIC * 15)
    report = evaluate(text, expander, Scripted(copying), "ar", None, ranker="retrieval")
    rows = {row.name: row for row in report.rows}
    assert (rows["LT"].chrf.p, rows["Hybrid (LT, ETC)"].chrf.p) == (None, 1.0)
    assert rows["Default"].chrf.p < 0.05


@pytest.mark.parametrize("answer", [lambda source: "", str, lambda source: "Sorry, I cannot help"])
def test_an_engine_that_does_not_translate_gets_no_score(expander, answer):
    text = parse_parallel(ENGLISH, ARABIC)
    with pytest.raises(ValueError, match="did not translate 2 of 2 sentences"):
        evaluate(text, expander, Scripted(answer), "ar", None, ranker="retrieval")


def test_a_text_without_mentions_is_refused(expander):
    with pytest.raises(ValueError, match="No line"):
        evaluate(
            parse_parallel("It rained.", "أمطرت."),
            expander,
            Scripted({}),
            "ar",
            None,
            ranker="retrieval",
        )


@pytest.mark.parametrize(
    ("reference", "output", "fate"),
    [
        ("عن الذكاء الاصطناعي", "بالذكاء الاصطناعي", "right"),
        # The expansion was mistaken, and the reference shows it.
        ("عن منظمة العفو الدولية", "عن الذكاء الاصطناعي", "wrong"),
        ("عن منظمة العفو الدولية", "عن منظمة العفو الدولية", "right"),
        ("عن التقنية", "عن الذكاء الاصطناعي", "unconfirmed"),
        ("عن الذكاء الاصطناعي", "عن AI", "latin"),
        ("عن AI", "عن AI", "right"),
        ("عن الذكاء الاصطناعي", "عن شيء", "dropped"),
    ],
)
def test_the_reference_judges_a_mention(reference, output, fate):
    [reading] = analyse("On AI.").readings
    assert Judge(reading, reference, languages.get("ar")).fate(output) == fate


def test_line_ends_marks_and_empty_rows_change_nothing():
    clean = parse_parallel("A.\nB.\nC.", "a\nb\nc", "1\n1\n2")
    assert [len(document) for document in clean.documents] == [2, 1]
    assert parse_parallel("\ufeffA. \r\nB.\r\n\r\nC.\r\n\r\n", "a\rb\r\rc", "1\n1\n\n2\n") == clean


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ([b"", b""], "is empty"),
        ([b"A.\nB.", b"a"], "2 lines, but the reference translation has 1"),
        ([b"A.\nB.", b"a\nb", b"1"], "document ids has 1"),
        ([b"A.\n\nB.", b"a\nb\nc"], "Line 2"),
        ([b"A.", "نعم".encode("windows-1256")], "not UTF-8"),
        ([ARABIC.encode(), ENGLISH.encode()], "swapped"),
    ],
)
def test_the_command_explains_bad_files(tmp_path, files, message):
    for number, content in enumerate(files):
        (tmp_path / str(number)).write_bytes(content)
    ids = ["--documents", tmp_path / "2"] if len(files) > 2 else []
    with pytest.raises(CommandError, match=message):
        call_command("evaluate_translation", tmp_path / "0", tmp_path / "1", "--to", "ar", *ids)


def test_the_command_prints_both_tables_for_the_compact_engine(tmp_path, db, expander, monkeypatch):
    monkeypatch.setattr("translation.evaluation.evaluating.expander", lambda: expander)
    (tmp_path / "en").write_text(ENGLISH, "utf-8")
    (tmp_path / "ar").write_text(ARABIC, "utf-8")
    printed = StringIO()
    call_command(
        "evaluate_translation",
        tmp_path / "en",
        tmp_path / "ar",
        "--to",
        "ar",
        stdout=printed,
        stderr=StringIO(),
    )
    assert printed.getvalue().startswith("2 of 3 lines have 2 mentions.\nEngine compact")
    assert printed.getvalue().count("\nOracle") == 2
