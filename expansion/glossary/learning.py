"""The learning module (section 2.3): what shared texts teach the glossary.

Everything learned carries its text's origin, and goes when the text is withdrawn.
"""

import hashlib
import logging
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django.db import transaction
from django.db.models import Count, F, Model, OuterRef, Subquery
from django.db.models.functions import Coalesce, Greatest
from django.utils import timezone
from more_itertools import unique_everseen

from expansion.core import glossary
from expansion.core.analysis import Analysis, Definition
from expansion.core.glossary import key
from expansion.core.mining.number import singular
from expansion.core.text.words import tokenize
from expansion.core.variants import signature
from expansion.glossary import expanding, history, review, store
from expansion.models import Abbreviation, Context, Edit, Expansion, Learning, Sighting, Unknown
from expansion.models.glossary import LEARNED, SHORT_LENGTH

logger = logging.getLogger(__name__)

DOCUMENTS_TO_GO_LIVE = 3
#: From one text: definitions, unknown abbreviations and known expansions, each.
MOST_FROM_A_TEXT = 500
MOST_CONTEXTS = 20
#: Characters on each side of a definition or a mention, and how many places one context joins.
REACH, PLACES = 250, 4

Status = Expansion.Status


@dataclass(frozen=True)
class _Text:
    analysis: Analysis
    origin: str
    digest: str

    def sighting(self, **values: Any) -> Sighting:
        return Sighting(origin=self.origin, digest=self.digest, **values)

    def around(self, offset: int) -> str:
        """The sentence at an offset, or the nearby part of a very long one."""
        sentences = self.analysis.sentences
        sentence = sentences[max(bisect_right(sentences, offset, key=lambda s: s.start) - 1, 0)]
        start, end = max(sentence.start, offset - REACH), min(sentence.end, offset + REACH)
        return " ".join(self.analysis.text[start:end].replace("\0", " ").split())


def learn(analysis: Analysis, origin: str, **kwargs: Any) -> None:
    """Receives `text_submitted`. Whatever goes wrong here, the job goes on."""
    words = " ".join(tokenize(analysis.text.casefold()))
    text = _Text(analysis, origin, hashlib.blake2b(words.encode(), digest_size=16).hexdigest())
    try:
        with transaction.atomic():
            if not Sighting.objects.filter(origin=origin).exists():
                _learn_definitions(text)
                _count_expansions(text)
                _count_unknown(text)
    except Exception as error:
        # The error's own message may quote the text.
        logger.error("Nothing was learned from %s: %s", origin, type(error).__name__)


def release(recorder: history.Recorder, ids: Collection[int] | None = None) -> None:
    """Let the proposals that enough separate documents define go live, as unreviewed."""
    proposed = Expansion.objects.filter(status=Status.PROPOSED)
    ready = (
        Sighting.objects.filter(
            defined=True, expansion__in=proposed if ids is None else proposed.filter(pk__in=ids)
        )
        .values("expansion")
        .annotate(documents=Count("digest", distinct=True))
        .filter(documents__gte=DOCUMENTS_TO_GO_LIVE)
    )
    review.set_status(recorder, [row["expansion"] for row in ready], Status.UNREVIEWED)


def _record(text: str, definition: Definition) -> glossary.Expansion:
    wording = " ".join(definition.expansion.split()).removesuffix("'s").removesuffix("’s")
    if text[definition.short.start : definition.short.end] == definition.abbreviation + "s":
        wording = singular(wording)
    return glossary.Expansion(definition.abbreviation, wording, source=LEARNED)


def _learn_definitions(text: _Text) -> None:
    # A definition that is only its long form is a guess from initials.
    stated = (d for d in text.analysis.definitions if d.whole != d.long)
    pairs = ((_record(text.analysis.text, d), d) for d in stated)
    distinct = unique_everseen(pairs, lambda p: (key(p[0].abbreviation), signature(p[0].text)))
    found = [pair for pair in distinct if store.fits(pair[0])][:MOST_FROM_A_TEXT]
    if not found:
        return
    stored = store.stored_ids([record for record, _ in found], near=True)
    new = [glossary.Entry(r) for (r, _), pk in zip(found, stored, strict=True) if pk is None]
    new = store.allowed(new)
    ids = store.insert(new, LEARNED, Status.PROPOSED)
    made = {entry.expansion: pk for entry, pk in zip(new, ids, strict=True)}
    definitions = {
        row: definition
        for (record, definition), pk in zip(found, stored, strict=True)
        if (row := pk or made.get(record))
    }
    open_rows = Expansion.objects.filter(pk__in=definitions).exclude(status__in=Expansion.REFUSED)
    statuses = dict(open_rows.values_list("id", "status"))
    automatic = Learning.get_solo().rule == Learning.Rule.DOCUMENTS

    Context.objects.bulk_create(
        Context(
            expansion_id=pk,
            text=passage,
            source=LEARNED,
            origin=text.origin,
            # A proposal's contexts are approved with it.
            waiting=not automatic and statuses[pk] != Status.PROPOSED,
        )
        for pk, passage in _new_contexts(text, {pk: definitions[pk] for pk in statuses}).items()
    )
    Sighting.objects.bulk_create(text.sighting(expansion_id=pk, defined=True) for pk in statuses)
    _count_documents(statuses)
    if automatic:
        with history.recording(None, "Went live after three separate documents") as recorder:
            release(recorder, statuses)


