"""Translating a text again: the new job starts with all the work done in the one before."""

from collections import defaultdict
from collections.abc import Sequence

from translation.jobs import editing, likeness
from translation.jobs.owners import Owner
from translation.models import Colleague, Job, Sentence


def join_series(job: Job, owner: Owner) -> None:
    """Make a new job a version of the text that it was edited from, or that it repeats."""
    earlier = job.previous
    if not (earlier and earlier.language == job.language) or not (
        earlier.text == job.text or likeness.are_versions(earlier.text, job.text)
    ):
        same = owner.jobs().filter(title=job.title, language=job.language, text=job.text)
        earlier = same.only("series").first()
    if earlier:
        job.series = earlier.series


def carry_colleagues(job: Job) -> None:
    """Only while the text is the one that they were shown, and is no more secret than it was."""
    previous = job.previous
    if previous and previous.text == job.text and job.confidential <= previous.confidential:
        Colleague.objects.bulk_create(
            Colleague(job=job, user_id=old.user_id, may_revise=old.may_revise)
            for old in previous.colleagues.all()
        )


def carry_terms(job: Job) -> None:
    """Only to a version of the same text, for the same client and in the same language."""
    previous = job.previous
    if previous and previous.terms:
        same = (previous.language, previous.options.client) == (job.language, job.options.client)
        if same and (previous.text == job.text or likeness.are_versions(previous.text, job.text)):
            job.terms = previous.terms


def carry_work(job: Job, sentences: Sequence[Sentence]) -> None:
    """The nth occurrence of a sentence gets the edit and the pick of its nth occurrence before."""
    previous = job.previous
    # A file's version has none of the work until it is read, and it may be cancelled before that.
    while previous and not previous.sentences.exists():
        previous = previous.previous
    if previous is None or previous.language != job.language:
        return
    earlier = defaultdict(list)
    for old in previous.sentences.defer("unit_data", "outcome_data").reverse():
        earlier[previous.text[old.start : old.end]].append(old)
    for new in sentences:
        if not (olds := earlier.get(job.text[new.start : new.end])):
            continue
        old = olds.pop()
        for name in ("edit", "confirmed", "displaced", "reviser", "outdated_data"):
            setattr(new, name, getattr(old, name))
        # A pick is among the candidates for one meaning, and says nothing of another's.
        if old.picked and [m.meaning for m in old.marks] == [m.meaning for m in new.marks]:
            new.picked, new.suggestion = old.picked, old.suggestion
        if new.edit:
            editing.note_changed_meanings(new, old.marks, new.start - old.start)
