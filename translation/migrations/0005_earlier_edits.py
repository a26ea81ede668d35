"""Puts the edits of stored jobs into their owners' memories."""

from typing import Any

from django.db import migrations

from translation.core import recurring


def fill(apps: Any, schema_editor: Any) -> None:
    Job, Memory, Remembered = (
        apps.get_model("translation", name) for name in ("Job", "Memory", "Remembered")
    )
    clients = dict(apps.get_model("expansion", "Glossary").objects.values_list("name", "id"))
    edited = Job.objects.filter(sentences__edit__gt="", glossary__in=["", *clients])
    for pk in set(edited.values_list("pk", flat=True)):
        job = Job.objects.get(pk=pk)
        memory, _ = Memory.objects.get_or_create(
            owner_id=job.owner_id, visitor=job.visitor, client_id=clients.get(job.glossary)
        )
        for sentence in job.sentences.exclude(edit=""):
            source, meanings = job.text[sentence.start : sentence.end], dict[str, list[str]]()
            for mark in (mark for mark in sentence.marks_data if mark["expansion"]):
                short = "".join(mark["abbreviation"].replace(".", "").split()).upper()
                meanings.setdefault(short, []).append(mark["expansion"])
            Remembered.objects.create(
                memory=memory,
                sentence=sentence,
                language=job.language,
                source=recurring.renumbered(source, source),
                target=recurring.renumbered(sentence.edit, source),
                digest=recurring.digest(source),
                meanings=meanings,
                confidential=job.confidential,
                modified=job.created,
            )


class Migration(migrations.Migration):
    dependencies = [("translation", "0004_memory")]

    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
