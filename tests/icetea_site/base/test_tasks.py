import contextvars
import logging
import threading
import time
from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.utils import timezone

from icetea_site.base.tasks import runner, stopping, sweeper
from icetea_site.base.tasks.base import WORK
from tests.site import wait_for
from tests.translation.core.support import Scripted
from translation import jobs
from translation.core.engines.managed import Managed
from translation.core.options import Options
from translation.jobs import uploads
from translation.models import Job, Part


@pytest.fixture
def part(glossary):
    return jobs.create("The shop is closed.", Options(), jobs.Owner(visitor="v")).parts.get()


def run(part):
    return runner.run_waiting()


def lose_its_worker(part):
    Part.objects.update(status="running", lease_until=timezone.now() - timedelta(seconds=1))
    sweeper.sweep()
    part.refresh_from_db()


def test_a_task_runs_once_however_many_workers_look_for_it(part, monkeypatch):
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
    settings.TASK_TIMEOUT = 0
    release = threading.Event()
    monkeypatch.setitem(WORK, Part, lambda self: release.wait())
    assert run(part) is False
    release.set()
    part.refresh_from_db()
    assert (part.status, part.error) == ("failed", runner.STALLED.format(seconds=0))


@pytest.fixture
def hanging(part, monkeypatch):
    """A worker in a thread, on which the parts of the engine `slow` wait until they are stopped."""
    work, started = WORK[Part], []

    def hang(part):
        if part.job.engine != "slow":
            return work(part)
        started.append(part.pk)
        stopping.pause(600)

    monkeypatch.setitem(WORK, Part, hang)
    long = jobs.create("It rained. " * 100, Options(), jobs.Owner(visitor="v"))
    Job.objects.update(engine="slow")
    worker = threading.Thread(target=lambda: (runner.run_waiting(), connection.close()))
    worker.start()
    wait_for(lambda: started)
    yield long, started, worker
    for job in Job.objects.all():
        jobs.cancel(job)
    worker.join()


def test_an_engine_that_hangs_holds_up_no_other_job_or_upload(hanging):
    owner = jobs.Owner(visitor="other")
    text = jobs.create("The UN met.", Options(), owner)
    file = uploads.create(SimpleUploadedFile("a.txt", b"The UN left."), Options(), owner)
    wait_for(lambda: (text.status, file.status) == ("finished", "finished"), 60)
    # Its own jobs' later parts wait, and do not each take a thread.
    assert Part.objects.filter(job__engine="slow", status="queued").count() >= 3


def test_cancelling_frees_the_worker(hanging):
    _, _, worker = hanging
    for job in Job.objects.all():
        jobs.cancel(job)
    worker.join(60)
    assert not worker.is_alive()


def test_a_cancelled_task_sends_nothing_more_to_its_engine():
    engine, stop = Scripted(str), threading.Event()
    stop.set()

    def work():
        stopping.requested.set(stop)
        Managed(engine).translate(["It rained."], "ar")

    with pytest.raises(stopping.Superseded):
        contextvars.copy_context().run(work)
    assert engine.batches == []


def test_an_unexpected_error_is_logged_without_its_message(part, monkeypatch, caplog):
    def broken(self):
        raise KeyError(self.job.text)

    monkeypatch.setitem(WORK, Part, broken)
    caplog.handler.setFormatter(logging.getLogger().handlers[0].formatter)
    run(part)
    assert part.job.error == runner.UNEXPECTED
    assert "KeyError" in caplog.text
    assert "shop" not in caplog.text
