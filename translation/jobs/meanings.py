"""Changing what an abbreviation means in a job, which translates only its sentences again."""

from bisect import bisect_right
from collections.abc import Collection, Sequence
from dataclasses import replace
from uuid import UUID

from django.db import transaction

from expansion.core.analysis import Analysis, Choice
from expansion.core.glossary import key
from icetea_site.base.tasks.base import Task, take_back
from translation.core.marks import revise
from translation.jobs import analyses, creating, editing, queueing, recalling, sharing
from translation.models import Job, Sentence, records
from translation.pipeline import translating

Origin = Sentence.Origin


def correct(job: Job, *made: Choice, undo: bool = False) -> None:
    """Apply choices for one abbreviation, or take them back."""
    short, analysis = key(made[0].abbreviation), analyses.of(job)
    with transaction.atomic():
        stored = Job.objects.select_for_update().only("choices_data").get(pk=job.pk)
        choices = revise(stored.choices, *made, undo=undo)
        job.choices_data = records.dump(list[Choice], choices)
        job.save(update_fields=["choices_data"])
        renew(job, analysis, short)
        recalling.remember(job, translating.choose(analysis, choices, job.options), {short})
        sharing.announce(job, analysis, made[0])


def renew(job: Job, analysis: Analysis, short: str) -> None:
    """Bring the sentences that have this abbreviation in line with the job's choices."""
    starts = [span.start for span in analysis.sentences]

    def position_of(offset: int) -> int:
        return bisect_right(starts, offset) - 1

    mentions = (reading.mention for reading in (*analysis.readings, *analysis.ordinary))
    positions = {position_of(m.start) for m in mentions if key(m.abbreviation) == short}
    chosen, recalled = recalling.apply(analysis, job.choices, job.recalled, job.options)
    segments = list(enumerate(translating.segments(chosen, job.language)))
    nearby = tuple(r for r in chosen.readings if position_of(r.mention.start) in positions)
    wanted = (segments[position] for position in sorted(positions))
    fresh = creating.sentences_of(job, replace(chosen, readings=nearby), recalled, wanted)
    _replace(job, {sentence.position: sentence for sentence in fresh}, short)


def _replace(job: Job, fresh: dict[int, Sentence], short: str) -> None:
    def said(sentence: Sentence) -> list[tuple[int, str, str, str]]:
        its = (m for m in sentence.marks_data if key(m["abbreviation"]) == short)
        return [(m["start"], m["expansion"], m["state"], m["term"]) for m in its]

    def differs(old: Sentence) -> bool:
        new = fresh[old.position]
        # The house style treats a first mention apart, and a meaning that recurs gets one wording.
        recurs = {*new.unit_data["repeated"]} - {*old.unit_data.get("repeated", ())}
        first = old.unit_data["first"] != new.unit_data["first"]
        return said(old) != said(new) or first or bool(recurs & its_offsets(new))

    def its_offsets(sentence: Sentence) -> set[int]:
        return {start - sentence.start for start, *_ in said(sentence)}

    rows = job.sentences.filter(position__in=fresh).defer("outcome_data")
    affected = list(filter(differs, rows))
    again = [sentence for sentence in affected if sentence.origin == Origin.ENGINE]
    # Parts first: a worker that is on one of them can then no longer store what it has.
    _run_again(job, list(dict.fromkeys(sentence.part_id for sentence in again)))
    worked_on = _locked_edits(job, {sentence.position for sentence in affected})
    for old in affected:
        new = fresh[old.position]
        changes = {"unit_data": new.unit_data, "marks_data": new.marks_data}
        if old.origin == Origin.ENGINE:
            changes |= {"translated": None, "failure": ""}
        # A pick stays unless its sentence now means something else.
        if [mark[1] for mark in said(old)] != [mark[1] for mark in said(new)]:
            changes["picked"] = ""
        if now := worked_on.get(old.position):
            now.unit_data, now.marks_data = new.unit_data, new.marks_data
            editing.note_changed_meanings(now, old.marks)
            changes |= {n: getattr(now, n) for n in ("outdated_data", "confirmed", "flagged")}
        Sentence.objects.filter(pk=old.pk).update(**changes)


def _locked_edits(job: Job, positions: Collection[int]) -> dict[int, Sentence]:
    """Those of the sentences whose wording is a person's."""
    rows = job.sentences.filter(position__in=positions).exclude(edit="", origin=Origin.ENGINE)
    return {sentence.position: sentence for sentence in rows.select_for_update()}


def _run_again(job: Job, parts: Sequence[UUID]) -> None:
    """A cancelled job stays cancelled. These parts wait with the others until it is resumed."""
    if job.status == Task.Status.CANCELLED:
        take_back(job.parts.filter(pk__in=parts), Task.Status.CANCELLED)
    else:
        queueing.run_again(job, parts)
