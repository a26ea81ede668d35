"""Looking sentences up in the memories that somebody may use."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from django.db.models import Q, QuerySet
from more_itertools import chunked, unique_everseen
from rapidfuzz import fuzz, process

from expansion.models.glossary import BATCH
from translation.core import recurring
from translation.memory import index
from translation.models import Memory, Remembered

#: How alike two sentences must be, in per cent of their characters.
CLOSE = 75
MOST_MATCHES = 3
#: So many of the newest sentences are compared one by one. From half of that, they are indexed.
MOST_UNINDEXED = 1000


@dataclass(frozen=True)
class Match:
    percent: int
    entry: Remembered


class Shelf:
    """Somebody's own memories for one client, and those that a curator has made the client's."""

    def __init__(self, own: QuerySet[Memory], client: int | None, language: str) -> None:
        self._own = list(own.filter(client=client).values_list("pk", flat=True))
        shared = Memory.objects.filter(client=client, shared=True).exclude(client=None)
        self._others = list(shared.exclude(pk__in=self._own).values_list("pk", flat=True))
        self._language = language

    def __bool__(self) -> bool:
        return bool(self._own or self._others)

    def entries(self) -> QuerySet[Remembered]:
        mine = Q(memory__in=self._own) | Q(memory__in=self._others, confidential=False)
        return Remembered.objects.filter(mine, language=self._language)

    def _fetch(self, field: str, values: Collection[object]) -> list[Remembered]:
        """Own sentences first, and then the latest."""
        # Filtered here, or SQLite would read a whole memory in place of these few rows.
        found = (
            entry
            for batch in chunked(values if self else (), BATCH)
            for entry in Remembered.objects.filter(**{f"{field}__in": batch})
            if entry.language == self._language
            and (
                entry.memory_id in self._own
                or (entry.memory_id in self._others and not entry.confidential)
            )
        )
        return sorted(
            found, key=lambda e: (e.memory_id in self._own, e.modified, e.pk), reverse=True
        )

    def same(self, sources: Sequence[str]) -> list[list[Remembered]]:
        """For each source, its earlier translations, the most binding first."""
        digests, found = list(map(recurring.digest, sources)), defaultdict(list)
        for entry in self._fetch("digest", set(digests)):
            found[entry.digest].append(entry)
        return [found[digest] for digest in digests]

    def close(self, sources: Sequence[str]) -> list[list[Match]]:
        """For each source, the same sentences and the most alike, each translation once."""
        plain = [recurring.renumbered(source, source) for source in sources]
        candidates = self._candidates(plain)
        entries = {entry.pk: entry for entry in self._fetch("pk", set().union(*candidates))}
        found = []
        for source, ids, same in zip(plain, candidates, self.same(sources), strict=True):
            others = [entries[pk] for pk in sorted(ids, reverse=True) if pk in entries]
            near = [Match(min(int(fuzz.ratio(source, e.source)), 99), e) for e in others]
            near.sort(key=lambda match: -match.percent)
            matches = [*(Match(100, e) for e in same), *(m for m in near if m.percent >= CLOSE)]
            found.append([*unique_everseen(matches, lambda m: m.entry.target)][:MOST_MATCHES])
        return found

    def _candidates(self, sources: Sequence[str]) -> list[set[int]]:
        found: list[set[int]] = [set() for _ in sources]
        for memory in (*self._own, *self._others):
            indexed = index.snapshot(memory)
            rows = Remembered.objects.filter(memory=memory, created__gt=indexed.until)
            newest = dict(rows.order_by("-created").values_list("id", "source")[:MOST_UNINDEXED])
            if len(newest) > MOST_UNINDEXED // 2:
                index.catch_up_later(memory)
            for source, ids in zip(sources, found, strict=True):
                alike = process.extract(
                    source, newest, scorer=fuzz.ratio, score_cutoff=CLOSE, limit=index.MOST_FOUND
                )
                ids.update(indexed.candidates(source), (pk for _, _, pk in alike))
        return found
