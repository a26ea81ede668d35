"""Loading the starter glossary, and a newer one, without touching a curator's work.

The ledger keeps a digest of each entry as it was written. An entry that still matches its digest
is the starter glossary's to replace or remove. Any other was edited or deleted by somebody.
"""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Sequence

from django.db import transaction
from django.utils import timezone
from more_itertools import chunked

from expansion import models
from expansion.core.glossary import Entry, key
from expansion.glossary import store
from expansion.models.glossary import BATCH, STARTER

_DIGESTED = (
    "full",
    "short",
    "plural",
    "gender",
    "short_gender",
    "variants",
    "forbidden",
    "approved",
)


def loaded_version() -> str | None:
    return models.StarterLedger.objects.values_list("version", flat=True).first()


@transaction.atomic
def load(entries: Iterable[Entry], version: str) -> None:
    ledger = models.StarterLedger.objects.first() or models.StarterLedger()
    offered = {_identity(entry): entry for entry in entries}
    stored = _stored_digests([pk for pk, _ in ledger.written.values()])
    for identity, (pk, digest) in list(ledger.written.items()):
        entry = offered.pop(identity, None)
        if stored.get(pk) != digest:
            continue
        if entry is None:
            _withdraw(pk)
            del ledger.written[identity]
        elif _digest(entry) != digest:
            _renew(pk, entry)
            ledger.written[identity] = [pk, _digest(entry)]

    ids = store.stored_ids([entry.expansion for entry in offered.values()])
    lacking = [entry for entry, pk in zip(offered.values(), ids, strict=True) if pk is None]
    # The ledger knows an entry only by its exact wording, so the history is asked as well.
    for batch in chunked(store.allowed(lacking), 5000):
        inserted = store.insert(batch, STARTER)
        for entry, pk in zip(batch, inserted, strict=True):
            ledger.written[_identity(entry)] = [pk, _digest(entry)]
    ledger.version = version
    ledger.save()


def _hash(text: str) -> str:
    return hashlib.blake2b(text.encode(), digest_size=8).hexdigest()


def _identity(entry: Entry) -> str:
    return _hash(f"{key(entry.expansion.abbreviation)}\t{entry.expansion.text}")


def _digest(entry: Entry) -> str:
    """Ledgers in use hold these digests, so what goes into one must never change."""
    expansion = entry.expansion
    terms = [
        (language, *(getattr(t, name) for name in _DIGESTED))
        for language, t in sorted(expansion.terms.items())
    ]
    fields = (expansion.text, expansion.aliases, expansion.description, expansion.domain)
    counts = (expansion.popularity, expansion.times_defined, expansion.times_used)
    return _hash(ascii((fields, counts, expansion.takes_the, terms, entry.contexts)))


def _stored_digests(ids: Sequence[int]) -> dict[int | None, str]:
    digests = {}
    for batch in chunked(ids, BATCH):
        contexts: dict[int | None, list[str]] = defaultdict(list)
        ours = models.Context.objects.filter(expansion__in=batch, source=STARTER).order_by("id")
        for pk, text in ours.values_list("expansion", "text"):
            contexts[pk].append(text)
        rows = models.Expansion.objects.filter(
            id__in=batch, status=models.Expansion.Status.UNREVIEWED
        )
        for expansion in store.records(rows):
            digests[expansion.id] = _digest(Entry(expansion, tuple(contexts[expansion.id])))
    return digests


def _renew(pk: int, entry: Entry) -> None:
    models.Term.objects.filter(expansion=pk).delete()
    models.Context.objects.filter(expansion=pk, source=STARTER).delete()
    models.Expansion.objects.filter(pk=pk).update(
        **store.columns(entry.expansion), modified=timezone.now()
    )
    store.attach({pk: entry}, STARTER)


def _withdraw(pk: int) -> None:
    if not models.Context.objects.filter(expansion=pk).exclude(source=STARTER).exists():
        row = models.Expansion.objects.filter(pk=pk, glossaries=None)
        abbreviations = list(row.values_list("abbreviation", flat=True))
        row.delete()
        models.Abbreviation.objects.filter(pk__in=abbreviations, expansions=None).delete()
