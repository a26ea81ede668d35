"""Examples for the sentence encoder: sentences in which a spelled-out expansion is masked."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from math import ceil, sqrt
from random import Random

from expansion.core.embeddings.encoder import MASK, WINDOW_WORDS
from expansion.core.glossary import UNCOMMON, Expansion

Words = tuple[str, ...]

#: The most examples of one expansion, and the most words in an expansion that is looked for.
MOST, LONGEST = 24, 8
FEWEST_WORDS = 7
_PADDED = {"\n": " ¶ ", ". ": " . ", "-": " ", "'s ": " 's ", **{c: f" {c} " for c in ',;:()"'}}


def words(text: str) -> list[str]:
    """Words and punctuation marks. Several times faster than a regular expression."""
    text = text.replace("\n", " \n") + " "
    for mark, padded in reversed(_PADDED.items()):
        text = text.replace(mark, padded)
    return text.split()


def phrase(expansion: Expansion) -> Words:
    return tuple(words(expansion.text.lower()))


def masked_sentences(
    texts: Iterable[str], expansions: Sequence[Expansion], random: Random
) -> dict[Words, list[str]]:
    """For each expansion, a sample of its uses that grows with the square root of their number."""
    wanted: dict[Words, set[str]] = defaultdict(set)
    for expansion in expansions:
        name = phrase(expansion)
        if 1 < len(name) <= LONGEST or (len(name) == 1 and expansion.popularity > UNCOMMON):
            wanted[name].add(expansion.abbreviation.lower())
    names = {phrase(e) for e in expansions if e.text.istitle()}
    names -= {phrase(e) for e in expansions if not e.text.istitle()}
    openings = {name[:2] for name in wanted}
    single = {name[0] for name in wanted if len(name) == 1}
    counts: Counter[Words] = Counter()
    samples: dict[Words, list[str]] = defaultdict(list)
    for text in texts:
        written, lower = words(text), words(text.lower())
        seen = set()
        for start, name in _uses(lower, openings, single, wanted):
            if name in seen or (name in names and written[start].islower()):
                continue
            seen.add(name)
            counts[name] += 1
            # Reservoir sampling: every use has the same chance, whichever file it is in.
            place = random.randrange(counts[name])
            sample = samples[name]
            if (len(sample) < MOST or place < MOST) and (
                sentence := _masked(lower, start, name, wanted[name])
            ):
                place = len(sample) if len(sample) < MOST else place
                sample[place : place + 1] = [sentence]
    return {
        name: random.sample(sample, min(len(sample), ceil(1.2 * sqrt(counts[name]))))
        for name, sample in samples.items()
        if sample
    }


def _uses(
    lower: list[str], openings: set[Words], single: set[str], wanted: dict[Words, set[str]]
) -> Iterator[tuple[int, Words]]:
    pairs = enumerate(zip(lower, lower[1:], strict=False))  # noqa: RUF007
    reached = 0
    for start in [n for n, pair in pairs if pair in openings or pair[0] in single]:
        if start >= reached:
            longest = tuple(lower[start : start + LONGEST])
            for size in range(len(longest), 0, -1):
                if longest[:size] in wanted:
                    reached = start + size
                    yield start, longest[:size]
                    break


def _masked(lower: list[str], start: int, name: Words, shorts: set[str]) -> str:
    """The sentence around a use, or nothing if it is too short or gives the answer away."""
    end = start + len(name)
    if lower[end : end + 1] == ["("] and shorts.intersection(lower[end + 1 : end + 2]):
        end += 3
    left = " ".join(["", *lower[max(start - WINDOW_WORDS, 0) : start], ""])
    right = " ".join(["", *lower[end : end + WINDOW_WORDS], ""])
    for stop in (" . ", " ¶ "):
        left, right = left.rpartition(stop)[2], right.partition(stop)[0]
    sentence = " ".join([*left.split(), MASK, *right.split()])
    return (
        sentence if sentence.count(" ") >= FEWEST_WORDS and " ".join(name) not in sentence else ""
    )
