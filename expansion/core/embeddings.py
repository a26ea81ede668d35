"""Sentence and word vectors from all-MiniLM-L6-v2, run by ONNX Runtime."""

import logging
import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from numpy.typing import NDArray

logger = logging.getLogger(__name__)

Vectors = NDArray[np.float32]

MODEL = "Xenova/all-MiniLM-L6-v2"
_NETWORK = "onnx/model_quantized.onnx"
_TOKENIZER = "tokenizer.json"
_PIECES = "pieces.npy"
WIDTH = 384
_SURROGATE = re.compile("[\ud800-\udfff]")


def folder(home: Path) -> Path:
    return home / "models" / "all-MiniLM-L6-v2"


def fetch(home: Path) -> bool:
    """Download the model, unless it is there. False if that fails, as it does offline."""
    target = folder(home)
    if target.exists():
        return True
    from huggingface_hub import hf_hub_download

    target.parent.mkdir(parents=True, exist_ok=True)
    try:
        with TemporaryDirectory(dir=target.parent) as scratch:
            ready = Path(scratch) / "ready"
            for name in (_TOKENIZER, _NETWORK):
                hf_hub_download(MODEL, name, local_dir=ready)
            ready.rename(target)
    except Exception as error:
        logger.info("Could not fetch %s: %s", MODEL, error)
    return target.exists()
