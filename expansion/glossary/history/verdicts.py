"""What curators deleted or corrected, so that nothing automatic brings it back.

It is read from the history, so undoing a deletion also lifts the ban.
"""

from collections import defaultdict
from collections.abc import Collection, Sequence

from django.db.models import QuerySet
from more_itertools import chunked

from expansion.core.glossary import Expansion, key
from expansion.core.variants import matching
from expansion.models import Edit
from expansion.models.glossary import BATCH, lines

#: How the summary begins of a change that only takes back an earlier one. That is no verdict:
#: a corpus can be mined again after its first run was undone.
UNDID, WITHDREW = "Undid", "Withdrew"


def standing_edits() -> QuerySet[Edit]:
    edits = Edit.objects.filter(change__undone_by=None)
    for verb in (UNDID, WITHDREW):
        edits = edits.exclude(change__summary__startswith=verb)
    return edits


def ruled_out(expansions: Sequence[Expansion]) -> list[int | None]:
    """For each meaning that was deleted, reworded or moved to another abbreviation, its row's id.

    Ask only about meanings that the glossary lacks, since a curator may have added one again.
    """
    former = defaultdict(list)
    for batch in chunked({key(e.abbreviation) for e in expansions}, BATCH):
        for edit in standing_edits().filter(table="expansion", former_key__in=batch):
            old, new = edit.before, edit.after
            if not new or new["text"] != old["text"] or edit.key != edit.former_key:
                wording = Expansion("", old["text"], lines(old["aliases"]), id=edit.row)
                former[edit.former_key].append(wording)
    found = (next(matching(e, former[key(e.abbreviation)], near=True), None) for e in expansions)
    return [wording.id if wording else None for wording in found]


def removed_contexts(ids: Collection[int]) -> set[tuple[int, str]]:
    """The contexts of these expansions that were deleted or reworded, as (expansion, text)."""
    removed = set()
    for batch in chunked(ids, BATCH):
        edits = standing_edits().filter(table="context", expansion__in=batch, before__isnull=False)
        for old, new in edits.values_list("before", "after"):
            if old and (not new or new["text"] != old["text"]):
                removed.add((old["expansion_id"], old["text"]))
    return removed
