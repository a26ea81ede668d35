"""A job's page, what its owner can do there, and the list of all their jobs."""

from dataclasses import asdict
from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from translation import jobs
from translation.jobs import downloads, uploads
from translation.models import Job
from translation.pipeline import admission
from translation.views import context
from translation.views.forms import DraftForm
from translation.views.owners import own_job, owner_of

JOBS_ON_A_PAGE = 30
MAX_EDIT = 20_000


@require_safe
@never_cache
def show(request: HttpRequest, pk: UUID) -> HttpResponse:
    return _page(request, own_job(request, pk))


def _page(request: HttpRequest, job: Job, error: str = "") -> HttpResponse:
    known = context.page(DraftForm(initial=asdict(job.options))) | context.result(request, job)
    template = "translation/document.html" if job.filename else "translation/page.html"
    return render(request, template, known | {"error": error}, status=400 if error else 200)


@require_POST
def again(request: HttpRequest, pk: UUID) -> HttpResponse:
    """For a file. A text is translated again from the editor."""
    job, form = own_job(request, pk), DraftForm(request.POST)
    if not job.filename:
        raise Http404
    try:
        if not form.is_valid():
            raise admission.Refused(form.first_error)
        return redirect(uploads.again(job, form.options, owner_of(request)))
    except admission.Refused as error:
        return _page(request, job, str(error))


@require_safe
def download(request: HttpRequest, pk: UUID, kind: str) -> HttpResponseBase:
    if kind not in downloads.KINDS:
        raise Http404
    return downloads.response(own_job(request, pk), kind)


@require_safe
@never_cache
def poll(request: HttpRequest, pk: UUID) -> HttpResponse:
    """The progress, and those of the page's waiting sentences that are now translated."""
    job = own_job(request, pk)
    known = context.status(job)
    if "unread" in request.GET and known["progress"].total:
        return _result(request, job)
    waiting = request.GET.getlist("waiting")[: context.SENTENCES_ON_A_PAGE]
    positions = [int(text) for text in waiting if text.isdecimal() and len(text) < 9]
    sentences = job.sentences.filter(position__in=positions)
    known["sentences"] = (
        sentences.exclude(translated=None) if known["progress"].active else sentences
    )
    return render(request, "translation/swaps/progress.html", known)


def _result(request: HttpRequest, job: Job) -> HttpResponse:
    return render(request, "translation/swaps/result.html", context.result(request, job))


@require_POST
def cancel(request: HttpRequest, pk: UUID) -> HttpResponse:
    job = own_job(request, pk)
    jobs.cancel(job)
    return _result(request, job)


@require_POST
def retry(request: HttpRequest, pk: UUID) -> HttpResponse:
    job = own_job(request, pk)
    jobs.retry(job)
    return _result(request, job)


@require_POST
def pick(request: HttpRequest, pk: UUID, position: int) -> HttpResponse:
    job = own_job(request, pk)
    sentence = get_object_or_404(job.sentences, position=position)
    try:
        jobs.pick(sentence, request.POST.get("method", ""))
    except admission.Refused as error:
        return context.refusal(str(error))
    known = context.status(job) | {"sentence": sentence, "picking": True}
    return render(request, "translation/swaps/picked.html", known)


@require_POST
def edit(request: HttpRequest, pk: UUID, position: int) -> HttpResponse:
    job = own_job(request, pk)
    sentence = get_object_or_404(job.sentences, position=position)
    text = request.POST.get("translation", "").replace("\0", "")
    if len(text) > MAX_EDIT:
        return context.refusal(f"Not saved: a sentence may have up to {MAX_EDIT:,} characters.")
    jobs.edit(sentence, text)
    known = context.status(job) | {"sentence": sentence}
    return render(request, "translation/swaps/edited.html", known)


@require_POST
def delete(request: HttpRequest, pk: UUID) -> HttpResponse:
    own_job(request, pk).delete()
    messages.success(request, "The translation and its text are deleted.")
    return redirect("history")


@require_safe
@never_cache
def history(request: HttpRequest) -> HttpResponse:
    found = owner_of(request).jobs().defer("text").prefetch_related("parts")
    if query := request.GET.get("q", "").replace("\0", "").strip():
        found = found.filter(text__icontains=query[:200]) | found.filter(
            title__icontains=query[:200]
        )
    page = Paginator(found, JOBS_ON_A_PAGE).get_page(request.GET.get("page"))
    pages = page.paginator.get_elided_page_range(page.number)
    return render(request, "translation/history.html", {"jobs": page, "pages": pages, "q": query})
