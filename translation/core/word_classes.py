"""Which words are verbs and adjectives, as `training.word_classes` counted them."""

import lzma
from functools import cache
from pathlib import Path

FOLDER = Path(__file__).parent.parent / "data" / "words"


def verb_share(word: str) -> float:
    """How often an English word is a verb: 1 for `says`, about half for `needs`, 0 for `table`."""
    return _english().get(word, 0.0)


def arabic_class(word: str) -> str:
    """ "noun", "adjective" or "either"; empty for a word that was never seen with the article."""
    return _arabic().get(word, "")


@cache
def arabic_verbs(gender: str) -> dict[str, str]:
    """Each verb of the other gender, with its form in this one ("m" or "f")."""
    pairs = [(word, feminine) for word, feminine in _rows("ar") if not feminine.isascii()]
    return dict(pairs) if gender == "f" else {feminine: word for word, feminine in pairs}


@cache
def _arabic() -> dict[str, str]:
    return {word: kind for word, kind in _rows("ar") if kind.isascii()}


@cache
def _english() -> dict[str, float]:
    return {word: int(tenths) / 10 for word, tenths in _rows("en")}


def _rows(code: str) -> list[list[str]]:
    text = lzma.decompress((FOLDER / f"{code}.tsv.xz").read_bytes()).decode()
    return [line.split("\t") for line in text.splitlines()]
