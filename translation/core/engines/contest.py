"""Whether a new Arabic engine translates better than the one that it would replace."""

from importlib.resources import files

from sacrebleu.metrics.chrf import CHRF

from translation.core.engines.base import Engine

#: English and Arabic, model-written for this purpose. No engine here was trained on them.
PAIRS = files("translation") / "data" / "contest.tsv"


def score(engine: Engine) -> float:
    """Its chrF on the pairs."""
    rows = (line.split("\t") for line in PAIRS.read_text(encoding="utf-8").splitlines())
    english, arabic = zip(*rows, strict=True)
    return float(CHRF().corpus_score(engine.translate(english, "ar"), [arabic]).score)
