"""Which model to recommend for a language, and downloading models from huggingface.co."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import huggingface_hub
from tqdm import tqdm

from translation.core.engines import conversion
from translation.core.engines.base import EngineError
from translation.core.engines.conversion import weights
from translation.core.engines.conversion.families import FAMILIES

NAME = re.compile(r"\w[\w.-]*(?:/\w[\w.-]*)?", re.ASCII)
T5 = "google-t5/t5-small"
_SMALL, _BIG = "Helsinki-NLP/opus-mt-en-", "Helsinki-NLP/opus-mt-tc-big-en-"
#: The languages that have a small Opus-MT model of their own, and those that have only a big one.
_HAVE_SMALL = (
    "af ar az bg ca cs cy da de el eo es et eu fi fr ga gl ha he hi ht hu hy id ig is it ln mg mk "
    "ml mr mt nl om ro ru rw sk sn sq st sv sw ti tn uk ur vi xh zh"
)
_HAVE_ONLY_BIG = "lt lv pt tr"
#: So that a later change to a repository cannot change what a site installs.
REVISIONS = {
    f"{_BIG}ar": "ae9f1b2fd512000ca9440eb3b8ec9aa9acb298ac",
    f"{_SMALL}ar": "03087980e8ce753d64b3248ed0a912444545b840",
    f"{_SMALL}de": "6183067f769a302e3861815543b9f312c71b0ca4",
    f"{_SMALL}es": "5bc4493d463cf000c1f0b50f8d56886a392ed4ab",
    f"{_SMALL}fr": "dd7f6540a7a48a7f4db59e5c0b9c42c8eea67f18",
    f"{_SMALL}it": "be5a254d936f1a8c8da080406ca582a6615e6658",
    T5: "df1b051c49625cf57a3d0d8d3863ed4d13564fe4",
}


class DownloadError(EngineError):
    pass


def recommended(language: str) -> list[str]:
    """The best model first, then those that serve where it cannot be had."""
    offered = {
        _BIG + language: language in ("ar", *_HAVE_ONLY_BIG.split()),
        _SMALL + language: language in _HAVE_SMALL.split(),
        f"{_SMALL}tl": language == "fil",
        T5: language in ("de", "fr", "ro"),
    }
    return [name for name, exists in offered.items() if exists]


def download(name: str, progress: Callable[[int], object]) -> Path:
    """Into the hub's own cache, which keeps the finished files of an interrupted download.

    `progress` gets the percentage of the weights, from the threads that fetch them.
    """

    class Bar(tqdm):  # type: ignore[misc]
        def __init__(self, *arguments: Any, **options: Any) -> None:
            super().__init__(*arguments, **options | {"disable": True})
            self.counts_bytes = options.get("unit") == "B"

        def update(self, n: float | None = 1) -> None:
            self.n += n or 0
            # The hub adds each file's size to the total as it starts on that file.
            if self.counts_bytes and (self.total or 0) > 20e6:
                progress(min(int(100 * self.n / self.total), 100))

    def fetch(*patterns: str) -> Path:
        try:
            found = huggingface_hub.snapshot_download(
                name,
                revision=REVISIONS.get(name),
                allow_patterns=["config.json", *patterns],
                ignore_patterns="*/*",
                tqdm_class=Bar,
            )
        # The hub's client raises its own errors, its HTTP library's and the system's.
        except Exception as error:
            raise DownloadError(f"Could not download {name}: {_cause(error)}") from error
        return Path(found)

    # The small files come first, so that a model of no use is refused before its gigabytes.
    folder = fetch("*.json", "*_vocabulary.txt", *(family.pieces for family in FAMILIES.values()))
    if any(folder.glob("*_vocabulary.*")):
        return fetch(*conversion.CONVERTED_FILES)
    conversion.family_of(folder, name)
    folder = fetch(weights.SAFE_FILES)
    return folder if any(folder.glob(weights.SAFE_FILES)) else fetch(weights.PICKLED_FILES)


def _cause(error: BaseException) -> str:
    for fault in (error, error.__cause__):
        if isinstance(fault, OSError) and fault.strerror:
            return f"{fault.strerror}."
        if (response := getattr(fault, "response", None)) is not None:
            return f"the hub answered {response.status_code} {response.reason_phrase}."
    return "the hub cannot be reached."
