"""The sentence encoder: a MiniLM that ONNX Runtime runs.

The bundled one is tuned to put a sentence with a masked name close to that name.
"""

import logging
import threading
from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path

import numpy as np

from expansion.core.embeddings.words import Vectors, unit
from expansion.core.index.vocabulary import DATA

logger = logging.getLogger(__name__)

NETWORK, TOKENIZER = "encoder.onnx", "tokenizer.json"
MASK = "[MASK]"
#: The words that it reads on each side of a mention.
WINDOW_WORDS = 16
#: The most word pieces of a sentence, and in training of an expansion with its description.
MAX_PIECES, LABEL_PIECES = 56, 24
#: A sentence's vector is the mean of its pieces' vectors, plus this much of the mask's.
MASK_SHARE = 0.5


class Encoder:
    def __init__(self, network: Path, tokenizer: Path) -> None:
        import onnxruntime
        from tokenizers import Tokenizer

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        self._session = onnxruntime.InferenceSession(
            str(network), options, providers=["CPUExecutionProvider"]
        )
        self._inputs = [given.name for given in self._session.get_inputs()]
        self._tokenizer = Tokenizer.from_file(str(tokenizer))
        self._tokenizer.no_padding()
        self._tokenizer.no_truncation()
        self._mask = self._tokenizer.token_to_id(MASK)
        #: A text's unit vector. One text a run: quantised vectors vary with their batch.
        self.vector = lru_cache(maxsize=20_000)(lambda text: self.batch([self.pieces(text)])[0])

    def pieces(self, text: str) -> list[int]:
        """A text's word pieces. Of a long one, those around its mask, or else the first."""
        first, *inner, last = self._tokenizer.encode(text.encode(errors="ignore").decode()).ids
        room = MAX_PIECES - 2
        middle = inner.index(self._mask) if self._mask in inner else 0
        start = max(0, min(middle - room // 2, len(inner) - room))
        return [first, *inner[start : start + room], last]

    def batch(self, texts: Sequence[Sequence[int]]) -> Vectors:
        """The unit vectors of texts that have the same number of pieces."""
        ids = np.array(texts, dtype=np.int64)
        fixed = {"attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        states = self._session.run(None, {name: fixed.get(name, ids) for name in self._inputs})[0]
        shares = 1 / ids.shape[1] + MASK_SHARE * (ids == self._mask)
        return unit((states * shares[..., None]).sum(axis=1))


_loading = threading.Lock()


def bundled() -> Encoder | None:
    """The encoder, loaded at its first use. None if its files are damaged."""
    with _loading:
        return _load(DATA)


@cache
def _load(folder: Path) -> Encoder | None:
    try:
        return Encoder(folder / NETWORK, folder / TOKENIZER)
    except Exception as error:  # Both libraries raise plain exceptions for a bad file.
        logger.warning("The sentence encoder in %s cannot be loaded: %s", folder, error)
        return None
