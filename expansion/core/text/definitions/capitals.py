"""Where a text's capitals stand.

The text is first reduced to its shape, `Aaa AA9` for `The EU7`, because a pattern that starts with
one literal is found several times faster than one that starts with any capital.
"""

import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import cached_property
from string import ascii_lowercase, ascii_uppercase, digits

import numpy as np

_MOST_PLACES = 12
_SHAPES = bytes.maketrans(
    f"{ascii_uppercase}{ascii_lowercase}{digits}".encode(), b"A" * 26 + b"a" * 26 + b"9" * 10
)
_TWO_CAPITALS = re.compile(rb"A(?:(?:\.A)++\.|a{0,2}+[&9]?+A[Aa9]*+(?:-9++\b)?)")


class Capitals:
    def __init__(self, text: str) -> None:
        self._ascii = text.encode("ascii", "replace")
        self._shape = self._ascii.translate(_SHAPES)

    def clusters(self) -> Iterator[re.Match[bytes]]:
        """Each word from the first of two capitals that stand close, as in `MoU` or `U.N.`."""
        return _TWO_CAPITALS.finditer(self._shape)

    def initials_near(self, letters: str, position: int, reach: int) -> list[tuple[int, int]]:
        """The first and last offsets of capitalised words with these initials, nearest first."""
        initials, positions = self._initials
        index = bisect_left(positions, position - reach)
        end = bisect_left(positions, position + reach)
        places: list[tuple[int, int]] = []
        while len(places) < _MOST_PLACES and (index := initials.find(letters, index, end)) >= 0:
            places.append((positions[index], positions[index + len(letters) - 1]))
            index += 1
        return sorted(places, key=lambda place: abs(place[0] - position))

    @cached_property
    def _initials(self) -> tuple[str, list[int]]:
        shape = np.frombuffer(self._shape + b" ", np.uint8)
        positions = (shape == ord("A")).nonzero()[0]
        positions = positions[shape.take(positions + 1) == ord("a")]
        letters = np.frombuffer(self._ascii, np.uint8).take(positions)
        return letters.tobytes().decode(), positions.tolist()
