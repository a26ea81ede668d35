"""A published model's weights as numpy arrays, read without torch."""

import pickle
import zipfile
from collections import OrderedDict
from collections.abc import Mapping
from pathlib import Path
from typing import IO, Any

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file

Array = NDArray[Any]
Weights = Mapping[str, Array]

SAFE_FILES, PICKLED_FILES = "model*.safetensors", "pytorch_model*.bin"
_STORAGES = {
    "FloatStorage": "float32",
    "HalfStorage": "float16",
    "BFloat16Storage": "bfloat16",
    "LongStorage": "int64",
}


def read(folder: Path) -> Weights:
    # It teaches numpy bfloat16. Importing it takes most of a second, so only conversion does.
    import ml_dtypes  # noqa: F401

    parts: list[Weights] = [load_file(path) for path in folder.glob(SAFE_FILES)]
    parts = parts or [_unpickle(path) for path in folder.glob(PICKLED_FILES)]
    if not parts:
        raise ValueError("It has neither model.safetensors nor pytorch_model.bin.")
    return {
        name: array.astype(np.float32, copy=False) for part in parts for name, array in part.items()
    }


def _unpickle(path: Path) -> Weights:
    """Both layouts of `torch.save`. The Opus-MT models of 2020 were published in the older one."""
    storages: dict[str, Array] = {}
    if zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as archive:
            root = archive.namelist()[0].partition("/")[0]
            weights = _Unpickler(archive.open(f"{root}/data.pkl"), storages).load()
            for key, storage in storages.items():
                _fill(storage, archive.open(f"{root}/data/{key}"))
        return dict(weights)
    with path.open("rb") as file:
        # A magic number, a version and the machine's byte order come first.
        for _ in range(4):
            weights = _Unpickler(file, storages).load()
        for key in _Unpickler(file, storages).load():
            file.read(8)  # Its length, which is known already.
            _fill(storages[key], file)
    return dict(weights)


def _fill(storage: Array, file: IO[bytes]) -> None:
    storage[:] = np.frombuffer(file.read(storage.nbytes), storage.dtype, len(storage))


def _tensor(storage: Array, offset: int, shape: Any, strides: Any, *unused: Any) -> Array:
    size = storage.itemsize
    raw = storage.view(np.uint8)
    return np.ndarray(shape, storage.dtype, raw, offset * size, [step * size for step in strides])


class _Unpickler(pickle.Unpickler):
    """It builds tensors and dictionaries only, so that a model's file cannot run code."""

    def __init__(self, file: IO[bytes], storages: dict[str, Array]) -> None:
        super().__init__(file)
        self._storages = storages

    def find_class(self, module: str, name: str) -> Any:
        known = {"OrderedDict": OrderedDict, "_rebuild_tensor_v2": _tensor, **_STORAGES}
        if name not in known:
            raise pickle.UnpicklingError(f"It holds {module}.{name}, which is not a weight.")
        return known[name]

    def persistent_load(self, pid: Any) -> Array:
        _, dtype, key, _, length, *_ = pid
        return self._storages.setdefault(key, np.empty(length, dtype))
