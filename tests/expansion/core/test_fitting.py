import json
from math import log

import numpy as np
import pytest

from expansion.core.embeddings import minilm
from expansion.core.evaluation.cases import Case
from expansion.core.fitting import fit, regression, vectors
from expansion.core.fitting.regression import Example
from expansion.core.glossary import MemoryGlossary
from expansion.core.rankers.default import weights
from tests.expansion.core.small import ENTRIES, TELLER, TRAFFIC


def test_regression_finds_the_log_odds():
    rows = [{"cue": 1.0}, {}]
    fitted = regression.fit([Example(rows, 0, weight=3000), Example(rows, 1, weight=1000)])
    assert fitted["cue"] == pytest.approx(log(3), abs=0.01)


def test_the_bundled_weights_are_for_the_features_as_they_are_now(minilm_home):
    cases = [
        Case(text, 0, "ATM", expansion, candidates)
        for text, expansion in (("ATM gives cash.", TELLER), ("ATM uses radar.", TRAFFIC))
        for candidates in ((), (TELLER, TRAFFIC))
    ]
    problems = [fit.problem(MemoryGlossary(ENTRIES), case, 1.0) for case in cases]
    fitted = fit.fit_weights(problems, minilm.load(minilm_home))
    bundled = json.loads(weights.PATH.read_text())
    assert {name: set(found) for name, found in fitted.items()} == {
        name: set(found) for name, found in bundled.items()
    }
    assert all(found["retrieval"] > 0 for found in fitted.values())


def test_words_that_keep_company_get_close_vectors(minilm_home, tmp_path):
    texts = [
        "bank cash loan deposit money credit teller account branch " * 3,
        "pilot flight radar runway airport aircraft wing cockpit landing " * 3,
    ]
    vectors.build(texts, minilm.load(minilm_home), tmp_path)
    table = np.load(tmp_path / "vectors.npz")["table"].astype(float)
    similar = table @ table.T
    same_side = (similar[:9, :9].sum() - np.trace(similar[:9, :9])) / 72
    assert (len(table), same_side > similar[:9, 9:].mean()) == (18, True)
