"""Target language models: estimating one from text, finding it, and scoring with KenLM."""

import io
import lzma
import re
import shutil
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from pathlib import Path

import kenlm
from filelock import FileLock
from xopen import xopen

from icetea_site.base import text
from translation.core import kneser_ney
from translation.core.languages.base import tokens

_BUNDLED = Path(__file__).parent.parent / "data" / "lm"
_CODE = re.compile(r"[A-Za-z]{2,3}(?:[-_][A-Za-z0-9]{2,8})*")


class LanguageModel:
    def __init__(self, path: Path, name: str) -> None:
        config = kenlm.Config()
        config.show_progress = False
        config.arpa_complain = kenlm.ARPALoadComplain.NONE
        self.name = name
        self._model = kenlm.Model(str(path), config)

    def score(self, text: str) -> tuple[float, float]:
        """The log10 probability of a sentence, and the same for each token, its end included."""
        words = tokens(text)
        total: float = self._model.score(" ".join(words))
        return total, total / (len(words) + 1)


def own_path(language: str, home: Path) -> Path:
    """Where the user's model for a language is kept."""
    if not _CODE.fullmatch(language):
        raise ValueError(f"“{language}” is not a language code such as ar, fr or pt-BR.")
    return home / "lm" / f"{language}.arpa"


def available(language: str, home: Path) -> bool:
    """Whether `load` would find a model, without the cost of loading it."""
    return bool(_CODE.fullmatch(language)) and (
        own_path(language, home).exists() or (_BUNDLED / f"{language}.arpa.xz").exists()
    )


def load(language: str, home: Path) -> LanguageModel | None:
    """The user's model, else the bundled one. It stays loaded until its file changes."""
    if not available(language, home):
        return None
    path, name = own_path(language, home), f"own-{language}"
    if not path.exists():
        path, name = _unpack(_BUNDLED / f"{language}.arpa.xz", path.parent), f"bundled-{language}"
    return _open(path, name, path.stat().st_mtime_ns)


def read_text(paths: Iterable[Path]) -> Iterator[str]:
    """The lines of plain or compressed files. Raises ValueError with a message for users."""
    for path in paths:
        yield from io.StringIO(text.read_text(path), newline=None)


def estimate(lines: Iterable[str], path: Path, order: int, min_counts: Sequence[int]) -> None:
    """Write a model of the text as an ARPA file, compressed if the path ends in .xz."""
    sentences = (tokens(s) for line in lines for s in re.split(r"(?<=\w\w\w[.!?؟])\s+", line))
    # Two decimals of a logarithm are far finer than the estimate, and make the file much smaller.
    arpa = kneser_ney.estimate(sentences, order, min_counts, digits=2)
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f"partial-{path.name}")
    with xopen(partial, "wt", encoding="utf-8", newline="\n", threads=0) as file:
        file.writelines(f"{line}\n" for line in arpa)
    partial.replace(path)


@lru_cache(maxsize=4)
def _open(path: Path, name: str, _modified: int) -> LanguageModel:
    return LanguageModel(path, name)


def _unpack(packed: Path, folder: Path) -> Path:
    # The size in the name tells the copy of one release from that of the next.
    path = folder / f"bundled-{packed.stat().st_size}-{packed.stem}"
    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(folder / "unpack.lock"):
        if not path.exists():
            for outdated in folder.glob(f"bundled-*-{packed.stem}"):
                outdated.unlink()
            partial = path.with_suffix(".partial")
            with lzma.open(packed) as source, partial.open("wb") as target:
                shutil.copyfileobj(source, target)
            partial.replace(path)
    return path
