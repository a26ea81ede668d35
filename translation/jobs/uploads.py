"""Jobs that start from a file."""

from django.core.files.uploadedfile import UploadedFile
from django.db import transaction

from icetea_site.base.tasks import queue
from icetea_site.base.tasks.base import Task
from translation import documents, jobs
from translation.core.options import Options
from translation.models import Job, Part, Upload
from translation.pipeline import admission

MAX_NAME = 200


def create(file: "UploadedFile[bytes]", options: Options, owner: jobs.Owner) -> Job:
    """Raises `admission.Refused`."""
    # One byte over the limit is enough for the reader to refuse it.
    data, name = file.read(documents.MAX_BYTES + 1), (file.name or "")[-MAX_NAME:]
    job = jobs.new(options, owner)
    document = admission.read_document(data, name)
    job.title = job.filename = name.replace("\0", "")
    job.text, job.left = document.text, list(document.left)
    return _queue(job, data)


def again(previous: Job, options: Options, owner: jobs.Owner) -> Job:
    """The same file with other options, keeping the translator's choices and edits."""
    job = jobs.new(options, owner, previous.choices, previous)
    job.title = job.filename = previous.filename
    job.text, job.left = previous.text, previous.left
    return _queue(job, bytes(previous.upload.data))


@transaction.atomic
def _queue(job: Job, data: bytes) -> Job:
    job.save()
    Upload.objects.create(job=job, data=data)
    # Reading the abbreviations of a long document is too slow for a request.
    queue.submit(Part.objects.create(job=job, plans=True, priority=Task.Priority.NOW))
    return job
