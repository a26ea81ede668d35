"""The training command, on a model small enough to learn a few sentences in seconds."""

import logging
from itertools import repeat
from pathlib import Path

import pytest
import sacrebleu
import torch
from django.core.management import CommandError, call_command
from sentencepiece import SentencePieceProcessor

from translation.core.engines import compact
from translation.core.engines.compact import BUNDLED, VOCABULARY_FILE, CompactEngine
from translation.core.engines.hints import Hints
from translation.core.engines.senses import Senses
from translation.training import batches, command, learner, run, weights
from translation.training.model import Transformer
from translation.training.recipe import Shape

PAIRS = {"The cat sleeps.": "القطة نائمة.", "A boy reads.": "ولد يقرأ.", "Rain fell.": "هطل المطر."}
SHAPE = "pieces = 400, width = 32, heads = 2, hidden = 64, encoder_layers = 1, decoder_layers = 1"
SCRATCH = "learning_rate = 2e-2, dropout = 0.0, passes = 1500, rows = 2, rounds = [0.6]"
RECIPE = f"""
shape = {{cpu = {{{SHAPE}}}, cuda = {{{SHAPE}}}}}
scratch = {{cpu = {{{SCRATCH}, sampled = 0.5, rare = 3}}, cuda = {{{SCRATCH}}}}}
adapt = {{learning_rate = 2e-2, dropout = 0.0, passes = 2000, rows = 2}}
"""


@pytest.fixture(scope="module", autouse=True)
def one_thread():
    torch.set_num_threads(1)


@pytest.fixture(autouse=True)
def seeded():
    """Afresh for each test, so that none depends on which ran before it."""
    torch.manual_seed(0)


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    folder = tmp_path_factory.mktemp("data")
    rows = "".join(f"{english}\t{arabic}\n" for english, arabic in PAIRS.items())
    (folder / "pairs.tsv").write_text(rows, encoding="utf-8")
    (folder / "terms-weather.tsv").write_text("hail\tبرد\n", encoding="utf-8")
    (folder / "arabic.txt").write_text("ولد نائم.\n", encoding="utf-8")
    (folder / "recipe.toml").write_text(RECIPE)
    return folder


@pytest.fixture(scope="module")
def trained(data, tmp_path_factory):
    output = tmp_path_factory.mktemp("engine")
    torch.manual_seed(0)
    call_command("train_engine", data, "--scratch", output=output, recipe=data / "recipe.toml")
    return output


def chrf(folder):
    """Not exact strings: arithmetic differs between CPUs, and so may a letter."""
    output = CompactEngine(folder).translate(list(PAIRS), "ar")
    return sacrebleu.corpus_chrf(output, [list(PAIRS.values())]).score


def test_a_trained_engine_translates_what_it_was_taught(trained):
    assert chrf(trained) > 75


def test_adapting_teaches_a_teams_own_wording(data, trained, tmp_path, monkeypatch):
    monkeypatch.setattr(command, "BUNDLED", trained)
    (tmp_path / "ours.tsv").write_text("Rain fell.\tالمطر هطل.", encoding="utf-8")
    command.train_engine([tmp_path / "ours.tsv"], tmp_path / "new", recipe=data / "recipe.toml")
    [output] = CompactEngine(tmp_path / "new").translate(["Rain fell."], "ar")
    assert output.startswith("المطر")
    assert Hints.read(tmp_path / "new") == Hints.read(trained) != Hints()
    assert (
        Senses.read(tmp_path / "new").entries.keys() >= Senses.read(trained).entries.keys() != set()
    )


def test_training_further_learns_from_text_that_it_translates_back(
    data, trained, tmp_path, monkeypatch
):
    monkeypatch.setattr(command, "BUNDLED", trained)
    source = 'source = [{patterns = ["arabic*"], back_translated = 5}]'
    recipe = RECIPE.replace("rounds = [0.6]", "synthetic = 0.5").replace("1500", "100")
    (tmp_path / "recipe.toml").write_text(recipe + source)
    (tmp_path / "arabic.txt").write_text("هطل المطر. ولد يقرأ.", encoding="utf-8")
    kinds = []

    def spy(corpora, *others):
        kinds.append([(c.source.kind, len(c.pairs)) for c in corpora])
        return batches.Batches(corpora, *others)

    monkeypatch.setattr(run, "Batches", spy)
    sources = [data / "pairs.tsv", tmp_path / "arabic.txt"]
    options = {"output": tmp_path / "new", "recipe": tmp_path / "recipe.toml"}
    call_command("train_engine", *sources, "--further", **options)
    assert kinds == [[("general", 3), ("synthetic", 1)], [("general", 3)]]
    assert {file.name for file in (tmp_path / "new").iterdir()} == {
        f.name for f in trained.iterdir()
    }


