from typing import Any

from django.db import migrations, models


def fill(apps: Any, schema_editor: Any) -> None:
    edits = apps.get_model("expansion", "Edit").objects.filter(before__isnull=False)
    edits.update(former_key=models.F("key"))


class Migration(migrations.Migration):
    dependencies = [("expansion", "0002_former_keys")]

    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
