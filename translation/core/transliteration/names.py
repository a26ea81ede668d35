"""The language model of Arabic names, and the spelling of a word that it finds likeliest.

A token is one sound of a name with the English letters that it stands for, such as `SH:ش`. The
model thus knows both what Arabic names look like and that C before E is س.
"""

import lzma
import re
from collections.abc import Iterable, Iterator
from functools import cache
from heapq import nlargest
from pathlib import Path
from tempfile import TemporaryDirectory

import kenlm

from translation.core import kneser_ney
from translation.core.transliteration.tables import PHONETIC, Table

PATH = Path(__file__).parents[2] / "data" / "names" / "names.arpa.xz"
_BEAM = 12
_MIN_COUNTS = (1, 1, 2, 2, 3)

#: The names come from many languages, so two habits of English are not left to the model: U says
#: its name in an open first syllable, and E is too short to be written in a later, closed one.
_ENGLISH = (
    (re.compile("^U(?=[^AEIOU]?[AEIOU])"), "يو"),
    (
        re.compile(
            "(?:(?<=[AEIOU][^AEIOU])|(?<=[AEIOU][^AEIOU]{2}))E(?=[^AEIOUY](?:$|[^AEIOUYHLR]))"
        ),
        "",
    ),
)

Sound = tuple[str, str]


def pronounce(word: str, table: Table = PHONETIC) -> str:
    """The best of the spellings that the table allows for a word of the letters A to Z."""
    word = word.upper()
    ending_at: list[list[list[Sound]]] = [[[]], *([] for _ in word)]
    for start in range(len(word)):
        allowed = list(_sounds(word, start, table))
        settled = [(word[start], way) for rule, way in _ENGLISH if rule.match(word, start)]
        for begun in nlargest(_BEAM, ending_at[start], key=lambda s: _score(s, whole=False)):
            for latin, arabic in [sound for sound in allowed if sound in settled] or allowed:
                ending_at[start + len(latin)].append([*begun, (latin, arabic)])
    best = max(ending_at[-1], key=lambda sounds: _score(sounds, whole=True))
    return "".join(arabic for _, arabic in best)


def estimate(names: Iterable[tuple[str, str]], path: Path) -> int:
    """Write the model of names in English and Arabic, and say how many of them it could use.

    Only names that the table can spell count. That leaves out those whose vowels go unwritten,
    which is not how acronyms are borrowed.
    """
    aligned = (_align(latin.upper(), arabic, 0) for latin, arabic in names if len(latin) <= 20)
    sequences = [_tokens(sounds) for sounds in aligned if sounds]
    lines = kneser_ney.estimate(sequences, len(_MIN_COUNTS), _MIN_COUNTS, digits=2)
    path.write_bytes(lzma.compress("".join(f"{line}\n" for line in lines).encode()))
    return len(sequences)


def _sounds(word: str, start: int, table: Table) -> Iterator[Sound]:
    for latin in dict.fromkeys((word[start : start + 2], word[start])):
        opening = start == 0 and f"^{latin[0]}" in table
        yield from ((latin, way) for way in table.get(f"^{latin}" if opening else latin, ()))


def _align(word: str, arabic: str, start: int) -> list[Sound] | None:
    if start == len(word):
        return None if arabic else []
    for latin, way in _sounds(word, start, PHONETIC):
        if arabic.startswith(way):
            rest = _align(word, arabic[len(way) :], start + len(latin))
            if rest is not None:
                return [(latin, way), *rest]
    return None


def _tokens(sounds: list[Sound]) -> list[str]:
    return [f"{latin}:{arabic}" for latin, arabic in sounds]


def _score(sounds: list[Sound], *, whole: bool) -> float:
    return float(_model().score(" ".join(_tokens(sounds)), eos=whole))


@cache
def _model() -> kenlm.Model:
    config = kenlm.Config()
    config.show_progress = False
    config.arpa_complain = kenlm.ARPALoadComplain.NONE
    with TemporaryDirectory() as folder:
        unpacked = Path(folder, PATH.stem)
        unpacked.write_bytes(lzma.decompress(PATH.read_bytes()))
        return kenlm.Model(str(unpacked), config)
