"""Recognising a sentence that several texts have, so that annotators are asked about it once."""

import hashlib
import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from itertools import islice

from expansion.annotation.models import Item, Sentence, Text
from expansion.core.analysis import Span
from expansion.core.sentences import split_sentences
from expansion.models import Context

_VISIBLE = re.compile(r"\S")


def digest(text: str) -> str:
    """Equal for texts that differ only in spaces and line breaks."""
    words = " ".join(text.split()).encode(errors="replace")
    return hashlib.blake2b(words, digest_size=16).hexdigest()


def sentences(body: str, spans: Iterable[Span]) -> list[Sentence]:
    """Not yet saved."""
    return [Sentence(digest=digest(body[s.start : s.end]), start=s.start, end=s.end) for s in spans]


def locate(items: Iterable[Item], body: str, rows: Sequence[Sentence]) -> None:
    """Note on each item which of the text's sentences it is in, and where."""
    for item in items:
        if after := bisect_right(rows, item.start, key=lambda row: row.start):
            row = rows[after - 1]
            item.sentence, item.place = row.digest, _visible(body[row.start : item.start])


def _visible(text: str) -> int:
    return sum(map(len, text.split()))


def move(item: Item, old_body: str, to: Sentence, new_body: str) -> None:
    """Point an item at the same mention in another text's copy of its sentence."""
    length = _visible(old_body[item.start : item.end])
    found = list(islice(_VISIBLE.finditer(new_body, to.start), item.place, item.place + length))
    item.text_id, item.start, item.end = to.text_id, found[0].start(), found[-1].end()


def item_heirs(origins: Collection[str]) -> dict[int, Sentence]:
    """By item: the copy of its sentence where it can stay when these texts are withdrawn."""
    leaving = Item.objects.filter(text__origin__in=origins)
    digests = leaving.values("sentence")
    copies = defaultdict(list)
    elsewhere = Sentence.objects.filter(digest__in=digests).exclude(text__origin__in=origins)
    for copy in elsewhere.order_by("-text", "start"):
        copies[copy.digest].append(copy)
    # A copy that has answers or a correction of its own keeps those.
    taken = defaultdict(list)
    others = Item.objects.filter(sentence__in=digests).exclude(text__origin__in=origins)
    for other in others.exclude(votes=0, state=Item.State.OPEN, correction=""):
        taken[other.text_id, other.sentence, other.place].append(other.start)
    heirs = {}
    for item in leaving.order_by("-curator", "-votes", "id"):
        for copy in copies[item.sentence]:
            starts = taken[copy.text_id, item.sentence, item.place]
            if not any(copy.start <= start < copy.end for start in starts):
                heirs[item.pk] = copy
                starts.append(copy.start)
                break
    return heirs


def context_heir(context: Context, origins: Collection[str]) -> str | None:
    """The origin of another text that has every sentence of this context."""
    texts = Text.objects.exclude(origin__in=origins)
    rows = sentences(context.text, split_sentences(context.text))
    holders = Sentence.objects.filter(digest__in={row.digest for row in rows}, text__in=texts)
    held = defaultdict(set)
    for origin, found in holders.order_by("-text").values_list("text__origin", "digest"):
        held[origin].add(found)
    return next((o for o, found in held.items() if all(r.digest in found for r in rows)), None)
