"""A curator's verdicts on expansions. The caller records them in the history."""

from collections.abc import Collection, Sequence

from django.utils import timezone
from more_itertools import chunked, unique_everseen

from expansion.glossary.history import Recorder
from expansion.models import Context, Expansion, Term
from expansion.models.glossary import BATCH, lines

Status = Expansion.Status
#: Merged expansions get the first of these that any of them had.
_STRONGEST_FIRST = (Status.APPROVED, Status.UNREVIEWED)


def watch(recorder: Recorder, ids: Collection[int], contexts: bool = False) -> None:
    for batch in chunked(ids, BATCH):
        rows = Expansion.objects.filter(id__in=batch)
        recorder.watch(rows.values_list("abbreviation__key", flat=True), contexts)


def set_status(recorder: Recorder, ids: Collection[int], status: str) -> int:
    """Returns how many had another status."""
    watch(recorder, ids)
    return sum(
        Expansion.objects.filter(id__in=batch)
        .exclude(status=status)
        .update(status=status, modified=timezone.now())
        for batch in chunked(ids, BATCH)
    )


def best_first(expansions: Collection[Expansion]) -> list[Expansion]:
    """In the order in which they deserve to be the one that a merge keeps."""
    return sorted(
        expansions,
        key=lambda e: (
            e.status != Status.APPROVED,
            e.status not in Expansion.LIVE,
            -e.popularity,
            -e.times_met - e.times_defined,
            e.pk,
        ),
    )


def merge(recorder: Recorder, kept_id: int, ids: Collection[int]) -> int:
    """Fold expansions of one abbreviation into one of them. Returns how many were folded in."""
    watch(recorder, [kept_id], contexts=True)
    kept = Expansion.objects.filter(pk=kept_id).first()
    if kept is None:
        return 0
    siblings = Expansion.objects.filter(abbreviation__key=kept.abbreviation.key, id__in=ids)
    others = best_first(list(siblings.exclude(pk=kept_id)))
    for other in others:
        _absorb(kept, other)
        _move_terms(kept, other)
        kept.glossaries.add(*other.glossaries.all())
        Context.objects.filter(expansion=other).update(expansion=kept, modified=timezone.now())
        other.delete()
    kept.save()
    return len(others)


def _joined(wordings: Sequence[str], but: Collection[str]) -> str:
    return "\n".join(w for w in unique_everseen(lines("\n".join(wordings))) if w not in but)


def _absorb(kept: Expansion, other: Expansion) -> None:
    # As an alias, the wording leads imports, mining and definitions to the kept expansion.
    kept.aliases = _joined([kept.aliases, other.text, other.aliases], but=[kept.text])
    kept.description = kept.description or other.description
    kept.shared |= other.shared
    kept.domain = kept.domain or other.domain
    kept.takes_the = other.takes_the if kept.takes_the is None else kept.takes_the
    kept.popularity = max(kept.popularity, other.popularity)
    kept.times_defined += other.times_defined
    kept.times_used = max(kept.times_used, other.times_used)
    kept.status = next(
        (s for s in _STRONGEST_FIRST if s in (kept.status, other.status)), kept.status
    )


def _move_terms(kept: Expansion, other: Expansion) -> None:
    """Of two terms in one language and glossary, an approved one wins. The other is a variant."""
    held = {(term.language, term.glossary_id): term for term in kept.terms.all()}
    for term in other.terms.all():
        if rival := held.get((term.language, term.glossary_id)):
            better = term.status == Term.Status.APPROVED and rival.status != term.status
            term, loser = (term, rival) if better else (rival, term)
            term.forbidden = _joined([term.forbidden, loser.forbidden], but=[term.full])
            term.variants = _joined(
                [term.variants, loser.full, loser.variants], but=[term.full, *lines(term.forbidden)]
            )
            loser.delete()
        term.expansion = kept
        term.save()
