"""How annotators and other programs add to the glossary. Each call is a change in the history.

`user` is a user or None. Bad input raises ValueError with a message for that user.
"""

from dataclasses import replace
from typing import Any

from django.core.exceptions import ValidationError

from expansion import models
from expansion.core.glossary import KNOWN_IN_FIELD, Entry, Expansion, key
from expansion.glossary import history, store

Status = models.Expansion.Status


def propose(
    record: Expansion, user: Any, *, source: str, context: str = ""
) -> tuple[models.Expansion, bool]:
    """File a proposal for a curator, with its terms as unreviewed. Says whether it is new.

    A meaning that the glossary holds under any status, rejected too, is returned untouched. So is
    the corrected form of a wording that a curator has corrected. A deleted one is refused.
    """
    terms = {code: replace(term, approved=False) for code, term in record.terms.items()}
    record = replace(record, terms=terms, source=source)
    return _add(Entry(record, (context,) if context.strip() else ()), user, Status.PROPOSED)


def propose_term(record: Expansion, language: str, full: str, glossary: str, user: Any) -> None:
    """For a curator to approve. An author's later proposal for the same words replaces this one."""
    about: dict[str, Any] = {
        "abbreviation": record.abbreviation,
        "text": record.text,
        "language": language,
    }
    _validate(models.TermProposal(**about, full=full))
    models.TermProposal.objects.update_or_create(
        **about,
        glossary=models.Glossary.objects.filter(name=glossary).first(),
        author=history.name_of(user),
        defaults={"full": full},
    )


def add_expansion(
    abbreviation: str, wording: str, user: Any, *, source: str
) -> tuple[models.Expansion, bool]:
    """The row for this meaning, whatever its status, made if need be. Says whether it is new."""
    record = Expansion(abbreviation, wording, source=source, popularity=KNOWN_IN_FIELD)
    return _add(Entry(record), user, Status.UNREVIEWED)


def withdraw_expansion(expansion: models.Expansion, user: Any) -> bool:
    """Delete an expansion that a call above made, unless anything else has come to rest on it."""
    with history.recording(user, f"{history.WITHDREW} an expansion") as recorder:
        recorder.watch([expansion.abbreviation.key])
        deleted, _ = models.Expansion.objects.filter(
            pk=expansion.pk,
            status__in=(Status.PROPOSED, Status.UNREVIEWED),
            contexts=None,
            terms=None,
            glossaries=None,
        ).delete()
    return bool(deleted)


def add_context(
    expansion: models.Expansion, text: str, user: Any, *, source: str, origin: str = ""
) -> models.Context:
    """It counts in the next ranking. `origin` names the user's text that it must go with."""
    context = models.Context(
        expansion=expansion, text=text, source=source, author=history.name_of(user), origin=origin
    )
    _validate(context)
    with history.recording(user, "Added a context") as recorder:
        recorder.watch([expansion.abbreviation.key])
        context.save()
    return context


def withdraw_context(context: models.Context, user: Any) -> None:
    with history.recording(user, f"{history.WITHDREW} a context") as recorder:
        rows = models.Context.objects.filter(pk=context.pk)
        recorder.watch_rows(rows)
        rows.delete()


def _add(entry: Entry, user: Any, status: str) -> tuple[models.Expansion, bool]:
    short, text = (
        " ".join(s.split()) for s in (entry.expansion.abbreviation, entry.expansion.text)
    )
    record = replace(entry.expansion, abbreviation=short, text=text)
    _validate(
        models.Abbreviation(text=short),
        models.Expansion(**store.columns(record)),
        *(models.Context(text=context) for context in entry.contexts),
        *(models.Term(**store.term_columns(code, term)) for code, term in record.terms.items()),
    )
    verb = "Proposed" if status == Status.PROPOSED else "Added"
    with history.recording(user, f"{verb} an expansion") as recorder:
        recorder.watch([key(short)])
        [pk] = store.stored_ids([record])
        if pk is None and status == Status.PROPOSED:
            [pk] = history.ruled_out([record])
            if pk and not models.Expansion.objects.filter(pk=pk).exists():
                raise ValueError(
                    "A curator has deleted this expansion, so only one can add it again."
                )
        new = pk is None
        if pk is None:
            entries = [replace(entry, expansion=record)]
            [pk] = store.insert(entries, record.source, status, history.name_of(user))
        return models.Expansion.objects.get(pk=pk), new


def _validate(*rows: Any) -> None:
    for row in rows:
        try:
            row.clean_fields(exclude=("abbreviation", "expansion", "glossary", "key"))
        except ValidationError as error:
            name, messages = next(iter(error.message_dict.items()))
            raise ValueError(f"{row._meta.get_field(name).verbose_name}: {messages[0]}") from error
        if any("\0" in value for value in vars(row).values() if isinstance(value, str)):
            raise ValueError("The text holds a null character.")
