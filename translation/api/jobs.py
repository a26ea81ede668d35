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
from translation.jobs import downloads, progress, reporting, sharing, uploads
from translation.models import Job, Preferences, Share
from translation.pipeline import admission, translating
from translation.pipeline.as_json import sentence_json

router = Router(tags=["translation"])


def _own(request: HttpRequest, job_id: UUID) -> Job:
    return get_object_or_404(owner(request).jobs(), pk=job_id)


def _finished(request: HttpRequest, job_id: UUID, partial: bool) -> Job:
    job = _own(request, job_id)
    known = progress.of(job)
    if known.active:
        raise HttpError(409, f"The job is {known.status}, not finished.")
    if known.status != Task.Status.FINISHED and not partial:
        reason = known.error or translating.shortfall(known.untranslated, known.total)
        advice = "Retry it, or ask with partial=true for what there is."
        raise HttpError(409, f"The job is {known.status}, not finished. {reason} {advice}")
    return job


def _options(request: HttpRequest, given: schemas.JobOptions) -> Options:
    wanted = given.confidential or confidential.asked(request.GET, request.POST)
    named = given.model_dump(exclude={"text", "confidential", "shared"})
    return Options(**named, confidential=wanted)


def _shared(given: schemas.JobOptions) -> bool:
    return Preferences.get_solo().share if given.shared is None else given.shared


def _status(job: Job) -> dict[str, Any]:
    options, known = asdict(job.options) | {"shared": sharing.is_shared(job)}, progress.of(job)
    about = {"id": job.pk, "options": options, "left": job.left, "created": job.created}
    return about | asdict(known) | {"untranslated": known.untranslated}


@router.get("/engines", response=answers(list[schemas.EngineOffer]))
def list_engines(request: HttpRequest) -> list[registry.Offer]:
    """Each language's default comes before its other engines."""
    return registry.offers()


@router.post("/jobs", response=answers(schemas.JobStatus, 422, status=202))
def translate_text(request: HttpRequest, body: schemas.JobRequest) -> Status[dict[str, Any]]:
    job = jobs.create(body.text, _options(request, body), owner(request), shared=_shared(body))
    return Status(202, _status(job))


@router.post("/files", response=answers(schemas.JobStatus, 422, status=202))
def translate_file(
    request: HttpRequest, file: File[UploadedFile], options: Form[schemas.JobOptions]
) -> Status[dict[str, Any]]:
    """Starts a job for a file in any of the formats that the page takes."""
    if "options" in request.POST:
        raise admission.Refused(
            "Give each option as a form field of its own, not inside `options`."
        )
    job = uploads.create(file, _options(request, options), owner(request), shared=_shared(options))
    return Status(202, _status(job))


@router.get("/jobs/{job_id}", response=answers(schemas.JobStatus, 404))
def job_status(request: HttpRequest, job_id: UUID) -> dict[str, Any]:
    return _status(_own(request, job_id))


@router.delete("/jobs/{job_id}", response=answers(None, 404, status=204))
def delete_job(request: HttpRequest, job_id: UUID, withdraw: bool = False) -> Status[None]:
    """Stops the job and deletes it. A shared text stays with the annotators unless withdrawn."""
    job = _own(request, job_id)
    sharing.withdraw(sharing.of_versions(job.series) if withdraw else ())
    job.delete()
    return Status(204, None)


def _shares(request: HttpRequest, job_id: UUID) -> list[Share]:
    """Those of the job's text, which are still there when the job has been deleted."""
    share = owner(request).shares().filter(origin=Job(pk=job_id).origin).first()
    return sharing.of_versions((share or _own(request, job_id)).series)


@router.get("/jobs/{job_id}/sharing", response=answers(schemas.Sharing, 404))
def job_sharing(request: HttpRequest, job_id: UUID) -> dict[str, Any]:
    """Whether annotators can read the text, and what would go with it if it were withdrawn."""
    shares = _shares(request, job_id)
    return {"shared": bool(shares), "goes_with_it": sharing.stakes(shares)}


@router.post("/jobs/{job_id}/sharing", response=answers(schemas.Sharing, 404, 422))
def share_job(request: HttpRequest, job_id: UUID) -> dict[str, Any]:
    """Lets annotators and curators read the text, and the glossary learn from it."""
    sharing.share(_own(request, job_id))
    return job_sharing(request, job_id)


@router.delete("/jobs/{job_id}/sharing", response=answers(None, 404, status=204))
def withdraw_job(request: HttpRequest, job_id: UUID) -> Status[None]:
    """Takes the text back from the glossary, in all its versions. The job stays."""
    sharing.withdraw(_shares(request, job_id))
    return Status(204, None)


@router.get("/jobs/{job_id}/result", response=answers(schemas.Result, 404, 409))
def job_result(request: HttpRequest, job_id: UUID, partial: bool = False) -> dict[str, Any]:
    """With `partial`, a job that failed or was cancelled gives what it has."""
    job = _finished(request, job_id, partial)
    sentences = [
        sentence_json(s.unit, s.outcome, s.translation, s.failure) for s in job.sentences.all()
    ]
    left = sum(not sentence["translation"] for sentence in sentences)
    return {"translation": jobs.translation(job), "untranslated": left, "sentences": sentences}


@router.get("/jobs/{job_id}/report", response=answers(schemas.Report, 404, 409))
def job_report(request: HttpRequest, job_id: UUID) -> dict[str, Any]:
    """A copy editor's report on the abbreviations, in the English and in what is translated."""
    if not (job := _own(request, job_id)).sentences.exists():
        raise HttpError(409, "The file has not been read yet.")
    return reporting.report(job)


@router.get(
    "/jobs/{job_id}/download",
    response=answers(None, 404, 409, 422),
    openapi_extra={"responses": {200: {"description": "The file", "content": {"*/*": {}}}}},
)
def download(
    request: HttpRequest,
    job_id: UUID,
    kind: Literal[
        "translation", "with-list", "list", "tmx", "xliff", "csv", "tbx", "english"
    ] = "translation",
    partial: bool = False,
) -> HttpResponseBase:
    return downloads.response(_finished(request, job_id, partial), kind)


@router.post("/jobs/{job_id}/corrections", response=answers(schemas.JobStatus, 404, 422))
def correct_job(request: HttpRequest, job_id: UUID, body: schemas.JobCorrection) -> dict[str, Any]:
    """Says what an abbreviation means in this job. Only its sentences are translated again."""
    job = _own(request, job_id)
    starts = {m.start for m in jobs.marks(job) if key(m.abbreviation) == key(body.abbreviation)}
    if not starts or body.start not in {None, *starts}:
        raise admission.Refused("The job has no such mention.")
    if body.expansion is not None:
        admission.check_expansion(body.abbreviation, body.expansion)
    jobs.correct(job, Choice(body.abbreviation, body.expansion, body.start))
    return _status(job)


@router.post("/jobs/{job_id}/cancel", response=answers(schemas.JobStatus, 404))
def cancel_job(request: HttpRequest, job_id: UUID) -> dict[str, Any]:
    jobs.cancel(job := _own(request, job_id))
    return _status(job)


@router.post("/jobs/{job_id}/retry", response=answers(schemas.JobStatus, 404, 422))
def retry_job(request: HttpRequest, job_id: UUID, engine: str = "") -> dict[str, Any]:
    """Translates what a failed or cancelled job lacks, with another `engine` if one is named."""
    jobs.retry(job := _own(request, job_id), engine)
    return _status(job)
