"""Tables whose columns are so close that a row, or part of it, reads as one line."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, pairwise

from translation.documents.pdf.lines import BULLET, NUMBER, Line, Word

#: A gap of this many times the font's size is wider than a space.
WIDE = 0.42
#: Edges this close, in points, line up.
TOLERANCE = 0.6
#: The gap before a row's first word.
_FIRST = float("inf")


@dataclass(frozen=True)
class _Start:
    """A word that may begin a cell."""

    word: Word
    #: The gap before it, in sizes of its font.
    gap: float
    #: Which of its would-be cell's left edge, middle and right edge, and where that lies.
    edges: tuple[tuple[str, float], ...]


def split_columns(lines: list[Line]) -> list[Line]:
    """Cuts lines where a word after a gap lines up with one in the rows above and below."""
    lines = _rejoined(lines)
    cuts: set[int] = set()
    #: For each edge of the row above, the words of the rows that have lined up on it so far.
    chains: dict[tuple[str, int], list[_Start]] = {}
    finished: list[list[_Start]] = []
    for row in _rows(lines):
        above, chains = chains, {}
        for start in _starts(row) if row else ():
            for kind, x in start.edges:
                near = ((kind, round(x / TOLERANCE) + step) for step in (0, -1, 1))
                chain = next((above.pop(key) for key in near if key in above), [])
                chain.append(start)
                chains[kind, round(x / TOLERANCE)] = chain
        finished += above.values()
    for chain in (*finished, *chains.values()):
        chain = [start for start in chain if start.gap != _FIRST]
        wide = sum(start.gap >= WIDE for start in chain)
        # In justified prose two words line up by chance, and seldom three.
        if (len(chain) > 2 and 2 * wide > len(chain)) or (len(chain) == 2 and _clear(chain)):
            cuts |= {id(start.word) for start in chain}
    return [piece for line in lines for piece in _cut(line, cuts)]


def _rejoined(lines: list[Line]) -> list[Line]:
    """In a narrow justified column, spaces can be as wide as the gaps between cells."""
    result: list[Line] = []
    for _, group in groupby(lines, lambda line: line.base):
        row = list(group)
        above, first, last = result[-1] if result else row[0], row[0], row[-1]
        words = [word for line in row for word in line.words]
        gaps = [word.left - before.right for before, word in pairwise(words) if word.spaced]
        if (
            gaps
            and max(gaps) - min(gaps) < TOLERANCE
            and 0 < above.base - first.base < 2 * first.face.size
            and abs(above.left - first.left) + abs(above.right - last.right) < 2 * TOLERANCE
        ):
            row = [Line(first.left, last.right, first.base, words)]
        result += row
    return result


def _clear(chain: list[_Start]) -> bool:
    return all(start.gap >= 1.5 * WIDE and not start.word.text.islower() for start in chain)


def _rows(lines: list[Line]) -> Iterator[list[Line]]:
    """The lines at each height, from the top, with an empty row where there is a wide gap."""
    rows: dict[int, list[Line]] = defaultdict(list)
    for line in lines:
        rows[round(line.base)].append(line)
    previous = 0
    for base in sorted(rows, reverse=True):
        if previous - base > 3 * rows[base][0].face.size:
            yield []
        yield sorted(rows[base], key=lambda line: line.left)
        previous = base


def _starts(row: list[Line]) -> Iterator[_Start]:
    words = [word for line in row for word in line.words]
    gaps = [
        # A typewriter font's space is as wide as a letter.
        (word.left - before.right) / word.face.size - 0.4 * word.face.fixed
        for before, word in pairwise(words)
    ]
    right = words[-1].right
    for n in reversed(range(1, len(words))):
        word, gap = words[n], gaps[n - 1]
        label = "".join(earlier.text for earlier in words[:n]) if n < 6 else ""
        if (word.spaced or gap >= WIDE) and not (
            BULLET.fullmatch(label) or NUMBER.fullmatch(label)
        ):
            edges = [("left", word.left)]
            if gap >= WIDE:
                edges.append(("middle", (word.left + right) / 2))
                # Justified prose ends at one edge too, so only figures count there.
                edges += [] if word.text[0].isalpha() else [("right", right)]
            yield _Start(word, gap, tuple(edges))
        if gap >= WIDE:
            right = words[n - 1].right
    # The next line of a wrapped cell can be alone in its row.
    yield _Start(words[0], _FIRST, (("left", words[0].left),))


def _cut(line: Line, cuts: set[int]) -> list[Line]:
    pieces: list[Line] = []
    for word in line.words:
        if not pieces or id(word) in cuts:
            pieces.append(Line(word.left, word.right, line.base))
        pieces[-1].words.append(word)
        pieces[-1].right = word.right
    return pieces
