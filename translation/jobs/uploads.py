"""Jobs that start from a file. The arguments are those of `creating.create`."""

from django.core.files.uploadedfile import UploadedFile
from django.db import transaction

from icetea_site.base.tasks import queue
from icetea_site.base.tasks.base import Task
from translation import documents
from translation.core.options import Options
from translation.jobs import creating, versions
from translation.jobs.owners import Owner
from translation.models import Job, Part, Upload
from translation.pipeline import admission

MAX_NAME = 200


def create(
    file: "UploadedFile[bytes]",
    options: Options,
    owner: Owner,
    *,
    shared: bool = False,
    clicked: bool = False,
) -> Job:
    """Raises `admission.Refused`."""
    # One byte over the limit is enough for the reader to refuse it.
    data, name = file.read(documents.MAX_BYTES + 1), (file.name or "")[-MAX_NAME:]
    job = creating.new(options, owner)
    document = admission.read_document(data, name)
    job.title = job.filename = name.replace("\0", "")
    job.text, job.left = document.text, list(document.left)
    return _queue(job, data, owner, shared, clicked)


def again(previous: Job, options: Options, owner: Owner, *, shared: bool = False) -> Job:
    """The same file with other options, keeping the translator's choices and edits."""
    job = creating.new(options, owner, previous.choices, previous)
    job.title = job.filename = previous.filename
    job.text, job.left = previous.text, previous.left
    versions.carry_terms(job)
    return _queue(job, bytes(previous.upload.data), owner, shared, clicked=True)


@transaction.atomic
def _queue(job: Job, data: bytes, owner: Owner, shared: bool, clicked: bool) -> Job:
    if clicked and (twin := creating.just_made(job, owner, shared)):
        return twin
    creating.save(job, owner, shared)
    Upload.objects.create(job=job, data=data)
    # Reading the abbreviations of a long document is too slow for a request.
    queue.submit(Part.objects.create(job=job, plans=True, priority=Task.Priority.NOW))
    return job
