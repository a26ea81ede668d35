"""Loading the starter glossary, and a newer one, without touching a curator's work.

The ledger keeps a digest of each entry as it was written. An entry that still matches its digest
is the starter glossary's to replace or remove. Any other was edited or deleted by somebody.
"""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from django.db import transaction
from django.utils import timezone
from more_itertools import chunked

from expansion import models
from expansion.core.glossary import Entry, key
from expansion.glossary import store
from expansion.glossary.fields import SeededFields
from expansion.models.glossary import BATCH, STARTER

#: The ledger's one key that names no entry. It holds what `SeededFields` remembers.
_FIELDS = "fields"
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
    written, fields = ledger.written, SeededFields(ledger.written.pop(_FIELDS, {}))
    offered = {_identity(entry): entry for entry in entries}
    stored = _stored_digests([pk for pk, _ in written.values()])
    untouched = {name: pk for name, (pk, digest) in written.items() if stored.get(pk) == digest}
    gone = {pk: name for name, pk in untouched.items() if name not in offered}

    # A reworded entry keeps its row, and so whatever people have attached to that row.
    unseen = [name for name in offered if name not in written]
    for name, pk in zip(unseen, _rows(offered, unseen), strict=True) if gone else ():
        if pk is not None and pk in gone:
            written[name], untouched[name] = written.pop(gone.pop(pk)), pk
    for pks in chunked(gone, BATCH):
        _withdraw(pks, fields)
    for name in gone.values():
        del written[name]
    ours = {pk: offered[name] for name, pk in untouched.items() if name in offered}
    changed = {pk: entry for pk, entry in ours.items() if _digest(entry) != stored[pk]}
    for pks in chunked(changed, BATCH):
        _renew({pk: changed[pk] for pk in pks})

    unseen = [name for name in unseen if name not in written]
    rows = dict(zip(unseen, _rows(offered, unseen), strict=True))
    lacking = [offered[name] for name, pk in rows.items() if pk is None]
    # The ledger knows an entry only by its exact wording, so the history is asked as well.
    for batch in chunked(store.allowed(lacking), 5000):
        changed.update(zip(store.insert(batch, STARTER), batch, strict=True))
    written.update({_identity(entry): [pk, _digest(entry)] for pk, entry in changed.items()})
    _credit_terms(ours | changed)

    rows.update({name: pk for name, (pk, _) in written.items()})
    fields.renew({pk: e.expansion.glossaries for name, e in offered.items() if (pk := rows[name])})
    if fields.record:
        written[_FIELDS] = fields.record
    ledger.version = version
    ledger.save()


def _rows(offered: Mapping[str, Entry], names: Sequence[str]) -> list[int | None]:
    return store.stored_ids([offered[name].expansion for name in names])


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
            id__in=batch, status=models.Expansion.Status.UNREVIEWED, shared=True
        )
        for expansion in store.records(rows):
            digests[expansion.id] = _digest(Entry(expansion, tuple(contexts[expansion.id])))
    return digests


def _renew(entries: Mapping[int, Entry]) -> None:
    models.Term.objects.filter(expansion__in=entries, glossary=None).delete()
    models.Context.objects.filter(expansion__in=entries, source=STARTER).delete()
    for pk, entry in entries.items():
        models.Expansion.objects.filter(pk=pk).update(
            **store.columns(entry.expansion), modified=timezone.now()
        )
    store.attach(entries, STARTER)


def _credit_terms(entries: Mapping[int, Entry]) -> None:
    """A term is stored under its expansion's source, and may have another of its own."""
    credited = defaultdict(list)
    for pk, entry in entries.items():
        for language, term in entry.expansion.terms.items():
            if term.source not in ("", entry.expansion.source):
                credited[language, term.source].append(pk)
    for (language, source), pks in credited.items():
        for batch in chunked(pks, BATCH):
            shared = models.Term.objects.filter(expansion__in=batch, glossary=None)
            shared.filter(language=language).update(source=source)


def _withdraw(pks: Sequence[int], fields: SeededFields) -> None:
    """Delete these rows, except those that somebody gave a context, a glossary or its term."""
    taught = models.Context.objects.filter(expansion__in=pks).exclude(source=STARTER)
    unused = set(pks) - set(taught.values_list("expansion", flat=True))
    termed = models.Term.objects.filter(expansion__in=pks).exclude(glossary=None)
    unused -= set(termed.values_list("expansion", flat=True))
    fields.release(unused)
    rows = models.Expansion.objects.filter(pk__in=unused, glossaries=None)
    abbreviations = list(rows.values_list("abbreviation", flat=True))
    rows.delete()
    models.Abbreviation.objects.filter(pk__in=abbreviations, expansions=None).delete()
