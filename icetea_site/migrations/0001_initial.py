import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import icetea_site.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="ApiKey",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=100)),
                ("beginning", models.CharField(editable=False, max_length=11)),
                ("digest", models.CharField(editable=False, max_length=64, unique=True)),
                (
                    "requests_a_minute",
                    models.PositiveIntegerField(default=icetea_site.models.default_rate),
                ),
                ("revoked", models.BooleanField(default=False)),
                ("created", models.DateTimeField(auto_now_add=True)),
                ("last_used", models.DateTimeField(editable=False, null=True)),
                ("requests", models.PositiveIntegerField(default=0, editable=False)),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="api_keys",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name": "API key",
                "ordering": ("revoked", "-created"),
            },
        ),
    ]
