"""The glossary in the database, read and written as the core's records."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from django.db import connection, transaction
from django.db.models import Count, Exists, F, Max, Model, OuterRef, Q, QuerySet
from more_itertools import chunked

from expansion import models
from expansion.core.glossary import Entry, Expansion, Term, key
from expansion.core.variants import matching, signature
from expansion.glossary import duplicates, history
from expansion.models.glossary import (
    BATCH,
    LONG_LENGTH,
    MINED,
    SHORT_LENGTH,
    STARTER,
    Membership,
    lines,
)

# The fields that a row and a record hold alike.
EXPANSION_FIELDS = (
    "text",
    "description",
    "domain",
    "source",
    "popularity",
    "times_defined",
    "times_used",
    "takes_the",
)
TERM_FIELDS = ("full", "short", "plural", "gender", "short_gender")


def _pick(row: Mapping[str, Any], fields: Iterable[str]) -> dict[str, Any]:
    return {name: row[name] for name in fields}


def term_of(row: Mapping[str, Any]) -> Term:
    return Term(
        **_pick(row, TERM_FIELDS),
        variants=lines(row["variants"]),
        forbidden=lines(row["forbidden"]),
        approved=row["status"] == models.Term.Status.APPROVED,
    )


def terms_for(rows: QuerySet[Any], owner: str, names: Sequence[str]) -> dict[Any, dict[str, Term]]:
    """By the column `owner`: the term of the first named glossary that has one, else the shared."""
    order = [*names, None]
    # Sifted here: asked for the terms of no glossary, SQLite would walk through all shared ones.
    found = (row for row in rows.annotate(of=F("glossary__name")).values() if row["of"] in order)
    terms: dict[Any, dict[str, Term]] = defaultdict(dict)
    for row in sorted(found, key=lambda row: -order.index(row["of"])):
        term, fallback = term_of(row), terms[row[owner]].get(row["language"])
        if fallback and not term.full:
            # This glossary only forbids some forms, so the next one's term serves if it is allowed.
            forbidden = (*term.forbidden, *fallback.forbidden)
            allowed = {fallback.full, fallback.short}.isdisjoint(forbidden)
            variants = tuple(v for v in fallback.variants if v not in forbidden)
            term = replace(fallback, forbidden=forbidden, variants=variants) if allowed else term
        terms[row[owner]][row["language"]] = term
    return terms


def records(rows: QuerySet[models.Expansion], names: Sequence[str] = ()) -> list[Expansion]:
    """These expansions with their terms, as a job that names these glossaries gets them."""
    terms = terms_for(models.Term.objects.filter(expansion__in=rows), "expansion_id", names)
    glossaries = defaultdict(set)
    memberships = Membership.objects.filter(expansion__in=rows)
    for pk, name in memberships.values_list("expansion", "glossary__name"):
        glossaries[pk].add(name)
    in_use = Q(contexts__waiting=False)
    stamped = rows.values(
        "id", "abbreviation__text", "aliases", "status", "modified", *EXPANSION_FIELDS
    ).annotate(
        count=Count("contexts", filter=in_use),
        latest=Max("contexts__modified", filter=in_use),
        confirmed=Count("contexts", filter=in_use & ~Q(contexts__source__in=(MINED, STARTER))),
    )
    return [
        Expansion(
            **_pick(row, EXPANSION_FIELDS),
            id=row["id"],
            abbreviation=row["abbreviation__text"],
            aliases=lines(row["aliases"]),
            times_confirmed=row["confirmed"],
            approved=row["status"] == models.Expansion.Status.APPROVED,
            terms=terms.get(row["id"], {}),
            glossaries=frozenset(glossaries.get(row["id"], ())),
            stamp=f"{row['abbreviation__text']} {row['modified']} {row['count']} {row['latest']}",
        )
        for row in stamped.order_by("id")
    ]


class DatabaseGlossary:
    """The shared glossary and the named ones. It keeps nothing, so an edit counts at once."""

    def __init__(self, names: Sequence[str] = ()) -> None:
        self.names = names

    def lookup(self, keys: Collection[str]) -> Mapping[str, Sequence[Expansion]]:
        found = defaultdict(list)
        for batch in chunked(keys, BATCH):
            for expansion in records(self.live().filter(abbreviation__key__in=batch), self.names):
                found[key(expansion.abbreviation)].append(expansion)
        return dict(found)

    def contexts(self, ids: Collection[int]) -> Mapping[int, Sequence[str]]:
        found = defaultdict(list)
        for batch in chunked(ids, BATCH):
            rows = models.Context.objects.filter(expansion__in=batch, waiting=False).order_by("id")
            for expansion, text in rows.values_list("expansion", "text"):
                found[expansion].append(text)
        return dict(found)

    def expansions(self) -> Iterator[Expansion]:
        for batch in chunked(self.live().values_list("id", flat=True), BATCH):
            yield from records(models.Expansion.objects.filter(id__in=batch), self.names)

    def live(self) -> QuerySet[models.Expansion]:
        offered = Q(shared=True)
        if self.names:
            theirs = Membership.objects.filter(glossary__name__in=self.names)
            offered |= Q(Exists(theirs.filter(expansion=OuterRef("pk"))))
        return models.Expansion.objects.filter(offered, status__in=models.Expansion.LIVE)


def stored_ids(
    expansions: Sequence[Expansion], near: bool = False, clean: Callable[[str], str] = str
) -> list[int | None]:
    """The row, of any status, that holds each meaning under its text or an alias.

    With `near`, another wording of the same thing counts too, as `same_meaning` judges it.
    If the wordings were cleaned, as an import's cells are, `clean` does the same to stored ones.
    """
    stored: dict[str, list[Expansion]] = defaultdict(list)
    exact: dict[tuple[str, str], int] = {}
    for batch in chunked({key(e.abbreviation) for e in expansions}, BATCH):
        rows = models.Expansion.objects.filter(abbreviation__key__in=batch).order_by("id")
        for pk, short, text, aliases in rows.values_list(
            "id", "abbreviation__text", "text", "aliases"
        ):
            stored[key(short)].append(Expansion(short, text, lines(aliases), id=pk))
            exact[clean(short), clean(text)] = pk

    def row_of(wanted: Expansion) -> int | None:
        found = (e.id for e in matching(wanted, stored[key(wanted.abbreviation)], near))
        return exact.get((wanted.abbreviation, wanted.text)) or next(found, None)

    return [row_of(expansion) for expansion in expansions]


def abbreviation_ids(spellings: Collection[str]) -> dict[str, int]:
    """The row of each spelling, made where it is missing."""
    models.Abbreviation.objects.bulk_create(
        (models.Abbreviation(text=text, key=key(text)) for text in sorted(spellings)),
        ignore_conflicts=True,
    )
    ids: dict[str, int] = {}
    for batch in chunked(spellings, BATCH):
        ids.update(models.Abbreviation.objects.filter(text__in=batch).values_list("text", "id"))
    return ids


def fits(expansion: Expansion) -> bool:
    """Whether the tables have room for a pair that was found in a text."""
    return len(expansion.abbreviation) <= SHORT_LENGTH and len(expansion.text) <= LONG_LENGTH


def allowed(entries: Sequence[Entry]) -> list[Entry]:
    """Of entries that the glossary lacks, those that no curator has deleted or corrected."""
    verdicts = history.ruled_out([entry.expansion for entry in entries])
    return [entry for entry, verdict in zip(entries, verdicts, strict=True) if verdict is None]


def columns(expansion: Expansion) -> dict[str, Any]:
    return {**_pick(vars(expansion), EXPANSION_FIELDS), "aliases": "\n".join(expansion.aliases)}


def term_columns(language: str, term: Term) -> dict[str, Any]:
    return {
        **_pick(vars(term), TERM_FIELDS),
        "language": language,
        "variants": "\n".join(term.variants),
        "forbidden": "\n".join(term.forbidden),
        "status": "approved" if term.approved else "unreviewed",
    }


def _insert_rows(model: type[Model], rows: Iterable[Mapping[str, Any]], **shared: Any) -> None:
    """`bulk_create` for plain values. Model instances would make the first start twice as long."""
    blank = model(**shared)
    fields = [field for field in model._meta.fields if not field.primary_key]
    defaults = {f.attname: f.get_db_prep_save(f.pre_save(blank, True), connection) for f in fields}
    table, *names = map(connection.ops.quote_name, (model._meta.db_table, *defaults))
    sql = f"INSERT INTO {table} ({', '.join(names)}) VALUES ({', '.join(['%s'] * len(names))})"
    if values := [tuple({**defaults, **row}.values()) for row in rows]:
        with connection.cursor() as cursor:
            cursor.executemany(sql, values)


@transaction.atomic
def insert(
    entries: Sequence[Entry],
    context_source: str,
    status: str = models.Expansion.Status.UNREVIEWED,
    author: str = "",
) -> list[int]:
    """Store entries that the glossary lacks, and return their ids."""
    expansions = [entry.expansion for entry in entries]
    owners = abbreviation_ids({e.abbreviation for e in expansions})
    rows = ({**columns(e), "abbreviation_id": owners[e.abbreviation]} for e in expansions)
    _insert_rows(models.Expansion, rows, status=status, author=author)
    stored = {}
    for batch in chunked(owners.values(), BATCH):
        siblings = models.Expansion.objects.filter(abbreviation__in=batch)
        for pk, owner, text in siblings.values_list("id", "abbreviation", "text"):
            stored[owner, text] = pk
    ids = [stored[owners[e.abbreviation], e.text] for e in expansions]
    attach(dict(zip(ids, entries, strict=True)), context_source)
    duplicates.suggest(set(map(key, owners)))
    return ids


def attach(entries: Mapping[int, Entry], context_source: str) -> None:
    """Store each entry's terms and contexts under the expansion with that id."""
    terms = (
        {**term_columns(language, term), "expansion_id": pk, "source": entry.expansion.source}
        for pk, entry in entries.items()
        for language, term in entry.expansion.terms.items()
    )
    _insert_rows(models.Term, terms)
    contexts = ({"expansion_id": pk, "text": t} for pk, e in entries.items() for t in e.contexts)
    _insert_rows(models.Context, contexts, source=context_source)


