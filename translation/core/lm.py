"""Target language models: estimating one from text, finding it, and scoring with KenLM."""

import io
import lzma
import re
import shutil
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory

import kenlm
from xopen import xopen

from icetea_site.base import text
from translation.core import kneser_ney
from translation.core.languages.base import tokens

_BUNDLED = Path(__file__).parent.parent / "data" / "lm"
_CODE = re.compile(r"[A-Za-z]{2,3}(?:[-_][A-Za-z0-9]{2,8})*")


def open_model(path: Path) -> kenlm.Model:
    """Reads an ARPA file without printing anything."""
    config = kenlm.Config()
    config.show_progress = False
    config.arpa_complain = kenlm.ARPALoadComplain.NONE
    return kenlm.Model(str(path), config)


class LanguageModel:
    def __init__(self, path: Path, name: str) -> None:
        self.name = name
        self._model = open_model(path)

    def score(self, text: str) -> tuple[float, float]:
        """The log10 probability of a sentence, and the same for each token, its end included."""
        words = tokens(text)
        total: float = self._model.score(" ".join(words))
        return total, total / (len(words) + 1)

    def each(self, text: str) -> list[float]:
        """The log10 probability of each token, and of the end."""
        return [score for score, _, _ in self._model.full_scores(" ".join(tokens(text)))]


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
    path = own_path(language, home)
    if not path.exists():
        return bundled(language)
    return _open(path, f"own-{language}", path.stat().st_mtime_ns)


@cache
def bundled(language: str) -> LanguageModel:
    # KenLM reads only plain files.
    with TemporaryDirectory() as folder:
        path = Path(folder, f"{language}.arpa")
        with lzma.open(_BUNDLED / f"{path.name}.xz") as source, path.open("wb") as target:
            shutil.copyfileobj(source, target)
        return LanguageModel(path, f"bundled-{language}")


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
