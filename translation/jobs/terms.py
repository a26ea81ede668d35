"""A term that a translator sets for one job, and may propose for the client's glossary."""

from typing import Any

from django.db import transaction

from expansion.core.glossary import Expansion, key
from expansion.core.lettering import term_fault
from expansion.glossary import contributions
from expansion.models import PlainTerm
from translation.jobs import analyses, creating, meanings
from translation.models import Job
from translation.pipeline.admission import Refused

MOST_TERMS, LONGEST = 1000, 300


def set_term(job: Job, english: str, term: str, proposer: Any = None) -> None:
    """An empty term withdraws it. `proposer` is a user, perhaps anonymous. Raises `Refused`."""
    english, term = (" ".join(text.replace("\0", "").split()) for text in (english, term))
    if max(len(english), len(term)) > LONGEST:
        raise Refused(f"A term may have up to {LONGEST} characters.")
    if not job.sentences.exists():
        raise Refused("The file has not been read yet.")
    if job.confidential and proposer is not None:
        raise Refused("Nothing from a confidential text goes to the curators.")
    analysis = analyses.of(job)
    with transaction.atomic():
        stored = Job.objects.select_for_update().only("choices_data", "terms").get(pk=job.pk)
        job.choices_data, job.terms = stored.choices_data, stored.terms
        before, _ = creating.as_meant(job, analysis)
        # An abbreviation stands for its meaning, if the job gives it just one.
        named = [r for r in before.readings if r.mention.abbreviation == english and r.expansion]
        if len(wordings := {r.expansion.text for r in named if r.expansion}) == 1:
            [english] = wordings
        name = PlainTerm.key_of(english)
        job.terms = {old: its for old, its in job.terms.items() if PlainTerm.key_of(old) != name}
        job.terms |= {english: term} if term else {}
        after, _ = creating.as_meant(job, analysis)
        places = [
            (r.mention, r.expansion)
            for r in (*before.readings, *after.readings)
            if r.expansion and PlainTerm.key_of(r.expansion.text) == name
        ]
        if term and not places:
            raise Refused(f"The text does not have “{english}”.")
        if fault := term_fault(term, job.language, (english, *(m.text for m, _ in places))):
            raise Refused(fault)
        if len(job.terms) > MOST_TERMS:
            raise Refused(f"A job may have {MOST_TERMS:,} terms. Import more into a glossary.")
        job.save(update_fields=["terms"])
        shorts = {key(mention.abbreviation) for mention, _ in places}
        meanings.renew(job, analysis, shorts, [mention.start for mention, _ in places])
        if term and proposer is not None:
            short = max(expansion.abbreviation for _, expansion in places)
            _propose(job, Expansion(short, english), term, proposer)


def _propose(job: Job, expansion: Expansion, term: str, user: Any) -> None:
    try:
        contributions.propose_term(expansion, job.language, term, job.options.client, user)
    except ValueError as error:
        raise Refused(str(error)) from error
