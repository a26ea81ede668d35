"""Changing what an abbreviation means in a job, which translates only its sentences again."""

from bisect import bisect_right
from collections.abc import Collection
from dataclasses import replace

from django.db import transaction

from expansion.core.analysis import Analysis, Choice
from expansion.core.glossary import key
from translation.core.marks import revise
from translation.jobs import analyses, creating, editing, queueing, recalling, sharing
from translation.models import Job, Sentence, records
from translation.pipeline import translating

Origin = Sentence.Origin
#: The sentences that are translated again when a meaning or a term in them changes.
RENEWED = (Origin.ENGINE, Origin.MEMORY)


def correct(job: Job, *made: Choice, undo: bool = False) -> None:
    """Apply choices for one abbreviation, or take them back."""
    short, analysis = key(made[0].abbreviation), analyses.of(job)
    with transaction.atomic():
        stored = Job.objects.select_for_update().only("choices_data").get(pk=job.pk)
        choices = revise(stored.choices, *made, undo=undo)
        job.choices_data = records.dump(list[Choice], choices)
        job.save(update_fields=["choices_data"])
        renew(job, analysis, {short})
        recalling.remember(job, translating.choose(analysis, choices, job.options), {short})
        sharing.announce(job, analysis, made[0])


def renew(
    job: Job, analysis: Analysis, shorts: Collection[str], former: Collection[int] = ()
) -> None:
    """Bring the sentences that have these keys in line with the job's choices and terms.

    `former` has the offsets of mentions that were there before.
    """
    starts = [span.start for span in analysis.sentences]

    def position_of(offset: int) -> int:
        return bisect_right(starts, offset) - 1

    chosen, recalled = creating.as_meant(job, analysis)
    mentions = (r.mention for r in (*analysis.readings, *analysis.ordinary, *chosen.readings))
    places = {m.start for m in (*mentions, *chosen.dismissed) if key(m.abbreviation) in shorts}
    positions = set(map(position_of, (*places, *former)))
    segments = list(enumerate(translating.segments(chosen, job.language)))
    nearby = tuple(r for r in chosen.readings if position_of(r.mention.start) in positions)
    wanted = (segments[position] for position in sorted(positions))
    fresh = creating.sentences_of(job, replace(chosen, readings=nearby), recalled, wanted)
    _replace(job, {sentence.position: sentence for sentence in fresh}, shorts)


def _replace(job: Job, fresh: dict[int, Sentence], shorts: Collection[str]) -> None:
    def said(sentence: Sentence) -> list[tuple[int, str, str, str]]:
        its = (m for m in sentence.marks_data if key(m["abbreviation"]) in shorts)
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
    again = [sentence for sentence in affected if sentence.origin in RENEWED]
    # Parts first: a worker that is on one of them can then no longer store what it has.
    queueing.resume(job, list(dict.fromkeys(sentence.part_id for sentence in again)))
    worked_on = _locked_edits(job, {sentence.position for sentence in affected})
    for old in affected:
        new = fresh[old.position]
        changes = {"unit_data": new.unit_data, "marks_data": new.marks_data}
        if old.origin in RENEWED:
            changes |= {"origin": Origin.ENGINE, "translated": None, "failure": ""}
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
    rows = job.sentences.filter(position__in=positions).exclude(edit="", origin__in=RENEWED)
    return {sentence.position: sentence for sentence in rows.select_for_update()}
