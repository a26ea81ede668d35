"""A file as a list of places that hold words, each of which can write itself."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from translation.core.languages import Language
from translation.documents import limits
from translation.documents.office.package import Package
from translation.documents.runs import Block, Parsed, Run, Target, Translated, count, words_of
from translation.documents.safe_xml import Element


@dataclass(frozen=True)
class Place:
    block: Block
    write: Callable[[Target | None, Language], None]


def attribute(element: Element, name: str) -> Place:
    def write(new: Target | None, language: Language) -> None:
        if new:
            element.set(name, words_of(new))

    return Place([Run(" ".join(element.get(name, "").split()))], write)


def untranslated(kinds: Mapping[str, int]) -> list[str]:
    return [f"Not translated: the text of {count(n, kind)}." for kind, n in kinds.items() if n]


def parsed(
    package: Package,
    places: Sequence[Place],
    comments: Sequence[Place],
    left: Sequence[str],
    finish: Callable[[Language], None],
) -> Parsed:
    """`finish` makes the changes to the file as a whole."""
    everything = [*places, *comments]
    limits.check(len(everything), limits.MAX_PIECES, "paragraphs and cells")

    def write(translated: Translated, language: Language) -> bytes:
        for place, new in zip(everything, translated, strict=True):
            place.write(new, language)
        finish(language)
        return package.to_bytes()

    blocks = [place.block for place in everything]
    return Parsed(blocks, write, left, range(len(places), len(everything)))
