from datetime import timedelta
from pathlib import Path

import pytest
from django.db import connection
from django.utils import timezone
from prometheus_client.parser import text_string_to_metric_families

from icetea_site.base import storage
from icetea_site.base.tasks.runner import run_waiting
from translation import jobs
from translation.core.options import Options
from translation.jobs.retention import remove_old_jobs
from translation.models import Job

pytestmark = pytest.mark.usefixtures("glossary")


@pytest.mark.parametrize(("days", "kept"), [(0, 3), (30, 2)])
def test_retention_removes_only_old_jobs_that_have_ended(finished, settings, days, kept):
    settings.KEEP_DAYS = days
    old, _recent = finished("The UN met."), finished("The UN left.")
    waiting = jobs.create("It rained.", Options(), jobs.Owner(visitor="v"))
    Job.objects.filter(pk__in=[old.pk, waiting.pk]).update(created=timezone.now() - timedelta(31))
    remove_old_jobs()
    assert Job.objects.count() == kept
    assert Job.objects.filter(pk=old.pk).exists() == (days == 0)


def test_metrics_count_what_waits(client):
    jobs.create("The UN met. It rained.", Options(), jobs.Owner(visitor="v"))
    families = text_string_to_metric_families(client.get("/metrics").text)
    values = {(s.name, *s.labels.values()): s.value for f in families for s in f.samples}
    assert values["icetea_tasks", "translation.part", "queued"] == 1
    assert values["icetea_waiting_sentences",] == 2


def test_ten_wrong_passwords_lock_that_login_and_no_other(client, member):
    member("translator", name="a"), member("translator", name="b")

    def log_in(name, password):
        return client.post("/login/", {"username": name, "password": password}).status_code

    assert [log_in("a", "wrong") for _ in range(10)] == [200] * 9 + [429]
    assert (log_in("a", "secret"), log_in("b", "secret")) == (429, 302)


@pytest.mark.skipif(connection.vendor != "sqlite", reason="only SQLite can be told that it is full")
def test_a_full_disk_is_named_and_damages_nothing(client):
    text = "The UN met on a long day. " * 2000
    with connection.cursor() as cursor:
        cursor.execute("VACUUM")
        cursor.execute("PRAGMA max_page_count=1").fetchall()
        try:
            page = client.post("/", {"text": text})
            api = client.post("/api/v1/jobs", {"text": text}, content_type="application/json")
        finally:
            connection.close()
    assert "disk is full" in page.text
    assert text in page.text
    assert (api.status_code, api.json()) == (507, {"error": storage.FULL})
    assert not Job.objects.exists()
    client.post("/", {"text": "The UN met."})
    run_waiting()
    assert Job.objects.get().status == "finished"


@pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL clears its own files")
def test_a_deleted_jobs_text_is_in_no_table_nor_in_the_write_ahead_log(finished):
    job = finished("The Quiet Zone Register (QZR) bought a periwinkle gondola. QZR likes it.")
    log = Path(f"{connection.settings_dict['NAME']}-wal")
    assert b"periwinkle" in log.read_bytes()
    job.delete()
    assert [row for row in connection.connection.iterdump() if "periwinkle" in row] == []
    assert b"periwinkle" not in log.read_bytes()