def test_threads_that_share_a_batch_learn_as_one_does(monkeypatch):
    example = ([5, 6, 7, 2], [1, 8, 9, 2])
    batch = next(batches.pack(repeat(example), 4))
    learned = []
    for rows in (4, 2):
        monkeypatch.setattr(learner, "_ROWS_IN_A_PART", rows)
        torch.manual_seed(0)
        pupil = learner.Learner(Transformer(Shape(20, 16, 2, 32, 1, 1)), 4)
        learned.append([float(pupil.step(batch, 1e-2)) for _ in range(5)])
    assert learned[0] == pytest.approx(learned[1], rel=0.02)
    assert learned[1][-1] < 0.9 * learned[1][0]


def test_an_interrupted_run_goes_on_from_its_checkpoint(data, tmp_path, monkeypatch, caplog):
    def interrupt(*_):
        raise KeyboardInterrupt

    options = {"scratch": True, "recipe": data / "recipe.toml"}
    with monkeypatch.context() as patch, pytest.raises(CommandError, match="same command again"):
        patch.setattr(run, "translate", interrupt)
        call_command("train_engine", data, output=tmp_path, **options)
    with pytest.raises(CommandError, match="unfinished run with --scratch"):
        call_command("train_engine", data, output=tmp_path)
    steps = torch.load(tmp_path / command.CHECKPOINT_FILE)["steps"]
    with caplog.at_level(logging.INFO, "translation.training"):
        command.train_engine([data], tmp_path, **options)
    assert f", step {steps}" in next(m for m in caplog.messages if m.startswith("Resuming at 6"))
    assert chrf(tmp_path) > 75


def test_pairs_that_are_all_too_long_are_refused(tmp_path):
    (tmp_path / "long.tsv").write_text("Rain fell. " * 90 + "\t" + "هطل المطر. " * 90, "utf-8")
    with pytest.raises(CommandError, match="not paragraphs"):
        call_command("train_engine", tmp_path / "long.tsv", output=tmp_path / "new")


def test_the_bundled_weights_go_back_into_torch_and_translate_alike(monkeypatch):
    monkeypatch.setattr(compact, "BEAM", 1)
    vocabulary = SentencePieceProcessor(model_file=str(BUNDLED / VOCABULARY_FILE))
    sentences = ["I am in the house.", "Where is the book?"]
    hinted = list(map(Hints.read(BUNDLED).add, sentences))
    in_torch = run.translate(weights.load(BUNDLED, 0), vocabulary, hinted, "ar")
    assert in_torch == CompactEngine().translate(sentences, "ar")


def test_packed_sentences_keep_their_own_positions():
    examples = iter(
        [([5, 6, 2], [1, 7, 2]), ([8, 2], [1, 9, 9, 2]), ([3] * batches.LENGTH, [1, 2])]
    )
    row = next(batches.pack(examples, 1))[:, 0, :6].tolist()
    assert row[batches.SOURCE_POSITION] == [0, 1, 2, 0, 1, 0]
    assert row[batches.TARGET_SEGMENT] == [1, 1, 2, 2, 2, 0]
    assert row[batches.LABEL] == [7, 2, 9, 9, 2, 0]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["missing.tmx"], "does not exist"),
        (["pairs.tsv", "--minutes", "0"], "above 0"),
        (["pairs.tsv", "--scratch", "--further"], "not both"),
        (["pairs.tsv", "--recipe", "pairs.tsv"], "is not a recipe"),
        (["pairs.tsv", "--output", str(BUNDLED)], "already holds an engine"),
        (["pairs.tsv", "--output", "arabic.txt"], "cannot be made a folder"),
    ],
)
def test_bad_arguments_are_explained(data, monkeypatch, arguments, message):
    monkeypatch.chdir(data)
    with pytest.raises(CommandError, match=message):
        call_command("train_engine", "--output", "new", *arguments)
    assert not Path("new").exists()
