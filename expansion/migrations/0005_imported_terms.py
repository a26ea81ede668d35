"""Gives each client the terms that were imported for it, while all glossaries shared one.

The history says which import wrote a term, and for which glossary. The shared term stays as it is.
"""

from collections import defaultdict
from typing import Any

from django.db import migrations

PARTS = ("full", "short", "plural", "gender", "short_gender", "variants", "forbidden", "status")


def fill(apps: Any, schema_editor: Any) -> None:
    Edit, Expansion, Term = (apps.get_model("expansion", n) for n in ("Edit", "Expansion", "Term"))
    members = set(Expansion.glossaries.through.objects.values_list("expansion_id", "glossary_id"))
    imported = Edit.objects.filter(change__summary__startswith="Imported", change__undone_by=None)
    clients = defaultdict(list)
    for edit in imported.filter(table="expansion_glossaries").iterator():
        if edit.after and (edit.expansion, edit.after["glossary_id"]) in members:
            clients[edit.change_id, edit.expansion].append(edit.after["glossary_id"])
    for edit in list(imported.filter(table="term").order_by("id")):
        for glossary in clients.get((edit.change_id, edit.expansion), ()) if edit.after else ():
            place = {"expansion_id": edit.expansion, "language": edit.after["language"]}
            old, new = edit.before or {}, edit.after
            # What a curator has changed or deleted in the admin since then stays so.
            later = Edit.objects.filter(table="term", row=edit.row, id__gt=edit.id)
            if later.exclude(change__summary__startswith="Imported").exists():
                continue
            # The import left the replaced term's plural and short form in the row.
            replaced = old.get("full") != new["full"]
            own = {
                n: new[n] for n in PARTS if not replaced or new[n] != old.get(n) or n == "status"
            }
            if old or later.exists():
                defaults = {"source": "import", **own}
                Term.objects.update_or_create(**place, glossary_id=glossary, defaults=defaults)


class Migration(migrations.Migration):
    dependencies = [("expansion", "0004_clients_terms")]

    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
