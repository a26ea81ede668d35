"""Translating as a job."""

from dataclasses import asdict
from typing import Any, Literal
from uuid import UUID

from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import get_object_or_404
from ninja import File, Form, Router, Status, UploadedFile
from ninja.errors import HttpError

from expansion.core.analysis import Choice
from expansion.core.glossary import key
from icetea_site.base.tasks.base import Task
from translation import jobs
from translation.api import confidential, schemas
from translation.api.calls import answers, owner
from translation.core.options import Options
from translation.engines import registry
from translation.jobs import downloads, progress, uploads
from translation.models import Job
from translation.pipeline import admission
from translation.pipeline.as_json import sentence_json

router = Router(tags=["translation"])


def _own(request: HttpRequest, job_id: UUID) -> Job:
    return get_object_or_404(owner(request).jobs(), pk=job_id)


def _finished(request: HttpRequest, job_id: UUID) -> Job:
    job = _own(request, job_id)
    if (status := job.status) != Task.Status.FINISHED:
        raise HttpError(409, f"The job is {status}, not finished. {job.error}".strip())
    return job


def _options(request: HttpRequest, given: schemas.JobOptions) -> Options:
    wanted = given.confidential or confidential.asked(request.GET, request.POST)
    return Options(**given.model_dump(exclude={"text", "confidential"}), confidential=wanted)


def _status(job: Job) -> dict[str, Any]:
    about = {"id": job.pk, "options": asdict(job.options), "left": job.left, "created": job.created}
    return about | asdict(progress.of(job))


@router.get("/engines", response=answers(list[schemas.EngineOffer]))
def list_engines(request: HttpRequest) -> list[registry.Offer]:
    """Each language's default comes before its other engines."""
    return registry.offers()


@router.post("/jobs", response=answers(schemas.JobStatus, 422, status=202))
def translate_text(request: HttpRequest, body: schemas.JobRequest) -> Status[dict[str, Any]]:
    options = _options(request, body)
    return Status(202, _status(jobs.create(body.text, options, owner(request))))


@router.post("/files", response=answers(schemas.JobStatus, 422, status=202))
def translate_file(
    request: HttpRequest, file: File[UploadedFile], options: Form[schemas.JobOptions]
) -> Status[dict[str, Any]]:
    """Starts a job for a text, Markdown, HTML, DOCX, SRT, XLIFF or PDF file."""
    if "options" in request.POST:
        raise admission.Refused(
            "Give each option as a form field of its own, not inside `options`."
        )
    job = uploads.create(file, _options(request, options), owner(request))
    return Status(202, _status(job))


@router.get("/jobs/{job_id}", response=answers(schemas.JobStatus, 404))
def job_status(request: HttpRequest, job_id: UUID) -> dict[str, Any]:
    return _status(_own(request, job_id))


@router.delete("/jobs/{job_id}", response=answers(None, 404, status=204))
def delete_job(request: HttpRequest, job_id: UUID) -> Status[None]:
    """Stops the job, and removes its text everywhere."""
    _own(request, job_id).delete()
    return Status(204, None)


@router.get("/jobs/{job_id}/result", response=answers(schemas.Result, 404, 409))
def job_result(request: HttpRequest, job_id: UUID) -> dict[str, Any]:
    job = _finished(request, job_id)
    sentences = [
        sentence_json(s.unit, s.outcome) | {"translation": s.translation}
        for s in job.sentences.all()
        if s.outcome
    ]
    return {"translation": jobs.translation(job), "sentences": sentences}


@router.get(
    "/jobs/{job_id}/download",
    response=answers(None, 404, 409, 422),
    openapi_extra={"responses": {200: {"description": "The file", "content": {"*/*": {}}}}},
)
def download(
    request: HttpRequest,
    job_id: UUID,
    kind: Literal["translation", "tmx", "xliff", "csv", "tbx", "english"] = "translation",
) -> HttpResponseBase:
    return downloads.response(_finished(request, job_id), kind)


@router.post("/jobs/{job_id}/corrections", response=answers(schemas.JobStatus, 404, 422))
def correct_job(request: HttpRequest, job_id: UUID, body: schemas.JobCorrection) -> dict[str, Any]:
    """Says what an abbreviation means in this job. Only its sentences are translated again."""
    job = _own(request, job_id)
    starts = {m.start for m in jobs.marks(job) if key(m.abbreviation) == key(body.abbreviation)}
    if not starts or body.start not in {None, *starts}:
        raise admission.Refused("The job has no such mention.")
    if body.expansion is not None and not body.expansion.strip():
        raise admission.Refused("The expansion is empty.")
    jobs.correct(job, Choice(body.abbreviation, body.expansion, body.start))
    return _status(job)


@router.post("/jobs/{job_id}/cancel", response=answers(schemas.JobStatus, 404))
def cancel_job(request: HttpRequest, job_id: UUID) -> dict[str, Any]:
    jobs.cancel(job := _own(request, job_id))
    return _status(job)


@router.post("/jobs/{job_id}/retry", response=answers(schemas.JobStatus, 404))
def retry_job(request: HttpRequest, job_id: UUID) -> dict[str, Any]:
    """Goes on with a failed or cancelled job, from where it stopped."""
    jobs.retry(job := _own(request, job_id))
    return _status(job)