def add_mined(entries: Iterable[Entry]) -> int:
    """Add the expansions and contexts that the glossary lacks; returns how many expansions."""
    return sum(_add_mined_batch(batch) for batch in chunked(entries, BATCH))


@transaction.atomic
def _add_mined_batch(entries: Sequence[Entry]) -> int:
    entries = [entry for entry in entries if fits(entry.expansion)]
    ids = stored_ids([entry.expansion for entry in entries], near=True)
    known = set(filter(None, ids))
    stored = DatabaseGlossary().contexts(known)
    refused = models.Expansion.objects.filter(id__in=known, status__in=models.Expansion.REFUSED)
    closed = set(refused.values_list("id", flat=True))
    removed = history.removed_contexts(known)
    new: dict[tuple[str, str], Entry] = {}
    contexts: dict[tuple[int, str], None] = {}
    for pk, entry in zip(ids, entries, strict=True):
        if pk is None:
            new.setdefault(
                (key(entry.expansion.abbreviation), signature(entry.expansion.text)), entry
            )
        elif pk not in closed:
            had = set(stored.get(pk, ()))
            contexts.update({(pk, text): None for text in entry.contexts if text not in had})
    models.Context.objects.bulk_create(
        models.Context(expansion_id=pk, text=text, source=MINED)
        for pk, text in contexts
        if (pk, text) not in removed
    )
    return len(insert(allowed(list(new.values())), MINED))
