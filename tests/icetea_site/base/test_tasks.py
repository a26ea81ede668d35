import logging
import threading
import time
from datetime import timedelta

import pytest
from django.utils import timezone

from icetea_site.base.tasks import runner, sweeper
from icetea_site.base.tasks.base import WORK
from translation import jobs
from translation.core.options import Options
from translation.models import Part


@pytest.fixture
def part(glossary):
    return jobs.create("The shop is closed.", Options(), jobs.Owner(visitor="v")).parts.get()


def run(part):
    return runner.run_task("translation.Part", str(part.pk))


def lose_its_worker(part):
    Part.objects.update(status="running", lease_until=timezone.now() - timedelta(seconds=1))
    sweeper.sweep()
    part.refresh_from_db()


def test_a_task_that_is_announced_twice_runs_once(part, monkeypatch):
    runs = []
    monkeypatch.setitem(WORK, Part, lambda self: runs.append(run(self)))
    run(part)
    run(part)
    assert len(runs) == 1


def test_a_dead_workers_task_is_queued_again_and_set_aside_the_third_time(part):
    statuses = []
    for _ in range(3):
        lose_its_worker(part)
        statuses.append(part.status)
    assert statuses == ["queued", "queued", "failed"]
    assert part.error == sweeper.SET_ASIDE


def test_a_living_worker_keeps_its_lease(part, monkeypatch, settings):
    settings.TASK_LEASE = 2

    def slow(self):
        time.sleep(2.2)
        sweeper.sweep()

    monkeypatch.setitem(WORK, Part, slow)
    run(part)
    part.refresh_from_db()
    assert (part.status, part.crashes) == ("finished", 0)


def test_work_that_hangs_fails_and_is_left_behind(part, monkeypatch, settings):
    settings.TASK_LEASE, settings.TASK_TIMEOUT = 0.2, 0
    release = threading.Event()
    monkeypatch.setitem(WORK, Part, lambda self: release.wait())
    assert run(part) is False
    release.set()
    part.refresh_from_db()
    assert (part.status, part.error) == ("failed", runner.STALLED.format(seconds=0))


def test_an_unexpected_error_is_logged_without_its_message(part, monkeypatch, caplog):
    def broken(self):
        raise KeyError(self.job.text)

    monkeypatch.setitem(WORK, Part, broken)
    caplog.handler.setFormatter(logging.getLogger().handlers[0].formatter)
    run(part)
    assert part.job.error == runner.UNEXPECTED
    assert "KeyError" in caplog.text
    assert "shop" not in caplog.text
