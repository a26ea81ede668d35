"""The part of a text that stands around a mention."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from django.db.models import F, QuerySet, Value
from django.db.models.functions import Greatest, Substr

from expansion.annotation.models import Gone, Item
from expansion.core.analysis import Span
from expansion.core.sentences import split_sentences

#: Characters on each side of the mention: as a rule, and when an annotator asks for more.
NEAR, FAR = 400, 10_000
#: A sentence of fewer words says too little alone, so its neighbours join it as a context.
FEWEST_WORDS = 6

DELETED = "That text has been withdrawn or deleted meanwhile."


@dataclass(frozen=True)
class Passage:
    origin: str
    text: str
    #: Where it starts in the whole text.
    offset: int
    #: Within the passage.
    mention: Span
    cut_after: bool

    def sentence(self, neighbours: int = 0) -> Span:
        spans = split_sentences(self.text)
        own = [
            number
            for number, span in enumerate(spans)
            if span.start < self.mention.end and self.mention.start < span.end
        ]
        if not own:
            return self.mention
        run = spans[max(own[0] - neighbours, 0) : own[-1] + neighbours + 1]
        return Span(min(run[0].start, self.mention.start), max(run[-1].end, self.mention.end))

    def words(self, span: Span) -> list[str]:
        return self.text[span.start : span.end].split()

    def context(self) -> str:
        """What the index is to hold for this mention."""
        words = self.words(self.sentence())
        return " ".join(words if len(words) >= FEWEST_WORDS else self.words(self.sentence(1)))


def with_passages(items: QuerySet[Item], reach: int = NEAR) -> Iterator[tuple[Item, Passage]]:
    """The database cuts them out, since a text can be a whole book."""
    rows = items.annotate(
        origin=F("text__origin"),
        offset=Greatest(F("start") - reach, Value(0), output_field=Item._meta.get_field("start")),
        excerpt=Substr("text__body", F("offset") + 1, F("end") + reach - F("offset")),
    )
    for row in rows.iterator(chunk_size=200):
        text, start, end = row.excerpt, row.start - row.offset, row.end - row.offset
        cut_after = len(text) - end == reach
        if cut_after and (last := re.compile(r"\s\S*\Z").search(text, end)):
            text = text[: last.start()]
        first = re.search(r"\s+", text[:start]) if row.offset else None
        skip = first.end() if first else 0
        mention = Span(start - skip, end - skip)
        yield row, Passage(row.origin, text[skip:], row.offset + skip, mention, cut_after)


def around(item: Item, reach: int = NEAR) -> Passage:
    found = list(with_passages(Item.objects.filter(pk=item.pk), reach))
    if not found:
        raise Gone(DELETED)
    return found[0][1]
