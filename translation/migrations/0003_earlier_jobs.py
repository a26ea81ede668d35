"""Fills the new columns and tables for the jobs that are stored already."""

import re
from typing import Any

from django.db import migrations

REACH = 150


def fill(apps: Any, schema_editor: Any) -> None:
    Job, Share, Sentence, Correction = (
        apps.get_model("translation", name) for name in ("Job", "Share", "Sentence", "Correction")
    )
    series: dict[Any, Any] = {}
    for pk in list(Job.objects.order_by("created").values_list("pk", flat=True)):
        job = Job.objects.get(pk=pk)
        text = (job.owner_id, job.visitor, job.language, job.title, hash(job.text))
        job.series = series.setdefault(text, job.pk)
        job.save(update_fields=["series"])
        # Every other text went to the annotators. A share lets its owner withdraw it.
        if not job.confidential:
            about = {
                name: getattr(job, name) for name in ("owner_id", "visitor", "title", "series")
            }
            Share.objects.create(origin=f"job:{pk}", job=job, **about)
        flagged = []
        words: dict[tuple[str, str], list[str]] = {}
        for sentence in Sentence.objects.filter(job=job).defer("unit_data").iterator():
            if not sentence.edit and _has_a_problem(sentence):
                flagged.append(sentence.pk)
            for mark in () if job.confidential else sentence.marks_data:
                if mark["state"] == "chosen":
                    short = re.sub(r"[.\s]", "", mark["abbreviation"]).upper()[:100]
                    around = job.text[max(mark["start"] - REACH, 0) : mark["end"] + REACH]
                    words.setdefault((short, mark["expansion"]), re.findall(r"\w+", around.lower()))
        Sentence.objects.filter(pk__in=flagged).update(flagged=True)
        for (short, expansion), its in words.items():
            Correction.objects.create(job=job, key=short, expansion=expansion, words=" ".join(its))


def _has_a_problem(sentence: Any) -> bool:
    outcome = sentence.outcome_data or {"candidates": [], "choice": ""}
    method = sentence.picked or outcome["choice"]
    return any(c["problems"] for c in outcome["candidates"] if c["method"] == method)


class Migration(migrations.Migration):
    dependencies = [("translation", "0002_sharing_and_the_workbench")]

    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
