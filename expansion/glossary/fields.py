"""The starter glossary's fields, as glossaries that a job can name and a curator can change."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from typing import TypedDict

from more_itertools import chunked

from expansion import models
from expansion.models.glossary import BATCH, Membership

DESCRIPTION = "This field's own meanings, from the starter glossary."


class Seeded(TypedDict):
    id: int
    #: Expansions that were offered to it. None is offered twice, so a curator's removal holds.
    offered: list[int]
    #: Those of them that no curator had put there first. Only these are ever taken out.
    added: list[int]


class SeededFields:
    def __init__(self, record: dict[str, Seeded]) -> None:
        """`record` is kept in the ledger, by each field's name in the starter glossary."""
        self.record = record

    def release(self, pks: Collection[int]) -> None:
        """Take these expansions out of the glossaries into which seeding put them."""
        for seeded in self.record.values():
            _take_out(seeded, set(pks))

    def renew(self, fields_of: Mapping[int, Collection[str]]) -> None:
        members: dict[str, set[int]] = defaultdict(set)
        for pk, names in fields_of.items():
            for name in names:
                members[name].add(pk)
        for name in sorted(members.keys() - self.record.keys()):
            # A curator's glossary of that name stays theirs alone.
            if not models.Glossary.objects.filter(name__iexact=name).exists():
                glossary = models.Glossary.objects.create(
                    name=name, description=DESCRIPTION, kind=models.Glossary.Kind.FIELD
                )
                self.record[name] = Seeded(id=glossary.pk, offered=[], added=[])
        for name, seeded in self.record.items():
            # By its id, because a curator may have renamed or deleted it.
            if models.Glossary.objects.filter(pk=seeded["id"]).exists():
                _take_out(seeded, set(seeded["added"]) - members[name])
                _put_in(seeded, members[name] - set(seeded["offered"]))


def _take_out(seeded: Seeded, pks: set[int]) -> None:
    removed: set[int] = set()
    for batch in chunked(pks.intersection(seeded["added"]), BATCH):
        rows = Membership.objects.filter(glossary=seeded["id"], expansion__in=batch)
        removed.update(rows.values_list("expansion", flat=True))
        rows.delete()
    seeded["added"] = sorted(set(seeded["added"]) - removed)
    seeded["offered"] = sorted(set(seeded["offered"]) - removed)


def _put_in(seeded: Seeded, pks: set[int]) -> None:
    for batch in chunked(sorted(pks), BATCH):
        # A client's own expansion would be offered to everyone who names the field.
        rows = models.Expansion.objects.filter(pk__in=batch, shared=True)
        new = list(rows.exclude(glossaries=seeded["id"]).values_list("id", flat=True))
        Membership.objects.bulk_create(
            Membership(glossary_id=seeded["id"], expansion_id=pk) for pk in new
        )
        seeded["added"] += new
        seeded["offered"] += batch
