"""A job's page: its progress, its downloads, and translating it again."""

from dataclasses import asdict
from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from translation import jobs
from translation.jobs import downloads, reusing, sharing, uploads
from translation.models import Job
from translation.pipeline import admission
from translation.views import context
from translation.views.editor import WITHDRAWN
from translation.views.forms import DraftForm
from translation.views.owners import own_job, owner_of, readable_job, revisable_job


@require_safe
@never_cache
def show(request: HttpRequest, pk: UUID) -> HttpResponse:
    return _page(request, readable_job(request, pk))


def _page(
    request: HttpRequest, job: Job, form: DraftForm | None = None, error: str = ""
) -> HttpResponse:
    shares = sharing.of_versions(job.series)
    shared = any(share.job_id == job.pk for share in shares)
    form = form or DraftForm(initial=asdict(job.options) | {"shared": shared})
    known = context.page(request, form) | context.result(request, job)
    known |= {"error": error, "shared": shared, "shares": shares, "stakes": sharing.stakes(shares)}
    known["gives_to_the_client"] = reusing.gives_to_the_client(job)
    in_editor = known["owns"] and not job.filename
    template = "translation/page.html" if in_editor else "translation/document.html"
    return render(request, template, known, status=400 if error else 200)


@require_POST
def again(request: HttpRequest, pk: UUID) -> HttpResponse:
    """For a file. A text is translated again from the editor."""
    job, form, owner = own_job(request, pk), DraftForm(request.POST), owner_of(request)
    if not job.filename:
        raise Http404
    was_shared = bool(sharing.of_versions(job.series))
    try:
        if not form.is_valid():
            raise admission.Refused(form.first_error)
        new = uploads.again(job, form.options, owner, shared=form.cleaned_data["shared"])
    except admission.Refused as error:
        return _page(request, job, form, str(error))
    if was_shared and new.confidential:
        messages.success(request, WITHDRAWN)
    return redirect(new)


@require_safe
def download(request: HttpRequest, pk: UUID, kind: str) -> HttpResponseBase:
    if kind not in downloads.offered(job := readable_job(request, pk)):
        raise Http404
    return downloads.response(job, kind)


@require_safe
@never_cache
def poll(request: HttpRequest, pk: UUID) -> HttpResponse:
    """The progress, and those of the page's waiting sentences that are now translated."""
    job = readable_job(request, pk)
    known = context.status(request, job)
    if "unread" in request.GET and known["progress"].total:
        return whole_result(request, job, polled=True)
    waiting = request.GET.getlist("waiting")[: context.SENTENCES_ON_A_PAGE]
    positions = [int(text) for text in waiting if text.isdecimal() and len(text) < 9]
    sentences = job.sentences.filter(position__in=positions)
    ready = sentences.exclude(translated=None) if known["progress"].active else sentences
    known["sentences"] = context.offering(request, job, ready)
    return render(request, "translation/swaps/progress.html", known | {"polled": True})


def whole_result(request: HttpRequest, job: Job, **more: object) -> HttpResponse:
    return render(request, "translation/swaps/result.html", context.result(request, job) | more)


@require_POST
def cancel(request: HttpRequest, pk: UUID) -> HttpResponse:
    job = revisable_job(request, pk)
    jobs.cancel(job)
    return whole_result(request, job)


@require_POST
@context.showing_refusals
def retry(request: HttpRequest, pk: UUID) -> HttpResponse:
    """Only the owner may name another engine, since that decides where the text goes."""
    job = revisable_job(request, pk)
    owns = owner_of(request).jobs().filter(pk=pk).exists()
    jobs.retry(job, request.POST.get("retry_with", "") if owns else "")
    return whole_result(request, job)
