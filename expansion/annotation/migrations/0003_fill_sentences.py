from typing import Any

from django.db import migrations

from expansion.annotation import repeats
from expansion.core.sentences import split_sentences


def note_sentences(apps: Any, schema_editor: Any) -> None:
    texts, items, sentences = (
        apps.get_model("annotation", n) for n in ("Text", "Item", "Sentence")
    )
    texts.objects.update(created=None)
    for pk in list(texts.objects.values_list("pk", flat=True)):
        body = texts.objects.get(pk=pk).body
        rows = sentences.objects.bulk_create(
            sentences(
                text_id=pk, digest=repeats.digest(body[s.start : s.end]), start=s.start, end=s.end
            )
            for s in split_sentences(body)
        )
        own = list(items.objects.filter(text=pk))
        repeats.locate(own, body, rows)
        items.objects.bulk_update(own, ["sentence", "place"], batch_size=200)


def list_texts_without_mentions(apps: Any, schema_editor: Any) -> None:
    """Passages were learned from these too, so a curator must be able to withdraw them."""
    texts = apps.get_model("annotation", "Text")
    sightings = apps.get_model("expansion", "Sighting").objects
    unlisted = sightings.exclude(origin__in=texts.objects.values("origin"))
    origins = set(unlisted.values_list("origin", flat=True))
    texts.objects.bulk_create(texts(origin=origin, body="") for origin in sorted(origins))


class Migration(migrations.Migration):
    dependencies = [("annotation", "0002_sentences"), ("expansion", "0001_initial")]

    operations = [
        migrations.RunPython(list_texts_without_mentions, migrations.RunPython.noop),
        migrations.RunPython(note_sentences, migrations.RunPython.noop),
    ]