def _new_contexts(text: _Text, definitions: Mapping[int, Definition]) -> dict[int, str]:
    """For each, the sentence that defines it and the first few that use it."""
    uses = defaultdict(list)
    for reading in text.analysis.readings:
        if reading.expansion and reading.basis == "defined":
            uses[key(reading.mention.abbreviation)].append(reading.mention.start)
    # A second definition of one abbreviation would share those uses.
    senses = Counter(key(definition.abbreviation) for definition in text.analysis.definitions)
    held = defaultdict(list)
    earlier = Context.objects.filter(expansion__in=definitions, source=LEARNED)
    for pk, passage in earlier.values_list("expansion", "text"):
        held[pk].append(passage)
    contexts, removed = {}, history.removed_contexts(definitions)
    for pk, definition in definitions.items():
        short = key(definition.abbreviation)
        places = [definition.short.start, *(uses[short][:PLACES] if senses[short] == 1 else ())]
        passage = " ".join(unique_everseen(map(text.around, places)))
        if (
            len(held[pk]) < MOST_CONTEXTS
            and passage not in held[pk]
            and (pk, passage) not in removed
        ):
            contexts[pk] = passage
    return contexts


def _count_documents(ids: Iterable[int]) -> None:
    defining = Sighting.objects.filter(expansion=OuterRef("pk"), defined=True).values("expansion")
    documents = defining.annotate(n=Count("digest", distinct=True)).values("n")
    Expansion.objects.filter(pk__in=ids, source=LEARNED).update(
        times_defined=Coalesce(Subquery(documents), 0)
    )


def _add(model: type[Model], field: str, amounts: Mapping[int, int]) -> None:
    """With one query for each distinct amount."""
    ids = defaultdict(list)
    for pk, amount in amounts.items():
        ids[amount].append(pk)
    for amount, batch in ids.items():
        rows = model._default_manager.filter(pk__in=batch)
        rows.update(**{field: Greatest(F(field) + amount, 0)})


def _count_expansions(text: _Text) -> None:
    met = Counter(r.expansion.id for r in text.analysis.readings if r.expansion)
    counts = {pk: mentions for pk, mentions in met.most_common(MOST_FROM_A_TEXT) if pk}
    _add(Expansion, "times_met", counts)
    Sighting.objects.bulk_create(
        text.sighting(expansion_id=pk, mentions=mentions) for pk, mentions in counts.items()
    )


def _count_unknown(text: _Text) -> None:
    groups = defaultdict(list)
    for reading in text.analysis.readings:
        if reading.basis == "unknown" and len(reading.mention.abbreviation) <= SHORT_LENGTH:
            groups[key(reading.mention.abbreviation)].append(reading.mention)
    mentions = dict(sorted(groups.items(), key=lambda item: -len(item[1]))[:MOST_FROM_A_TEXT])
    now = timezone.now()
    Unknown.objects.bulk_create(
        (Unknown(key=k, text=m[0].abbreviation, last_met=now) for k, m in mentions.items()),
        ignore_conflicts=True,
    )
    rows = Unknown.objects.filter(key__in=mentions)
    rows.update(texts=F("texts") + 1, last_met=now)
    met = {pk: mentions[short] for pk, short in rows.values_list("id", "key")}
    _add(Unknown, "mentions", {pk: len(its) for pk, its in met.items()})
    Sighting.objects.bulk_create(
        text.sighting(unknown_id=pk, mentions=len(its), excerpt=text.around(its[0].start))
        for pk, its in met.items()
    )


@transaction.atomic
def forget(origin: str) -> None:
    """Remove a withdrawn text's passages, its counts, and the proposals that only it supported."""
    contexts, edits = Context.objects.filter(origin=origin), Edit.objects.filter(origin=origin)
    in_use = contexts.filter(waiting=False).exclude(expansion__status=Status.PROPOSED)
    if in_use.exists() or edits.exists():
        transaction.on_commit(expanding.drop_index)
    contexts.delete()
    history.erase(edits)
    sightings = list(Sighting.objects.filter(origin=origin))
    Sighting.objects.filter(origin=origin).delete()
    met = {s.expansion_id: -s.mentions for s in sightings if s.expansion_id and s.mentions}
    _add(Expansion, "times_met", met)
    unknown = {s.unknown_id: -s.mentions for s in sightings if s.unknown_id}
    _add(Unknown, "mentions", unknown)
    _add(Unknown, "texts", dict.fromkeys(unknown, -1))
    unmet = Unknown.objects.filter(pk__in=unknown, sightings=None)
    history.erase(Edit.objects.filter(table="unknown", row__in=unmet.values("pk")))
    unmet.delete()
    if defined := [s.expansion_id for s in sightings if s.expansion_id and s.defined]:
        _count_documents(defined)
        _drop_unsupported(defined)


def _drop_unsupported(ids: Sequence[int]) -> None:
    """Delete what no text defines any longer, unless a curator has made it the glossary's own."""
    supported = Sighting.objects.filter(expansion__in=ids, defined=True).values("expansion")
    kept = Expansion.objects.filter(pk__in=ids).exclude(
        source=LEARNED,
        status__in=(Status.PROPOSED, Status.UNREVIEWED),
        contexts__isnull=True,
        terms__isnull=True,
        glossaries__isnull=True,
    )
    # Those that a curator deleted live on in the history, and go from there too.
    elsewhere = Edit.objects.filter(table="expansion", row__in=ids, before__isnull=False)
    needed = {
        *supported.values_list("expansion", flat=True),
        *kept.values_list("id", flat=True),
        *(edit.row for edit in elsewhere if edit.before["source"] != LEARNED),
    }
    dropped = set(ids) - needed
    rows = Expansion.objects.filter(pk__in=dropped)
    abbreviations = list(rows.values_list("abbreviation", flat=True))
    rows.delete()
    Abbreviation.objects.filter(pk__in=abbreviations, expansions=None).delete()
    history.erase(Edit.objects.filter(expansion__in=dropped))
