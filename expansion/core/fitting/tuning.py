"""The cases that the default ranker's weights are fitted on. No test set is among them."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from random import Random

from expansion.core.corpus import Document
from expansion.core.evaluation.cases import Case, first_use
from expansion.core.glossary import Entry, Expansion, key
from expansion.core.sentences import split_sentences

_WORD = re.compile(r"[^\W_]+")
#: The words of the longest expansion that is looked for.
_LONGEST = 7


@dataclass(frozen=True)
class Use:
    """A sentence that has an expansion's words."""

    article: str
    sentence: str
    start: int
    end: int
    expansion: Expansion


def uses(articles: Iterable[Document], entries: Iterable[Entry]) -> list[Use]:
    """The first use of each expansion in each article."""
    phrases = defaultdict(list)
    for entry in entries:
        words = tuple(_WORD.findall(entry.expansion.text.lower()))
        if len(words) > 1:
            phrases[words].append(entry.expansion)
    openings = {words[:2] for words in phrases}
    found = []
    for article in articles:
        seen = set()
        for span in split_sentences(article.text):
            sentence = article.text[span.start : span.end]
            matches = list(_WORD.finditer(sentence))
            words = tuple(match[0].lower() for match in matches)
            reached = 0
            for first in range(len(words)):
                if first < reached or words[first : first + 2] not in openings:
                    continue
                ends = range(min(first + _LONGEST, len(words)), first + 1, -1)
                reached = next((end for end in ends if words[first:end] in phrases), 0)
                phrase = words[first:reached]
                if phrase and phrase not in seen and 8 <= len(words) <= 70:
                    seen.add(phrase)
                    place = matches[first].start(), matches[reached - 1].end()
                    found += [Use(article.text, sentence, *place, e) for e in phrases[phrase]]
    return found


def shortened(found: Iterable[Use]) -> Iterator[Case]:
    """Each use with its words abbreviated, among the rivals that other articles use as well."""
    grouped = defaultdict(list)
    for use in found:
        short = use.expansion.abbreviation
        initials = "".join(w[0] for w in _WORD.findall(use.expansion.text) if len(w) > 3)
        if initials.upper() == short and first_use(short, use.sentence) is None:
            grouped[short].append(use)
    for short, group in grouped.items():
        counts = Counter(use.expansion.text for use in group)
        rivals = tuple(sorted(text for text, _ in counts.most_common(4)))
        for use in group:
            if len(rivals) > 1 and use.expansion.text in rivals:
                text = use.sentence[: use.start] + short + use.sentence[use.end :]
                yield Case(text, use.start, short, use.expansion.text, rivals)


def natural(found: Iterable[Use], random: Random) -> Iterator[Case]:
    """Abbreviations as writers leave them, labelled by the one expansion that the article has."""
    grouped = defaultdict(list)
    for use in found:
        grouped[use.article, key(use.expansion.abbreviation)].append(use.expansion)
    for (article, _), (expansion, *others) in grouped.items():
        short = expansion.abbreviation
        if others or not short.isupper() or first_use(short, article) is None:
            continue
        unit = random.choice([r"(?<=[a-z][.!?]) (?=[A-Z])|\n"] * 2 + [r"\n"])
        passages = [
            Case(passage, start, short, expansion.text)
            for passage in re.split(unit, article)
            if (start := first_use(short, passage)) is not None
            and expansion.text.lower() not in passage.lower()
            and len(passage.split()) > 5
        ]
        yield from random.sample(passages, min(2, len(passages)))


def balanced(cases: Iterable[Case], each: int, total: int, random: Random) -> list[Case]:
    """A sample with at most `each` cases of one expansion."""
    shuffled = list(cases)
    random.shuffle(shuffled)
    counts: Counter[str] = Counter()
    kept = []
    for case in shuffled:
        counts[case.expansion] += 1
        if counts[case.expansion] <= each:
            kept.append(case)
    return kept[:total]


def trimmed(case: Case, reach: int = 250) -> Case:
    start = max(case.start - reach, 0)
    return replace(case, text=case.text[start : case.start + reach], start=case.start - start)


def corrections(cases: Sequence[Case], random: Random) -> Iterator[tuple[Case, list[Case]]]:
    """Cases, each with up to five others of its abbreviation that stand in for corrections."""
    grouped = defaultdict(list)
    for case in cases:
        grouped[case.abbreviation].append(case)
    for group in grouped.values():
        if len(group) > 2:
            for _ in range(min(len(group) // 2, 6)):
                case, *others = random.sample(group, min(len(group), random.randint(2, 6)))
                yield case, [other for other in others if other.text != case.text]
