"""all-MiniLM-L6-v2, run by ONNX Runtime."""

import logging
import threading
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from expansion.core.embeddings.words import Vectors, unit

logger = logging.getLogger(__name__)

MODEL = "Xenova/all-MiniLM-L6-v2"
_NETWORK = "onnx/model_quantized.onnx"
_TOKENIZER = "tokenizer.json"
MAX_PIECES = 56
#: Seconds to wait for the hub's first answer.
PATIENCE = 8


def folder(home: Path) -> Path:
    return home / "models" / "all-MiniLM-L6-v2"


def fetch(home: Path) -> bool:
    """Download the model unless it is there. False if it cannot be had, as when offline."""
    target = folder(home)
    if target.exists():
        return True
    from huggingface_hub import get_hf_file_metadata, hf_hub_download, hf_hub_url

    try:
        # A download retries for a long time where there is no network; this asks once.
        get_hf_file_metadata(hf_hub_url(MODEL, _TOKENIZER), timeout=PATIENCE)
        target.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=target.parent) as scratch:
            ready = Path(scratch) / "ready"
            for name in (_TOKENIZER, _NETWORK):
                hf_hub_download(MODEL, name, local_dir=ready)
            ready.rename(target)
    except Exception as error:  # The hub's client passes on the errors of several libraries.
        logger.info("Could not fetch %s: %s", MODEL, error)
    return target.exists()


class MiniLM:
    def __init__(self, path: Path) -> None:
        import onnxruntime
        from tokenizers import Tokenizer

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        self._session = onnxruntime.InferenceSession(
            str(path / _NETWORK), options, providers=["CPUExecutionProvider"]
        )
        self._tokenizer = Tokenizer.from_file(str(path / _TOKENIZER))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(MAX_PIECES)
        #: A text's unit vector. One text a run: quantised vectors vary with their batch.
        self.vector = lru_cache(maxsize=20_000)(lambda text: self.batch([self.pieces(text)])[0])

    def pieces(self, text: str) -> list[int]:
        return list(self._tokenizer.encode(text[:1000].encode(errors="ignore").decode()).ids)

    def batch(self, texts: Sequence[Sequence[int]]) -> Vectors:
        """The unit vectors of texts that have the same number of pieces."""
        ids = np.array(texts, dtype=np.int64)
        inputs = {"input_ids": ids, "attention_mask": ids * 0 + 1, "token_type_ids": ids * 0}
        return unit(self._session.run(None, inputs)[0].mean(axis=1))


_loaded: dict[Path, MiniLM | None] = {}
_loading = threading.Lock()


def load(home: Path) -> MiniLM | None:
    """The model, if it has been fetched and is whole. It is never downloaded here."""
    path = folder(home).resolve()
    with _loading:
        if path not in _loaded and path.exists():
            try:
                _loaded[path] = MiniLM(path)
            except Exception as error:  # Both libraries raise plain exceptions for a bad file.
                logger.warning("Delete %s to have it fetched again: %s", path, error)
                _loaded[path] = None
        return _loaded.get(path)
