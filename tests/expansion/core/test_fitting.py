import json
from math import log
from random import Random

import numpy as np
import pytest

from expansion.core.embeddings import encoder
from expansion.core.evaluation.cases import Case
from expansion.core.fitting import fit, regression, vectors
from expansion.core.fitting.masked import masked_sentences
from expansion.core.fitting.regression import Example
from expansion.core.glossary import Expansion, MemoryGlossary
from expansion.core.rankers.default import weights
from tests.expansion.core.small import ENTRIES, TELLER, TRAFFIC


def test_regression_finds_the_log_odds():
    rows = [{"cue": 1.0}, {}]
    fitted = regression.fit([Example(rows, 0, weight=3000), Example(rows, 1, weight=1000)])
    assert fitted["cue"] == pytest.approx(log(3), abs=0.01)


def test_the_bundled_weights_are_for_the_features_as_they_are_now():
    cases = [
        Case(text, 0, "ATM", expansion, candidates)
        for text, expansion in (("ATM gives cash.", TELLER), ("ATM uses radar.", TRAFFIC))
        for candidates in ((), (TELLER, TRAFFIC))
    ]
    problems = [fit.problem(MemoryGlossary(ENTRIES), case, 1.0) for case in cases]
    fitted = fit.fit_weights(problems, encoder.bundled())
    bundled = json.loads(weights.PATH.read_text())
    assert {name: set(found) for name, found in fitted.items()} == {
        name: set(found) for name, found in bundled.items()
    }
    assert all(found["retrieval"] > 0 for name, found in fitted.items() if "glance" not in name)


def test_words_that_keep_company_get_close_vectors(tmp_path):
    texts = [
        "bank cash loan deposit money credit teller account branch " * 3,
        "pilot flight radar runway airport aircraft wing cockpit landing " * 3,
    ]
    vectors.build(texts, encoder.bundled(), tmp_path)
    table = np.load(tmp_path / "vectors.npz")["table"].astype(float)
    similar = table @ table.T
    same_side = (similar[:9, :9].sum() - np.trace(similar[:9, :9])) / 72
    assert (len(table), same_side > similar[:9, 9:].mean()) == (18, True)


KNOWN = [Expansion("PO", "purchase order"), Expansion("PO", "Post Office")]
TEXTS = [
    "Hello. We sent the purchase order (PO) before they shipped the goods. Bye.",
    "She took her letter to the Post Office in the old town.",
    "A post office in lower case is not that name at all.",
    "One purchase order beside another purchase order gives the answer away.",
]


def test_an_example_is_a_sentence_with_its_expansion_masked():
    assert masked_sentences(TEXTS[:3], KNOWN, Random(0)) == {
        ("purchase", "order"): ["we sent the [MASK] before they shipped the goods"],
        ("post", "office"): ["she took her letter to the [MASK] in the old town"],
    }
    assert masked_sentences(TEXTS[3:], KNOWN, Random(0)) == {}


@pytest.mark.filterwarnings("ignore")
@pytest.mark.slow
def test_training_resumes_and_exports_an_encoder_that_gives_the_same_vectors(tmp_path):
    import transformers

    pytest.importorskip("onnx")
    from expansion.core.fitting.encoder import Trainer, examples

    sizes = {"hidden_size": 32, "intermediate_size": 32, "num_attention_heads": 2}
    transformers.BertModel(transformers.BertConfig(num_hidden_layers=3, **sizes)).save_pretrained(
        tmp_path
    )
    transformers.PreTrainedTokenizerFast(
        tokenizer_file=str(encoder.DATA / encoder.TOKENIZER), mask_token="[MASK]", pad_token="[PAD]"
    ).save_pretrained(tmp_path)
    material = examples(masked_sentences(TEXTS, KNOWN, Random(0)), KNOWN)
    Trainer(tmp_path / "checkpoint.pt", str(tmp_path)).train(material, 0.1, print)
    resumed = Trainer(tmp_path / "checkpoint.pt", str(tmp_path))
    assert resumed.steps > 0
    (output := tmp_path / "output").mkdir()
    resumed.export(output)
    exported = encoder.Encoder(output / encoder.NETWORK, output / encoder.TOKENIZER)
    sentence = material[0].sentence
    trained = resumed.vectors([sentence], encoder.MAX_PIECES).detach().numpy()[0]
    assert exported.vector(sentence) @ trained > 0.99
